#include "surface/live/surface_feed.hpp"

#include "base/error.hpp"
#include "surface/block_range.hpp"
#include "surface/block_tree.hpp"

#include <fmt/core.h>

#include <algorithm>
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
    feed_->everything = true; // This stays set if the rest throws.
    if (!runs) {
        BlockTree tree(stream_, stock_);
        tree.rebuild();
        stale_ = tree.leaves();
        flags_.assign(static_cast<std::size_t>(size_.x) * size_.y * size_.z, 0);
        for (const Block& block : stale_) {
            flags_of(block.index) = is_stale;
        }
        starts_over_ = true;
    }
    for (const BrickRun& run : runs ? std::span(*runs) : std::span<const BrickRun>()) {
        const BlockRange range = BlockRange::reached_by(run, 0);
        each_between(range.low, range.high, [&](Int3 index) {
            if (std::uint8_t& flags = flags_of(index); (flags & is_stale) == 0) {
                flags |= is_stale;
                stale_.push_back({index, 0});
            }
        });
    }
    feed_->everything = false;
}

void SurfaceFeed::list_patches(std::span<const Block> blocks, std::span<const std::uint32_t> starts, std::size_t first,
                               SurfaceChanges& changes) {
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        if (std::uint8_t& flags = flags_of(blocks[i].index); starts[i + 1] > starts[i] || (flags & is_held) != 0) {
            changes.patches.push_back({block_key(blocks[i].index), first + 3 * std::size_t{starts[i]},
                                       3 * std::size_t{starts[i + 1] - starts[i]}});
        }
    }
}

void SurfaceFeed::deliver(std::size_t count, SurfaceChanges& changes) {
    auto patch = changes.patches.begin();
    for (const Block& block : std::span(stale_).first(count)) {
        const bool is_listed = patch != changes.patches.end() && patch->id == block_key(block.index);
        flags_of(block.index) = is_listed && patch->count > 0 ? is_held : 0;
        patch += is_listed ? 1 : 0;
    }
    stale_.erase(stale_.begin(), stale_.begin() + static_cast<std::ptrdiff_t>(count));
    changes.starts_over = std::exchange(starts_over_, false);
    changes.is_complete = stale_.empty();
}

SurfaceChanges SurfaceFeed::take() {
    constexpr std::size_t batch = 4096;
    find_stale_blocks();
    SurfaceChanges changes;
    for (std::size_t done = 0; done < stale_.size(); done += batch) {
        const std::span<const Block> blocks = std::span(stale_).subspan(done, std::min(batch, stale_.size() - done));
        const std::vector<std::uint32_t>& starts = contourer_.survey(blocks);
        const std::size_t first = changes.vertices.size();
        changes.vertices.resize(first + 3 * std::size_t{starts.back()});
        contourer_.download(changes.vertices.data() + first);
        list_patches(blocks, starts, first, changes);
    }
    deliver(stale_.size(), changes);
    return changes;
}

SurfaceChanges SurfaceFeed::take(ShadedVertex* vertices, std::size_t capacity) {
    // Blocks that do not fit are surveyed in vain, so a batch is not far larger than the room that is left.
    constexpr std::size_t few_vertices = 128;
    find_stale_blocks();
    SurfaceChanges changes;
    std::size_t done = 0;
    for (std::size_t used = 0; done < stale_.size();) {
        const std::size_t batch =
            std::min({contourer_.batch(), stale_.size() - done, (capacity - used) / few_vertices + 64});
        const std::vector<std::uint32_t>& starts = contourer_.survey(std::span(stale_).subspan(done, batch));
        const auto fitting =
            static_cast<std::size_t>(std::ranges::upper_bound(starts, (capacity - used) / 3) - starts.begin() - 1);
        if (fitting < batch && used == 0 && starts[fitting] == 0) {
            throw InputError(fmt::format("a patch of the surface has {} vertices, and the buffer holds only {}",
                                         3 * starts[fitting + 1], capacity));
        }
        contourer_.write(fitting, vertices + used);
        list_patches(std::span(stale_).subspan(done, fitting), starts, used, changes);
        used += 3 * std::size_t{starts[fitting]};
        done += fitting;
        if (fitting < batch) {
            break;
        }
    }
    stream_.finish();
    deliver(done, changes);
    return changes;
}

} // namespace dexcut
