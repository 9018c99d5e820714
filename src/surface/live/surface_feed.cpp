#include "surface/live/surface_feed.hpp"

#include "base/error.hpp"
#include "surface/block_range.hpp"
#include "surface/block_tree.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace dexcut {
namespace {

static_assert(sizeof(SurfaceVertex) == sizeof(ShadedVertex));

VertexFrame world_frame(const Lattice& lattice) {
    return {lattice.origin.as<float>(),
            {lattice.axes.x.as<float>(), lattice.axes.y.as<float>(), lattice.axes.z.as<float>()},
            static_cast<float>(lattice.step())};
}

} // namespace

SurfaceFeed::SurfaceFeed(Stream& stream, Stock& stock)
    : stream_(stream), stock_(stock), contourer_(stream, stock, world_frame(stock.lattice())),
      feed_(stock.follow_changes()), size_(stock.lattice().grid.bricks + Int3{1, 1, 1}) {
    size_.z = static_cast<int>(divide_up(size_.z, 32));
}

/// Along each axis, brick b lies in blocks b and b + 1. It is close enough to block b - 1 to matter if that reads
/// beyond itself.
void SurfaceFeed::mark_stale(const BrickRun& run) {
    static_assert(block_reach < block_cells);
    const Int3 low = highest(run.first - Int3{1, 1, 1}, {});
    const Int3 high = run.last + Int3{1, 1, 1};
    for (int z = low.z & ~31; z <= high.z; z += 32) {
        const std::uint32_t near = bits_below(high.z + 1 - z) & ~bits_below(low.z - z);
        const std::uint32_t own = near & ~bits_below(run.first.z - z);
        each_between({low.x, low.y, z}, {high.x, high.y, z}, [&](Int3 index) {
            Flags& flags = flags_of(index);
            const std::uint32_t reached =
                (index.x >= run.first.x && index.y >= run.first.y ? own : 0) | (near & flags.reads_beyond);
            for (std::uint32_t fresh = reached & ~flags.stale; fresh != 0; fresh &= fresh - 1) {
                stale_.push_back({{index.x, index.y, z + lowest_bit(fresh)}, 0});
            }
            flags.stale |= reached;
        });
    }
}

void SurfaceFeed::find_stale_blocks() {
    const std::optional<std::vector<BrickRun>> runs = stock_.take_changes(*feed_, SIZE_MAX);
    feed_->everything = true;
    if (!runs) {
        BlockTree tree(stream_, stock_);
        tree.rebuild();
        stale_ = tree.leaves();
        flags_.assign(static_cast<std::size_t>(size_.x) * size_.y * size_.z, {});
        for (const Block& block : stale_) {
            flags_of(block.index).stale |= bit_of(block.index);
        }
        starts_over_ = true;
    }
    for (const BrickRun& run : runs ? std::span(*runs) : std::span<const BrickRun>()) {
        mark_stale(run);
    }
}

void SurfaceFeed::list(Block block, VertexRange range, SurfaceChanges& changes) {
    Flags& flags = flags_of(block.index);
    const std::uint32_t bit = bit_of(block.index);
    if ((flags.held & bit) != 0 || range.count > 0) {
        changes.patches.push_back({block_key(block.index), range.first, range.count});
    }
    flags = {flags.stale & ~bit, (flags.held & ~bit) | (range.count > 0 ? bit : 0),
             (flags.reads_beyond & ~bit) | (range.reads_beyond != 0 ? bit : 0)};
}

// If it throws, the feed is left saying that everything has changed.
template <class Gather> SurfaceChanges SurfaceFeed::take_with(Gather gather) {
    find_stale_blocks();
    SurfaceChanges changes;
    changes.patches.reserve(stale_.size());
    gather(changes);
    std::erase_if(stale_, [&](const Block& block) { return (flags_of(block.index).stale & bit_of(block.index)) == 0; });
    changes.starts_over = std::exchange(starts_over_, false);
    changes.is_complete = stale_.empty();
    feed_->everything = false;
    return changes;
}

SurfaceChanges SurfaceFeed::take() {
    return take_with([&](SurfaceChanges& changes) {
        contourer_.read(stale_, [&](Block block, std::span<const ShadedVertex> vertices, bool reads_beyond) {
            list(block, VertexRange::of(changes.vertices.size(), vertices.size(), reads_beyond), changes);
            std::ranges::transform(vertices, std::back_inserter(changes.vertices),
                                   std::bit_cast<SurfaceVertex, ShadedVertex>);
        });
    });
}

SurfaceChanges SurfaceFeed::take(ShadedVertex* vertices, std::size_t capacity) {
    // Blocks that do not fit are contoured in vain, so a batch is not far larger than the room that is left.
    constexpr std::size_t few_vertices = 256;
    return take_with([&](SurfaceChanges& changes) {
        std::size_t used = 0;
        for (std::span<const Block> left = stale_; !left.empty() && used <= capacity;) {
            const std::span<const Block> batch =
                left.first(std::min(left.size(), (capacity - used) / few_vertices + 64));
            const std::vector<VertexRange> ranges = contourer_.write(batch, vertices + used, capacity - used);
            for (std::size_t i = 0; i < batch.size(); ++i) {
                if (ranges[i].count > capacity) {
                    throw InputError(fmt::format("a patch of the surface has {} vertices, and the buffer holds only {}",
                                                 Counter{ranges[i].count}, capacity));
                }
                if (used + ranges[i].past() <= capacity) {
                    list(batch[i],
                         VertexRange::of(used + ranges[i].first, ranges[i].count, ranges[i].reads_beyond != 0),
                         changes);
                }
            }
            used += std::ranges::max(ranges, {}, &VertexRange::past).past();
            left = left.subspan(batch.size());
        }
    });
}

} // namespace dexcut
