// Translations, against closed forms.
#include "bench/inputs.hpp"
#include "geometry/normal.hpp"
#include "tests/support/stock.hpp"

namespace dexcut::test {
namespace {

DEXCUT_SUITE_ON_EACH_BACKEND(Sweep);

Mesh block() { return box({-20, -20, -20}, {20, 20, 20}); }

TEST_P(Sweep, AStillToolRemovesItsOwnVolume) {
    const Mesh ring = bench::make_ring(100);
    EXPECT_NEAR(cut(*make(block(), 0.1), ring, {at(1, 2, 3, {10, 20, 30})}), signed_volume(ring), 0.05);
}

TEST_P(Sweep, ABoxRemovesItsVolumePlusItsShadows) {
    const auto stock = make(block(), 0.2);
    // abc + |dx| bc + |dy| ac + |dz| ab
    EXPECT_NEAR(cut(*stock, box({}, {3, 4, 5}), {at(-11.03, 7.01, -2.02), at(8.97, -5.99, 4.98)}),
                60 + 20 * 20 + 13 * 15 + 7 * 12, 0.3);
    EXPECT_TRUE(is_sound(*stock));
}

TEST_P(Sweep, AFastBallLeavesOneCleanCapsule) {
    const Double3 from{-14, -9, -5};
    const Double3 to{13, 10, 6};
    const auto stock = make(block(), 0.2);
    const double expected = 4 * pi * 27 / 3 + pi * 9 * length(to - from);
    EXPECT_NEAR(cut(*stock, ball(3, 256), {{from, {}}, {to, {}}}), expected, 0.001 * expected);
    const std::vector<Double3> ends = cut_ends(*stock);
    EXPECT_GT(ends.size(), 10'000);
    for (const Double3& end : ends) {
        const double along = std::clamp(dot(end - from, to - from) / dot(to - from, to - from), 0.0, 1.0);
        ASSERT_NEAR(length(end - from - (to - from) * along), 3, 0.0006);
    }
}

TEST_P(Sweep, ATubeAlongItsAxisLeavesItsCore) {
    const auto stock = make(block(), 0.1);
    EXPECT_NEAR(cut(*stock, make_cylinder(2, 10, 0, 2, 6), {at(0, 0, 30), at(0, 0, -30)}), pi * (25 - 9) * 40, 0.5);
    ASSERT_EQ(stock->probe(0, 0).spans.size(), 1);
    EXPECT_TRUE(stock->probe(4, 0).spans.empty());
}

TEST_P(Sweep, ATubeMovedSidewaysLeavesTheLensThatItsHoleNeverLeft) {
    // Two circles of radius 3, 2 apart, share 2 r^2 acos(d / 2r) - d sqrt(4 r^2 - d^2) / 2.
    const double lens = 18 * std::acos(1.0 / 3) - std::sqrt(32);
    EXPECT_NEAR(cut(*make(block(), 0.1), make_cylinder(2, 10, 0, 2, 6), {at(0, 0, 0), at(1.2, 1.6, 0)}),
                2 * (pi * 25 + 10 * 2 - lens), 0.05);
}

TEST_P(Sweep, SeveralShellsCutSeveralGrooves) {
    const Mesh fork =
        joined(joined(box({0, -5, 0}, {1, -3, 4}), box({0, 3, 0}, {1, 5, 4})), box({-1, 4, 0}, {2, 6, 4}));
    EXPECT_NEAR(cut(*make(block(), 0.25), fork, {at(-30, 0, 18), at(30, 0, 18)}), 40 * (2 + 3) * 2, 1e-9);
}

TEST_P(Sweep, OneMoveEqualsManyShortOnesAndItsReverse) {
    const Mesh ring = bench::make_ring(60);
    std::vector<Pose> steps;
    for (int i = 0; i <= 25; ++i) {
        steps.push_back(at(-8 + 0.5 * i, -5 + 0.25 * i, 10 + 0.125 * i));
    }
    const auto hash_after = [&](const std::vector<Pose>& poses) {
        const auto stock = make(block(), 0.25);
        EXPECT_GT(cut(*stock, ring, poses), 1000);
        return stock->measure().hash;
    };
    const std::uint64_t whole = hash_after({steps.front(), steps.back()});
    EXPECT_EQ(hash_after(steps), whole);
    EXPECT_EQ(hash_after({steps.back(), steps.front()}), whole);
}

TEST_P(Sweep, AShallowCutIsMeasuredAlthoughItIsFarThinnerThanThePitch) {
    EXPECT_NEAR(cut(*make(block(), 0.08), box({-30, -5, 0}, {30, 5, 5}), {at(0, 0.013, 19.99)}), 40 * 10 * 0.01,
                0.005 * 4);
}

TEST_P(Sweep, AJumpCutsNothingAndTheNextMoveStartsFromIt) {
    const auto stock = make(block(), 0.5);
    stock->set_tool(ToolShape::of(Solid(box({}, {2, 2, 2}), "tool")));
    stock->move_to({at(-10, 0, 0), false});
    stock->move_to({at(10, 0, 0), false});
    stock->flush();
    EXPECT_EQ(stock->measure().volume, 64'000);
    stock->move_to({at(10, 5, 0)});
    stock->flush();
    EXPECT_EQ(stock->measure().volume, 64'000 - 2 * 7 * 2);
}

TEST_P(Sweep, NewEndsFaceTheHoleAndOldOnesStayAtEqualDepth) {
    const auto stock = make(block(), 1);
    cut(*stock, box({}, {4, 4, 4}), {at(0, 0, 0), at(0, 0, 0), at(0, 0, 2)});
    const std::vector<End> ends = stock->stock().read(std::array{RayId{2, 21, 21}})[0];
    const std::uint32_t up = pack_normal({0, 0, 1});
    const std::uint32_t down = pack_normal({0, 0, -1});
    const std::vector<End> expected{
        {0, down, 0}, {20 * steps_per_cell, up, 1}, {26 * steps_per_cell, down, 3}, {40 * steps_per_cell, up, 0}};
    EXPECT_EQ(ends, expected);
}

TEST_P(Sweep, RemovingEverythingLeavesNothingAndResetBringsItBack) {
    const auto stock = make(ball(10), 0.2);
    const Measurement before = stock->measure();
    cut(*stock, block(), {at(0, 0, 0)});
    EXPECT_EQ(stock->measure().ends, 0);
    EXPECT_EQ(stock->measure().volume, 0);
    stock->reset();
    EXPECT_EQ(stock->measure().hash, before.hash);
    EXPECT_EQ(stock->moves(), 0);
}

TEST_P(Sweep, WorkFollowsTheFootprintAndNotTheStock) {
    const auto work_in = [](double side) {
        const auto stock = make(box({0, 0, 0}, {side, side, 8}), 0.1);
        cut(*stock, ball(2, 32), {at(5, 5, 8)});
        stock->flush();
        stock->move_to({at(6, 5.5, 7.5)});
        return stock->flush();
    };
    const Work narrow = work_in(12);
    const Work wide = work_in(120);
    EXPECT_GT(narrow.rays_touched, 2000);
    EXPECT_EQ(wide.rays_touched, narrow.rays_touched);
    EXPECT_EQ(wide.tiles_changed, narrow.tiles_changed);
    EXPECT_EQ(wide.passes, 1);
}

} // namespace
} // namespace dexcut::test
