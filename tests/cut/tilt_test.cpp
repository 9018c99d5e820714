// Tilted and tilting cutters against closed forms and an independent distance.
#include "tests/support/cutters.hpp"
#include "tests/support/surface_check.hpp"
#include "tests/support/swept_distance.hpp"

namespace dexcut::test {
namespace {

DEXCUT_SUITE_ON_EACH_BACKEND(Tilts);

void sweep_through(SteppedSimulation& stock, const std::string& spec, const std::vector<Pose>& poses) {
    stock.set_tool(ToolShape::of(tooling::parse_cutter(spec)));
    for (std::size_t i = 1; i < poses.size(); ++i) {
        stock.sweep(poses[i - 1], poses[i]);
        stock.end_move();
    }
    stock.flush();
}

/// At any angle, or square to the rays, or nearly so.
Rotation awkward_rotation(Random& random) {
    constexpr std::array<double, 5> offsets{0, 0, 1e-4, 0.1, 40};
    Double3 degrees;
    for (int axis = 0; axis < 3; ++axis) {
        degrees.at(axis) = 90 * random.below(4) + offsets[random.below(5)] * random.between(-1, 1);
    }
    return Rotation::from_degrees(degrees);
}

/// Along or nearly along one or two axes, of the tool or of the rays.
Double3 awkward_way(Random& random, const Rotation& rotation) {
    constexpr std::array<double, 6> scales{1, 1, 0, 0, 1e-4, 1e-2};
    Double3 travel = random.point(random.below(2) == 0 ? 5 : 0.4);
    for (int axis = 0; axis < 3; ++axis) {
        travel.at(axis) *= scales[random.below(6)];
    }
    return random.below(2) == 0 ? travel : rotation.matrix() * travel;
}

TEST_P(Tilts, EveryEndOfATiltedSegmentLiesOnTheSweptSurfaceWithItsNormal) {
    Random random(11);
    for (const char* spec : sample_cutters) {
        for (int trial = 0; trial < 10 && !HasFailure(); ++trial) {
            const auto stock = make(box({-9, -9, -8}, {9, 9, 8}), 0.3);
            const Rotation rotation = trial < 3 ? Rotation::from_degrees(random.point(180)) : awkward_rotation(random);
            const Double3 from = random.point(1);
            const Double3 to = from + awkward_way(random, rotation);
            SCOPED_TRACE(testing::Message() << spec << ", trial " << trial);
            sweep_through(*stock, spec, {{from, rotation}, {to, rotation}});
            const Bands bands = tooling::parse_cutter(spec).flutes;
            const Mat3 back = rotation.inverse().matrix();
            SurfaceCheck check;
            check.run(*stock, 3 * stock->lattice().step(), 7, random, [&](Double3 near) {
                return [&, band = nearest_band(bands, back * from, back * to, back * near)](Double3 point) {
                    return swept_distance(band, back * from, back * to, back * point);
                };
            });
            EXPECT_GT(check.cut_ends, 10);
            EXPECT_LE(check.bent_normals, 1 + check.cut_ends / 100);
        }
    }
}

TEST_P(Tilts, ATorusLeavesRaysThatAgreeFromTileToTile) {
    Random random(12);
    for (int trial = 0; trial < cases(24); ++trial) {
        const auto stock = make(box({-6, -6, -6}, {6, 6, 6}), 0.17);
        const Rotation rotation = awkward_rotation(random);
        const Double3 from = random.point(1);
        sweep_through(*stock, trial % 2 == 0 ? "bull:8,corner=3" : "bull:6,corner=0.5,flute=3",
                      {{from, rotation}, {from + awkward_way(random, rotation), rotation}});
        // An end that one tile makes and its neighbour does not know of would be left without a partner.
        ASSERT_TRUE(std::ranges::all_of(all_rays(*stock).ends, [](const auto& ends) { return ends.size() % 2 == 0; }))
            << trial;
    }
}

TEST_P(Tilts, ATiltingCutterIsWithinAQuarterOfThePitch) {
    Random random(4);
    for (const char* spec : {"flat:4", "ball:3", "bull:5,corner=1,flute=4", "tslot:6,height=2,shank=2,flute=9"}) {
        const auto stock = make(box({-8, -8, -8}, {8, 8, 2}), 0.4);
        const Pose from{random.point(3) - Double3{0, 0, 3}, Rotation::from_degrees(random.point(40))};
        const Pose to{random.point(3) - Double3{0, 0, 3}, Rotation::from_degrees(random.point(70))};
        sweep_through(*stock, spec, {from, to});
        // So many still poses that none is further than 0.01 mm from the next.
        std::vector<std::pair<Double3, Mat3>> poses;
        for (int i = 0; i <= 2000; ++i) {
            const Pose pose = interpolate(from, to, i / 2000.0);
            poses.emplace_back(pose.position, pose.rotation.inverse().matrix());
        }
        const Bands bands = tooling::parse_cutter(spec).flutes;
        const auto distance = [&](Double3 point) {
            double least = Box::far;
            for (const auto& [tip, back] : poses) {
                for (const Band& band : bands) {
                    least = std::min(least, band_distance(band, back * (point - tip)));
                }
            }
            return least;
        };
        SurfaceCheck check;
        check.run(*stock, 0.4 / 4, 17, random, [&](Double3) { return distance; });
        EXPECT_GT(check.cut_ends, 20) << spec;
    }
}

TEST_P(Tilts, ASlantedHoleHasItsVolumeAndItsFloor) {
    const auto stock = make(box({-10.05, -10.05, -10}, {10.05, 10.05, 0}), 0.1);
    const double before = stock->measure().volume;
    const Rotation lean = Rotation::from_degrees({30, 0, 25});
    const Double3 axis = lean.matrix() * Double3{0, 0, 1};
    sweep_through(*stock, "flat:4", {{axis * 5, lean}, {axis * -7, lean}});
    EXPECT_NEAR(before - stock->measure().volume, 4 * pi * 7, 0.05);
    const ProbedRay probe = stock->probe(-7 * axis.x, -7 * axis.y);
    EXPECT_NEAR(dot(Double3{probe.x, probe.y, probe.spans[0].top}, axis), -7, 1e-4);
}

TEST_P(Tilts, AnEndlessCutterReachesFromAnyDepthAndDistance) {
    const auto stock = make(box({-10, -10, -10}, {10, 10, 0}), 0.1);
    const double before = stock->measure().volume;
    const Rotation lean = Rotation::from_degrees({0, 20, 0});
    const Double3 deep = lean.matrix() * Double3{0, 0, -1e6};
    sweep_through(*stock, "ball:4", {{deep + Double3{0, -1e7, 0}, lean}, {deep + Double3{0, 1e7, 0}, lean}});
    EXPECT_NEAR(before - stock->measure().volume, 4 * 10 * 20 / std::cos(pi / 9), 0.1);
    // It swings about a tip far below, which slides it sideways through the block.
    stock->reset();
    sweep_through(*stock, "flat:4", {at(0, 0, -1e5, {-20, 0, 0}), at(0, 0, -1e5, {20, 0, 0})});
    EXPECT_NEAR(before - stock->measure().volume, 4 * 10 * 20, 0.1);
}

enum class Tempo : std::uint8_t { one_batch, move_by_move, previewed, checked };

/// Upright, tilted and tilting moves of two cutters, on a dense path.
std::vector<std::vector<End>> leaned(const BackendOptions& options, unsigned seed, Tempo tempo) {
    Random random(seed);
    const auto stock = simulate(options, make_cylinder(0, 14, -9, 9, 2), {seed % 2 == 0 ? 0.12 : 0.25, {}});
    if (tempo == Tempo::checked) {
        stock->watch({0.01});
    }
    for (unsigned turn = 0; turn < 2; ++turn) {
        stock->set_tool(
            ToolShape::of(tooling::parse_cutter(sample_cutters[(2 * seed + 7 * turn) % sample_cutters.size()])));
        Pose from;
        for (const Double3& tip : wander(random, 24, turn == 0 ? 3 : 0.4)) {
            const int kind = random.below(4);
            const Pose to{tip + Double3{0, 0, 4},
                          kind == 0 ? Rotation{}
                                    : (kind == 1 ? Rotation::from_degrees(random.point(6)) : from.rotation)};
            if (tempo == Tempo::previewed) {
                stock->preview(from, to, {0.1, 0.777});
            }
            stock->sweep(from, to);
            stock->end_move();
            if (tempo == Tempo::move_by_move) {
                stock->flush();
            }
            from = to;
        }
    }
    EXPECT_EQ(stock->flush().passes, tempo == Tempo::move_by_move ? 0 : (tempo == Tempo::checked ? 2 : 1));
    return all_rays(*stock).ends;
}

TEST_P(Tilts, ShareBatchesWithUprightMovesAndGiveTheCpusEndsAtAnyPace) {
    for (unsigned seed = 0; seed < 4; ++seed) {
        const auto expected = leaned({BackendKind::cpu, 1, {}, Vectors::portable}, seed, Tempo::one_batch);
        for (const Tempo tempo : {Tempo::one_batch, Tempo::move_by_move, Tempo::previewed, Tempo::checked}) {
            EXPECT_TRUE(leaned(options(), seed, tempo) == expected)
                << "seed " << seed << ", " << static_cast<int>(tempo);
        }
    }
}

TEST_P(Tilts, ATiltedBeadHasItsVolumeAndTheCpusHashAndStopsAtTheLattice) {
    const auto welded = [](const BackendOptions& backend, double end) {
        const auto stock =
            simulate(backend, joined(box({0, 0, -1}, {20, 10, 0}), box({0, 0, 7}, {20, 10, 8})), {0.1, {}});
        stock->set_adding(true);
        sweep_through(*stock, "flat:2,flute=2", {at(4, 5, 2, {0, 90, 0}), at(end, 5, 2, {0, 90, 0})});
        EXPECT_TRUE(is_sound(*stock));
        return stock->measure();
    };
    EXPECT_NEAR(welded(options(), 12).volume, 400 + 10 * pi, 0.1);
    EXPECT_NEAR(welded(options(), 50).volume, 400 + 16 * pi, 0.1);
    EXPECT_EQ(welded(options(), 12).hash, welded({BackendKind::cpu, 1, {}, Vectors::portable}, 12).hash);
}

} // namespace
} // namespace dexcut::test
