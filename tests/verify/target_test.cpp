// Gouges and excess against a designed part, the colour map, and polished metal.
#include "formats/mesh/mesh_writer.hpp"
#include "report/outputs.hpp"
#include "tests/verify/checked.hpp"

namespace dexcut::test {
namespace {

DEXCUT_SUITE_ON_EACH_BACKEND(Targets);

CheckSettings against(const char* target, double tolerance = 0.05) { return {{}, parse_shape(target), tolerance}; }

/// Lines 3 and 4 face the block down to Z-2.
const std::string faced = "G0 X-60 Z-2\nG1 X60\n"; // NOLINT(cert-err58-cpp)
constexpr const char* faced_part = "box:-20,-20,-20,20,20,-2";

TEST_P(Targets, APartThatIsMadeRightIsClean) {
    EXPECT_EQ(CheckedRun(options(), "flat:50", faced, against(faced_part, 0)).summary(), "");
    EXPECT_EQ(CheckedRun(options(), "flat:50", "G0 X-60 Z-2.04\nG1 X60\n", against(faced_part)).summary(), "");
}

TEST_P(Targets, ABodyThatIsMachinedAwayWholeIsAGouge) {
    const Scratch scratch;
    write_mesh(scratch.path("two.stl"), joined(box({-20, -20, -20}, {20, 20, -8}), box({-3, -3, -6}, {3, 3, 0})));
    const CheckedRun run(options(), "flat:50", "G0 X-60 Z-8\nG1 X60\n", against(scratch.path("two.stl").c_str()));
    ASSERT_EQ(run.findings.size(), 1) << run.summary();
    EXPECT_EQ(run.findings[0].kind, FindingKind::gouge);
    EXPECT_EQ(run.line_of(run.findings[0].first_move), 4);
    EXPECT_LT(largest(absolute(run.findings[0].at - Double3{0, 0, -3})), 1.01);
    EXPECT_EQ(CheckedRun(options(), "flat:50", faced, against("box:90,0,0,99,9,9")).findings.at(0).kind,
              FindingKind::gouge);
}

TEST_P(Targets, EachGougeHasItsLineAndDepth) {
    const CheckedRun run(options(), "ball:4",
                         "G0 X-10\nG1 Z-0.3\nX-8 Z-0.5\nX-6 Z-0.2\nG0 Z1\nX10\nG1 Z-1.25\nG0 Z1\nX0\nG1 Z-0.04\n",
                         against("box:-20,-20,-20,20,20,0"), 0.1);
    ASSERT_EQ(run.findings.size(), 2) << run.summary();
    EXPECT_EQ(run.findings[0].kind, FindingKind::gouge);
    EXPECT_NEAR(static_cast<double>(run.line_of(run.findings[0].first_move)), 5.5, 0.5);
    EXPECT_NEAR(run.findings[0].depth, 0.5, 0.003);
    EXPECT_EQ(run.line_of(run.findings[1].first_move), 9);
    EXPECT_NEAR(run.findings[1].depth, 1.25, 0.003);
    EXPECT_LT(length(run.findings[1].at - Double3{10, 0, -1.25}), 0.2);
}

TEST_P(Targets, AGougeInAWallIsMeasuredAlongItsNormal) {
    const CheckedRun run(options(), "flat:6", "G0 X22.8 Y-10 Z5\nG1 Z-15\nY10\n", against("box:-20,-20,-20,20,20,0"));
    ASSERT_EQ(run.findings.size(), 1) << run.summary();
    EXPECT_NEAR(run.findings[0].depth, 0.2, 0.001);
}

TEST_P(Targets, ExcessHasTheLineThatLeftItOrNone) {
    const CheckedRun shallow(options(), "flat:50", "G0 X-60 Z-1.7\nG1 X60\n", against(faced_part));
    ASSERT_EQ(shallow.summary(), "excess 4");
    EXPECT_NEAR(shallow.findings[0].depth, 0.3, 0.001);
    const CheckedRun missed(options(), "flat:30", faced, against(faced_part));
    ASSERT_EQ(missed.summary(), "excess 0, excess 0");
    EXPECT_NEAR(missed.findings[0].depth, 2, 0.002);
}

TEST_P(Targets, TheColourMapIsRedGreenAndBlue) {
    const CheckedRun run(options(), "flat:10", "G0 X-60 Z-2\nG1 X60\nY12 Z-3\nX-60\n");
    Warnings warnings;
    Style style;
    style.target = load_references({.checks = against(faced_part)}, warnings).target->tree;
    style.tolerance = 0.05;
    PictureSettings look;
    look.view = StandardView::top;
    const Camera camera = camera_for(look, run.simulation->lattice(), {100, 100});
    const std::vector<std::uint32_t> pixels = take_picture(*run.simulation, camera, style);
    const auto strongest = [&](Double3 place) {
        const std::uint32_t colour = pixels[static_cast<std::size_t>(camera.project(place).y) * 100 +
                                            static_cast<std::size_t>(camera.project(place).x)];
        const std::array parts{colour & 255U, colour >> 8U & 255U, colour >> 16U & 255U};
        return "rgb"[std::max_element(parts.begin(), parts.end()) - parts.begin()];
    };
    EXPECT_EQ(strongest({-9, 12, -3}), 'r');
    EXPECT_EQ(strongest({-9, 0, -2}), 'g');
    EXPECT_EQ(strongest({-9, -12, 0}), 'b');
}

TEST_P(Targets, PolishedMetalMirrorsAWallInAFloorOnEveryBackEnd) {
    const auto picture = [](const BackendOptions& backend, const char* blocks, Material material) {
        const CheckedRun run(backend, "flat:50", blocks, {}, 0.5);
        const Camera camera{{0, 2, -10}, 12, 0, 35, true, {40, 30}};
        Style style;
        style.material = material;
        return take_picture(*run.simulation, camera, style);
    };
    // The wall is out of sight, and shows only in the floor.
    const char* walled = "G0 X-60 Y-13 Z-10\nG1 X60\n";
    const char* open = "G0 X-60 Y0 Z-10\nG1 X60\n";
    const std::size_t middle = 15 * 40 + 20;
    EXPECT_EQ(picture(options(), walled, Material::metal)[middle], picture(options(), open, Material::metal)[middle]);
    EXPECT_NE(picture(options(), walled, Material::polished)[middle],
              picture(options(), open, Material::polished)[middle]);
    EXPECT_EQ(picture(options(), walled, Material::polished),
              picture({BackendKind::cpu, 1, {}}, walled, Material::polished));
}

} // namespace
} // namespace dexcut::test
