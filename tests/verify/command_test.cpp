// `dexcut check` as scripts use it, its files, and the same checks in the viewer.
#include "app/viewer/workspace.hpp"
#include "base/file.hpp"
#include "report/html.hpp"
#include "tests/support/process.hpp"

#include <nlohmann/json.hpp>

namespace dexcut::test {
namespace {

class CheckCommand : public testing::Test {
  protected:
    static Outcome check(const std::string& file, const Arguments& more) {
        Arguments command{"check", file, "--stock", stock, "--tool", "flat:4", "--pitch", "0.25"};
        command.insert(command.end(), more.begin(), more.end());
        return run_dexcut(command);
    }

    static constexpr const char* stock = "box:-10,-10,-5,10,10,0";
    static constexpr const char* crash = "G21 M3 F600\nG0 X0 Y0 Z1\nG0 Z-1 (<script>alert(1)</script>)\nG1 X5\nG0 Z5\n";
    Scratch scratch;
    std::string bad = scratch.write("bad.nc", crash);
    std::string good = scratch.write("good.nc", replaced(crash, "G0 Z-1", "G1 Z-1"));
};

TEST_F(CheckCommand, ExitsWithOneAndListsItsFindings) {
    const Outcome outcome = check(bad, {"--json"});
    EXPECT_EQ(outcome.status, 1);
    const auto findings = nlohmann::json::parse(outcome.out)["findings"];
    ASSERT_EQ(findings.size(), 1);
    EXPECT_EQ(findings[0]["kind"], "rapid");
    EXPECT_EQ(findings[0]["file"], bad);
    EXPECT_EQ(findings[0]["line"], 3);
    EXPECT_EQ(findings[0]["at"].size(), 3);
    EXPECT_NEAR(findings[0]["volume"].get<double>(), 12.57, 0.5);
    EXPECT_EQ(findings[0]["guessed_stock"], false);
    EXPECT_TRUE(contains(check(bad, {}).out, "Unchecked  the shank and the holder of the tool"));
    EXPECT_TRUE(contains(check(bad, {}).out, bad + ":3: a rapid cuts"));
    EXPECT_EQ(check(good, {}).status, 0);
    EXPECT_TRUE(contains(run_dexcut({"check", bad, "--tool", "flat:4", "--grid", "60"}).out, "the stock is a guess"));
}

TEST_F(CheckCommand, FailOnChoosesTheKinds) {
    EXPECT_EQ(check(bad, {"--fail-on", "holder,gouge"}).status, 0);
    EXPECT_EQ(check(bad, {"--fail-on", "holder,rapid"}).status, 1);
    EXPECT_EQ(check(bad, {"--fail-on", "crash"}).status, 2);
    const char* lower = "box:-10,-10,-5,10,10,-1";
    const Outcome excess = check(good, {"--target", lower, "--json"});
    EXPECT_EQ(excess.status, 1);
    EXPECT_TRUE(nlohmann::json::parse(excess.out)["findings"][0]["line"].is_null());
    EXPECT_EQ(check(good, {"--target", lower, "--fail-on", "gouge"}).status, 0);
    EXPECT_EQ(check(good, {"--target", stock}).status, 1);
    EXPECT_EQ(check(good, {"--target", stock, "--tolerance", "1.1"}).status, 0);
}

TEST_F(CheckCommand, TheUsersTextStaysTextInTheReportAndTheTable) {
    const std::string folder = scratch.path("");
    scratch.write("=<b>\"x\".nc", crash);
    const Outcome outcome = run({"env", "-C", folder, program(), "check", "=<b>\"x\".nc", "--stock", stock, "--tool",
                                 "flat:4", "--pitch", "0.5", "--out", "r.html", "--out", "r.csv"});
    ASSERT_EQ(outcome.status, 1) << outcome.err;
    const std::string page = read_file(scratch.path("r.html"));
    EXPECT_EQ(page.find("<script"), std::string::npos);
    EXPECT_EQ(page.find("<b>"), std::string::npos);
    EXPECT_EQ(page.find("http"), std::string::npos);
    for (const char* part : {"G0 Z-1 (&#60;script&#62;", "a rapid cuts", "data:image/png;base64,iVBORw0KGgo", "flat:4",
                             "Machining time", "Verdict: fail"}) {
        EXPECT_TRUE(contains(page, part));
    }
    const std::string table = read_file(scratch.path("r.csv"));
    EXPECT_TRUE(table.starts_with("file,line,kind,start_s,duration_s,removed_mm3,rate_mm3_per_min\n"));
    EXPECT_TRUE(contains(table, "\n\"'=<b>\"\"x\"\".nc\",4,feed,"));
    EXPECT_EQ(std::count(table.begin(), table.end(), '\n'), 5);
}

TEST(Html, Base64IsThatOfItsStandard) {
    EXPECT_EQ(base64("foob"), "Zm9vYg==");
    EXPECT_EQ(base64("fooba"), "Zm9vYmE=");
    EXPECT_EQ(base64("foobar"), "Zm9vYmFy");
}

TEST_F(CheckCommand, TheViewerChecksAndGoesFromAFindingOrAFaceToItsMove) {
    Warnings ignored;
    app::Scene scene;
    scene.setup.stock = parse_shape(stock);
    scene.tool = app::load_hand_tool(ToolSpec("flat:1"), ignored);
    scene.operation().programs = {bad};
    scene.setup.default_tool = ToolSpec("flat:4");
    scene.setup.grid.pitch = 0.25;
    scene.load(ignored);
    app::Workspace workspace(scene, {});
    workspace.view.camera.size = {800, 600};
    workspace.view.fit();
    workspace.session.finish();
    do {
        workspace.poll_checks(100);
    } while (workspace.checker.busy());
    ASSERT_NE(workspace.checker.result(), nullptr);
    ASSERT_EQ(workspace.checker.result()->inspection.findings.size(), 1);

    workspace.click_at({5, 0, -1});
    EXPECT_EQ(workspace.session.timeline().goal().moves, 3);
    EXPECT_TRUE(contains(workspace.notices.shown.back().text, "line 4"));
    workspace.go_to(workspace.checker.result()->inspection.findings[0]);
    EXPECT_EQ(workspace.session.timeline().goal().moves, 2);
    EXPECT_LT(length(workspace.view.camera.target), 2);
}

TEST_F(CheckCommand, TheViewerChecksAPathAndGoesToItsRow) {
    Warnings ignored;
    app::Scene scene;
    scene.setup.stock = parse_shape(stock);
    scene.tool = app::load_hand_tool(ToolSpec("flat:2"), ignored);
    scene.setup.grid.pitch = 0.25;
    scene.load(ignored);
    app::Workspace workspace(scene, {});
    workspace.edit(app::edits::set_checks({{parse_shape("box:5,-3,0,12,3,4")}}));
    workspace.settle();
    const auto play = [&](const char* name, const char* text) {
        workspace.use_file(app::FileUse::path, scratch.write(name, text));
        workspace.settle();
        workspace.transport(app::Transport::end);
    };
    const auto checked = [&] {
        workspace.session.finish();
        do {
            workspace.poll_checks(100);
        } while (workspace.checker.busy());
        return workspace.checker.result();
    };
    play("clear.csv", "0,-8,-1\n3,-8,-1\n");
    ASSERT_NE(checked(), nullptr);
    EXPECT_TRUE(checked()->inspection.findings.empty());

    play("hit.csv", "x,y,z\n0,0,-1\n4.5,0,-1\n0,0,-1\n0,8,-1\n");
    ASSERT_EQ(checked()->inspection.findings.size(), 1);
    const MoveFinding finding = checked()->inspection.findings[0];
    EXPECT_EQ(checked()->moves.origin(finding.first_move).line, 3);
    EXPECT_NEAR(finding.depth, 0.5, 0.13);

    const std::uint64_t whole = workspace.session.measurement().hash;
    workspace.go_to(finding);
    EXPECT_EQ(checked()->inspection.findings.size(), 1);
    EXPECT_EQ(workspace.session.timeline().pose().position, (Double3{4.5, 0, -1}));
    EXPECT_EQ(workspace.session.simulation()->probe(0, 6).spans[0].top, 0);
    workspace.transport(app::Transport::end);
    workspace.session.finish();
    EXPECT_EQ(workspace.session.measurement().hash, whole);
}

TEST_F(CheckCommand, PicturesAndTheReportShowTheFixtures) {
    // These are too large to move the camera, and the tool hits neither.
    const auto written = [&](const char* name, const char* fixture) {
        check(good, {"--fixture", fixture, "--size", "80x60", "--out", scratch.path(name)});
        return read_file(scratch.path(name));
    };
    for (const char* name : {"part.png", "part.html"}) {
        EXPECT_NE(written(name, "box:-90,-9,-7,90,9,-5"), written(name, "box:-90,-3,-7,90,3,-5")) << name;
    }
}

} // namespace
} // namespace dexcut::test
