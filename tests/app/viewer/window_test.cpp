// The real window, on a virtual display of its own, worked by xdotool.
#include "tests/support/viewer_window.hpp"

#include <nlohmann/json.hpp>

#include <filesystem>

namespace dexcut::test {
namespace {

using Json = nlohmann::json;

class RealWindow : public InViewerWindow {
  protected:
    /// A block of 40 x 40 x 10 and a tool of 6 x 6 that reaches right through it.
    static Arguments scene(const char* command) {
        return {program(), command, "--stock", "box:-20,-20,-10,20,20,0", "--tool", "box:-3,-3,-6,3,3,6",
                "--grid",  "100",   "--json"};
    }

    /// With the tool in the middle of the block, seen from above in the middle of the window.
    void open() {
        Arguments command = scene("view");
        command.insert(command.end(),
                       {"--path", scratch.write("start.csv", "0,0,-5,0"), "--record", scratch.path("drag.csv")});
        start(command);
        xdotool("key p key 2");
    }

    Json close() {
        xdotool("key ctrl+q");
        return result();
    }

    Json result() {
        const Outcome outcome = viewer->wait();
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return Json::parse(outcome.out);
    }

    Outcome outcome() { return viewer->wait(); }
    std::string errors() const { return viewer->err(); }
};

TEST_F(RealWindow, DraggingTheToolMakesTheVolumeFallAndTheRecordingRepeatsIt) {
    open();
    xdotool("mousemove 615 425 mousedown 1 mousemove 700 425 mousemove 900 425 mouseup 1");
    const Json seen = close();
    // From 3 mm before the middle, out through the side.
    EXPECT_NEAR(seen["removed_volume"].get<double>(), 23 * 6 * 10, 0.005 * 1380);

    Arguments command = scene("run");
    command.insert(command.end(), {"--path", scratch.path("drag.csv")});
    EXPECT_EQ(Json::parse(run(command).out)["hash"], seen["hash"]);
}

TEST_F(RealWindow, LiftedDragsAndCameraMovesCutNothingAndJogsCutTheirStep) {
    open();
    xdotool("mousemove 615 425 keydown shift mousedown 1 mousemove 700 380 mouseup 1 keyup shift");
    xdotool(
        "mousemove 400 600 mousedown 1 mousemove 500 560 mouseup 1 click 4 mousedown 3 mousemove 480 500 mouseup 3");
    xdotool("key Left key ctrl+r key ctrl+d key equal key Up key Up key c key Up");
    // The step starts at 0.5 mm for this stock, and the next is 1 mm.
    EXPECT_NEAR(close()["removed_volume"].get<double>(), 6 * 8 * 10, 0.005 * 480);
}

TEST_F(RealWindow, KeysUndoAndRedoWholeDrags) {
    open();
    xdotool("mousemove 615 425 mousedown 1 mousemove 700 425 mousemove 900 425 mouseup 1");
    xdotool("key ctrl+z key ctrl+y key ctrl+z key ctrl+shift+z key ctrl+z key Up key Up key ctrl+z");
    EXPECT_NEAR(close()["removed_volume"].get<double>(), 6 * 6.5 * 10, 0.005 * 390);
}

TEST_F(RealWindow, AKeyTurnsToAddingAndADragGrowsTheStock) {
    open();
    xdotool("key a mousemove 615 425 mousedown 1 mousemove 700 425 mousemove 900 425 mouseup 1");
    const Json seen = close();
    Arguments replay = scene("run");
    replay.insert(replay.end(), {"--path", scratch.path("drag.csv"), "--probe", "20.5,0"});
    const Json again = Json::parse(run(replay).out);
    EXPECT_LT(seen["removed_volume"].get<double>(), -6 * 20 * 2);
    EXPECT_NEAR(again["volume"].get<double>(), seen["volume"].get<double>(), 0.01);
    EXPECT_NEAR(again["probes"][0]["spans"][0][0].get<double>(), -11, 1e-3);
}

TEST_F(RealWindow, KeysStepThroughAProgram) {
    const std::string file = scratch.write("part.nc", "G21 F100\nG0 X0 Y0 Z1\nG1 Z-1\nX10\nY10\nX0\n");
    const auto command = [&](const char* name, const char* option, const char* value) {
        return Arguments{program(), name,  file,     "--tool", "flat:4", "--stock", "box:-9,-9,-5,19,19,0",
                         "--grid",  "100", "--json", option,   value};
    };
    start(command("view", "--threads", "2"));
    xdotool("key Home key period key period key period key period key comma");
    const Json seen = close();
    EXPECT_NEAR(seen["removed_volume"].get<double>(), 52.566, 0.2);
    EXPECT_EQ(Json::parse(run(command("run", "--until", "4")).out)["hash"], seen["hash"]);
}

TEST_F(RealWindow, EachViewIsDrawnAndThePartIsExportedFromTheDialog) {
    open();
    xdotool("key v key v key v key s key d mousemove 500 400 click 1 mousemove 700 400 click 1 key d key Left");
    xdotool("key ctrl+e sleep 1 key ctrl+a type " + scratch.path("part.stl"));
    xdotool("key Return");
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(scratch.path("part.stl")); }));
    const Json seen = close();
    const Outcome read = run_dexcut({"run", "--stock", scratch.path("part.stl"), "--grid", "100", "--json"});
    EXPECT_NEAR(Json::parse(read.out)["volume"].get<double>(), 16'000 - 6.5 * 6 * 10, 2);
    EXPECT_NEAR(seen["removed_volume"].get<double>(), 6.5 * 6 * 10, 2);
}

TEST_F(RealWindow, TheQuestionIsAskedThoughTheResultIsPrinted) {
    Arguments command = scene("view");
    command.insert(command.end(), {"--path", scratch.write("start.csv", "0,0,-5,0"), "--out", scratch.path("a.png")});
    start(command);
    // Quitting is cancelled, and so is a reset. A key for the scene does nothing while the question is open.
    xdotool("key Up key ctrl+q key Up key d key Escape key ctrl+r key Escape key Up key ctrl+q key ctrl+d");
    EXPECT_NEAR(result()["removed_volume"].get<double>(), 6 * 7 * 10, 2);
}

TEST_F(RealWindow, AnOutputThatFailsKeepsTheWindowOpenUntilTheCarvingIsSaved) {
    Arguments command = scene("view");
    command.insert(command.end(), {"--path", scratch.write("start.csv", "0,0,-5,0"), "--simplify", "0", "--out",
                                   scratch.path("large.obj")});
    // The surface is over this limit on a file's size, and the saved stock is under it.
    command.insert(command.begin(), {"sh", "-c", R"(ulimit -f 400; exec "$@")", "sh"});
    start(command);
    xdotool("key Up key ctrl+q");
    ASSERT_TRUE(eventually([&] { return errors().find("large.obj: cannot be written") != std::string::npos; }));
    xdotool("sleep 1 key Return sleep 1 key ctrl+a type " + scratch.path("kept.dexcut"));
    xdotool("key Return");
    EXPECT_EQ(outcome().status, 3);
    const Outcome read = run_dexcut({"run", scratch.path("kept.dexcut"), "--json"});
    EXPECT_NEAR(Json::parse(read.out)["volume"].get<double>(), 16'000 - 6 * 6.5 * 10, 2);
}

TEST_F(RealWindow, ATypedPositionIsOneStraightMove) {
    Arguments command = scene("view");
    command.insert(command.end(),
                   {"--path", scratch.write("start.csv", "0,0,-5,0"), "--record", scratch.path("typed.csv")});
    start(command);
    click("Tip X");
    press("8");
    press("Tab");
    enter("6");
    // A square of 6, and a band whose width across the move (8, 6) is (6 * 8 + 6 * 6) / 10.
    EXPECT_NEAR(close()["removed_volume"].get<double>(), (36 + 84) * 10, 6);
}

TEST_F(RealWindow, TheSampleOpensEngraved) {
    const Outcome outcome = run(on_display({program(), "--frames", "3", "--json"}));
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const Json seen = Json::parse(outcome.out);
    EXPECT_GT(seen["removed_volume"].get<double>(), 1000);
    EXPECT_GT(seen["volume"].get<double>(), 100'000);
}

} // namespace
} // namespace dexcut::test
