#include "geometry/edges.hpp"

#include "base/large_array.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <numeric>
#include <span>

namespace dexcut {
namespace {

/// The key for sorting the sides that share their lower-numbered vertex. From the top bit down, it holds the higher
/// vertex, whether the side runs from the higher vertex to the lower, and the side's number.
using Key = std::uint64_t;

std::uint32_t side_of(Key key) { return static_cast<std::uint32_t>(key); }
bool runs_down(Key key) { return (key >> 32U & 1U) != 0; }

/// Pairs the sides of one edge, and adds them to `found`. In `keys`, the sides that run from the lower vertex to the
/// higher must come first.
void pair_sides(std::span<const Key> keys, Connections& found) {
    while (keys.size() >= 2 && !runs_down(keys.front()) && runs_down(keys.back())) {
        found.edges.push_back({side_of(keys.front()), side_of(keys.back())});
        keys = keys.subspan(1, keys.size() - 2);
    }
    for (; keys.size() >= 2; keys = keys.subspan(2)) {
        found.clashes.push_back({side_of(keys[0]), side_of(keys[1])});
    }
    if (!keys.empty()) {
        found.open.push_back(side_of(keys[0]));
    }
}

template <class Visit> void for_each_side(const Mesh& mesh, Visit visit) {
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        for (std::uint32_t side = 4 * triangle; side < 4 * triangle + 3; ++side) {
            const std::uint32_t from = side_start(mesh, side);
            const std::uint32_t to = side_end(mesh, side);
            visit(std::min(from, to), Key{std::max(from, to)} << 33U | Key{from > to ? 1U : 0U} << 32U | side);
        }
    }
}

/// Calls `visit` once for each edge, with the sorted keys of its sides.
template <class Visit> void for_each_group(const Mesh& mesh, Visit visit) {
    // A counting sort by the lower vertex leaves only a handful of sides to compare at each vertex.
    std::vector<std::uint32_t> ends(mesh.vertices.size());
    for_each_side(mesh, [&](std::uint32_t low, Key) { ++ends[low]; });
    std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0U);
    LargeArray<Key> keys(3 * mesh.triangles.size());
    for_each_side(mesh, [&](std::uint32_t low, Key key) { keys[ends[low]++] = key; });

    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, ends.size(), 4096), [&](const auto& range) {
        for (std::size_t i = range.begin(); i < range.end(); ++i) {
            std::sort(keys.begin() + (i > 0 ? ends[i - 1] : 0), keys.begin() + ends[i]);
        }
    });
    auto first = keys.begin();
    for (const std::uint32_t end : ends) {
        const auto last = keys.begin() + end;
        while (first != last) {
            const auto next = std::find_if(first, last, [&](Key key) { return key >> 33U != *first >> 33U; });
            visit(std::span<const Key>(first, next));
            first = next;
        }
    }
}

} // namespace

Connections connect(const Mesh& mesh) {
    Connections found;
    reserve_large(found.edges, 3 * mesh.triangles.size() / 2);
    for_each_group(mesh, [&](std::span<const Key> keys) {
        pair_sides(keys, found);
        found.crowded += keys.size() > 2 ? 1 : 0;
    });
    return found;
}

Connections connect_pairs(const Mesh& mesh) {
    Connections found;
    for_each_group(mesh, [&](std::span<const Key> keys) { pair_sides(keys.first(keys.size() == 2 ? 2 : 0), found); });
    return found;
}

void for_each_edge(const Mesh& mesh, const std::function<void(std::span<const std::uint32_t> sides)>& visit) {
    std::vector<std::uint32_t> sides;
    for_each_group(mesh, [&](std::span<const Key> keys) {
        sides.resize(keys.size());
        std::transform(keys.begin(), keys.end(), sides.begin(), side_of);
        visit(sides);
    });
}

std::string side_text(const Mesh& mesh, std::uint32_t side) {
    return fmt::format("from {} to {}", point_text(mesh.vertices[side_start(mesh, side)]),
                       point_text(mesh.vertices[side_end(mesh, side)]));
}

} // namespace dexcut
