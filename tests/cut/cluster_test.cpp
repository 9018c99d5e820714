// Culling several segments as one cluster never skips one that cuts. The paths zigzag, so that they stray far from
// their clusters' lines, and a batch of one move has no cluster to get wrong.
#include "tests/support/cutters.hpp"

namespace dexcut::test {
namespace {

DEXCUT_SUITE_ON_EACH_BACKEND(Clusters);

void expect_batches_to_match(const BackendOptions& options, const Mesh& solid, const ToolShape& tool,
                             const std::vector<Pose>& poses) {
    const auto hash = [&](bool batched, bool checked) {
        const auto stock = simulate(options, solid, {0.15, {}});
        if (checked) {
            stock->watch({.tolerance = 0.01, .wants_volumes = true});
        }
        stock->set_tool(tool);
        for (const Pose& pose : poses) {
            stock->move_to({pose});
            if (!batched) {
                stock->flush();
            }
        }
        stock->flush();
        return stock->measure().hash;
    };
    const std::uint64_t expected = hash(false, false);
    EXPECT_EQ(hash(true, false), expected);
    EXPECT_EQ(hash(true, true), expected);
}

TEST_P(Clusters, OfALatheToolStrayAlongTheRadiusAllRound) {
    for (int seed = 0; seed < cases(8); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Blade blade{{{{0.4, 0.4}, {3, 0.8}, {3, 2}, {0.8, 1.5}}}, 0.4};
        const ToolShape tool{std::make_shared<Solid>(box({}, {1, 1, 1}), "shown"), nullptr,
                             std::make_shared<Insert>(Insert{{blade}})};
        std::vector<Pose> poses;
        poses.reserve(24);
        for (int i = 0; i < 24; ++i) {
            poses.push_back(at(seed % 2 == 0 ? random.between(5, 14) : random.between(-3, 5), 0,
                               1 - 0.5 * i + random.between(0, 1)));
        }
        // The lathe's axis runs along the border of four bricks, or through the middle of one.
        const double half = seed % 4 < 2 ? 9.6 : 10.8;
        expect_batches_to_match(options(), box({-half, -half, -14}, {half, half, 0}), tool, poses);
    }
}

TEST_P(Clusters, OfACutterStrayInPlaceAndTilt) {
    for (int seed = 0; seed < cases(16); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const double swing = seed % 2 == 0 ? 0 : 8;
        std::vector<Pose> poses;
        poses.reserve(24);
        for (int i = 0; i < 24; ++i) {
            poses.push_back({Double3{0.7 * i - 8, 0, -2} + random.point(seed % 4 < 2 ? 3 : 0.3),
                             Rotation::from_degrees(random.point(swing))});
        }
        expect_batches_to_match(options(), box({-9, -7, -6}, {9, 7, 3}),
                                ToolShape::of(tooling::parse_cutter(sample_cutters[seed % sample_cutters.size()])),
                                poses);
    }
}

} // namespace
} // namespace dexcut::test
