// Material that is added, against closed forms: on each back end, in the viewer, and from the command line.
#include "app/viewer/workspace.hpp"
#include "base/file.hpp"
#include "formats/pose_log/path_file.hpp"
#include "formats/saved_stock/stock_file.hpp"
#include "job/start.hpp"
#include "stock/saving.hpp"
#include "tests/support/manifold.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/surface.hpp"
#include "tests/verify/checked.hpp"
#include "tools/deposit.hpp"

namespace dexcut::test {
namespace {

DEXCUT_SUITE_ON_EACH_BACKEND(Adding);

constexpr const char* plate = "box:-10,-10,-5,10,10,0";
constexpr double plate_volume = 2000;

double capsule_volume(double radius, double run) { return pi * radius * radius * (run + 4 * radius / 3); }

/// A ball of radius 2 whose centre is level with the plate's top, from 5 before the plate to 15 past it.
constexpr std::array<Waypoint, 2> bead{{{{{-15, 0, -2}, {}}}, {{{25, 0, -2}, {}}}}};
const double bead_volume = capsule_volume(2, 40) - pi * 2 * 2 / 2 * 20;

ToolShape tool_named(const std::string& text) {
    Warnings ignored;
    return load_tool(ToolSpec(text), ignored);
}

Body plate_shape() {
    Warnings ignored;
    return load_shape(parse_shape(plate), ignored);
}

/// Writes it as a file would, and reads that.
Body reloaded(Simulation& simulation) {
    const std::string bytes = format_stock(save_stock(simulation.stream(), simulation.stock()));
    return {{}, nullptr, std::make_shared<SavedStock>(parse_stock(bytes, "bead.dexcut", 1U << 30U))};
}

TEST_P(Adding, ABeadBeyondTheStockHasItsVolumeAndAClosedSurfaceAndIsSaved) {
    const Toolpath toolpath = toolpath_along(bead, tool_named("ball:4"), true);
    SteppedSimulation simulation(open_stream(options()).stream, *plate_shape().solid, {0.125, {}, toolpath.deposit});
    EXPECT_NEAR(simulation.measure().volume, plate_volume, 1e-6);
    cut_toolpath(simulation, toolpath);
    EXPECT_NEAR(simulation.measure().volume - plate_volume, bead_volume, 0.01 * bead_volume);
    EXPECT_TRUE(is_sound(simulation));

    const ProbedRay probe = simulation.probe(20.05, 1.05);
    EXPECT_NEAR(probe.x, 20.0625, 1e-9); // Where the plate alone would have a ray.
    ASSERT_EQ(probe.spans.size(), 1);
    EXPECT_NEAR(probe.spans[0].top, std::sqrt(4 - probe.y * probe.y), 0.005);
    EXPECT_NEAR(probe.spans[0].bottom, -std::sqrt(4 - probe.y * probe.y), 0.005);

    const Mesh mesh = surface_of(simulation);
    EXPECT_TRUE(is_manifold(mesh));
    EXPECT_EQ(topology(mesh), (Topology{1, 0}));
    EXPECT_NEAR(signed_volume(mesh) - plate_volume, bead_volume, 0.01 * bead_volume);
    EXPECT_LT(length(bounds(mesh).low - Double3{-17, -10, -5}) + length(bounds(mesh).high - Double3{27, 10, 2}), 0.03);

    SteppedSimulation again(open_stream(options()).stream, reloaded(simulation).saved);
    EXPECT_EQ(again.measure().hash, simulation.measure().hash);
    EXPECT_EQ(surface_of(again).vertices, mesh.vertices);
}

TEST_P(Adding, ASavedStockGrowsWithOneFieldOrThree) {
    const Toolpath toolpath = toolpath_along(bead, tool_named("ball:4"), true);
    for (const std::optional<Double3>& direction : {std::optional<Double3>(), std::optional(Double3{1, 2, 3})}) {
        const auto raw = make(plate_shape().solid->mesh(), 0.125, direction);
        const auto grown_stock =
            start_simulation(open_stream(options()).stream, reloaded(*raw), {0, {}, toolpath.deposit});
        Simulation& simulation = *grown_stock;
        EXPECT_NEAR(simulation.measure().volume, raw->measure().volume, 1e-6);
        cut_toolpath(simulation, toolpath);
        EXPECT_NEAR(simulation.measure().volume - raw->measure().volume, bead_volume, 0.01 * bead_volume);
        EXPECT_EQ(start_simulation(open_stream(options()).stream, reloaded(simulation), {})->measure().hash,
                  simulation.measure().hash);
    }
}

TEST(Deposits, AnEndlessCutterIsAsTallAsItIsWideOrAsItsPoint) {
    for (const auto& [text, height] : {std::pair{"flat:4", 4.0},
                                       {"ball:4", 4.0},
                                       {"bull:4,corner=1", 4.0},
                                       {"vbit:4,angle=30", 2 / std::tan(pi / 12)},
                                       {"flat:4,flute=1", 1.0}}) {
        const Box box = deposit_bounds(deposit_of(tool_named(text)), {}, {});
        EXPECT_LT(length(box.low - Double3{-2, -2, 0}) + length(box.high - Double3{2, 2, height}), 1e-9) << text;
    }
}

TEST(Deposits, TheBoundsHoldTheMiddleOfATurn) {
    const Box box =
        deposit_bounds(tool_named("box:-0.01,-0.01,0,0.01,0.01,10"), at(0, 0, 0, {-61, 0, 0}), at(0, 0, 0, {80, 0, 0}));
    EXPECT_GE(box.high.z, 10);
    EXPECT_LT(box.high.z, 10.01);
}

std::unique_ptr<app::Workspace> hand_over_plate(const BackendOptions& backend) {
    Warnings ignored;
    app::Scene scene;
    scene.setup.stock = parse_shape(plate);
    scene.tool = app::load_hand_tool(ToolSpec("box:0,0,0,2,2,2"), ignored);
    scene.setup.grid.pitch = 0.25;
    scene.backend = backend;
    scene.load(ignored);
    auto workspace = std::make_unique<app::Workspace>(scene, std::array{Waypoint{at(0, 0, 0), false}});
    workspace->session.finish();
    return workspace;
}

double added(app::Session& session) {
    session.finish();
    return session.measurement().volume - plate_volume;
}

TEST_P(Adding, TheHandGrowsTheStockAndEachMoveKeepsItsKind) {
    const auto workspace = hand_over_plate(options());
    app::Session& session = workspace->session;
    const Camera camera = workspace->view.camera;
    session.timeline().history().start_recording();
    workspace->hand.set_mode(app::HandMode::add);
    workspace->hand.move_tool(at(38, 0, 0));
    EXPECT_NEAR(added(session), 40 * 4, 1e-6);
    workspace->hand.move_tool(at(20, -5, 0), true);
    workspace->hand.set_mode(app::HandMode::cut);
    workspace->hand.move_tool(at(20, 5, 0));
    EXPECT_NEAR(added(session), 38 * 4, 1e-6);
    workspace->hand.set_mode(app::HandMode::add);
    workspace->hand.move_tool(at(20, 5, -98));
    EXPECT_NEAR(added(session), 138 * 4, 1e-6);
    workspace->view.follow_machine(0);
    EXPECT_EQ(workspace->view.camera, camera);

    session.timeline().undo();
    session.timeline().undo();
    EXPECT_NEAR(added(session), 40 * 4, 1e-6);
    session.timeline().redo();
    session.timeline().redo();
    workspace->edit(app::edits::set_grid({0.5, {}, {}}));
    workspace->settle();
    EXPECT_NEAR(added(session), 138 * 4, 1e-6);

    const Scratch scratch;
    ASSERT_TRUE(workspace->use_file(app::FileUse::save_recording, scratch.path("hand.csv")));
    const auto other = hand_over_plate(options());
    ASSERT_TRUE(other->use_file(app::FileUse::play, scratch.path("hand.csv")));
    other->settle();
    other->transport(app::Transport::end);
    EXPECT_NEAR(added(other->session), 138 * 4, 1e-6);

    ASSERT_TRUE(workspace->use_file(app::FileUse::part, scratch.path("hand.dexcut")));
    workspace->saver.settle();
    Warnings ignored;
    const Body saved = load_stock(parse_shape(scratch.path("hand.dexcut")), ignored).body;
    EXPECT_EQ(saved.solid->bounds(), (Box{{-10, -10, -98}, {40, 10, 2}}));
    EXPECT_NEAR(start_simulation(open_stream(options()).stream, saved, {})->measure().volume, plate_volume + 138 * 4,
                1e-6);
}

TEST_P(Adding, AMovePastTheLimitIsDroppedAndTheHandGoesOn) {
    const auto workspace = hand_over_plate(options());
    workspace->hand.set_mode(app::HandMode::add);
    workspace->hand.move_tool(at(1e6, 0, 0));
    EXPECT_TRUE(contains(error_of([&] { workspace->session.finish(); }), "the limit is 65536"));
    workspace->hand.move_tool(at(3, 0, 0));
    EXPECT_NEAR(added(workspace->session), 5 * 4, 1e-6);
}

using AddingPrograms = Programs;

TEST_F(AddingPrograms, FeedsAddAndRapidsDoNot) {
    // Half a ring of square section, wholly above the stock and partly beside it, with a round end each side.
    const std::string text = std::string(preamble) + "G0 X30 | G3 X-30 I-30 | G0 Y-50";
    EXPECT_NEAR(removed(text, {"--add", "--pitch", "0.25"}), -(pi * 30 * 4 + pi * 4) * 4, 8);
    Arguments arguments{write(text), "--add", "--grid", "40", "--stock", plate, "--tool", "flat:4"};
    EXPECT_NEAR(report(arguments)["pitch"].get<double>(), 20.0 / 40, 1e-9);
    arguments.insert(arguments.begin(), "run");
    EXPECT_TRUE(contains(run_dexcut(arguments).out, " added, "));
    EXPECT_TRUE(contains(refusal(std::string(preamble) + "G1 X10000.", {"--add"}), "the limit is 65536"));
    EXPECT_TRUE(contains(refusal(text, {"--add", "--out", scratch.path("moves.csv")}), "these moves add material"));
    EXPECT_TRUE(contains(refusal(std::string(preamble) + "T2 M6 | G1 X5", {"--add"}), "T2 cuts and has no shape"));
}

TEST_F(AddingPrograms, FixturesAndTheTargetAreChecked) {
    Arguments arguments = usual(write(std::string(preamble) + "G0 Z0 | G1 X10"),
                                {"--add", "--json", "--pitch", "0.25", "--fixture", "box:11,-5,0,15,5,5", "--target",
                                 "box:-20.05,-20.05,-10,20.05,20.05,0"});
    arguments.insert(arguments.begin(), "check");
    const Outcome outcome = run_dexcut(arguments);
    const Json findings = Json::parse(outcome.out)["findings"];
    ASSERT_EQ(findings.size(), 2) << findings;
    EXPECT_EQ(findings[0]["kind"], "fixture");
    EXPECT_EQ(findings[0]["line"], 5);
    EXPECT_EQ(findings[1]["kind"], "excess");
    EXPECT_NEAR(findings[1]["depth"].get<double>(), 4, 0.01);
}

} // namespace
} // namespace dexcut::test
