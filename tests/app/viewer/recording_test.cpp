// A recording replays as it was carved, and the carving goes along with the stock.
#include "base/file.hpp"
#include "formats/mesh/mesh_writer.hpp"
#include "tests/support/carving.hpp"
#include "tests/support/process.hpp"

#include <nlohmann/json.hpp>

#include <fstream>

namespace dexcut::test {
namespace {

namespace fs = std::filesystem;

class Recordings : public Carving {
  protected:
    Recordings() { workspace.hand.toggle_recording(); }

    /// Returns the file's first line.
    std::string save() {
        EXPECT_TRUE(workspace.use_file(app::FileUse::save_recording, file));
        std::string line;
        std::getline(std::ifstream(file), line);
        return line;
    }

    /// The volume that `dexcut run` removes with the saved recording.
    double replayed(Arguments arguments = {"--stock", block}) const {
        arguments.insert(arguments.begin(), {"run", "--path", file, "--pitch", "0.05", "--json"});
        const Outcome outcome = run_dexcut(arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return nlohmann::json::parse(outcome.out)["removed_volume"];
    }

    double top_at(double x, double y) {
        removed();
        return workspace.session.simulation()->probe(x, y).spans.back().top;
    }

    std::string file = scratch.path("drag.csv");
};

TEST_F(Recordings, PressingRecordTwicePausesAndResumes) {
    plunge(3);
    workspace.hand.toggle_recording();
    plunge(7);
    workspace.hand.toggle_recording();
    workspace.hand.move_tool(at(12, 5, -1));
    EXPECT_EQ(save(), "x,y,z,qx,qy,qz,qw,cut");
    EXPECT_NEAR(replayed({"--stock", block, "--tool", "flat:2"}), 2 * pi + 10, 0.05);
}

TEST_F(Recordings, EachStrokeReplaysWithItsOwnTool) {
    const std::string mesh = scratch.path("a \"burr\", 2.stl");
    write_mesh(mesh, box({-1, -1, 0}, {1, 1, 4}));
    plunge(3);
    change_tool(mesh + ",scale=1.5");
    plunge(8);
    change_tool("bull:4,corner=1");
    plunge(14);
    // The bull nose is a cylinder of radius 1 and a quarter of a torus's section about it.
    const double carved = pi + 9 + pi + 2 * pi * (1 + 4 / (3 * pi)) * pi / 4;
    EXPECT_NEAR(removed(), carved, 0.05);
    EXPECT_EQ(save(), "x,y,z,qx,qy,qz,qw,cut,tool");
    EXPECT_NEAR(replayed(), removed(), 1e-9);
    EXPECT_NEAR(replayed({"--stock", block, "--tool", "flat:9"}), removed(), 1e-9);

    timeline().clear();
    workspace.hand.replay();
    EXPECT_NEAR(removed(), carved, 0.05);
    EXPECT_EQ(timeline().history().recorded().tools.size(), 3);
    timeline().clear();
    workspace.drop(file);
    EXPECT_NEAR(removed(), carved, 0.05);

    const Scratch elsewhere;
    fs::rename(mesh, elsewhere.path(fs::path(mesh).filename()));
    EXPECT_TRUE(contains(run_dexcut({"run", "--stock", block, file}).err, "drag.csv:6: "));
    fs::rename(file, elsewhere.path("moved.csv"));
    file = elsewhere.path("moved.csv");
    EXPECT_NEAR(replayed(), carved, 0.05);
}

TEST_F(Recordings, OneToolIsNamedIfTheViewerWasStartedWithAnother) {
    change_tool("flat:4");
    plunge(5);
    save();
    EXPECT_NEAR(replayed({"--stock", block, "--tool", "flat:2"}), 4 * pi, 0.05);
}

TEST_F(Recordings, WhatAResetTookAwayIsNotReplayed) {
    plunge(3);
    plunge(7);
    timeline().clear();
    plunge(11);
    save();
    EXPECT_NEAR(replayed({"--stock", block, "--tool", "flat:2"}), pi, 0.05);
    timeline().undo();
    timeline().undo();
    save();
    EXPECT_NEAR(replayed({"--stock", block, "--tool", "flat:2"}), 2 * pi, 0.05);
}

TEST_F(Recordings, ClearingAsksUnlessTheRecordingIsSaved) {
    plunge(3);
    workspace.hand.clear_recording();
    EXPECT_TRUE(workspace.unsaved.question());
    workspace.answer(false);
    save();
    workspace.hand.clear_recording();
    EXPECT_EQ(timeline().history().recorded_count(), 0);
    EXPECT_NEAR(removed(), pi, 0.05);
}

TEST_F(Recordings, TheCarvingGoesAlongWithTheStock) {
    plunge(3);
    change_tool("box:-1,-1,0,1,1,4");
    plunge(8);
    const double carved = removed();
    const std::uint64_t hash = workspace.session.measurement().hash;

    workspace.place_stock({1, {0, 0, 90}, {100, 0, 7}});
    EXPECT_NEAR(top_at(95, 3), 6, 1e-3);
    EXPECT_NEAR(top_at(95, 8), 6, 1e-3);
    EXPECT_NEAR(removed(), carved, 0.02);
    workspace.place_stock({0.5, {20, 30, 40}, {}});
    EXPECT_NEAR(removed(), carved / 8, 0.02);
    timeline().undo();
    EXPECT_NEAR(removed(), pi / 8, 0.02);
    workspace.place_stock({});
    removed();
    timeline().redo();
    removed();
    EXPECT_EQ(workspace.session.measurement().hash, hash);
}

TEST_F(Recordings, AddedMaterialGoesAlongWithTheStock) {
    change_tool("box:0,0,0,2,2,2");
    workspace.hand.set_mode(app::HandMode::add);
    workspace.hand.move_tool(at(3, 3, 0), true);
    workspace.hand.move_tool(at(3, 3, 1));
    EXPECT_NEAR(removed(), -12, 0.01);
    workspace.place_stock({1, {180, 0, 0}, {500, 0, 0}});
    EXPECT_NEAR(removed(), -12, 0.01);
    EXPECT_NEAR(workspace.session.simulation()->probe(504, -4).spans.front().bottom, -3, 1e-3);
}

TEST_F(Recordings, BothSidesOfATurnedStockReplayOnTheStockHoweverItIsPlaced) {
    plunge(3);
    workspace.place_stock({2, {180, 0, 0}, {0, 20, -10}});
    removed();
    EXPECT_GT(timeline().pose().position.z, 0) << "the tool is clear of the stock";
    plunge(20);
    EXPECT_NEAR(removed(), 9 * pi, 0.05);
    EXPECT_NEAR(workspace.session.simulation()->probe(6, 10).spans.front().bottom, -8, 1e-3);
    EXPECT_TRUE(contains(save(), "# Stock placement: scale=2 rotate=180/0/0 at=0/20/-10"));
    EXPECT_NEAR(replayed({"--stock", std::string(block) + ",scale=2,rotate=180/0/0,at=0/20/-10"}), removed(), 1e-9);
    EXPECT_NEAR(replayed(), 9 * pi / 8, 0.02);
    EXPECT_TRUE(contains(run_dexcut({"run", "--stock", "box:0,0,-1,9,9,0", file}).err, "this is another stock"));
}

TEST_F(Recordings, ATypedPoseMovesNothingUntilItIsConfirmed) {
    plunge(3);
    workspace.hand.typed_pose.tip[0] = 7;
    workspace.hand.typed_pose.tip[1] = 8;
    EXPECT_NEAR(removed(), pi, 0.05);
    workspace.hand.move_to_typed_pose();
    EXPECT_NEAR(removed(), pi + 2 * 5, 0.05);
    EXPECT_FALSE(workspace.hand.typed_pose.pending());
}

} // namespace
} // namespace dexcut::test
