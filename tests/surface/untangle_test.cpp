// Exported surfaces do not cross themselves, as judged by TetGen, and the repairs stay small.
#include "surface/untangle/triangle_crossing.hpp"
#include "surface/untangle/untangle.hpp"
#include "tests/support/hausdorff.hpp"
#include "tests/support/manifold.hpp"
#include "tests/support/process.hpp"
#include "tests/support/surface.hpp"

namespace dexcut::test {
namespace {

using untangling::ExactTriangle;

TEST(TriangleCrossing, TouchingCountsExceptWhereVerticesAreShared) {
    const ExactTriangle base({0, 1, 2}, {{{0, 0, 0}, {8, 0, 0}, {0, 8, 0}}});
    const auto crosses = [&](Face face, const std::array<Double3, 3>& corners) {
        const bool found = cross_each_other(base, ExactTriangle(face, corners));
        EXPECT_EQ(cross_each_other(ExactTriangle(face, corners), base), found);
        return found;
    };
    EXPECT_TRUE(crosses({3, 4, 5}, {{{2, 2, -1}, {2, 2, 5}, {9, 9, 5}}}));
    EXPECT_TRUE(crosses({3, 4, 5}, {{{2, 2, 0}, {2, 2, 5}, {9, 9, 5}}}));
    EXPECT_FALSE(crosses({3, 4, 5}, {{{2, 2, 1}, {2, 2, 5}, {9, 9, -1}}}));
    EXPECT_TRUE(crosses({3, 4, 5}, {{{1, 1, 0}, {2, 1, 0}, {1, 2, 0}}}));
    EXPECT_FALSE(crosses({3, 4, 5}, {{{5, 4, 0}, {9, 4, 0}, {5, 9, 0}}}));

    EXPECT_FALSE(crosses({0, 4, 5}, {{{0, 0, 0}, {-2, -2, 3}, {-2, -2, -3}}}));
    EXPECT_TRUE(crosses({0, 4, 5}, {{{0, 0, 0}, {2, 2, 3}, {2, 2, -3}}}));
    EXPECT_FALSE(crosses({1, 0, 5}, {{{8, 0, 0}, {0, 0, 0}, {3, -3, 0}}}));
    EXPECT_FALSE(crosses({1, 0, 5}, {{{8, 0, 0}, {0, 0, 0}, {3, 3, 1}}}));
    EXPECT_TRUE(crosses({1, 0, 5}, {{{8, 0, 0}, {0, 0, 0}, {3, 3, 0}}}));
}

TEST(TriangleCrossing, IsExactWhereDoublesAreNot) {
    // By Cassini's identity, these Fibonacci numbers span an area of exactly one half.
    const Double3 a{139583862445, 86267571272, 0};
    const Double3 b{86267571272, 53316291173, 0};
    EXPECT_FALSE(ExactTriangle({0, 1, 2}, {{{}, a, b}}).is_flat());
    EXPECT_TRUE(ExactTriangle({0, 1, 2}, {{{}, b, b * 2}}).is_flat());
    EXPECT_EQ(ExactTriangle({0, 1, 2}, {{{}, a, b}}).side_of({5, 5, 1}), 1);
}

class Untangling : public testing::Test {
  protected:
    void SetUp() override {
        if (!on_path("tetgen")) {
            GTEST_SKIP() << "tetgen is not installed";
        }
    }
};

TEST_F(Untangling, AVBitsPlungeKeepsItsConeAndLosesItsCrossings) {
    const auto stock = simulate({}, box({-4, -4, -3}, {4, 4, 0}), {0.1, {}});
    mill(*stock, "vbit:6,angle=90", {{0.01, 0.02, 1}, {0.01, 0.02, -2}});
    Mesh mesh = surface_of(*stock, 0.002);
    EXPECT_EQ(untangle(mesh, 0.1, Coordinates::floats), 0);
    EXPECT_TRUE(passes_tetgen(mesh));
    EXPECT_NEAR(signed_volume(mesh), 192 - 8 * pi / 3, 0.02);
}

TEST_F(Untangling, RandomCutsComeOutWithNoCrossingAndTheSameShape) {
    int tangled = 0;
    for (int seed = 1; seed <= cases(16); ++seed) {
        SCOPED_TRACE(seed);
        const auto stock = random_part({}, seed, seed % 8 == 3 ? std::optional(Double3{1, 2, 3}) : std::nullopt);
        const double pitch = stock->lattice().pitch;
        const Mesh raw = surface_of(*stock, seed % 5 == 0 ? 0 : pitch / 50);
        tangled += seed <= 2 && !passes_tetgen(raw) ? 1 : 0;

        Mesh mesh = raw;
        const Coordinates coordinates = seed % 2 == 0 ? Coordinates::doubles : Coordinates::floats;
        EXPECT_EQ(untangle(mesh, pitch, coordinates), 0);
        EXPECT_TRUE(passes_tetgen(mesh));
        EXPECT_TRUE(is_manifold(mesh));
        EXPECT_EQ(topology(mesh), topology(raw));
        EXPECT_NEAR(signed_volume(mesh), signed_volume(raw), pitch * pitch * pitch);
        EXPECT_LT(farthest(raw, mesh, 1, pitch), pitch);
        EXPECT_LT(farthest(mesh, raw, 1, pitch), pitch);

        Mesh alone = raw;
        untangle(alone, pitch, coordinates, 1);
        EXPECT_TRUE(alone.vertices == mesh.vertices && alone.triangles == mesh.triangles);
    }
    EXPECT_GT(tangled, 0);
}

TEST(Untangle, LeavesASoundMeshAsItIs) {
    const Mesh sound = joined(ball(3), box({4, 0, 0}, {5, 1, 1}));
    Mesh mesh = sound;
    EXPECT_EQ(untangle(mesh, 0.1, Coordinates::doubles), 0);
    EXPECT_TRUE(mesh.vertices == sound.vertices && mesh.triangles == sound.triangles);
}

TEST(Untangle, CountsWhatNoSmallChangeCanPart) {
    Mesh mesh = joined(box({}, {4, 4, 4}), box({1, 1.3, 1.7}, {6, 6, 6}));
    EXPECT_GT(untangle(mesh, 0.1, Coordinates::doubles), 0);
    EXPECT_TRUE(is_manifold(mesh));
}

} // namespace
} // namespace dexcut::test
