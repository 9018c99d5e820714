// What the viewer does, without its window.
#include "app/viewer/workspace.hpp"
#include "formats/pose_log/path_file.hpp"
#include "tests/support/files.hpp"
#include "tests/support/stock.hpp"

namespace dexcut::test {
namespace {

using app::FileUse;
using app::Session;
using app::Workspace;

DEXCUT_SUITE_ON_EACH_BACKEND(Sessions);

/// A 2 mm cube of a tool, not cutting yet, in the middle of a block of 20 x 20 x 10.
std::unique_ptr<Workspace> open(const BackendOptions& backend) {
    Warnings ignored;
    app::Scene scene;
    scene.setup.stock = parse_shape("box:0,0,0,20,20,10");
    scene.tool = app::load_hand_tool(ToolSpec("box:0,0,0,2,2,2"), ignored);
    scene.setup.grid.pitch = 0.25;
    scene.backend = backend;
    scene.load(ignored);
    return std::make_unique<Workspace>(scene, std::array{Waypoint{at(9, 9, 4), false}});
}

void apply(Session& session, const app::Edit& edit) {
    session.adopt(app::prepare(session.scene(), edit, [](double) {}));
}

double removed(Session& session) {
    session.finish();
    return session.stock_volume() - session.measurement().volume;
}

TEST_P(Sessions, JogsCutUnlessLiftedOrSwitchedOff) {
    const auto workspace = open(options());
    workspace->session.finish();
    workspace->hand.step.length = 1;
    workspace->hand.change_step(true);
    workspace->hand.jog(0, 1, false, false);
    EXPECT_EQ(removed(workspace->session), 7 * 2 * 2);
    workspace->hand.jog(1, -1, false, true);
    workspace->hand.cutting = false;
    workspace->hand.jog(0, -1, false, false);
    workspace->hand.move_tool(workspace->session.lifted_pose(), true);
    EXPECT_EQ(removed(workspace->session), 7 * 2 * 2);
    EXPECT_EQ(workspace->session.timeline().pose().position.y, 4);
    EXPECT_GT(workspace->session.timeline().pose().position.z, 10);
}

TEST_P(Sessions, TheCarvingSurvivesANewResolutionBackEndAndTool) {
    const auto workspace = open(options());
    Session& session = workspace->session;
    session.timeline().move_by_hand(at(14, 9, 4), true);
    apply(session, app::edits::open_tool("box:0,0,0,1,1,1"));
    session.timeline().move_by_hand(at(1, 1, 1), false);
    session.timeline().move_by_hand(at(1, 4, 1), true);
    EXPECT_EQ(removed(session), 28 + 4);
    const std::uint64_t hash = session.measurement().hash;

    apply(session, app::edits::set_grid({{}, 40, {}}));
    EXPECT_EQ(session.simulation()->lattice().pitch, 0.5);
    EXPECT_EQ(removed(session), 28 + 4);
    apply(session, app::edits::set_grid({0.25, {}, {}}));
    apply(session, app::edits::set_backend(BackendKind::cpu, 0.25));
    session.finish();
    EXPECT_EQ(session.measurement().hash, hash);

    session.timeline().clear();
    EXPECT_EQ(removed(session), 0);
    session.timeline().move_by_hand(at(1, 5, 1), true);
    EXPECT_EQ(removed(session), 2);
}

TEST_P(Sessions, CarvingThatIsStoppedWhileItIsCutAgainIsNotLostUnasked) {
    const auto workspace = open(options());
    Session& session = workspace->session;
    session.finish();
    workspace->hand.move_tool(at(14, 9, 4));
    EXPECT_EQ(removed(session), 28);
    apply(session, app::edits::set_grid({{}, 40, {}}));
    workspace->stop();
    EXPECT_EQ(removed(session), 0);
    EXPECT_TRUE(contains(workspace->notices.shown.back().text, "Redo"));
    EXPECT_TRUE(workspace->unsaved.has_carving());
    session.timeline().redo();
    EXPECT_EQ(removed(session), 28);
    session.timeline().undo();
    EXPECT_FALSE(workspace->unsaved.has_carving());
}

TEST_P(Sessions, WhatFailsGivesAMessageAndKeepsTheScene) {
    const Scratch scratch;
    const auto workspace = open(options());
    Session& session = workspace->session;
    session.timeline().move_by_hand(at(14, 9, 4), true);
    session.finish();
    const Simulation* before = session.simulation().get();
    for (const std::string& file :
         {scratch.path("missing.stl"), scratch.write("empty.obj", ""), scratch.write("bad.ply", "ply\n")}) {
        for (const FileUse use : {FileUse::stock, FileUse::tool, FileUse::play, FileUse::program}) {
            workspace->notices.shown.clear();
            workspace->use_file(use, file);
            workspace->answer(true);
            workspace->settle();
            ASSERT_EQ(workspace->notices.shown.size(), 1);
            EXPECT_TRUE(
                contains(workspace->notices.shown.back().text, std::filesystem::path(file).filename().string()));
        }
    }
    EXPECT_FALSE(workspace->notices.attempt([&] { apply(session, app::edits::open_tool("box:0,0,0,1e8,1e8,1e8")); }));
    EXPECT_FALSE(workspace->notices.attempt([&] { apply(session, app::edits::set_grid({1e-9, {}, {}})); }));
    EXPECT_FALSE(workspace->notices.attempt([&] { session.timeline().move_by_hand(at(1e300, 0, 0), true); }));
    EXPECT_EQ(session.simulation().get(), before);
    session.timeline().move_by_hand(at(15, 9, 4), true);
    EXPECT_EQ(removed(session), 8 * 2 * 2);
}

TEST_P(Sessions, ARecordingReplaysToTheSameStock) {
    const Scratch scratch;
    const auto workspace = open(options());
    Session& session = workspace->session;
    session.finish();
    workspace->hand.toggle_recording();
    session.timeline().move_by_hand(at(3.3, 4.1, 7.7, {10, 20, 30}), true);
    workspace->hand.move_tool(session.lifted_pose(), true);
    session.finish();
    apply(session, app::edits::set_grid({0.2, {}, {}})); // Cutting it all again must not record it again.
    session.timeline().move_by_hand(at(13, 14, 9, {0, 0, 70}), true);
    EXPECT_GT(removed(session), 50);
    const std::uint64_t hash = session.measurement().hash;
    workspace->hand.toggle_recording();
    ASSERT_TRUE(workspace->use_file(FileUse::save_recording, scratch.path("drag.csv")));
    EXPECT_EQ(read_path(scratch.path("drag.csv")).waypoints.size(), 4);

    session.timeline().clear();
    workspace->drop(scratch.path("drag.csv"));
    workspace->settle();
    EXPECT_TRUE(session.timeline().playing());
    workspace->transport(app::Transport::end);
    session.finish();
    EXPECT_EQ(session.measurement().hash, hash);
}

TEST_P(Sessions, StoppingAPlaybackLeavesTheToolWhereItIs) {
    const auto workspace = open(options());
    Session& session = workspace->session;
    session.finish();
    session.timeline().play_path(std::array{Waypoint{at(1, 1, 1)}, Waypoint{at(5, 1, 1)}});
    workspace->hand.jog(0, 1, false, false);
    session.timeline().stop();
    EXPECT_EQ(removed(session), 0);
    EXPECT_TRUE(session.timeline().pose() == at(9, 9, 4));
}

TEST_P(Sessions, ANewStockStartsUncutWithTheToolBesideIt) {
    const auto workspace = open(options());
    Session& session = workspace->session;
    session.timeline().move_by_hand(at(14, 9, 4), true);
    workspace->use_file(FileUse::stock, "box:100,0,0,140,10,10");
    workspace->answer(true);
    workspace->settle();
    EXPECT_EQ(removed(session), 0);
    EXPECT_EQ(session.stock_volume(), 4000);
    EXPECT_LT(session.picture().bounds_at(session.timeline().pose()).high.x, 100);
    session.timeline().move_by_hand({session.timeline().pose().position + Double3{60, 0, 0}, {}}, true);
    EXPECT_GT(removed(session), 40);
}

} // namespace
} // namespace dexcut::test
