// The viewer's checks, which are made while the program is first cut.
#include "app/viewer/workspace.hpp"
#include "job/start.hpp"
#include "tests/support/files.hpp"
#include "tests/support/stock.hpp"

#include <fmt/core.h>

#include <set>

namespace dexcut::test {
namespace {

class ViewerChecks : public OnEachBackend {
  protected:
    /// The program has every kind of mistake, and one crash is made of many rapids that are each too short to count.
    app::Scene scene_with_mistakes() const {
        std::string text = "G21 M3 S1000 F600\nG0 X2 Y2 Z5\n";
        for (int pass = 0; pass < 12; ++pass) {
            text += fmt::format("G1 X{0} Y2 Z{1}\nG2 X{0} Y14 R9\n", 4 + pass, -0.5 - 0.5 * pass);
        }
        text += "G0 Z5\nG0 X24 Y-1.52\nG0 Z-1.59\n";
        for (int step = 0; step < 40; ++step) {
            text += fmt::format("G0 Y{}\n", -1.5 + 0.008 * step);
        }
        text += "G0 Z5\nM5\nG0 X24 Y8\nG1 Z-1\nM3\nG1 X29\nG0 Z5\n";
        Warnings ignored;
        app::Scene scene;
        scene.setup.stock = parse_shape("box:0,0,-8,28,16,0");
        scene.tool = app::load_hand_tool(ToolSpec("flat:2"), ignored);
        scene.setup.grid.pitch = 0.2;
        scene.backend = options();
        scene.operation().programs = {scratch.write("mistakes.nc", text)};
        scene.setup.default_tool = ToolSpec("flat:3,flute=3,stickout=5,holder=6x10");
        scene.setup.checks = {{parse_shape("box:29.5,0,-8,33,16,1")}, parse_shape("box:0,0,-8,28,16,-3")};
        scene.load(ignored);
        return scene;
    }

    /// Returns what `dexcut check --out moves.csv` would find.
    static CutResults from_one_batch(const app::Scene& scene, bool volumes = false) {
        Warnings ignored;
        const auto simulation = start_job(scene.job, open_stream(options()).stream, ignored);
        return cut_job(*simulation, scene.job.moves(), scene.references(), {CheckedStock::of(scene.job.stock), volumes},
                       ignored);
    }

    static void cut_in_small_batches(app::Session& session) {
        while (session.timeline().waiting()) {
            session.advance(0);
        }
    }

    static const app::Checked& settled(app::Workspace& workspace) {
        cut_in_small_batches(workspace.session);
        do {
            workspace.poll_checks(100);
        } while (workspace.checker.busy());
        EXPECT_NE(workspace.checker.result(), nullptr);
        return *workspace.checker.result();
    }

    Scratch scratch;
};

INSTANTIATE_TEST_SUITE_P(, ViewerChecks, testing::Values(BackendKind::cpu, BackendKind::cuda), backend_label);

TEST_P(ViewerChecks, TheFirstCutFindsWhatTheCommandFindsWhateverItsBatches) {
    const app::Scene scene = scene_with_mistakes();
    const std::vector<MoveFinding> expected = from_one_batch(scene).inspection.value().findings;
    std::set<FindingKind> kinds;
    for (const MoveFinding& finding : expected) {
        kinds.insert(finding.kind);
    }
    ASSERT_EQ(kinds.size(), 7);

    app::Workspace workspace(scene, {});
    cut_in_small_batches(workspace.session);
    const std::shared_ptr<Inspector> inspector = workspace.session.timeline().take_inspector();
    ASSERT_NE(inspector, nullptr); // So the program need not be cut again.
    workspace.session.timeline().inspect_with(inspector);
    EXPECT_EQ(settled(workspace).inspection.findings, expected);

    workspace.session.timeline().seek({5, 0.5});
    EXPECT_EQ(settled(workspace).inspection.findings, expected);
}

TEST_P(ViewerChecks, AFirstCutThatIsInterruptedStillGivesAllFindings) {
    const app::Scene scene = scene_with_mistakes();
    const std::vector<MoveFinding> expected = from_one_batch(scene).inspection.value().findings;
    const std::vector<std::function<void(app::Timeline&)>> interruptions{
        [](app::Timeline& timeline) { timeline.stop(); },
        [](app::Timeline& timeline) {
            timeline.seek({1, 0});
        },
        [](app::Timeline& timeline) {
            timeline.seek({30, 0.9});
        },
        // The hand clears away the material that the rapids would hit.
        [](app::Timeline& timeline) {
            timeline.stop();
            timeline.put_tool(at(24, -3, -2));
            timeline.move_by_hand(at(24, 10, -2), true);
        }};
    for (const auto& interrupt : interruptions) {
        app::Workspace workspace(scene, {});
        app::Timeline& timeline = workspace.session.timeline();
        workspace.session.advance(0);
        ASSERT_TRUE(timeline.waiting());
        interrupt(timeline);
        cut_in_small_batches(workspace.session);
        timeline.seek(timeline.last_place());
        EXPECT_EQ(settled(workspace).inspection.findings, expected);
    }
}

TEST_P(ViewerChecks, RemovalRatesAreMeasuredWhenTheyAreAskedFor) {
    const app::Scene scene = scene_with_mistakes();
    app::Workspace workspace(scene, {});
    const std::vector<MoveFinding> findings = settled(workspace).inspection.findings;
    EXPECT_TRUE(settled(workspace).rates.empty());
    const std::size_t notices = workspace.notices.shown.size();

    workspace.checker.wants_rates = true;
    EXPECT_EQ(settled(workspace).rates.size(), 1);
    EXPECT_EQ(settled(workspace).removed, from_one_batch(scene, true).removed);
    EXPECT_EQ(settled(workspace).inspection.findings, findings);
    EXPECT_EQ(workspace.notices.shown.size(), notices);
}

TEST_P(ViewerChecks, NothingIsCutWhileAnotherThreadHoldsTheStock) {
    app::Workspace workspace(scene_with_mistakes(), {});
    {
        const std::promise<void> hold = workspace.session.hold_stock();
        workspace.session.advance(1);
        EXPECT_EQ(workspace.session.simulation()->moves(), 0);
    }
    workspace.session.advance(1);
    EXPECT_GT(workspace.session.simulation()->moves(), 0);
}

} // namespace
} // namespace dexcut::test
