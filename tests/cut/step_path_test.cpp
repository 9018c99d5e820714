// Sweeping many steps of a mesh in one pass gives the ends that the steps give one at a time, and the running totals
// stay those of the whole stock.
#include "stock/saving.hpp"
#include "tests/support/cutters.hpp"

namespace dexcut::test {
namespace {

DEXCUT_SUITE_ON_EACH_BACKEND(StepPaths);

TEST_P(StepPaths, GiveTheDepthsOfSingleSteps) {
    for (int seed = 0; seed < cases(12); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const ToolShape tool = ToolShape::of(Solid(random.tool(), "tool"));
        std::vector<Pose> poses{{random.point(2), {}}};
        poses.reserve(30);
        while (poses.size() < 30) {
            // Some steps stand still, some go back to where they came from, and in every other path some turn.
            const int kind = random.below(6);
            const Pose last = poses.back();
            const Rotation turn = Rotation::from_degrees(random.point(seed % 2 == 0 && kind > 3 ? 4 : 0));
            poses.push_back(kind == 0
                                ? poses[poses.size() - 1 - random.below(poses.size() > 1 ? 2 : 1)]
                                : Pose{last.position + Double3{0.2, 0, 0} + random.point(0.25), turn * last.rotation});
        }
        const auto swept = [&](bool together) {
            const auto stock = make(box({-8, -8, -8}, {12, 8, 1}), 0.25);
            stock->set_adding(seed % 3 == 2);
            stock->set_tool(tool);
            std::size_t passes = 0;
            for (const Pose& pose : poses) {
                stock->move_to({pose});
                passes += together ? 0 : stock->flush().passes;
            }
            passes += stock->flush().passes;
            return std::pair(stock->measure().hash, passes);
        };
        const auto [hash, passes] = swept(true);
        const auto [expected, single_passes] = swept(false);
        EXPECT_EQ(hash, expected);
        EXPECT_LT(passes, single_passes);
    }
}

TEST_P(StepPaths, MeasuringAfterEveryCutEqualsMeasuringAFreshCopy) {
    Random random(5);
    const auto stock = make(box({-8, -8, -6}, {8, 8, 0}), 0.2);
    for (int round = 0; round < 6; ++round) {
        stock->set_adding(round == 3);
        if (round % 2 == 0) {
            cut(*stock, random.tool(), random.poses(3));
        } else {
            mill(*stock, sample_cutters[round], wander(random, 8, 6));
        }
        Simulation copy(open_stream(options()).stream,
                        std::make_shared<SavedStock>(save_stock(stock->stream(), stock->stock())));
        EXPECT_EQ(stock->measure().hash, copy.measure().hash) << round;
        EXPECT_EQ(stock->measure().volume, copy.measure().volume) << round;
    }
}

} // namespace
} // namespace dexcut::test
