#include "picture/facet_cache.hpp"

#include "surface/block_range.hpp"

#include <algorithm>
#include <bit>

namespace dexcut {
namespace {

/// Device memory is allocated in slabs of this many triangles, which is at least as many as one block can have.
constexpr std::size_t slab_facets = 1 << 19;
static_assert(slab_facets >= std::size_t{tile_rays} * block_cells * (first_inner_slot + 2) * 2);

/// Rounds up to one of four sizes for each power of two, so that freed memory is soon reused.
std::uint32_t rounded_size(std::uint32_t count) {
    const std::uint32_t step = std::max(std::bit_floor(count) / 4, 32U);
    return divide_up(count, step) * step;
}

} // namespace

void FacetCache::forget(std::span<const BrickRun> bricks) {
    for (std::size_t level = 0; level < levels_.size(); ++level) {
        auto& entries = levels_[level];
        BlockRange last{{-1, -1, -1}, {}};
        for (std::size_t i = 0; i < bricks.size() && !entries.empty(); ++i) {
            const BlockRange range = BlockRange::reached_by(bricks[i], static_cast<int>(level));
            if (std::exchange(last, range) == range) {
                continue;
            }
            each_between(range.low, range.high, [&](Int3 index) {
                const auto dropped = entries.extract(block_key(index));
                if (dropped && dropped.mapped().count > 0) {
                    freed_[rounded_size(dropped.mapped().count)].push_back(dropped.mapped().facets);
                }
            });
        }
    }
}

void FacetCache::forget_all() {
    levels_.clear();
    freed_.clear();
    slab_ = used_ = taken_ = largest_view_ = 0;
}

Facet* FacetCache::allocate(std::uint32_t count) {
    const std::uint32_t size = rounded_size(count);
    if (std::vector<Facet*>& freed = freed_[size]; !freed.empty()) {
        Facet* const facets = freed.back();
        freed.pop_back();
        return facets;
    }
    if (used_ + size > slab_facets) {
        ++slab_;
        used_ = 0;
    }
    if (slab_ == slabs_.size()) {
        slabs_.emplace_back(stream_, slab_facets);
    }
    taken_ += size;
    return slabs_[slab_].data() + std::exchange(used_, used_ + size);
}

void FacetCache::build(std::span<const Block> blocks, Colours colours) {
    const std::vector<MeshCounts> counts = contourer_.survey(blocks);
    std::vector<Facet*> targets(blocks.size());
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        targets[i] = counts[i].triangles > 0 ? allocate(counts[i].triangles) : nullptr;
    }
    targets_.assign(stream_, targets);
    facings_.assign_zeros(stream_, targets.size());
    stream_.launch(FacetsKernel{contourer_.groups(), contourer_.plans(), colours, targets_.data(), facings_.data()});
    const std::vector<std::uint32_t> facings = facings_.download(targets.size());
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        levels_[blocks[i].level][block_key(blocks[i].index)] = {targets[i], counts[i].triangles, facings[i]};
    }
}

std::vector<FacetCache::Entry> FacetCache::fetch(std::span<const Block> blocks, Colours colours) {
    // Empty the cache when it has grown to several times the triangles of the largest view. Only one view's blocks must
    // then be rebuilt, so the cost is small compared with the work since the last time.
    if (taken_ > 3 * largest_view_ + 4 * slab_facets) {
        forget_all();
    }
    std::vector<Entry> entries(blocks.size());
    std::vector<Block> missing;
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        levels_.resize(std::max(levels_.size(), static_cast<std::size_t>(blocks[i].level) + 1));
        const auto& level = levels_[blocks[i].level];
        if (const auto found = level.find(block_key(blocks[i].index)); found != level.end()) {
            entries[i] = found->second;
        } else {
            missing.push_back(blocks[i]);
            places.push_back(i);
        }
    }
    built_ = missing.size();
    for (std::size_t first = 0; first < missing.size(); first += contourer_.batch()) {
        build(std::span(missing).subspan(first, std::min(contourer_.batch(), missing.size() - first)), colours);
    }
    for (const std::size_t i : places) {
        entries[i] = levels_[blocks[i].level].at(block_key(blocks[i].index));
    }
    std::size_t in_view = 0;
    for (const Entry& entry : entries) {
        in_view += entry.count;
    }
    largest_view_ = std::max(largest_view_, in_view);
    return entries;
}

} // namespace dexcut
