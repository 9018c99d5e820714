// What holds for any tool and any moves.
#include "bench/inputs.hpp"
#include "tests/support/stock.hpp"

#include <map>

namespace dexcut::test {
namespace {

DEXCUT_SUITE_ON_EACH_BACKEND(Property);

constexpr unsigned trials = 12;

struct Cut {
    Mesh tool;
    std::vector<Pose> poses;
};

struct Case {
    explicit Case(unsigned seed) {
        Random random(seed);
        stock = seed % 2 == 0 ? box({-8, -9, -7}, {9, 7, 8}) : placed(ball(10, 14), random.point(180));
        pitch = random.between(0.2, 0.5);
        for (int i = 0; i < 3; ++i) {
            cuts.push_back({random.tool(), random.poses(3)});
        }
    }

    Mesh stock;
    double pitch;
    std::vector<Cut> cuts;
};

Measurement apply(SteppedSimulation& stock, const std::vector<Cut>& cuts) {
    for (const Cut& one : cuts) {
        cut(stock, one.tool, one.poses);
    }
    return stock.measure();
}

TEST_P(Property, EndsStaySortedAndPairedAndTheFieldsAgree) {
    for (unsigned seed = 0; seed < trials; ++seed) {
        const Case test(seed);
        const auto stock = make(test.stock, test.pitch);
        const double before = stock->measure().volume;
        EXPECT_LT(apply(*stock, test.cuts).volume, before);
        ASSERT_TRUE(is_sound(*stock)) << "seed " << seed;
    }
}

TEST_P(Property, CuttingTwiceEqualsOnce) {
    for (unsigned seed = 0; seed < trials; ++seed) {
        const Case test(seed);
        const auto stock = make(test.stock, test.pitch);
        apply(*stock, test.cuts);
        const Rays once = all_rays(*stock);
        apply(*stock, test.cuts);
        ASSERT_TRUE(all_rays(*stock).ends == once.ends) << "seed " << seed;
    }
}

TEST_P(Property, TheOrderOfCutsDoesNotMatter) {
    for (unsigned seed = 0; seed < trials; ++seed) {
        const Case test(seed);
        const std::uint64_t forward = apply(*make(test.stock, test.pitch), test.cuts).hash;
        const std::vector<Cut> shuffled{test.cuts[2], test.cuts[0], test.cuts[1]};
        ASSERT_EQ(apply(*make(test.stock, test.pitch), shuffled).hash, forward) << "seed " << seed;
        ASSERT_NE(make(test.stock, test.pitch)->measure().hash, forward);
    }
}

/// The Boolean operation on whole rays, by a walk over all depths at which either has an end.
std::vector<int> combined(const std::vector<End>& stock, const std::vector<End>& tool, bool adding) {
    std::map<int, int> flips;
    for (const End& end : stock) {
        flips[end.depth] ^= 1;
    }
    for (const End& end : tool) {
        flips[end.depth] ^= 2;
    }
    std::vector<int> depths;
    int state = 0;
    for (const auto& [depth, flip] : flips) {
        state ^= flip;
        if ((adding ? state != 0 : state == 1) != (depths.size() % 2 != 0)) {
            depths.push_back(depth);
        }
    }
    return depths;
}

// Boxes on a coarse raster give ties, and thin ones give rays with many ends in a tile.
TEST_P(Property, EachRayIsTheBooleanOfItsOwnAndTheTools) {
    for (unsigned seed = 0; seed < trials; ++seed) {
        Random random(seed);
        const auto boxes = [&](int count) {
            Mesh mesh;
            for (int i = 0; i < count; ++i) {
                const Double3 low = rounded(random.point(24)) / 4;
                Double3 size = absolute(rounded(random.point(16))) / 4 + Double3{1, 1, 1} / 4;
                size.at(random.below(3)) = 0.25 * (1 + random.below(2));
                append(mesh, box(low, low + size));
            }
            return mesh;
        };
        const Mesh whole = box({-8, -8, -8}, {12, 12, 12});
        const auto stock = make(whole, 0.5);
        for (int round = 0; round < 6; ++round) {
            const Mesh tool = boxes(seed % 2 == 0 ? 6 : 120);
            const bool adding = round % 3 == 2;
            const auto mould = make(whole, 0.5);
            cut(*mould, tool, {Pose{}});
            const Rays before = all_rays(*stock);
            stock->set_adding(adding);
            cut(*stock, tool, {Pose{}});
            const Rays after = all_rays(*stock);
            const Rays hollows = all_rays(*mould);
            for (std::size_t i = 0; i < after.ends.size(); ++i) {
                const std::vector<End> spans(hollows.ends[i].begin() + 1, hollows.ends[i].end() - 1);
                std::vector<int> depths;
                for (const End& end : after.ends[i]) {
                    depths.push_back(end.depth);
                    const auto old = std::ranges::find(before.ends[i], end.depth, &End::depth);
                    ASSERT_TRUE(old != before.ends[i].end() ? *old == end : end.move == stock->moves());
                }
                ASSERT_EQ(depths, combined(before.ends[i], spans, adding)) << "seed " << seed << ", round " << round;
            }
        }
    }
}

TEST_P(Property, TheOrderOfAToolsTrianglesDoesNotMatter) {
    const Mesh tidy = bench::make_ring(300);
    Mesh shuffled = tidy;
    Random random(5);
    for (std::size_t i = 1; i < shuffled.triangles.size(); ++i) {
        std::swap(shuffled.triangles[i], shuffled.triangles[random.below(static_cast<int>(i) + 1)]);
    }
    // Neighbours share a cone of normals, which the shuffled ones do not. At the coarser pitch rounding tilts them.
    for (const double pitch : {0.2, 5.0}) {
        // In a path of several steps, faces that tie for an end are chosen by their number, so only the depths are
        // fixed.
        const auto carved = [&](const Mesh& tool, bool as_path) {
            const auto stock = make(box({-15, -15, -15}, {15, 15, 15}), pitch);
            stock->set_tool(ToolShape::of(Solid(tool, "tool")));
            for (const Double3 place : {Double3{}, {3, 0.1, -1}, {3, 0.1, 4}}) {
                stock->move_to({{place, Rotation::from_degrees({10, 20, 30})}});
                if (!as_path) {
                    stock->flush();
                }
            }
            stock->flush();
            EXPECT_TRUE(is_sound(*stock));
            return std::pair(stock->measure().hash, as_path ? Rays{}.ends : all_rays(*stock).ends);
        };
        EXPECT_TRUE(carved(tidy, false) == carved(shuffled, false)) << "pitch " << pitch;
        EXPECT_EQ(carved(tidy, true).first, carved(shuffled, true).first) << "pitch " << pitch;
    }
}

TEST_P(Property, OneFieldAlongZIsTheZFieldOfThree) {
    for (unsigned seed = 0; seed < trials / 2; ++seed) {
        const Case test(seed);
        const auto three = make(test.stock, test.pitch);
        const auto one = make(test.stock, test.pitch, Double3{0, 0, 1});
        apply(*three, test.cuts);
        apply(*one, test.cuts);
        const Rays rays = all_rays(*one);
        ASSERT_TRUE(three->stock().read(rays.ids) == rays.ends) << "seed " << seed;
    }
}

TEST_P(Property, MeasuringAsItGoesEqualsMeasuringAtTheEnd) {
    const Case test(1);
    const auto watched = make(test.stock, test.pitch);
    const auto unwatched = make(test.stock, test.pitch);
    for (const Cut& one : test.cuts) {
        for (SteppedSimulation* stock : {watched.get(), unwatched.get()}) {
            stock->set_tool(ToolShape::of(Solid(one.tool, "tool")));
        }
        for (const Pose& pose : one.poses) {
            watched->move_to({pose});
            watched->measure();
            unwatched->move_to({pose});
        }
    }
    EXPECT_EQ(watched->measure().hash, unwatched->measure().hash);
    EXPECT_EQ(watched->measure().volume, unwatched->measure().volume);
}

} // namespace
} // namespace dexcut::test
