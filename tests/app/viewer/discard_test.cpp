// The viewer's question before it discards carving.
#include "base/file.hpp"
#include "tests/support/carving.hpp"

namespace dexcut::test {
namespace {

using Discarding = Carving;

TEST_F(Discarding, NothingIsLostUntilTheUserAgrees) {
    const std::vector<std::function<void()>> actions{
        [&] { workspace.reset_stock(); }, [&] { workspace.use_file(app::FileUse::stock, "box:0,0,-4,10,10,0"); },
        [&] { workspace.edit(app::edits::close_job()); }};
    for (const std::function<void()>& action : actions) {
        plunge(5);
        action();
        ASSERT_TRUE(workspace.unsaved.question());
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
    EXPECT_FALSE(workspace.unsaved.has_carving());
    plunge(3);
    EXPECT_TRUE(workspace.unsaved.has_carving());
    workspace.use_file(app::FileUse::part, scratch.path("part.png"));
    EXPECT_TRUE(workspace.unsaved.has_carving());
    workspace.use_file(app::FileUse::part, scratch.path("part.dexcut"));
    workspace.saver.settle();
    EXPECT_FALSE(workspace.unsaved.has_carving());
    plunge(7);
    EXPECT_TRUE(workspace.unsaved.has_carving());
    workspace.session.timeline().undo();
    workspace.quit();
    EXPECT_TRUE(workspace.quitting);
}

TEST_F(Discarding, EditsThatKeepTheCarvingAreNotAsked) {
    plunge(5);
    workspace.edit(app::edits::set_grid({0.2, {}, {}}));
    workspace.place_stock({1, {0, 0, 90}, {}});
    EXPECT_FALSE(workspace.unsaved.question());
    workspace.settle();
    EXPECT_TRUE(workspace.unsaved.has_carving());
}

TEST_F(Discarding, OnlyAnOutputThatHoldsTheCarvingSparesTheQuestionOnQuitting) {
    plunge(5);
    const auto asks = [&](const app::ClosingFiles& files) {
        workspace.unsaved.closing_files = files;
        workspace.quit();
        const bool asked = workspace.unsaved.question().has_value();
        workspace.answer(false);
        return asked;
    };
    const std::string input = scratch.write("input.stl", "solid");
    read_file(input);
    EXPECT_TRUE(asks({{scratch.path("a.png")}, {}}));
    EXPECT_TRUE(asks({{input}, {}}));
    EXPECT_TRUE(asks({{scratch.path("gone/a.stl")}, {}}));
    EXPECT_TRUE(asks({{}, scratch.path("a.csv")})) << "the plunge was not recorded";
    EXPECT_FALSE(asks({{scratch.path("a.png"), scratch.path("a.dexcut")}, {}}));

    timeline().undo();
    workspace.hand.toggle_recording();
    plunge(9);
    EXPECT_FALSE(asks({{}, scratch.path("a.csv")}));
    workspace.reset_stock();
    EXPECT_TRUE(workspace.unsaved.question()) << "the recording will not hold what a reset takes away";
}

TEST_F(Discarding, ASavedRecordingHoldsOnlyWhatItRecorded) {
    plunge(3);
    workspace.hand.toggle_recording();
    plunge(7);
    ASSERT_TRUE(workspace.use_file(app::FileUse::save_recording, scratch.path("a.csv")));
    EXPECT_TRUE(workspace.unsaved.has_carving());
    timeline().clear();
    plunge(7);
    ASSERT_TRUE(workspace.use_file(app::FileUse::save_recording, scratch.path("a.csv")));
    EXPECT_FALSE(workspace.unsaved.has_carving());
}

TEST_F(Discarding, AFileThatIsWrittenAgainNoLongerHoldsWhatWasUndone) {
    const auto export_part = [&] {
        removed();
        workspace.use_file(app::FileUse::part, scratch.path("part.dexcut"));
        workspace.saver.settle();
    };
    plunge(3);
    export_part();
    timeline().undo();
    export_part();
    timeline().redo();
    EXPECT_TRUE(workspace.unsaved.has_carving());
}

TEST_F(Discarding, AResetIsUndoneAndRedone) {
    plunge(3);
    plunge(7);
    timeline().clear();
    plunge(11);
    timeline().clear();
    EXPECT_FALSE(workspace.unsaved.has_carving());
    for (const int holes : {1, 0, 2, 1, 0, 0}) {
        timeline().undo();
        EXPECT_NEAR(removed(), holes * pi, 0.05);
        EXPECT_EQ(workspace.unsaved.has_carving(), holes > 0);
    }
    for (const int holes : {1, 2, 0, 1, 0, 0}) {
        timeline().redo();
        EXPECT_NEAR(removed(), holes * pi, 0.05);
    }
}

constexpr const char* one_hole = "(dexcut --tool flat:2)\nM3 G0 X15 Y5 Z3\nG1 Z-2 F99\nG0 Z3\n";

TEST_F(Discarding, UndoingAResetBringsBackTheProgramsPlaceToo) {
    open_program(one_hole);
    plunge(3);
    timeline().clear();
    EXPECT_EQ(removed(), 0);
    timeline().undo();
    EXPECT_NEAR(removed(), 3 * pi, 0.05);
}

TEST_F(Discarding, GoingBackInAProgramKeepsTheCarvingUntilTheUserAgrees) {
    open_program(one_hole);
    plunge(3);
    workspace.transport(app::Transport::start);
    workspace.edit(app::edits::reload_program());
    EXPECT_EQ(removed(), 0);
    workspace.unsaved.closing_files.outputs = {scratch.path("part.stl")};
    for (const std::function<void()>& action :
         std::vector<std::function<void()>>{[&] { workspace.quit(); }, [&] { workspace.hand.jog(0, 1, false, true); },
                                            [&] { workspace.drop(scratch.write("path.csv", "1,1,1")); }}) {
        action();
        EXPECT_TRUE(workspace.unsaved.question());
        workspace.answer(false);
    }
    timeline().redo();
    EXPECT_NEAR(removed(), 3 * pi, 0.05);
}

TEST_F(Discarding, CarvingWhileAnotherStockIsReadIsAskedAboutToo) {
    workspace.use_file(app::FileUse::stock, "box:0,0,-4,10,10,0");
    plunge(3);
    workspace.settle();
    ASSERT_TRUE(workspace.unsaved.question());
    workspace.answer(false);
    EXPECT_NEAR(removed(), pi, 0.05);
}

TEST_F(Discarding, StoppingARedoDoesNotLoseIt) {
    plunge(3);
    timeline().undo();
    removed();
    timeline().redo();
    workspace.stop();
    EXPECT_TRUE(workspace.unsaved.has_carving());
    timeline().redo();
    EXPECT_NEAR(removed(), pi, 0.05);
}

TEST_F(Discarding, EscapeDismissesAMessageAndLetsThePathPlayOn) {
    timeline().play_path(std::array{Waypoint{at(5, 5, -1)}, Waypoint{at(15, 5, -1)}});
    workspace.notices.notify(app::Notice::Kind::warning, "a message");
    workspace.escape();
    EXPECT_TRUE(workspace.notices.shown.empty());
    EXPECT_TRUE(timeline().progress());
    workspace.escape();
    EXPECT_FALSE(timeline().progress());
}

} // namespace
} // namespace dexcut::test
