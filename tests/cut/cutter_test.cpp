// Cutters against closed forms, an independent distance, and their own meshes.
#include "tests/support/cutters.hpp"
#include "tests/support/files.hpp"
#include "tests/support/surface_check.hpp"
#include "tests/support/swept_distance.hpp"
#include "tools/revolve.hpp"

namespace dexcut::test {
namespace {

DEXCUT_SUITE_ON_EACH_BACKEND(Cutters);

struct Known {
    const char* spec;
    double section; ///< The area of its silhouette up to 4 mm from its tip.
    double volume;  ///< Up to the same height.
};

double frustum(double height, double a, double b) { return pi * height * (a * a + a * b + b * b) / 3; }

std::vector<Known> known_cutters() {
    const double point = 3 / std::tan(59 * pi / 180);
    const double neck = 3 - 2 / std::tan(pi / 3);
    // The taper's ball of radius 1 meets its cone half a millimetre up.
    const double start = std::sqrt(0.75);
    const double end = start + 3.5 * std::tan(pi / 6);
    // The lollipop's ball of radius 1.5 loses a cap to its stem of radius 0.5.
    const double rise = std::sqrt(2.0);
    const double cap = 1.5 - rise;
    const double stem = 4 - 1.5 - rise;
    return {
        {"flat:6", 24, 36 * pi},
        {"ball:6", 4.5 * pi + 6, 18 * pi + 9 * pi},
        {"bull:6,corner=1", 24 - 2 + pi / 2, 27 * pi + pi * (4 + pi + 2.0 / 3)},
        {"vbit:6,angle=90", 9 + 6, 9 * pi + 9 * pi},
        {"vbit:6,angle=90,tip=2", 8 + 12, frustum(2, 1, 3) + 18 * pi},
        {"drill:6", 24 - 3 * point, 36 * pi - 6 * pi * point},
        {"taper:8,angle=60,corner=1", pi / 3 - start / 2 + 3.5 * (start + end), pi * 5 / 24 + frustum(3.5, start, end)},
        {"tslot:6,height=2,shank=2", 12, 18 * pi},
        {"dovetail:6,angle=60,height=2,shank=2", 2 * (3 + neck), frustum(2, 3, neck)},
        {"lollipop:3,shank=1,flute=4", 2.25 * pi - (2.25 * std::asin(1 / 3.0) - 0.5 * rise) + stem,
         4.5 * pi - pi * cap * cap * (4.5 - cap) / 3 + 0.25 * pi * stem},
        {"profile:2/0,1/1,3/3,3/9", 3 + 8 + 6, frustum(1, 2, 1) + frustum(2, 1, 3) + 9 * pi},
    };
}

TEST_P(Cutters, EachRemovesItsSectionAlongASlotAndItsVolumeAtTheEnds) {
    for (const Known& known : known_cutters()) {
        for (const Double3 travel : {Double3{}, Double3{10, 0, 0}, Double3{-6, 8, 0}}) {
            const auto stock = make(box({-12, -6, -5}, {15, 13, 0}), 0.07);
            const double expected = known.volume + known.section * length(travel);
            EXPECT_NEAR(mill(*stock, known.spec, {{0, 0, -4}, Double3{0, 0, -4} + travel}), expected, 0.002 * expected)
                << known.spec << " along " << travel.x;
        }
    }
}

TEST_P(Cutters, ARampLeavesTheFloorOfItsLeadingEdgeAndAPlungeThatOfItsTip) {
    const auto stock = make(box({-20.05, -20.05, -10}, {20.05, 20.05, 0}), 0.1);
    mill(*stock, "flat:4", {{-10, 0, 0}, {0, 0, -2}});
    EXPECT_NEAR(stock->probe(-5, 0).spans[0].top, -1.4, 1e-4);
    EXPECT_NEAR(stock->probe(-5, 1.2).spans[0].top, -1.32, 1e-4);
    // A ball's ramp is a tilted cylinder about the path of its centre.
    mill(*stock, "ball:4", {{-10, 10, 0}, {0, 10, -5}});
    EXPECT_NEAR(stock->probe(-5, 11.2).spans[0].top, -0.5 - 1.6 * std::sqrt(1.25), 1e-4);
    mill(*stock, "vbit:6,angle=90", {{10, 0, 5}, {10, 0, -7}});
    EXPECT_NEAR(stock->probe(11.2, 1.6).spans[0].top, -5, 1e-4);
}

TEST_P(Cutters, ALevelPassOneStepBelowAnEarlierFloorStillCuts) {
    constexpr double pitch = 0.4;
    constexpr double step = pitch / steps_per_cell;
    const auto pass_at = [](double z) {
        std::vector<Double3> tips;
        for (int i = 0; i <= 80; ++i) {
            tips.push_back({-6 + 0.15 * i, 0, z});
        }
        return tips;
    };
    for (const char* spec : {"flat:4", "bull:4,corner=1"}) {
        // The depths pass through the centres of a layer of level rays, and through a border between two layers.
        for (const int depth : {2 * steps_per_cell + half_cell, 3 * steps_per_cell}) {
            for (int offset = -2; offset <= 2; ++offset) {
                const double z = -(depth + offset) * step;
                const auto twice = make(box({-8, -4, -4}, {8, 4, 0}), pitch);
                mill(*twice, spec, pass_at(z + step));
                mill(*twice, spec, pass_at(z));
                EXPECT_NEAR(twice->probe(0.2, 0.2).spans.at(0).top, z, step / 4) << spec << " at " << z;
                const auto once = make(box({-8, -4, -4}, {8, 4, 0}), pitch);
                mill(*once, spec, pass_at(z));
                EXPECT_EQ(twice->measure().hash, once->measure().hash) << spec << " at " << z;
            }
        }
    }
}

TEST_P(Cutters, AnUndercuttingOneLeavesTheOverhang) {
    const auto stock = make(box({-10.05, -10.05, -10}, {10.05, 10.05, 0}), 0.1);
    mill(*stock, "dovetail:8,angle=45,height=3,shank=2,flute=9", {{-20, 0, -5}, {20, 0, -5}});
    const ProbedRay probe = stock->probe(0, 3);
    ASSERT_EQ(probe.spans.size(), 2);
    EXPECT_NEAR(probe.spans[0].top, -5, 1e-4);
    EXPECT_NEAR(probe.spans[1].bottom, -4, 1e-4);
    EXPECT_NEAR(probe.spans[1].top, 0, 1e-4);
    EXPECT_EQ(stock->probe(0, 0.5).spans.size(), 1);
}

/// Travels of every kind that the sweep treats apart, and some that are nearly so.
Double3 awkward_travel(Random& random, int kind) {
    Double3 travel = random.point(kind % 2 == 0 ? 5 : 0.4);
    for (int axis = 0; axis < 3; ++axis) {
        constexpr std::array<double, 6> scales{1, 1, 1, 0, 1e-4, 1e-2};
        travel.at(axis) *= kind < 2 ? 1 : scales[random.below(6)];
    }
    return travel;
}

TEST_P(Cutters, EveryEndLiesOnTheSweptSurfaceWithItsNormal) {
    Random random(3);
    for (const char* spec : sample_cutters) {
        for (int kind = 0; kind < 8; ++kind) {
            const auto stock = make(box({-9, -9, -8}, {9, 9, 8}), 0.3);
            const Double3 from = random.point(1) - Double3{0, 0, 1};
            const Double3 to = from + awkward_travel(random, kind);
            SCOPED_TRACE(testing::Message()
                         << spec << " by " << (to - from).x << ", " << (to - from).y << ", " << (to - from).z);
            const Cutter cutter = tooling::parse_cutter(spec);
            stock->set_tool(ToolShape::of(cutter));
            stock->sweep({from, {}}, {to, {}});
            stock->end_move();
            stock->flush();
            SurfaceCheck segment;
            // Half a step each for the ray's place, the depth, the tip and the cutter's size, along three axes.
            segment.run(*stock, 2.5 * stock->lattice().step(), 7, random, [&](Double3 near) {
                return [&, band = nearest_band(cutter.flutes, from, to, near)](Double3 point) {
                    return swept_distance(band, from, to, point);
                };
            });
            ASSERT_GT(segment.cut_ends, 20);
            ASSERT_LE(segment.bent_normals, segment.cut_ends / 200);
        }
    }
}

TEST_P(Cutters, EachAgreesWithItsOwnMeshRunThroughTheMeshSweep) {
    Random random(5);
    for (const char* spec : sample_cutters) {
        std::vector<Double3> tips = wander(random, 5, 4);
        std::vector<Pose> poses(tips.size());
        std::transform(tips.begin(), tips.end(), poses.begin(), [](Double3 place) { return Pose{place, {}}; });
        const Mesh block = box({-9, -9, -8}, {9, 9, 3});
        const auto exact = make(block, 0.15);
        const auto meshed = make(block, 0.15);
        const Mesh mesh = revolve(tooling::parse_cutter(spec).flutes, 0.001, 20);
        const double removed = mill(*exact, spec, tips);
        EXPECT_NEAR(cut(*meshed, mesh, poses), removed, 0.0015 * removed) << spec;
        // The mesh lies within the cutter, so it leaves the cutter a skin of at most its tolerance.
        EXPECT_LT(mill(*meshed, spec, tips), 0.0015 * removed) << spec;
        EXPECT_LT(cut(*exact, mesh, poses), 0.0001 * removed) << spec;
    }
}

TEST_P(Cutters, CutTiltedAndOnASlantedField) {
    const auto stock = make(box({-10, -10, -10}, {10, 10, 0}), 0.1);
    const double before = stock->measure().volume;
    stock->set_tool(ToolShape::of(tooling::parse_cutter("flat:4")));
    stock->move_to({at(0, 5, -5, {90, 0, 0})});
    stock->flush();
    EXPECT_NEAR(before - stock->measure().volume, 4 * pi * 15, 0.003 * 60 * pi);
    for (const Double3 direction : {Double3{0, 0, 1}, Double3{1, 2, 3}}) {
        const auto field = make(box({-10, -10, -10}, {10, 10, 0}), 0.05, direction);
        EXPECT_NEAR(mill(*field, "ball:4", {{-3, -4, -2}, {3, 4, -2}}), 20 * pi + 16 * pi / 3, 0.3);
    }
}

TEST_P(Cutters, ReachAnyDepthAndDistanceAndAreRefusedWhenHuge) {
    const auto stock = make(box({-10, -10, -10}, {10, 10, 0}), 0.1);
    EXPECT_NEAR(mill(*stock, "ball:4", {{-1e8, 0, -1e7}, {1e8, 0, -9e8}}), 800, 0.01);
    EXPECT_NEAR(mill(*stock, "flat:2,flute=3", {{5, 6, 1e9}, {5, 6, -1e9}}), 10 * pi, 0.1);
    EXPECT_EQ(mill(*stock, "flat:2,flute=3", {{-9, -6, -13.01}, {9, -6, -13.01}}), 0);
    EXPECT_NEAR(mill(*stock, "flat:2000", {{-1500, 0, -1}, {-1000, 0, -1}}), 160 - 0.33, 0.05);
    EXPECT_TRUE(contains(error_of([&] { mill(*stock, "flat:9000", {{}}); }), "too large for a pitch of 0.1 mm"));
}

} // namespace
} // namespace dexcut::test
