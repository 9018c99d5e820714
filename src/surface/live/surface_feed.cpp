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
      feed_(stock.follow_changes()), size_(stock.lattice().grid.bricks + Int3{1, 1, 1}) {}

void SurfaceFeed::find_stale_blocks() {
    const std::optional<std::vector<BrickRun>> runs = stock_.take_changes(*feed_, SIZE_MAX);
    feed_->everything = true;
    if (!runs) {
        BlockTree tree(stream_, stock_);
        tree.rebuild();
        stale_ = tree.leaves();
        flags_.assign(static_cast<std::size_t>(size_.x) * size_.y * size_.z, {});
        for (const Block& block : stale_) {
            flags_of(block.index).is_stale = true;
        }
        starts_over_ = true;
    }
    for (const BrickRun& run : runs ? std::span(*runs) : std::span<const BrickRun>()) {
        const BlockRange range = BlockRange::reached_by(run, 0);
        each_between(range.low, {range.high.x, range.high.y, range.low.z}, [&](Int3 index) {
            for (Flags* flags = &flags_of(index); index.z <= range.high.z; ++index.z, ++flags) {
                if (!flags->is_stale) {
                    flags->is_stale = true;
                    stale_.push_back({index, 0});
                }
            }
        });
    }
}

void SurfaceFeed::list(Block block, VertexRange range, SurfaceChanges& changes) {
    if (std::exchange(flags_of(block.index), {false, range.count > 0}).is_held || range.count > 0) {
        changes.patches.push_back({block_key(block.index), range.first, range.count});
    }
}

// If it throws, the feed is left saying that everything has changed.
template <class Gather> SurfaceChanges SurfaceFeed::take_with(Gather gather) {
    find_stale_blocks();
    SurfaceChanges changes;
    changes.patches.reserve(stale_.size());
    gather(changes);
    std::erase_if(stale_, [&](const Block& block) { return !flags_of(block.index).is_stale; });
    changes.starts_over = std::exchange(starts_over_, false);
    changes.is_complete = stale_.empty();
    feed_->everything = false;
    return changes;
}

SurfaceChanges SurfaceFeed::take() {
    return take_with([&](SurfaceChanges& changes) {
        contourer_.read(stale_, [&](Block block, std::span<const ShadedVertex> vertices) {
            list(block, {changes.vertices.size(), vertices.size()}, changes);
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
                                                 ranges[i].count, capacity));
                }
                if (used + ranges[i].past() <= capacity) {
                    list(batch[i], {used + ranges[i].first, ranges[i].count}, changes);
                }
            }
            used += ranges.back().count;
            left = left.subspan(batch.size());
        }
    });
}

} // namespace dexcut
