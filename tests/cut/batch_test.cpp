// How moves are batched, previewed or shared among back ends never shows in the stock.
#include "tests/support/cutters.hpp"

namespace dexcut::test {
namespace {

enum class Pace : std::uint8_t { one_batch, move_by_move, previewed };

/// Three cutters in turn, through a stock with curved faces. Some moves go back over old ones, so ends tie.
std::vector<std::vector<End>> milled(const BackendOptions& options, unsigned seed, Pace pace) {
    Random random(seed);
    const auto stock = simulate(options, make_cylinder(0, 14, -9, 9, 2), {seed % 2 == 0 ? 0.06 : 0.2, {}});
    for (unsigned turn = 0; turn < 3; ++turn) {
        stock->set_tool(
            ToolShape::of(tooling::parse_cutter(sample_cutters[(seed + 5 * turn) % sample_cutters.size()])));
        std::vector<Double3> tips = wander(random, 40, turn == 0 ? 5 : 0.5);
        const std::vector<Double3> back(tips.rbegin(), tips.rbegin() + 5);
        tips.insert(tips.end(), back.begin(), back.end());
        for (std::size_t i = 1; i < tips.size(); ++i) {
            if (pace == Pace::previewed) {
                stock->preview({tips[i - 1], {}}, {tips[i], {}}, {0, 0.777});
            }
            stock->sweep({tips[i - 1], {}}, {tips[i], {}});
            stock->end_move();
            if (pace == Pace::move_by_move) {
                stock->flush();
            }
        }
    }
    stock->flush();
    return all_rays(*stock).ends;
}

DEXCUT_SUITE_ON_EACH_BACKEND(Batches);

TEST_P(Batches, OneBatchMoveByMoveAndPreviewedGiveTheSameEnds) {
    for (unsigned seed = 0; seed < 5; ++seed) {
        const auto expected = milled(options(), seed, Pace::one_batch);
        EXPECT_TRUE(milled(options(), seed, Pace::move_by_move) == expected) << "seed " << seed;
        EXPECT_TRUE(milled(options(), seed, Pace::previewed) == expected) << "seed " << seed;
    }
}

/// A finishing pass over a wave, so fine in one direction that some tiles have more candidates than a list holds.
std::vector<std::vector<End>> finished(const BackendOptions& options, const char* spec, Double3 degrees, bool in_turn) {
    const auto stock = simulate(options, box({0, 0, -3}, {3, 3, 0}), {0.06, {}});
    if (in_turn) {
        stock->watch({0.01});
    }
    stock->set_tool(ToolShape::of(tooling::parse_cutter(spec)));
    for (int row = 0; row < 20; ++row) {
        const int steps = row < 5 ? 1500 : 40;
        for (int i = 0; i <= steps; ++i) {
            const double x = 3.0 * (row % 2 == 0 ? i : steps - i) / steps;
            stock->move_to({at(x, 0.15 * row, -1 + 0.5 * std::sin(x) * std::cos(0.2 * row), degrees)});
        }
    }
    stock->flush();
    return all_rays(*stock).ends;
}

TEST_P(Batches, SkippingTheSegmentsThatMakeNoEndChangesNothing) {
    for (const auto& [spec, lean] :
         {std::pair{"ball:3", 0}, {"flat:2", 0}, {"bull:2,corner=0.5", 0}, {"vbit:3,angle=90", 0}, {"ball:2", 25}}) {
        const Double3 degrees{1.0 * lean, 0.5 * lean, 0};
        EXPECT_TRUE(finished(options(), spec, degrees, false) == finished(options(), spec, degrees, true)) << spec;
    }
}

TEST(Backends, AnyVectorWidthCarvesTheSameBits) {
    for (unsigned seed = 0; seed < 5; ++seed) {
        EXPECT_TRUE(
            milled({BackendKind::cpu, 1, {}, Vectors::portable}, seed, Pace::one_batch) ==
            milled({BackendKind::cpu, 3, {}, seed % 2 == 0 ? Vectors::avx2 : Vectors::avx512}, seed, Pace::one_batch))
            << "seed " << seed;
    }
}

TEST(Backends, CudaCarvesTheBitsOfTheCpuAtAnyBlockSize) {
    if (missing_gpu()) {
        GTEST_SKIP() << "no GPU: " << *missing_gpu();
    }
    for (unsigned seed = 0; seed < 10; ++seed) {
        const auto expected = milled({BackendKind::cpu, 0, {}}, seed, Pace::one_batch);
        for (const int size : {32, 96, 256, 1024}) {
            EXPECT_TRUE(milled({BackendKind::cuda, 0, size}, seed, Pace::one_batch) == expected)
                << "seed " << seed << ", block size " << size;
        }
    }
}

TEST_P(Batches, APreviewCutsAllButASkin) {
    for (const char* spec : sample_cutters) {
        const auto stock = make(box({-9, -9, -8}, {9, 9, 0}), 0.15);
        const double before = stock->measure().volume;
        stock->set_tool(ToolShape::of(tooling::parse_cutter(spec)));
        stock->preview(at(-3, 0, -5), at(3, 1, -4), {0, 1});
        stock->flush();
        const double previewed = before - stock->measure().volume;
        EXPECT_GT(previewed, 30) << spec;
        EXPECT_LT(mill(*stock, spec, {{-3, 0, -5}, {3, 1, -4}}), 0.003 * previewed) << spec;
    }
}

TEST_P(Batches, TheOlderMoveKeepsAnEndThatTwoMake) {
    const auto stock = make(box({-9, -9, -8}, {9, 9, 0}), 0.25);
    mill(*stock, "flat:4", {{-5, 0, -2}, {5, 0, -2}, {-5, 0, -2}, {-5, 0, -3}});
    EXPECT_EQ(stock->probe(0, 0).top_move, 2);
    EXPECT_EQ(stock->probe(-5, 0).top_move, 4);
    EXPECT_EQ(stock->probe(0, 7).top_move, raw_stock);
}

TEST_P(Batches, ARayTakesAnyNumberOfEndsWithinABrick) {
    // 300 saw cuts in 15 cells, in an order that keeps splitting spans, and then a second batch among them.
    const auto stock = make(box({0, 0, 0}, {4, 4, 16}), 1);
    for (const int offset : {0, 1}) {
        stock->set_tool(ToolShape::of(tooling::parse_cutter("flat:20,flute=0.02")));
        for (int i = 0; i < 150; ++i) {
            const Pose pose = at(2, 2, 0.51 + 0.05 * (2 * (i * 7 % 150) + offset));
            stock->sweep(pose, pose);
            stock->end_move();
        }
        stock->flush();
    }
    const ProbedRay probe = stock->probe(1.5, 2.5);
    ASSERT_EQ(probe.spans.size(), 301);
    for (int i = 0; i < 300; ++i) {
        ASSERT_NEAR(probe.spans[i].top, 0.51 + 0.05 * i, 1e-9);
        ASSERT_NEAR(probe.spans[i + 1].bottom, 0.53 + 0.05 * i, 1e-9);
    }
}

TEST_P(Batches, MoreMovesThanABatchHoldsAreAllCut) {
    const auto stock = make(box({0, 0, -2}, {40, 4, 0}), 0.5);
    stock->set_tool(ToolShape::of(tooling::parse_cutter("flat:2")));
    constexpr int moves = 1'200'000;
    for (int i = 0; i <= moves; ++i) {
        stock->move_to({at(40.0 * i / moves, 2, -1)});
    }
    EXPECT_GE(stock->flush().passes, 2);
    EXPECT_NEAR(stock->measure().volume, 320 - 80, 1e-6);
}

} // namespace
} // namespace dexcut::test
