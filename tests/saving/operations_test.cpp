// One operation after another, from the command line and in the viewer.
#include "app/viewer/workspace.hpp"
#include "base/file.hpp"
#include "tests/support/process.hpp"

#include <nlohmann/json.hpp>

#include <numbers>

namespace dexcut::test {
namespace {

class Operations : public testing::Test {
  protected:
    static nlohmann::json result(Arguments arguments) {
        arguments.insert(arguments.begin(), {"run", "--json", "--tool", "flat:4"});
        const Outcome outcome = run_dexcut(arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return nlohmann::json::parse(outcome.out);
    }

    static std::string refusal(Arguments arguments) {
        arguments.insert(arguments.begin(), "run");
        const Outcome outcome = run_dexcut(arguments);
        EXPECT_EQ(outcome.status, 2);
        return outcome.err;
    }

    Scratch scratch;
    std::string block = "box:0,0,-10,30.05,20,0";
    std::string slot = scratch.write("a.nc", "G21 M3 F100\nG0 X-5 Y5 Z5\nZ-2\nG1 X35\nG0 Z5\n");
    std::string hole = scratch.write("b.nc", "G21 M3 F100\nG0 X15 Y15 Z5\nG1 Z-3\nG0 Z5\n");
    std::string saved = scratch.path("a.dexcut");
    nlohmann::json first = result({slot, "--stock", block, "--pitch", "0.2", "--out", saved});
};

TEST_F(Operations, SavingBetweenTwoProgramsChangesNothing) {
    const auto second = result({hole, saved, "--probe", "15,5", "--probe", "15,15"});
    EXPECT_EQ(second["hash"], result({slot, hole, "--stock", block, "--pitch", "0.2"})["hash"]);
    EXPECT_EQ(second["stock_volume"], first["volume"]);
    EXPECT_EQ(second["pitch"], 0.2);
    EXPECT_TRUE(second["probes"][0]["line"].is_null());
    EXPECT_EQ(second["probes"][1]["line"], 3);
}

TEST_F(Operations, ASecondSetUpCutsTheOtherSide) {
    const auto second = result({hole, "--stock", saved + ",rotate=180/0/0,at=0/20/-10", "--probe", "15,15"});
    EXPECT_NEAR(second["removed_volume"].get<double>(), 12 * std::numbers::pi, 0.1);
    EXPECT_NEAR(second["probes"][0]["spans"][0][0].get<double>(), -8, 1e-9);
    EXPECT_NEAR(second["probes"][0]["spans"][0][1].get<double>(), -3, 1e-9);
}

TEST_F(Operations, TheStockIsReplacedOnlyByARunThatSucceeds) {
    const std::string before = read_file(saved);
    EXPECT_TRUE(contains(refusal({hole, saved, "--out", saved}), "has no shape"));
    EXPECT_TRUE(contains(run_dexcut({"view", saved, "--out", saved, "--frames", "1"}).err, "is an input too"));
    EXPECT_TRUE(read_file(saved) == before);
    const auto second = result({hole, saved, "--out", saved, "--out", scratch.path("part.stl")});
    EXPECT_EQ(second["outputs"][1]["file"], saved);
    EXPECT_EQ(result({saved})["hash"], second["hash"]);
}

TEST_F(Operations, WhatASavedStockCannotDoIsRefusedByName) {
    EXPECT_EQ(result({saved, "--pitch", "0.2"})["hash"], first["hash"]);
    EXPECT_TRUE(contains(refusal({saved, "--pitch", "0.1"}), saved + ": was saved at a pitch of 0.2 mm"));
    EXPECT_TRUE(contains(refusal({saved, "--grid", "100"}), "leave out --grid"));
    EXPECT_TRUE(contains(refusal({saved, "--direction", "0,0,1"}), saved + ": has three fields"));
    EXPECT_TRUE(contains(refusal({saved + ",scale=2"}), saved + ": a saved stock cannot be scaled"));

    EXPECT_TRUE(contains(refusal({"--stock", block, "--tool", saved}), "can only be the stock"));
    const std::string half = scratch.write("half.dexcut", read_file(saved).substr(0, 300));
    EXPECT_TRUE(refusal({half}).starts_with(half + ": is cut off"));
}

TEST_F(Operations, TheViewerOpensTurnsAndExportsOne) {
    Warnings ignored;
    app::Scene scene;
    scene.setup.stock = parse_shape("box:0,0,0,5,5,5");
    scene.tool = app::load_hand_tool(ToolSpec("flat:4"), ignored);
    scene.setup.grid.pitch = 0.5;
    scene.load(ignored);
    app::Workspace workspace(scene, {});
    workspace.drop(saved);
    workspace.edit_queue.add(app::edits::place_stock({1, {0, 90, 0}, {}}));
    workspace.settle();
    workspace.session.finish();
    EXPECT_TRUE(workspace.use_file(app::FileUse::part, scratch.path("b.dexcut")));
    workspace.saver.settle();
    EXPECT_EQ(result({scratch.path("b.dexcut")})["hash"], result({saved + ",rotate=0/90/0"})["hash"]);
}

} // namespace
} // namespace dexcut::test
