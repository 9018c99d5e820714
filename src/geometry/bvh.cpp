#include "geometry/bvh.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_invoke.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <span>
#include <utility>

namespace dexcut {
namespace {

constexpr std::size_t leaf_triangles = 4;

struct Sorted {
    Float3 centre;
    std::uint32_t triangle;
};

template <class Work> void for_each_index(std::size_t count, Work work) {
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count), [&](const auto& range) {
        for (std::size_t i = range.begin(); i < range.end(); ++i) {
            work(i);
        }
    });
}

using SortAxis = float Float3::*;

BvhBox centre_bounds(std::span<const Sorted> items) {
    BvhBox box{items.front().centre, items.front().centre};
    for (const Sorted& item : items) {
        box = {lowest(box.low, item.centre), highest(box.high, item.centre)};
    }
    return box;
}

SortAxis longest_axis(const BvhBox& box) {
    const Float3 size = box.high - box.low;
    return size.x == largest(size) ? &Float3::x : (size.y == largest(size) ? &Float3::y : &Float3::z);
}

void select_middle(std::span<Sorted> items, std::size_t middle, SortAxis axis) {
    std::nth_element(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(middle), items.end(),
                     [axis](const Sorted& a, const Sorted& b) { return a.centre.*axis < b.centre.*axis; });
}

constexpr std::size_t most_ranked = 64;

/// Sorts up to `most_ranked` items into `sorted`, by counting for each the items before it, which needs no branch.
/// Centres that differ only in their last few bits keep their order.
void sort_by_rank(std::span<const Sorted> items, SortAxis axis, std::span<Sorted> sorted) {
    std::array<std::int32_t, most_ranked> keys{};
    for (std::size_t i = 0; i < items.size(); ++i) {
        // Flipping the magnitude of a negative float makes the bits of all floats sort as integers.
        const auto bits = std::bit_cast<std::uint32_t>(items[i].centre.*axis);
        keys[i] = static_cast<std::int32_t>(((bits ^ (0 - (bits >> 31U)) >> 1U) & ~(most_ranked - 1)) | i);
    }
    const std::size_t padded = divide_up<std::size_t>(items.size(), 4) * 4;
    std::array<std::int32_t, most_ranked> ranks{};
    for (std::size_t other = 0; other < items.size(); ++other) {
        for (std::size_t i = 0; i < padded; ++i) {
            ranks[i] += keys[other] < keys[i] ? 1 : 0;
        }
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
        sorted[ranks[i]] = items[i];
    }
}

/// Partitions the items at index `middle`, along the axis on which their centres are most widely spread. It writes the
/// result to `halves`.
///
/// A large range is first sorted into buckets, in parallel and without a branch. Only the bucket that holds the middle
/// then needs partitioning.
void halve(std::span<const Sorted> items, std::size_t middle, std::span<Sorted> halves) {
    constexpr std::size_t buckets = 64;
    constexpr std::size_t share = 1 << 14;
    if (items.size() <= most_ranked) {
        sort_by_rank(items, longest_axis(centre_bounds(items)), halves);
        return;
    }
    const std::size_t shares = divide_up(items.size(), share);
    const auto each_share = [&](auto work) {
        const auto work_on = [&](std::size_t i) {
            work(i, items.subspan(i * share, std::min(share, items.size() - i * share)));
        };
        shares > 1 ? for_each_index(shares, work_on) : work_on(0);
    };
    std::vector<BvhBox> boxes(shares);
    each_share([&](std::size_t i, std::span<const Sorted> own) { boxes[i] = centre_bounds(own); });
    BvhBox box = boxes.front();
    for (const BvhBox& other : boxes) {
        box = {lowest(box.low, other.low), highest(box.high, other.high)};
    }
    const SortAxis axis = longest_axis(box);
    const float scale = (buckets - 0.5F) / greater(box.high.*axis - box.low.*axis, 1e-30F);
    const auto bucket_of = [axis, scale, low = box.low.*axis](const Sorted& item) {
        return static_cast<std::uint32_t>((item.centre.*axis - low) * scale);
    };
    std::vector<std::array<std::uint32_t, buckets>> places(shares);
    each_share([&](std::size_t i, std::span<const Sorted> own) {
        for (const Sorted& item : own) {
            ++places[i][bucket_of(item)];
        }
    });
    std::uint32_t first = 0; // The bucket that holds the middle runs from `first` up to `past`.
    std::uint32_t past = 0;
    for (std::uint32_t bucket = 0, sum = 0; bucket < buckets; ++bucket) {
        first = sum <= middle ? sum : first;
        for (auto& own : places) {
            sum += std::exchange(own[bucket], sum);
        }
        past = past <= middle ? sum : past;
    }
    each_share([&](std::size_t i, std::span<const Sorted> own) {
        for (const Sorted& item : own) {
            halves[places[i][bucket_of(item)]++] = item;
        }
    });
    select_middle(halves.subspan(first, past - first), middle - first, axis);
}

/// Builds a balanced tree in `bvh` by median splits, and returns the mesh's triangles in the tree's order.
LargeArray<Sorted> build_tree(Bvh& bvh, const Mesh& mesh) {
    const std::size_t count = mesh.triangles.size();
    bvh.origin = count > 0 ? bounds(mesh).centre() : Double3{};
    bvh.depth = count > leaf_triangles ? static_cast<int>(std::bit_width((count - 1) / leaf_triangles)) : 0;
    const auto corner = [&](std::size_t triangle, int i) {
        return (mesh.vertices[mesh.triangles[triangle][i]] - bvh.origin).as<float>();
    };
    LargeArray<Sorted> order(count);
    for_each_index(count, [&](std::size_t i) {
        order[i] = {corner(i, 0) + corner(i, 1) + corner(i, 2), static_cast<std::uint32_t>(i)};
    });
    LargeArray<Sorted> halved(count);
    const auto halve_node = [&](int level, std::size_t node) {
        const auto start = [&](std::size_t half) { return (2 * node + half) * count >> (level + 1); };
        halve(std::span(level % 2 == 0 ? order : halved).subspan(start(0), start(2) - start(0)), start(1) - start(0),
              std::span(level % 2 == 0 ? halved : order).subspan(start(0), start(2) - start(0)));
    };
    // One thread finishes each subtree that fits in its cache.
    constexpr int subtree_levels = 12;
    const int top_levels = std::max(bvh.depth - subtree_levels, std::min(bvh.depth / 2, 5));
    for (int level = 0; level < top_levels; ++level) {
        for_each_index(std::size_t{1} << level, [&](std::size_t node) { halve_node(level, node); });
    }
    for_each_index(std::size_t{1} << top_levels, [&](std::size_t subtree) {
        for (int below = 0; top_levels + below < bvh.depth; ++below) {
            for (std::size_t node = subtree << below; node < (subtree + 1) << below; ++node) {
                halve_node(top_levels + below, node);
            }
        }
    });
    if (bvh.depth % 2 != 0) {
        order.swap(halved);
    }
    bvh.triangles.resize(count);
    for_each_index(count, [&](std::size_t i) {
        bvh.triangles[i] = {corner(order[i].triangle, 0), corner(order[i].triangle, 1), corner(order[i].triangle, 2)};
    });

    const std::size_t leaves = std::size_t{1} << bvh.depth;
    bvh.boxes.resize(2 * leaves);
    for_each_index(leaves, [&](std::size_t leaf) {
        BvhBox box{{1e18F, 1e18F, 1e18F}, {-1e18F, -1e18F, -1e18F}};
        for (std::size_t i = leaf * count >> bvh.depth; i < (leaf + 1) * count >> bvh.depth; ++i) {
            for (const Float3& point : bvh.triangles[i]) {
                box = {lowest(box.low, point), highest(box.high, point)};
            }
        }
        bvh.boxes[leaves + leaf] = box;
    });
    bvh.boxes[0] = {};
    for (std::size_t first = leaves / 2; first > 0; first /= 2) {
        for_each_index(first, [&](std::size_t i) {
            const std::span children = std::span(bvh.boxes).subspan(2 * (first + i), 2);
            bvh.boxes[first + i] = {lowest(children[0].low, children[1].low),
                                    highest(children[0].high, children[1].high)};
        });
    }
    return order;
}

std::uint32_t packed_or_up(Float3 direction) {
    return pack_normal(largest(absolute(direction)) > 1e-20F ? direction : Float3{0, 0, 1});
}

LargeArray<RimNormals> rim_normals(const Solid& solid) {
    const Mesh& mesh = solid.mesh();
    const std::size_t count = mesh.triangles.size();
    LargeArray<Float3> normals(count);
    LargeArray<std::array<float, 3>> angles(count);
    for_each_index(count, [&](std::size_t i) {
        const Face& face = mesh.triangles[i];
        const Double3 area = mesh.area_vector(face);
        const auto twice_area = static_cast<float>(2 * length(area));
        normals[i] = length(area) > 0 ? normalized(area).as<float>() : Float3{};
        std::array<float, 3> dots{};
        for (std::size_t k = 0; k < 3; ++k) {
            const Double3 here = mesh.vertices[face[k]];
            dots[k] = static_cast<float>(
                dot(mesh.vertices[face[(k + 1) % 3]] - here, mesh.vertices[face[(k + 2) % 3]] - here));
        }
        // The widest angle is what the other two leave, which saves an arctangent and loses no precision.
        const auto widest = std::ranges::min_element(dots) - dots.begin();
        const auto angle_at = [&](auto k) { return angles[i][k % 3] = std::atan2(twice_area, dots[k % 3]); };
        angles[i][widest] = std::numbers::pi_v<float> - angle_at(widest + 1) - angle_at(widest + 2);
    });
    LargeArray<Float3> at_vertices(mesh.vertices.size(), Float3{});
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t k = 0; k < 3; ++k) {
            at_vertices[mesh.triangles[i][k]] = at_vertices[mesh.triangles[i][k]] + normals[i] * angles[i][k];
        }
    }
    LargeArray<RimNormals> rims(count);
    for_each_index(solid.edges().size(), [&](std::size_t i) {
        const Edge edge = solid.edges()[i];
        rims[edge.left / 4].sides[edge.left % 4] = rims[edge.right / 4].sides[edge.right % 4] =
            packed_or_up(normals[edge.left / 4] + normals[edge.right / 4]);
    });
    LargeArray<std::uint32_t> packed(at_vertices.size());
    for_each_index(packed.size(), [&](std::size_t i) { packed[i] = packed_or_up(at_vertices[i]); });
    for_each_index(count, [&](std::size_t i) {
        for (std::size_t k = 0; k < 3; ++k) {
            rims[i].corners[k] = packed[mesh.triangles[i][k]];
        }
    });
    return rims;
}

} // namespace

Bvh make_bvh(const Mesh& mesh) {
    Bvh bvh;
    build_tree(bvh, mesh);
    return bvh;
}

Bvh make_bvh(const Solid& solid) {
    Bvh bvh;
    LargeArray<Sorted> order;
    LargeArray<RimNormals> rims;
    tbb::parallel_invoke([&] { order = build_tree(bvh, solid.mesh()); },
                         [&] {
                             rims = rim_normals(solid);
                             bvh.rims.resize(rims.size());
                         });
    bvh.numbers.resize(rims.size());
    for_each_index(rims.size(), [&](std::size_t i) { bvh.rims[i] = rims[bvh.numbers[i] = order[i].triangle]; });
    return bvh;
}

} // namespace dexcut
