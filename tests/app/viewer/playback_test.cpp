// Playing a program in the viewer, without its window.
#include "app/viewer/fixes.hpp"
#include "app/viewer/wording.hpp"
#include "app/viewer/workspace.hpp"
#include "tests/support/files.hpp"
#include "tests/support/stock.hpp"

#include <thread>

namespace dexcut::test {
namespace {

using app::Transport;

/// A plunge of 2 s, a slot of 10 s, two holes from one line, and an arc with a second tool.
constexpr const char* two_tools = R"((STOCK/BLOCK,40,40,10,20,20,10)
(T1 D=4. CR=0. - flat end mill)
(T2 D=2. CR=1. - ball end mill)
G21 G90 T1 M6 M3 S1000 F60
G0 X-5 Y0 Z1
G1 Z-1
X5
G0 Z1
G91 G81 X5 Z-2 R0 L2
G90 G80 T2 M6
G0 X0 Y10
G1 Z-1
G2 X10 I5
)";

class Playback : public testing::Test {
  protected:
    Playback() : workspace(open(), {}) { workspace.session.finish(); }

    app::Scene open() const {
        Warnings ignored;
        app::Scene scene;
        scene.operation().programs = {file};
        scene.tool = app::load_hand_tool(ToolSpec("flat:1"), ignored);
        scene.setup.grid.pitch = 0.125;
        scene.load(ignored);
        return scene;
    }

    double removed() {
        workspace.settle();
        workspace.session.finish();
        return workspace.session.stock_volume() - workspace.session.measurement().volume;
    }

    std::uint64_t hash() {
        removed();
        return workspace.session.measurement().hash;
    }

    app::Timeline& timeline() { return workspace.session.timeline(); }

    Scratch scratch;
    std::string file = scratch.write("part.nc", two_tools);
    app::Workspace workspace;
};

TEST_F(Playback, OpensOnTheFinishedPartAndStepsByBlocks) {
    EXPECT_NEAR(removed(), 40 + 12 * pi + 2.5 * pi * pi + 2 * pi / 3, 0.3);
    EXPECT_EQ(timeline().tool().colour, 1);
    workspace.transport(Transport::start);
    EXPECT_EQ(removed(), 0);
    for (int block = 0; block < 3; ++block) {
        workspace.transport(Transport::step);
    }
    EXPECT_NEAR(removed(), 40 + 4 * pi, 0.1);
    workspace.run_to_line(0, 9);
    EXPECT_NEAR(removed(), 40 + 12 * pi, 0.2);
    workspace.transport(Transport::back);
    EXPECT_NEAR(removed(), 40 + 4 * pi, 0.1);
    EXPECT_TRUE(timeline().pose() == at(5, 0, 1));
}

TEST_F(Playback, RunsAtTheTrueFeedAndEndsOnTheSameStock) {
    const std::uint64_t whole = hash();
    workspace.run_to_line(0, 6);
    removed();
    timeline().play();
    timeline().tick(3);
    EXPECT_NEAR(removed(), 12 + 4 * pi, 0.1);
    EXPECT_NEAR(timeline().pose().position.x, -2, 1e-6);
    while (timeline().playing()) {
        timeline().tick(0.7);
        removed();
    }
    EXPECT_EQ(hash(), whole);
}

TEST_F(Playback, HandCarvingUsesTheProgramsToolAndKeepsItsPlace) {
    workspace.run_to_line(0, 7);
    const double programmed = removed();
    workspace.hand.jog(2, -1, false, false);
    workspace.hand.jog(2, 1, false, false);
    EXPECT_EQ(removed(), programmed);
    workspace.hand.cutting = true;
    workspace.hand.move_tool(at(5, -10, -1));
    workspace.transport(Transport::end);
    const std::uint64_t carved = hash();
    workspace.edit_queue.add(app::edits::reload_program());
    EXPECT_EQ(hash(), carved);
    const auto line_at = [&](double x, double y) {
        return timeline().origin(workspace.session.simulation()->probe(x, y).top_move - 1).line;
    };
    EXPECT_EQ(line_at(0, 0), 7);
    EXPECT_EQ(line_at(6.9, -8), 0);
    EXPECT_EQ(line_at(5, 15), 13);
    workspace.run_to_line(0, 6);
    workspace.run_to_line(0, 7);
    EXPECT_NEAR(removed(), 40 + 4 * pi, 0.1);
}

TEST_F(Playback, ToolsAndStockCanBeEditedAndAMistakeKeepsTheScene) {
    const std::uint64_t whole = hash();
    workspace.run_to_line(0, 7);
    workspace.edit_queue.add(app::edits::set_program_tool(1, "flat:2"));
    EXPECT_NEAR(removed(), 20 + pi, 0.1);
    workspace.use_file(app::FileUse::stock, "box:-20,-20,-10,20,20,-0.5");
    EXPECT_NEAR(removed(), 10 + pi / 2, 0.1);
    workspace.edit_queue.add(app::edits::set_program_tool(1, "flat:oops"));
    EXPECT_NEAR(removed(), 10 + pi / 2, 0.1);
    EXPECT_TRUE(contains(workspace.notices.shown.back().text, "oops"));
    workspace.edit_queue.add(app::edits::set_program_tool(1, ""));
    workspace.edit_queue.add(app::edits::stock_from_program());
    workspace.transport(Transport::end);
    EXPECT_EQ(hash(), whole);
}

TEST_F(Playback, AChangedFileIsReadAgainAndABrokenOneKeepsTheScene) {
    const double whole = removed();
    const auto save = [&](const std::string& text) {
        scratch.write("part.nc", text);
        workspace.notices.shown.clear();
        for (int i = 0; i < 600 && workspace.notices.shown.empty(); ++i) {
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
            workspace.poll(0);
        }
    };
    save(std::string(two_tools) + "G2 X1 Y1\n");
    EXPECT_EQ(removed(), whole);
    EXPECT_TRUE(contains(workspace.notices.shown.back().text, "part.nc, line 14: "));
    save(std::string(two_tools) + "G0 Z1\nT1 M6\nX0 Y-10\nG1 Z-1\n");
    EXPECT_NEAR(removed(), whole + 4 * pi, 0.1);
}

TEST_F(Playback, AnUnknownToolHasAStandInUntilItIsGiven) {
    workspace.use_file(app::FileUse::new_job, scratch.write("other.tap", "G21 T5 M6 F100\nG0 X0 Y0 Z1\nG1 Z-1\nX10\n"));
    EXPECT_GT(removed(), 0);
    workspace.poll_checks(0);
    EXPECT_TRUE(std::ranges::any_of(workspace.notes(), [](const app::Note& note) { return note.selection.tool == 5; }));
    workspace.drop(scratch.write("tool.tbl", "T5 P5 D2\n"));
    EXPECT_NEAR(removed(), 20 + pi, 0.1);
}

TEST_F(Playback, ALineThatDoesNotMoveStopsBeforeTheNextThatDoes) {
    workspace.run_to_line(0, 10);
    EXPECT_NEAR(removed(), 40 + 12 * pi, 0.2);
    EXPECT_EQ(timeline().tool().colour, 0);
}

TEST_F(Playback, ControllerOptionsCanBeChangedAndDoNotOutlastTheirProgram) {
    ControllerSettings mirrored;
    mirrored.mirror = {true};
    workspace.edit_queue.add(app::edits::set_controller(mirrored));
    removed();
    EXPECT_EQ(timeline().pose().position.x, -10);
    workspace.use_file(app::FileUse::new_job, file);
    removed();
    EXPECT_EQ(timeline().pose().position.x, 10);
}

TEST_F(Playback, AnErrorNamesAControlAndItsFixOpensTheProgram) {
    workspace.use_file(app::FileUse::new_job,
                       scratch.write("arc.nc", "(T1 D=2. CR=0. - flat end mill)\nG21 M3 F600\nG0 X5 Y10 Z5\nG1 Z-1\n"
                                               "G2 X15 Y10 I10 J10\n"));
    workspace.settle();
    ControllerSettings relative;
    relative.absolute_centres = false;
    workspace.edit_queue.add(app::edits::set_controller(relative));
    removed();
    // The program is cut as far as its error.
    EXPECT_EQ(timeline().pose().position, (Double3{5, 10, -1}));
    ASSERT_FALSE(workspace.notices.shown.empty());
    const app::Notice error = workspace.notices.shown.back();
    EXPECT_EQ(app::as_control(error.fixes.at(0)), "set I, J, K to absolute");
    workspace.edit(app::edits::with_fix(error.fixes.at(0), error.failed_edit));
    removed();
    EXPECT_EQ(timeline().pose().position, (Double3{15, 10, -1}));
}

TEST_F(Playback, ALongHelixIsCutInPartsWithTheSameResult) {
    workspace.use_file(
        app::FileUse::new_job,
        scratch.write("helix.nc", "(T1 D=2. CR=0. - flat end mill)\nG21 F100\nG0 X0 Y0 Z0\nG2 I3 Z-4 P8\n"));
    const std::uint64_t whole = hash();
    workspace.edit_queue.add(app::edits::set_grid(workspace.session.scene().setup.grid));
    workspace.settle();
    workspace.session.advance(0);
    workspace.session.advance(0);
    EXPECT_EQ(timeline().done().moves, 1);
    EXPECT_GT(timeline().done().part, 0);
    EXPECT_EQ(hash(), whole);
}

TEST_F(Playback, ACancelledEditChangesNothing) {
    const std::uint64_t whole = hash();
    std::promise<void> cancelled;
    const std::shared_future<void> signal = cancelled.get_future();
    workspace.edit_queue.add({"Waiting", app::Edit::Effect::recut, [signal](app::Scene& scene, auto&) {
                                  signal.wait();
                                  scene.setup.grid.pitch = 1;
                              }});
    workspace.poll(0);
    EXPECT_EQ(workspace.edit_queue.status().value().doing, "Waiting");
    workspace.edit_queue.cancel();
    cancelled.set_value();
    EXPECT_EQ(hash(), whole);
}

} // namespace
} // namespace dexcut::test
