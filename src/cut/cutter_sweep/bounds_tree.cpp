#include "cut/cutter_sweep/bounds_tree.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <numeric>

namespace dexcut {
namespace {

/// Returns the most runs whose bounds lie over one square of a coarse grid, seen along Z.
int greatest_density(const Batch& batch, Int3 size, RunRange range) {
    constexpr int squares = 64;
    const int side = greater(divide_up(greater(size.x, size.y), squares), brick_steps);
    // Each box adds its corners, and summing along both axes then counts the boxes over each square.
    std::array<std::array<int, squares + 1>, squares + 1> counts{};
    const Region lattice{{}, size};
    const auto square = [&](int steps) { return clamped(steps / side, 0, squares - 1); };
    for (std::size_t run = range.first; run < range.past; ++run) {
        const Region& wide = batch.wide_bounds()[run];
        const Region box = wide.meets(lattice) ? joined(wide, batch.bounds()[run]) : batch.bounds()[run];
        if (box.meets(lattice)) {
            ++counts[square(box.low.y)][square(box.low.x)];
            --counts[square(box.low.y)][square(box.high.x) + 1];
            --counts[square(box.high.y) + 1][square(box.low.x)];
            ++counts[square(box.high.y) + 1][square(box.high.x) + 1];
        }
    }
    int most = 0;
    std::array<int, squares + 1> columns{};
    for (const auto& row : counts) {
        for (int x = 0, sum = 0; x <= squares; ++x) {
            sum += row[x];
            most = greater(most, columns[x] += sum);
        }
    }
    return most;
}

} // namespace

std::vector<RunRange> divide_by_density(const Batch& batch, Int3 size, int most) {
    std::vector<RunRange> ranges;
    for (std::vector<RunRange> waiting{{0, batch.runs().size()}}; !waiting.empty();) {
        const RunRange range = waiting.back();
        waiting.pop_back();
        if (range.past - range.first > static_cast<std::size_t>(most) && greatest_density(batch, size, range) > most) {
            const std::size_t middle = (range.first + range.past) / 2;
            waiting.insert(waiting.end(), {{middle, range.past}, {range.first, middle}});
        } else {
            ranges.push_back(range);
        }
    }
    return ranges;
}

Region BoundsTree::build(Stream& stream, std::span<const Region> runs, RunRange range,
                         std::array<const Region*, tree_levels>& levels) {
    // Each level is padded to a multiple of 32 boxes. The one after the last holds the root.
    std::array<std::size_t, tree_levels + 1> starts{};
    for (std::size_t level = 0, count = runs.size(); level < tree_levels; ++level) {
        count = divide_up<std::size_t>(count, warp_lanes);
        starts[level + 1] = starts[level] + count * warp_lanes;
    }
    boxes_.resize(starts.back() + 1);
    const auto join_children = [&](std::size_t level, std::size_t node) {
        const auto children = std::span(boxes_).subspan(starts[level] + node * warp_lanes, warp_lanes);
        boxes_[starts[level + 1] + node] = std::accumulate(children.begin(), children.end(), nowhere, joined);
    };
    std::ranges::fill(std::span(boxes_).subspan(starts[1]), nowhere);
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, starts[1] / warp_lanes, 64), [&](const auto& nodes) {
        for (std::size_t run = nodes.begin() * warp_lanes; run < nodes.end() * warp_lanes; ++run) {
            boxes_[run] = run >= range.first && run < range.past ? runs[run] : nowhere;
        }
        for (std::size_t node = nodes.begin(); node < nodes.end(); ++node) {
            join_children(0, node);
        }
    });
    for (std::size_t level = 1; level < tree_levels; ++level) {
        for (std::size_t node = 0; node < (starts[level + 1] - starts[level]) / warp_lanes; ++node) {
            join_children(level, node);
        }
    }
    levels = {};
    if (boxes_.back().low.x <= boxes_.back().high.x) {
        resident_.ensure_capacity(stream, std::bit_ceil(boxes_.size()));
        resident_.upload(boxes_);
        std::transform(starts.begin(), starts.end() - 1, levels.begin(),
                       [&](std::size_t start) { return resident_.data() + start; });
    }
    return boxes_.back();
}

} // namespace dexcut
