#include "app/viewer/properties/properties.hpp"

#include <algorithm>

namespace dexcut::app {
namespace {

void amend_fixture(Workspace& workspace, FixtureId fixture, const Amendment<Shape>& change) {
    edit_in_turn(workspace, [fixture, change](const Scene& then) {
        const std::vector<Shape>& fixtures = fixture_list(then.setup, fixture.operation);
        std::optional<Shape> shape;
        if (fixture.index < fixtures.size()) {
            change(shape.emplace(fixtures[fixture.index]));
        }
        return edits::set_fixture(fixture, shape);
    });
}

} // namespace

void fixture_properties(Workspace& workspace, FixtureId fixture) {
    const Scene& scene = workspace.session.scene();
    const Units units = workspace.view.display.units;
    std::size_t count = 0;
    const auto loaded = std::ranges::find_if(scene.references().fixtures, [&](const LoadedFixture& each) {
        return each.operation == fixture.operation && count++ == fixture.index;
    });
    if (loaded == scene.references().fixtures.end()) {
        return;
    }
    const Shape& shape = loaded->shape;
    shape_drawing(*loaded->body.solid, scene.stock_bounds(), units);
    if (const Amendment<Shape> change = geometry_rows(workspace, shape, FileUse::other_fixture)) {
        amend_fixture(workspace, fixture, change);
    }
    if (const auto change = placement_rows(shape.placement, std::holds_alternative<ShapeFile>(shape.geometry), units)) {
        amend_fixture(workspace, fixture, [change](Shape& own) { change(own.placement); });
    }
    label("Is there in");
    if (choose("shared", {"This operation", "All of them"}, fixture.operation ? 0 : 1)) {
        const std::optional<std::size_t> list = fixture.operation ? std::nullopt : std::optional(scene.current);
        workspace.edit(edits::share_fixture(fixture));
        workspace.select({Selection::Kind::fixture, 0, {list, fixture_list(scene.setup, list).size()}});
    }
    const std::optional<int> pressed = choose("fixture", {"Duplicate", "Remove the fixture"}, -1);
    if (pressed == 0) {
        workspace.add_fixture(shape);
    } else if (pressed) {
        workspace.edit(edits::set_fixture(fixture, {}));
        workspace.select({Selection::Kind::operation});
    }
}

} // namespace dexcut::app
