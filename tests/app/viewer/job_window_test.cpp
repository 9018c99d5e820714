// Setting up, editing and inspecting jobs in the real window, by mouse and keys alone.
#include "base/file.hpp"
#include "dexcut/shapes.hpp"
#include "tests/support/json_run.hpp"
#include "tests/support/viewer_window.hpp"

#include <cmath>
#include <map>

namespace dexcut::test {
namespace {

namespace fs = std::filesystem;

class JobWindow : public InViewerWindow {
  protected:
    void SetUp() override {
        InViewerWindow::SetUp();
        fs::copy(DEXCUT_SOURCE_FOLDER "/tests/job/version1", scratch.path(""));
    }

    void view(Arguments arguments = {}) {
        arguments.insert(arguments.begin(), {program(), "view"});
        start(arguments);
    }

    void open(const std::string& file) {
        press("ctrl+o");
        enter(file);
    }

    void fill_vector(const std::string& row, const std::array<const char*, 3>& values) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            fill(row + " " + "XYZ"[axis], values[axis]);
        }
    }

    void quit() {
        xdotool("key ctrl+q");
        EXPECT_EQ(viewer->wait().status, 0);
    }

    /// Saves the job, opens it in a new window from the recent files, and compares that with `dexcut check`.
    nlohmann::json saved_and_checked(const std::string& verdict, int status) {
        const std::string job = scratch.path("saved.toml");
        click("Job");
        fill("Pitch", "0.4mm");
        const std::string checks = find("Checks*").value().name;
        press("ctrl+s");
        enter(job);
        quit();
        view();
        click("saved.toml");
        click(checks);
        EXPECT_TRUE(shows("Verdict: " + verdict + "*"));
        nlohmann::json json = json_of({"check", job}, status);
        EXPECT_EQ(checks, json["findings"].empty() ? "Checks" : "Checks " + std::to_string(json["findings"].size()));
        quit();
        return json;
    }

    static bool has_nist_parts() {
        const std::string design = outside_file("parts/nist/plate.step");
        return fs::exists(design) && run_dexcut({"run", "--stock", design, "--grid", "20"}).status == 0;
    }
};

TEST_F(JobWindow, ATwoSidedJobIsSetUpSavedAndOpenedAgain) {
    view();
    open(scratch.path("face.nc"));
    click("Stock");
    fill_vector("Size", {"40", "20", "10"});
    fill_vector("From", {"0", "0", "-10"});
    click("T1");
    fill("Diameter", "1 1/4in");
    click("Operation 1");
    click("Vise");
    open(scratch.path("face.nc"));
    click("The next operation");
    click("About X");
    click("Design");
    click("Open a design…");
    json_of({"run", "--stock", "box:100,0,0,120,8,40", "--grid", "20", "--out", scratch.path("design.3mf")});
    enter(scratch.path("design.3mf"));
    click("Align to the cut part");
    const auto json = saved_and_checked("pass", 0);
    EXPECT_NEAR(json["volume"].get<double>(), 40 * 20 * 8, 1);
    EXPECT_TRUE(contains(read_file(scratch.path("saved.toml")), "vise:20,"));
}

TEST_F(JobWindow, NistsPart904IsSetUpAgainstItsStep) {
    if (!has_nist_parts()) {
        GTEST_SKIP() << "no outside inputs: NIST's parts or the STEP module are not here";
    }
    view();
    open(outside_file("parts/nist/904_op1.nc"));
    click("Job");
    fill("Grid", "120");
    click("Stock");
    fill_vector("Size", {"4.237", "4.178", "1"});
    fill_vector("From", {"-0.1", "-3.458", "-0.811"});
    open(outside_file("parts/nist/904_op2.nc"));
    click("The next operation");
    click("About Y");
    fill_vector("Move", {"0", "0", "0"});
    open(outside_file("parts/nist/904.step"));
    click("The design");
    click("Align to the cut part");
    fill("Tolerance", "0.02");
    const auto json = saved_and_checked("fail", 1);
    const Placement found = parse_shape("a.stl" + json["target"]["placement"].get<std::string>()).placement;
    EXPECT_EQ(found.degrees, (Vector3{180, 0, 0}));
    EXPECT_LT(std::hypot(found.at[0], found.at[1], found.at[2] + 0.168 * 25.4), 0.02);
    // The strips that held the part are left.
    for (const auto& finding : json["findings"]) {
        EXPECT_EQ(finding["kind"], "excess");
    }
}

TEST_F(JobWindow, NistsPlateIsAlignedAndMeasured) {
    if (!has_nist_parts()) {
        GTEST_SKIP() << "no outside inputs: NIST's parts or the STEP module are not here";
    }
    view({outside_file("parts/nist/plate.nc"), "--stock", "box:0,-76.2,-5,127,0,0", "--grid", "300"});
    open(outside_file("parts/nist/plate.step"));
    click("The design");
    fill("Body", "1");
    click("Align to the cut part");
    click("Show the toolpath");
    click("Show the tool");
    click("Cube Top");
    click("Measure");
    click("Wall thickness");
    click_at(middle().x + 20, middle().y - 40);
    EXPECT_TRUE(shows("0.1969 in thick"));
    EXPECT_TRUE(
        contains(saved_and_checked("fail", 1)["target"]["placement"].get<std::string>(), "rotate=0/0/180,at=123.1"));
}

TEST_F(JobWindow, AWrongTextStaysInItsFieldAndUndoTakesBackARightOne) {
    view({scratch.path("job.toml")});
    click("Stock");
    fill("Size X", "4o");
    EXPECT_TRUE(shows("Size X is wrong: 4o"));
    fill("Spec", "box:1,2");
    EXPECT_TRUE(shows("Spec is wrong: box:1,2"));
    click("mm");
    fill("Spec", "box:0,0,-1/2,1,1,0");
    press("ctrl+s");
    EXPECT_TRUE(contains(read_file(scratch.path("job.toml")), "stock = \"box:0,0,-0.5in,1in,1in,0\""));
    click("Size Y");
    press("2");
    press("ctrl+s");
    EXPECT_TRUE(contains(read_file(scratch.path("job.toml")), "stock = \"box:0,0,-12.7,25.4,50.8,0\""));
    press("ctrl+z");
    press("ctrl+z");
    press("ctrl+q");
    ASSERT_TRUE(shows("Quitting discards your changes to the job."));
    xdotool("key Return");
    EXPECT_EQ(viewer->wait().status, 0);
    EXPECT_TRUE(contains(read_file(scratch.path("job.toml")), "stock = \"box:0,0,-10,40,20,0\""));
}

TEST_F(JobWindow, TypingIntoTheProgramChangesThePart) {
    view({scratch.path("job.toml")});
    press("ctrl+f");
    enter("z-4");
    press("Escape");
    press("F2");
    for (const char* key : {"shift+z", "minus", "7", "ctrl+s"}) {
        press(key);
    }
    EXPECT_TRUE(contains(read_file(scratch.path("hole.nc")), "G1 Z-7 F100"));
    click("Checks*");
    EXPECT_TRUE(shows("Op 2, line 5: A gouge by T2"));
    click("Tools");
    EXPECT_TRUE(shows("Heaviest cut"));
}

TEST_F(JobWindow, ARefusedFileIsShownWithTheSettingThatOpensIt) {
    const std::string file = scratch.write("big.nc", "G21 F100 M3\nG0 X0 Y0 Z1\nG1 Z-1\nG12345\nG1 X10\n");
    view({file});
    EXPECT_TRUE(shows("Line 4"));
    click("Ignore G12345");
    click("Checks*");
    EXPECT_TRUE(shows("Verdict: *"));
}

TEST_F(JobWindow, ThePanesAreRemembered) {
    view();
    const Control border = find("Left border").value();
    xdotool("mousemove " + std::to_string(border.x) +
            " 400 mousedown 1 sleep 0.2 mousemove 400 400 sleep 0.2 mouseup 1");
    settle();
    quit();
    view();
    EXPECT_NEAR(find("Left border").value().x, 400, 2);
}

TEST_F(JobWindow, TheDesktopsOwnDialogChoosesTheFile) {
    fs::permissions(scratch.write("zenity", "#!/bin/sh\necho '" + scratch.path("job.toml") + "'\n"),
                    fs::perms::owner_all);
    start({"XDG_CURRENT_DESKTOP=GNOME", "PATH=" + scratch.path(""), program(), "view"});
    press("ctrl+o");
    EXPECT_TRUE(shows("Operation 2"));
}

// NOLINTNEXTLINE(misc-multiple-inheritance): this is how GoogleTest gives a fixture parameters.
class Keyboards : public JobWindow, public testing::WithParamInterface<const char*> {};

// The keys are named by their places, which X11 numbers.
TEST_P(Keyboards, ShortcutsCanBePressed) {
    if (!on_path("setxkbmap")) {
        GTEST_SKIP() << "setxkbmap is not installed";
    }
    struct Keys {
        const char* open_dialog;
        const char* step_on;
        const char* larger_step;
        const char* top_view;
    };
    const std::map<std::string, Keys> layouts{{"fr", {"37+32", "50+59", "50+21", "50+11"}},
                                              {"ch", {"37+32", "60", "50+10", "11"}},
                                              {"tr", {"37+32", "61", "50+13", "11"}},
                                              {"gr", {"37+32", "60", "50+21", "11"}}};
    const Keys keys = layouts.at(GetParam());
    xdotool("key Shift_L"); // The server makes xdotool's keyboard on its first use.
    ASSERT_EQ(run(on_display({"setxkbmap", GetParam()})).status, 0);
    view({scratch.path("job.toml")});
    press("Home");
    const std::string time = find("0:00:00 of *").value().name;
    for (int i = 0; i < 4; ++i) {
        press(keys.step_on);
    }
    EXPECT_FALSE(find(time));
    const std::string step = find("Step 0*").value().name;
    press(keys.larger_step);
    EXPECT_FALSE(find(step));
    press(keys.top_view);
    EXPECT_FALSE(find("Cube Front"));
    press(keys.open_dialog);
    EXPECT_TRUE(shows("A name, or a whole path"));
}

INSTANTIATE_TEST_SUITE_P(, Keyboards, testing::Values("fr", "ch", "tr", "gr"),
                         [](const auto& each) { return std::string(each.param); });

} // namespace
} // namespace dexcut::test
