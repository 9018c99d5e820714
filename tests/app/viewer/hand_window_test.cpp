// Carving by hand in the real window, by mouse and keys alone.
#include "base/file.hpp"
#include "formats/mesh/mesh_writer.hpp"
#include "tests/support/json_run.hpp"
#include "tests/support/stock.hpp"
#include "tests/support/viewer_window.hpp"

#include <fmt/core.h>

namespace dexcut::test {
namespace {

class HandWindow : public InViewerWindow {
  protected:
    /// Shows the origin from above, in the middle of the scene.
    void view(const std::string& stock, const std::string& tool, const char* pitch) {
        start({program(), "view", "--stock", stock, "--tool", tool, "--pitch", pitch, "--view", "top", "--focus",
               "0,0,0", "--ortho"});
    }

    /// Drags through points that are given in pixels from the middle of the scene.
    void drag(const std::vector<std::pair<int, int>>& points) {
        const Control centre = middle();
        std::string words;
        for (const auto& [x, y] : points) {
            words += fmt::format("mousemove {} {} {}", centre.x + x, centre.y + y, words.empty() ? "mousedown 1 " : "");
        }
        xdotool(words + "mouseup 1");
        settle();
    }

    /// Saves the job, closes the window, and runs the job with these options.
    nlohmann::json saved(Arguments options = {}) {
        press("ctrl+s");
        enter(job);
        xdotool("key ctrl+q");
        EXPECT_EQ(viewer->wait().status, 0);
        options.insert(options.begin(), {"run", job});
        return json_of(options);
    }

    std::string job = scratch.path("carving.toml");
};

TEST_F(HandWindow, AGrooveThatIsDraggedOverASphereKeepsItsDepth) {
    write_mesh(scratch.path("sphere.stl"), ball(20, 384));
    view(scratch.path("sphere.stl"), "ball:4", "0.2");
    click("Surface");
    fill("Depth", "1");
    drag({{-190, 0}, {-40, 0}, {0, 0}, {190, 0}, {0, 0}});
    Arguments probes;
    constexpr int across = 11;
    for (int i = 0; i < 13 * across; ++i) {
        probes.insert(probes.end(), {"--probe", fmt::format("{},{}", 2 * (i / across - 6), 0.2 * (i % across - 5))});
    }
    const nlohmann::json rays = saved(probes)["probes"];
    for (int row = 0; row < 13; ++row) {
        double depth = 0;
        for (int i = 0; i < across; ++i) {
            const nlohmann::json& ray = rays[row * across + i];
            depth = std::max(depth, 20 - length(Double3{ray["x"], ray["y"], ray["spans"].back()[1]}));
        }
        EXPECT_NEAR(depth, 1, 0.02) << row;
    }
}

TEST_F(HandWindow, AHoleIsDrilledSquareToASlantedFace) {
    view("box:-10,-10,-10,10,10,0,rotate=25/20/0", "flat:4", "0.1");
    press("o");
    fill("Depth", "5");
    click_at(middle().x + 20, middle().y - 10);
    press("Return");
    EXPECT_NEAR(saved()["removed_volume"].get<double>(), pi * 4 * 5, 0.003 * pi * 20);
}

TEST_F(HandWindow, AKeepOutRegionStopsTheToolWithinAPitchAndIsListedOnceItIsHit) {
    view("box:-20,-20,-16,20,20,0", "flat:4", "0.2");
    click("A block");
    click("Carve by hand");
    press("o");
    fill("Depth", "12");
    click_at(middle().x, middle().y);
    press("Return");
    EXPECT_FALSE(shows("Checks 1"));
    click("Fixtures");
    press("Return");
    click("Checks 1");
    EXPECT_TRUE(shows("By hand: *"));
    press("ctrl+z");
    EXPECT_FALSE(shows("Checks 1"));
    // The block's top is at -6.
    EXPECT_NEAR(saved({"--probe", "0,0"})["probes"][0]["spans"][0][1].get<double>(), -6 + 0.1, 0.1);
}

TEST_F(HandWindow, ACarvingSurvivesAKillAndComesBackWithItsUndoHistory) {
    view("box:-20,-20,-10,20,20,0", "flat:4", "0.2");
    press("o");
    fill("Depth", "2");
    for (const int x : {-100, 0, 100}) {
        click_at(middle().x + x, middle().y);
        press("Return");
    }
    press("ctrl+z");
    ASSERT_TRUE(eventually([&] {
        return std::ranges::any_of(
            std::filesystem::directory_iterator(scratch.path("state/dexcut/recovery")), [](const auto& entry) {
                return entry.path().extension() == ".toml" && contains(read_file(entry.path()), "undone");
            });
    }));
    xdotool("search --name 'dexcut - ' getwindowpid | xargs kill -9");
    EXPECT_EQ(viewer->wait().status, 128 + 9);

    start({program(), "view"});
    click("Recover it");
    press("ctrl+y");
    EXPECT_NEAR(saved()["removed_volume"].get<double>(), 3 * pi * 4 * 2, 0.5);
    start({program(), "view", job});
    EXPECT_FALSE(shows("Recover it"));
    press("ctrl+z ctrl+z ctrl+s");
    EXPECT_NEAR(json_of({"run", job})["removed_volume"].get<double>(), pi * 4 * 2, 0.2);
}

TEST_F(HandWindow, TheSampleIsNoWorkToLoseUntilItIsCarvedAndThenItIsSavedWhole) {
    start({program(), "view", "--grid", "100"});
    press("ctrl+r");
    EXPECT_FALSE(shows("Discard*"));
    press("ctrl+z b");
    drag({{0, 0}, {60, 20}});
    const std::string assets = DEXCUT_SOURCE_FOLDER "/assets/";
    const nlohmann::json sample = json_of({"run", "--stock", assets + "plaque.obj", "--tool", assets + "ball-nose.obj",
                                           "--path", assets + "rosette.csv", "--grid", "100"});
    EXPECT_GT(saved()["removed_volume"].get<double>(), sample["removed_volume"].get<double>() + 5);
}

TEST_F(HandWindow, ResizingAndTurningTheBlockKeepTheCarvingAndAScaledToolKeepsItsTip) {
    view("box:-20,-20,-10,20,20,0", "box:9,9,9,11,11,14,at=-10/-10/-9", "0.1");
    press("o");
    fill("Depth", "2");
    xdotool("mousemove 100 700 click --repeat 8 --delay 1 5");
    settle();
    fill("Scale", "2");
    click_at(middle().x, middle().y);
    press("Return");
    click("Stock");
    fill("Size Z", "8");
    click("Operation 1");
    click("About X");
    const nlohmann::json json = saved({"--probe", "0,0"});
    EXPECT_NEAR(json["removed_volume"].get<double>(), 4 * 4 * 2, 0.1);
    EXPECT_NEAR(json["probes"][0]["spans"][0][0].get<double>(), -6, 1e-6);
    EXPECT_TRUE(contains(read_file(job), "scale=2,at=-20/-20/-18"));
}

TEST_F(HandWindow, TheSampleCanBeSavedWhileAJobIsRefused) {
    start({program(), "view", scratch.write("typo.toml", "stok = 1")});
    press("b");
    drag({{0, 0}, {60, 20}});
    EXPECT_GT(saved({"--grid", "50"})["removed_volume"].get<double>(), 100);
}

TEST_F(HandWindow, SteadyingTakesAShakeOutOfAStroke) {
    view("box:-20,-20,-10,20,20,0", "flat:1", "0.1");
    press("b");
    fill("Depth", "1");
    fill("Steadying", "30");
    drag({{0, 0}, {20, 20}, {-20, 20}, {-20, -20}, {20, -20}});
    EXPECT_NEAR(saved()["removed_volume"].get<double>(), pi / 4, 0.03);
}

TEST_F(HandWindow, AMeshIsOpenedWithItsUnitAndItsUpAxisAndAToolIsSpunAndResized) {
    write_mesh(scratch.path("metres.stl"), box({-0.01, 0, -0.015}, {0.01, 0.04, 0.015}));
    view("box:-20,-20,-10,20,20,0", "box:-1.5,-2,0,1.5,2,8", "0.2");
    press("ctrl+o");
    enter(scratch.path("metres.stl"));
    click("m");
    click("Y");
    click("The stock");
    press("o 2");
    fill("Depth", "2");
    xdotool("mousemove 100 700 click --repeat 8 --delay 1 5");
    settle();
    click("Spinning");
    xdotool(fmt::format("mousemove {} {} keydown ctrl click 4 keyup ctrl", middle().x, middle().y));
    settle();
    click_at(middle().x, middle().y);
    press("Return");
    const nlohmann::json json = saved({"--probe", "9,14"});
    EXPECT_NEAR(json["probes"][0]["spans"][0][1].get<double>(), 40, 1e-3);
    // The diagonal of 5 has become the next round size.
    EXPECT_NEAR(json["removed_volume"].get<double>(), pi * 3 * 3 * 2, 0.5);
}

TEST_F(HandWindow, TheExampleOfAFrameLoopCutsAndDraws) {
    Process example(on_display({DEXCUT_FRAME_LOOP}));
    const auto is_titled = [&](const char* pattern) {
        return run(on_display({"xdotool", "search", "--name", pattern})).status == 0;
    };
    ASSERT_TRUE(eventually([&] {
        xdotool("mousemove 410 300 mousemove 400 300");
        return is_titled("Contact: ");
    })) << example.err();
    xdotool("mousedown 1");
    // The contact is nothing once the ball has cut where it is.
    EXPECT_TRUE(eventually([&] {
        xdotool("key shift");
        return is_titled("Contact: 0.00");
    }));
    xdotool("key Escape");
    const Outcome outcome = example.wait();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_GT(std::stod(outcome.out.substr(outcome.out.find("removed ") + 8)), 1);
    EXPECT_GT(std::stod(outcome.out.substr(outcome.out.find("drew ") + 5)), 1000);
}

} // namespace
} // namespace dexcut::test
