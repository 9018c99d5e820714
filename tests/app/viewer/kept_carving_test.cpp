// Hand work in job files and in the copies that are saved in the background, and paths on the timeline.
#include "app/viewer/inputs.hpp"
#include "base/file.hpp"
#include "tests/support/carving.hpp"
#include "tests/support/json_run.hpp"

namespace dexcut::test {
namespace {

using app::FileUse;

class KeptCarving : public Carving {
  protected:
    static double removed_in(app::Workspace& other) {
        other.settle();
        other.session.finish();
        other.poll(0);
        return other.session.stock_volume() - other.session.measurement().volume;
    }

    static void plunge_in(app::Workspace& other, double x) {
        other.hand.move_tool(at(x, 5, 3), true);
        other.hand.move_tool(at(x, 5, -1), false, true);
        removed_in(other);
    }

    std::string saved() {
        EXPECT_TRUE(workspace.use_file(FileUse::save_job, job));
        return job;
    }

    std::string job = scratch.path("carving.toml");
    app::UserFiles files{.recovery = scratch.path("recovery")};
};

TEST_F(KeptCarving, AJobKeepsTheStrokesTheToolsThePoseTheViewAndTheUndoHistory) {
    plunge(3);
    change_tool("box:-1,-1,0,1,1,5");
    plunge(8);
    workspace.hand.set_mode(app::HandMode::add);
    workspace.hand.move_tool(at(12.1, 5, 1, {10, 20, 30}), true);
    workspace.hand.move_tool(at(14, 5.3, -0.7, {0, 0, 1}), false, true);
    workspace.hand.set_mode(app::HandMode::cut);
    const double kept = removed();
    plunge(18);
    const std::uint64_t all = workspace.session.measurement().hash;
    workspace.undo();
    removed();
    workspace.view.camera.azimuth = 123;
    workspace.hand.guard.target = true;
    saved();
    EXPECT_FALSE(workspace.unsaved.has_carving());
    EXPECT_NEAR(json_of({"run", job})["removed_volume"].get<double>(), kept, 1e-6);

    app::Workspace other(small_block(), {});
    other.drop(job);
    EXPECT_EQ(removed_in(other), kept);
    EXPECT_EQ(other.session.timeline().pose(), timeline().pose());
    EXPECT_EQ(other.view.camera.azimuth, 123);
    EXPECT_TRUE(other.hand.guard.target);
    EXPECT_EQ(other.hand.recent_tools, (std::vector<std::string>{"box:-1,-1,0,1,1,5", "flat:2"}));
    EXPECT_FALSE(other.unsaved.has_carving() || other.jobs.has_changes() ||
                 other.jobs.has_other_carving(other.session));
    const std::string text = read_file(job);
    other.save();
    EXPECT_EQ(read_file(job), text);
    other.redo();
    removed_in(other);
    EXPECT_EQ(other.session.measurement().hash, all);
    other.undo();
    other.undo();
    EXPECT_NEAR(removed_in(other), pi + 4, 0.02);
    other.undo();
    EXPECT_NEAR(removed_in(other), pi, 0.02);
}

TEST_F(KeptCarving, StrokesFollowAProgramAndCheckFindsThoseThatHit) {
    workspace.add_fixture(parse_shape("box:14,0,-3,16,10,-0.5"));
    workspace.settle();
    open_program("G21 F100 (T1 D=2 - flat end mill)\nT1 M6\nS1000 M3\nG0 X3 Y5 Z3\nG1 Z-1\nG0 Z3\nM30\n");
    plunge(15);
    EXPECT_NEAR(removed(), 2 * pi, 0.03);
    const auto json = json_of({"check", saved()}, 1);
    EXPECT_EQ(json["hash"], fmt::format("{:016x}", workspace.session.measurement().hash));
    ASSERT_EQ(json["findings"].size(), 1);
    EXPECT_EQ(json["findings"][0]["kind"], "fixture");

    app::Workspace other(small_block(), {});
    other.drop(job);
    EXPECT_NEAR(removed_in(other), 2 * pi, 0.03);
    other.undo();
    EXPECT_NEAR(removed_in(other), pi, 0.03);
}

TEST_F(KeptCarving, AStrokeThatAddsDoesNotHideTheCollisionsOfThoseThatCut) {
    change_tool("box:-1,-1,0,1,1,0.5,holder=6x5");
    plunge(5);
    workspace.hand.set_mode(app::HandMode::add);
    change_tool("ball:2");
    plunge(15);
    const auto findings = json_of({"check", saved()}, 1)["findings"];
    ASSERT_EQ(findings.size(), 1);
    EXPECT_EQ(findings[0]["kind"], "holder");
}

TEST_F(KeptCarving, TheFirstVersionOfHandWorkOpensWhole) {
    workspace.drop(DEXCUT_SOURCE_FOLDER "/tests/job/version1/carving.toml");
    EXPECT_NEAR(removed(), 2 * 10 + pi - 4, 0.05);
    workspace.redo();
    EXPECT_NEAR(removed(), 2 * 10 + 2 * pi - 4, 0.05);
}

TEST_F(KeptCarving, ACopyIsOfferedOnlyOnceItsViewerIsGoneAndUntilTheWorkIsSaved) {
    auto first = std::make_unique<app::Workspace>(small_block(), std::span<const Waypoint>(),
                                                  std::span<const PathTool>(), files);
    plunge_in(*first, 3);
    plunge_in(*first, 8);
    first->settle_autosave();
    EXPECT_TRUE(app::Autosave(files.recovery).left_behind.empty());
    first.reset();

    app::Workspace second(small_block(), {}, {}, files);
    ASSERT_EQ(second.autosave.left_behind.size(), 1);
    second.recover(second.autosave.left_behind[0]);
    EXPECT_NEAR(removed_in(second), 2 * pi, 0.03);
    EXPECT_TRUE(second.session.scene().job_file.empty());
    EXPECT_TRUE(second.unsaved.has_carving());
    second.undo();
    EXPECT_NEAR(removed_in(second), pi, 0.03);
    second.settle_autosave();
    EXPECT_FALSE(std::filesystem::is_empty(files.recovery));
    second.use_file(FileUse::save_job, job);
    second.settle_autosave();
    EXPECT_TRUE(std::filesystem::is_empty(files.recovery));
}

TEST_F(KeptCarving, ARecoveredJobGoesBackIntoItsOwnFileOnlyWhenItIsSaved) {
    plunge(3);
    const std::string text = read_file(saved());
    {
        app::Workspace first(small_block(), {}, {}, files);
        first.drop(job);
        removed_in(first);
        plunge_in(first, 8);
        first.settle_autosave();
    }
    app::Workspace second(small_block(), {}, {}, files);
    second.recover(second.autosave.left_behind.at(0));
    EXPECT_NEAR(removed_in(second), 2 * pi, 0.03);
    EXPECT_EQ(read_file(job), text);
    second.save();
    EXPECT_NEAR(json_of({"run", job})["removed_volume"].get<double>(), 2 * pi, 0.03);
}

TEST_F(KeptCarving, ALogPlaysAtItsOwnTimesAndItsLinesCanBeRunToAndPicked) {
    workspace.drop(scratch.write("log.csv", "t,x,y,z\n100,2,5,-1\n101,10,5,-1\n109,18,5,-1\n"));
    removed();
    workspace.transport(app::Transport::start);
    workspace.transport(app::Transport::play);
    for (const auto& [seconds, x] : {std::pair{0.5, 6.0}, {4.5, 14.0}}) {
        removed();
        workspace.tick(seconds);
        EXPECT_NEAR(removed(), pi + 2 * (x - 2), 0.05);
    }
    workspace.run_to_line(0, 3);
    EXPECT_NEAR(removed(), pi + 2 * 8, 0.05);
    workspace.transport(app::Transport::end);
    removed();
    workspace.view.camera.size = {800, 600};
    workspace.view.fit();
    workspace.click_at({14, 5, -1});
    EXPECT_EQ(workspace.notices.shown.back().text, "That was cut by line 4.");
}

} // namespace
} // namespace dexcut::test
