#include "app/viewer/properties/properties.hpp"

#include <fmt/core.h>

namespace dexcut::app {

void edit_in_turn(Workspace& workspace, const std::function<Edit(const Scene&)>& make) {
    workspace.notices.attempt([&] {
        Edit edit = make(workspace.session.scene());
        edit.change = [make](Scene& scene, Warnings& warnings) { make(scene).change(scene, warnings); };
        workspace.edit(edit);
    });
}

void properties_panel(Workspace& workspace) {
    using Kind = Selection::Kind;
    const Selection item = workspace.panes.selection;
    // Each item has its own scroll position, and its own texts in fields that are wrong.
    ImGui::BeginChild(fmt::format("{} {} {} {}", static_cast<int>(item.kind), item.tool, item.fixture.index,
                                  item.kind >= Kind::operation ? workspace.session.scene().current : 0)
                          .c_str(),
                      {}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
    switch (item.kind) {
    case Kind::job:
        job_properties(workspace);
        break;
    case Kind::stock:
        stock_properties(workspace);
        break;
    case Kind::design:
        design_properties(workspace);
        break;
    case Kind::hand:
        hand_properties(workspace);
        break;
    case Kind::view:
        view_properties(workspace);
        break;
    case Kind::measure:
        measure_properties(workspace);
        break;
    case Kind::operation:
        operation_properties(workspace);
        break;
    case Kind::tool:
        tool_properties(workspace, item.tool);
        break;
    case Kind::fixture:
        fixture_properties(workspace, item.fixture);
        break;
    }
    ImGui::EndChild();
}

} // namespace dexcut::app
