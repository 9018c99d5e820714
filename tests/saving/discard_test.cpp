// The viewer's question before it discards carving.
#include "app/viewer/workspace.hpp"
#include "tests/support/files.hpp"
#include "tests/support/stock.hpp"

namespace dexcut::test {
namespace {

class Discarding : public testing::Test {
  protected:
    Discarding() {
        workspace.session.finish();
        workspace.asks_before_discarding = true;
    }

    static app::Setup small_block() {
        Warnings ignored;
        app::Setup setup;
        setup.stock = app::load_model("box:0,0,-5,10,10,0", ignored);
        setup.tool = app::load_tool_model("flat:2", ignored);
        setup.grid.pitch = 0.25;
        return setup;
    }

    void plunge(double x) {
        workspace.move_tool(at(x, 5, 3), true);
        workspace.move_tool(at(x, 5, -1));
        workspace.session.finish();
    }

    double removed() {
        workspace.settle();
        workspace.session.finish();
        return workspace.session.stock_volume() - workspace.session.measurement().volume;
    }

    Scratch scratch;
    app::Workspace workspace{small_block(), {}};
};

TEST_F(Discarding, NothingIsLostUntilTheUserAgrees) {
    const std::vector<std::function<void()>> actions{
        [&] { workspace.reset_stock(); }, [&] { workspace.use_file(app::FileUse::stock, "box:0,0,-4,10,10,0"); },
        [&] { workspace.edit(app::edits::close_program()); }};
    for (const std::function<void()>& action : actions) {
        plunge(5);
        action();
        ASSERT_TRUE(workspace.discarding);
        workspace.answer(false);
        EXPECT_NEAR(removed(), pi, 0.1);
        action();
        workspace.answer(true);
        EXPECT_EQ(removed(), 0);
    }
    plunge(5);
    workspace.quit();
    EXPECT_FALSE(workspace.quitting);
    workspace.answer(true);
    EXPECT_TRUE(workspace.quitting);
}

TEST_F(Discarding, OnlyMaterialRemovedSinceTheLastExportCounts) {
    plunge(-9);
    EXPECT_FALSE(workspace.has_unsaved_carving());
    plunge(3);
    EXPECT_TRUE(workspace.has_unsaved_carving());
    workspace.use_file(app::FileUse::part, scratch.path("part.png"));
    EXPECT_TRUE(workspace.has_unsaved_carving());
    workspace.use_file(app::FileUse::part, scratch.path("part.dexcut"));
    workspace.settle_export();
    EXPECT_FALSE(workspace.has_unsaved_carving());
    plunge(7);
    EXPECT_TRUE(workspace.has_unsaved_carving());
    workspace.session.timeline().undo();
    workspace.quit();
    EXPECT_TRUE(workspace.quitting);
}

TEST_F(Discarding, EditsThatKeepTheCarvingAndScriptsAreNotAsked) {
    plunge(5);
    workspace.edit(app::edits::set_grid({0.2, {}, {}}));
    EXPECT_FALSE(workspace.discarding);
    workspace.settle();
    EXPECT_TRUE(workspace.has_unsaved_carving());
    workspace.asks_before_discarding = false;
    workspace.quit();
    EXPECT_TRUE(workspace.quitting);
}

} // namespace
} // namespace dexcut::test
