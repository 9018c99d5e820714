// The exported surface against closed forms, and against the stock that it came from.
#include "tests/support/manifold.hpp"
#include "tests/support/surface.hpp"

#include <set>

namespace dexcut::test {
namespace {

DEXCUT_SUITE_ON_EACH_BACKEND(Surface);

double nearest_vertex(const Mesh& mesh, Double3 point) {
    double least = Box::far;
    for (const Double3& vertex : mesh.vertices) {
        least = std::min(least, length(vertex - point));
    }
    return least;
}

/// Of `distance(point)` over the vertices and the triangles' centres.
template <class Distance> double largest_error(const Mesh& mesh, Distance distance) {
    double most = 0;
    for (const Face& face : mesh.triangles) {
        Double3 sum;
        for (const std::uint32_t vertex : face) {
            sum = sum + mesh.vertices[vertex];
            most = std::max(most, std::abs(distance(mesh.vertices[vertex])));
        }
        most = std::max(most, std::abs(distance(sum / 3)));
    }
    return most;
}

TEST(Pairings, AreAllTheWaysThatDoNotCross) {
    for (const auto& [crossings, catalan] : {std::pair{4, 2U}, {6, 5U}, {8, 14U}}) {
        std::set<std::uint32_t> ways;
        for (int way = 0; pairing(crossings, way) != 0; ++way) {
            const std::uint32_t pairs = pairing(crossings, way);
            ways.insert(pairs);
            const auto ends = [&](int i) {
                return std::pair<int, int>(std::minmax({2 * i, static_cast<int>(pairs >> (4 * i) & 15U)}));
            };
            for (int i = 0; i < crossings / 2; ++i) {
                for (int j = 0; j < crossings / 2; ++j) {
                    const auto [a, b] = ends(i);
                    const auto [c, d] = ends(j);
                    EXPECT_TRUE(i == j || b < c || d < a || (a < c && d < b) || (c < a && b < d)) << std::hex << pairs;
                }
            }
        }
        EXPECT_EQ(ways.size(), catalan);
    }
}

TEST_P(Surface, ABoxIsExactWhereverItsFacesFall) {
    // In a block's last cell, on a brick's border, and on a node.
    for (const double side : {7.9, 8.0, 8.25, 15.75, 3.1}) {
        const Mesh mesh = surface_of(*make(box({1, 2, 3}, {1 + side, 2 + side, 3 + side}), 0.5));
        EXPECT_TRUE(is_manifold(mesh));
        EXPECT_EQ(topology(mesh), (Topology{1, 0}));
        EXPECT_NEAR(std::cbrt(signed_volume(mesh)), side, 0.5 / 499) << side;
        EXPECT_EQ(nearest_vertex(mesh, {1, 2, 3}), 0);
    }
}

TEST_P(Surface, ASlantedCubeKeepsItsCornersAndEdges) {
    Random random(1);
    for (int i = 0; i < 60; ++i) {
        const Double3 degrees = i == 0 ? Double3{45, 0, 0} : (i == 1 ? Double3{45, 35.264, 0} : random.point(180));
        const double pitch = random.between(0.3, 0.8);
        const Box cube{{-4, -4, -4}, {4, 4, 4}};
        const Mat3 turn = Rotation::from_degrees(degrees).matrix();
        const Mesh mesh = surface_of(*make(placed(box(cube.low, cube.high), degrees), pitch));
        ASSERT_TRUE(is_manifold(mesh));
        EXPECT_EQ(topology(mesh), (Topology{1, 0})) << i;
        for (int corner = 0; corner < 8; ++corner) {
            EXPECT_LT(nearest_vertex(mesh, turn * cube.corner(corner)), pitch / 4) << i;
        }
        EXPECT_LT(largest_error(mesh, [&](Double3 p) { return largest(absolute(turn.transposed() * p)) - 4; }),
                  pitch / 4)
            << i;
        EXPECT_NEAR(signed_volume(mesh), 512, 0.1) << i;
    }
}

TEST_P(Surface, AVGrooveIsSharpToItsBottom) {
    const double pitch = 0.25;
    const auto simulation = make(box({0, 0, -5}, {12, 12, 0}), pitch);
    const Double3 from{-5, 2, -4};
    const Double3 to{17, 9.3, -4};
    mill(*simulation, "vbit:8,angle=20", {from, to});
    const Mesh mesh = surface_of(*simulation);
    ASSERT_TRUE(is_manifold(mesh));
    const Double3 across = normalized(cross(to - from, Double3{0, 0, 1}));
    const auto distance = [&](Double3 p) {
        const double in_groove = (p.z + 4) * std::sin(pi / 18) - std::abs(dot(p - from, across)) * std::cos(pi / 18);
        return std::max({in_groove, p.z, -5 - p.z, -p.x, -p.y, p.x - 12, p.y - 12});
    };
    EXPECT_LT(largest_error(mesh, distance), pitch / 10);
    // It is narrower than the pitch for its last 0.7 mm.
    const double run = 12 / normalized(to - from).x;
    EXPECT_NEAR(12 * 12 * 5 - signed_volume(mesh), 16 * std::tan(pi / 18) * run, 0.03);
}

TEST_P(Surface, LandsNarrowerThanThePitchStayAtTheStocksTop) {
    const auto simulation = make(box({0, 0, -5}, {20, 15, 0}), 0.4);
    for (int i = -2; i < 7; ++i) {
        mill(*simulation, "vbit:6,angle=60", {{-5, 2.45 * i, -2}, {25, 2.45 * i + 7.8, -2}});
    }
    const Mesh mesh = surface_of(*simulation);
    EXPECT_TRUE(is_manifold(mesh));
    EXPECT_LE(bounds(mesh).high.z, 0.4 / 499);
}

TEST_P(Surface, APlateThinnerThanThePitchKeepsItsCorners) {
    for (const double thickness : {0.2, 0.5, 0.8}) {
        const Box plate{{}, {20.3, 20, thickness}};
        const Mesh mesh = surface_of(*make(box(plate.low, plate.high), 1), 0.02);
        EXPECT_TRUE(is_manifold(mesh));
        for (int corner = 0; corner < 8; ++corner) {
            EXPECT_LT(nearest_vertex(mesh, plate.corner(corner)), 0.003) << thickness;
        }
    }
}

TEST_P(Surface, ABallIsWithinItsChordError) {
    const Mesh mesh = surface_of(*make(ball(5, 256), 0.25));
    EXPECT_TRUE(is_manifold(mesh));
    EXPECT_LT(largest_error(mesh, [](Double3 p) { return length(p) - 5; }), 3 * 0.25 * 0.25 / (8 * 5) + 0.001);
}

TEST_P(Surface, AFoilThatHoldsNoNodeIsStillThere) {
    for (const Double3 degrees : {Double3{}, {90, 0, 0}, {20, 30, 40}, {0, 3, 0}}) {
        const Mesh mesh = surface_of(*make(placed(box({0, 0, 0}, {20, 20, 0.05}), degrees), 0.5));
        EXPECT_TRUE(is_manifold(mesh));
        EXPECT_EQ(topology(mesh), (Topology{1, 0}));
        EXPECT_NEAR(signed_volume(mesh), 20, 0.6);
    }
}

TEST_P(Surface, AnOnionSkinAndAThinWallHaveNoHoles) {
    const auto simulation = make(box({0, 0, -4}, {20, 20, 0}), 0.5);
    mill(*simulation, "flat:4", {{5, 5, -3.9}, {15, 6, -3.9}});
    mill(*simulation, "flat:4", {{5, 9.12, -3.9}, {15, 10.12, -3.9}});
    const Mesh mesh = surface_of(*simulation);
    EXPECT_TRUE(is_manifold(mesh));
    EXPECT_EQ(topology(mesh), (Topology{1, 0}));
    EXPECT_NEAR(signed_volume(mesh), 1600 - 2 * 3.9 * (4 * pi + 4 * std::hypot(10, 1)), 1.5);
}

TEST_P(Surface, LooseIslandsAndCavitiesAreShellsOfTheirOwn) {
    const auto simulation = make(box({0, 0, -6}, {20, 20, 0}), 0.4);
    mill(*simulation, "flat:2", {{3, 3, -7}, {9, 3, -7}, {9, 9, -7}, {3, 9, -7}, {3, 3, -7}});
    cut(*simulation, ball(1.5), {at(15, 15, -3)});
    const Mesh mesh = surface_of(*simulation);
    EXPECT_TRUE(is_manifold(mesh));
    EXPECT_EQ(topology(mesh), (Topology{3, 1}));
    EXPECT_NEAR(signed_volume(mesh), 2400 - 6 * (64 - (4 - pi) - 16) - 4.5 * pi, 1);
}

TEST_P(Surface, SliversAreLeftOut) {
    // A wall and a floor of one step, the wall through a plane of nodes.
    const double step = 0.5 / steps_per_cell;
    const auto simulation = make(box({0, 0, -4}, {8, 8, 0}), 0.5);
    cut(*simulation, box({-1, 2, -4 + step}, {4.25, 9, 1}), {at(0, 0, 0)});
    cut(*simulation, box({4.25 + step, 2, -4 + step}, {9, 9, 1}), {at(0, 0, 0)});
    const Mesh mesh = surface_of(*simulation);
    EXPECT_TRUE(is_manifold(mesh));
    EXPECT_NEAR(bounds(mesh).high.y, 2, 0.001);
    EXPECT_NEAR(signed_volume(mesh), 64, 0.01);
}

TEST_P(Surface, WallsThatLieInPlanesOfRaysStayFlat) {
    const auto simulation = make(box({0, 0, -4}, {10, 10, 0}), 0.5);
    mill(*simulation, "flat:3.5", {{-3, 5, -1.75}, {13, 5, -1.75}});
    const Mesh mesh = surface_of(*simulation);
    EXPECT_TRUE(is_manifold(mesh));
    EXPECT_EQ(topology(mesh), (Topology{1, 0}));
    EXPECT_NEAR(signed_volume(mesh), 400 - 35 * 1.75, 0.1);
}

TEST_P(Surface, RandomCutsGiveAManifoldOfTheStocksVolume) {
    for (int seed = 1; seed <= cases(40); ++seed) {
        const auto simulation = random_part(options(), seed);
        const Mesh full = surface_of(*simulation);
        const Mesh thinned = surface_of(*simulation, simulation->lattice().pitch / 50);
        ASSERT_TRUE(is_manifold(full)) << seed;
        ASSERT_TRUE(is_manifold(thinned)) << seed;
        EXPECT_EQ(topology(thinned), topology(full)) << seed;
        const double volume = simulation->measure().volume;
        EXPECT_NEAR(signed_volume(full), volume, 0.003 * volume) << seed;
        EXPECT_NEAR(signed_volume(thinned), volume, 0.003 * volume) << seed;
    }
}

TEST_P(Surface, NoiseFinerThanThePitchGivesAManifold) {
    Random random(7);
    for (int round = 0; round < cases(6); ++round) {
        Mesh shards;
        for (int i = 0; i < 150; ++i) {
            append(shards, placed(box({}, {random.between(0.01, 0.4), random.between(0.1, 4), 3}), random.point(180),
                                  random.point(3)));
        }
        const auto simulation = make(round % 2 == 0 ? shards : box({-3, -3, -3}, {3, 3, 3}), 0.7);
        if (round % 2 != 0) {
            cut(*simulation, shards, {at(0, 0, 0)});
        }
        const Mesh mesh = surface_of(*simulation);
        EXPECT_TRUE(is_manifold(mesh)) << round;
        EXPECT_GT(mesh.triangles.size(), 3000);
    }
}

TEST_P(Surface, NothingLeftIsAnEmptyMesh) {
    const auto simulation = make(box({0, 0, 0}, {4, 4, 4}), 0.25);
    cut(*simulation, box({-1, -1, -1}, {5, 5, 5}), {at(0, 0, 0)});
    EXPECT_TRUE(surface_of(*simulation, 0.01).triangles.empty());
}

TEST_P(Surface, ABoxWithAPocketThinsToItsFaces) {
    const auto simulation = make(box({0, 0, -10}, {40, 30, 0}), 0.2);
    cut(*simulation, box({10, 10, -4}, {30, 20, 1}), {at(0, 0, 0)});
    const Mesh mesh = surface_of(*simulation, 0.2 / 50);
    EXPECT_TRUE(is_manifold(mesh));
    EXPECT_LE(mesh.triangles.size(), 40);
    EXPECT_NEAR(signed_volume(mesh), 12000 - 800, 1e-6);
}

TEST_P(Surface, SkippingFlatBlocksChangesNothing) {
    Random random(5);
    std::size_t flats = 0;
    for (int trial = 0; trial < cases(8); ++trial) {
        // Half of the faces lie within a few steps of a ray or of a brick's wall.
        const auto face = [&](double near) {
            return near + (random.below(2) == 0 ? random.between(0, 4)
                                                : 0.125 * random.below(32) + random.between(-2e-4, 2e-4));
        };
        const auto simulation = make(box({0, 0, 0}, {face(24), face(24), face(20)}), 0.25);
        cut(*simulation, box({face(1), face(1), face(2)}, {face(19), 40, 40}), {at(0, 0, 0)});
        cut(*simulation, box({-1, -1, 0.05}, {40, face(10), face(1) / 3}), {at(0, 0, 0)});
        const auto surface = [&](bool skips_flats) {
            SurfaceReader reader(simulation->stream(), simulation->stock());
            Simplifier simplifier(80, 0);
            HostPatches batch;
            for (reader.start(skips_flats ? 80 : 0); !reader.done();) {
                reader.read(batch, 50);
                simplifier.add(batch.patches());
                flats += std::ranges::count(batch.faces, BlockFace::Kind::flat, &BlockFace::kind);
            }
            return simplifier.finish();
        };
        const LatticeMesh wanted = surface(false);
        const LatticeMesh found = surface(true);
        EXPECT_TRUE(found.vertices == wanted.vertices && found.triangles == wanted.triangles) << trial;
    }
    EXPECT_GT(flats, 20U);
}

TEST_P(Surface, TheKernelsSimplifyLeavesExactlyAsTheHostDoes) {
    std::size_t simplified = 0;
    std::size_t left = 0;
    for (int seed = 0; seed < cases(8); ++seed) {
        const double tolerance = seed % 2 == 0 ? 80 : 1500;
        const auto simulation = random_part(options(), seed);
        Stream& stream = simulation->stream();
        SurfaceReader reader(stream, simulation->stock());
        Simplifier on_host(tolerance, 0);
        HostPatches batch;
        reader.start(0);
        reader.read(batch);
        ASSERT_TRUE(reader.done());
        on_host.add(batch.patches());

        ResidentPatches patches;
        Contourer(stream, simulation->stock()).mesh(batch.blocks, patches);
        LeafSimplifier(stream).run(patches, batch.blocks, tolerance, batch.simplified);
        Simplifier after_kernels(tolerance, 0);
        after_kernels.add(batch.patches());
        for (const SurfacePatch& patch : batch.patches()) {
            ++(patch.simplified ? simplified : left);
        }

        const LatticeMesh wanted = on_host.finish();
        const LatticeMesh found = after_kernels.finish();
        EXPECT_TRUE(found.vertices == wanted.vertices && found.triangles == wanted.triangles) << seed;
    }
    EXPECT_GT(simplified, 20U);
    EXPECT_GT(left, 0U);
}

TEST_P(Surface, OneFieldGivesAClosedSurfaceAndItsPoints) {
    for (const Double3 direction : {Double3{0, 0, 1}, {1, -2, 3}}) {
        const auto simulation = make(ball(5), 0.2, direction);
        const Mesh mesh = surface_of(*simulation);
        EXPECT_TRUE(is_manifold(mesh));
        EXPECT_LT(largest_error(mesh, [](Double3 p) { return length(p) - 5; }), 0.1);

        const SurfacePoints points = surface_points(simulation->stock());
        EXPECT_EQ(points.places.size(), simulation->measure().ends);
        for (std::size_t i = 0; i < points.places.size(); ++i) {
            ASSERT_NEAR(length(points.places[i]), 5, 0.01);
            ASSERT_GT(dot(points.normals[i].as<double>(), normalized(points.places[i])), 0.998);
        }
        EXPECT_TRUE(is_manifold(surface_of(*random_part(options(), 3, direction))));
    }
}

TEST_P(Surface, IsTheSameWithAnyThreadsAndBlockSize) {
    for (unsigned seed = 1; seed <= 6; ++seed) {
        const Mesh wanted = surface_of(*random_part({BackendKind::cpu, 1, {}}, seed));
        const Mesh found = surface_of(*random_part({GetParam(), 3, 32 << (seed - 1)}, seed));
        EXPECT_TRUE(found.vertices == wanted.vertices && found.triangles == wanted.triangles) << seed;
    }
}

} // namespace
} // namespace dexcut::test
