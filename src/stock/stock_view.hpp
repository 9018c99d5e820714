// The layout of the stock in memory, as kernels see it. stock/grid.hpp defines bricks, tiles and steps.
//
// An end is a point where a ray enters or leaves material. A page holds at most one end for each of a tile's 256 rays.
// A table has an entry for every tile, and a tile that is neither empty nor full has a chain of pages:
//
//   table entry  ->  empty | full | Tile  ->  Page (first end of each ray)  ->  Page (second)  ->  ...
//
// An end at depth d means that step d is the first on the other side of the surface.
#pragma once

#include "compute/pool_view.hpp"
#include "compute/warp.hpp"
#include "stock/end_sums.hpp"
#include "stock/grid.hpp"

#include <array>
#include <cstdint>

namespace dexcut {

/// A tile's rays are processed in rows of 32, one ray for each lane of a warp. This is the number of rows.
constexpr int tile_rows = tile_rays / warp_lanes;
constexpr int no_end = 0xFFFF;
/// The move number of ends that no tool made.
constexpr std::uint32_t raw_stock = 0;

static_assert(brick_steps <= no_end);

/// One layer of a tile's ends, stored as arrays that are indexed by ray so that a warp's loads coalesce.
struct alignas(128) Page {
    std::array<std::uint16_t, tile_rays> depth;  ///< Steps from the tile's start, or `no_end`.
    std::array<std::uint32_t, tile_rays> normal; ///< Packed normals, which point out of the material.
    std::array<std::uint32_t, tile_rays> move;
    Page* next;
    Page* previous;
    TilePlace place;
    std::uint32_t id;
    std::uint32_t layer;
    bool live;
    bool drawn;   ///< Whether the point cloud is up to date with this page, even if the page is no longer live.
    EndSums sums; ///< What the stock's totals hold for this page, if its PageTally says that they hold anything.

    DEXCUT_HD void set(int ray, int end_depth, std::uint32_t end_normal, std::uint32_t end_move) {
        depth[ray] = static_cast<std::uint16_t>(end_depth);
        normal[ray] = end_normal;
        move[ray] = end_move;
    }
};

/// Returns the depth of a ray's end in `page`, or `no_end` if `page` is null because the chain has ended.
DEXCUT_HD int depth_in(const Page* page, int ray) { return page != nullptr ? page->depth[ray] : no_end; }

/// Says how a page stands to the stock's totals. The tallies are apart from the pages, so that all can be read quickly.
struct alignas(2) PageTally {
    std::uint8_t changed; ///< Not 0 if the page has been taken, written or freed since the totals were updated.
    std::uint8_t field;   ///< One more than the axis of the field whose total includes the page's sums, or 0 if none.
};

struct Tile {
    std::array<std::uint32_t, tile_rows> inside; ///< A bit for each ray that is in material at the tile's start.
    Page* first;
};

constexpr std::uint32_t empty_tile = 0;
constexpr std::uint32_t full_tile = 1;
/// The table entry of a mixed tile, which is neither empty nor full, is this plus the tile's index in its pool.
constexpr std::uint32_t first_mixed_tile = 2;

/// The bits that `StockView::contents` returns.
constexpr std::uint32_t has_material = 1;
constexpr std::uint32_t has_air = 2;

struct StockView {
    Grid grid;
    std::uint32_t* table;
    std::uint32_t* changed; ///< A bit for each brick, in the order of the Z field's tiles.
    PoolView<Tile> tiles;
    PoolView<Page> pages;
    PageTally* tallies; ///< One for each page of the pool.
    Int3 low; ///< `low` and `high` are the corners, in steps, of a box that holds the raw stock and all that is added.
    Int3 high;

    DEXCUT_HD std::uint32_t& entry(TilePlace place) const { return table[grid.index(place)]; }

    /// Marks a tile's brick as changed. All code that changes a tile must call this.
    DEXCUT_HD void note_change(TilePlace place) const {
        const Int3 brick = place.brick();
        const std::size_t number = Grid{grid.bricks, 2}.index(tile_place(2, brick.x, brick.y, brick.z));
        atomic_or(changed[number / 32], 1U << number % 32);
    }

    /// Marks a page as changed. All code that changes a page in place must call this.
    DEXCUT_HD void note_change(Page& page) const {
        page.drawn = false;
        tallies[page.id].changed = 1;
    }

    /// Returns whether any field may have material or air in a brick. A brick outside the lattice has only air.
    DEXCUT_HD std::uint32_t contents(Int3 brick) const {
        if (smallest(brick) < 0 || smallest(grid.bricks - brick) <= 0) {
            return has_air;
        }
        std::uint32_t found = 0;
        for (int axis = grid.first_axis; axis < 3; ++axis) {
            const Int3 own = to_field(brick, axis);
            const std::uint32_t held = entry(tile_place(axis, own.x, own.y, own.z));
            found |= (held != empty_tile ? has_material : 0) | (held != full_tile ? has_air : 0);
        }
        return found;
    }

    /// Returns null for an empty or a full tile.
    DEXCUT_HD Tile* tile(std::uint32_t entry) const {
        return entry < first_mixed_tile ? nullptr : &tiles[entry - first_mixed_tile];
    }

    /// Returns a bit for each ray of a row, which is set if the ray leaves material at its end in `page`. The page must
    /// be live.
    DEXCUT_HD std::uint32_t leaving(const Page& page, int row) const {
        const std::uint32_t inside = tiles[entry(page.place) - first_mixed_tile].inside[row];
        return page.layer % 2 == 0 ? inside : ~inside;
    }

    /// Links a page that was just taken from the pool after `last`, which may be null. The page's ends are not changed.
    DEXCUT_HD Page* append_page(std::uint32_t id, TilePlace place, Page* last) const {
        Page& page = pages[id];
        page.next = nullptr;
        page.previous = last;
        page.place = place;
        page.id = id;
        page.layer = last != nullptr ? last->layer + 1 : 0;
        page.live = true;
        note_change(page);
        if (last != nullptr) {
            last->next = &page;
        }
        return &page;
    }

    DEXCUT_HD void release(Page* chain) const {
        DEXCUT_NO_UNROLL
        for (Page* page = chain; page != nullptr; page = page->next) {
            page->live = false;
            note_change(*page);
            pages.give_back(page->id);
        }
    }

    /// Makes a tile empty or full, and returns its storage to the pools.
    DEXCUT_HD void make_uniform(TilePlace place, std::uint32_t uniform) const {
        std::uint32_t& slot = entry(place);
        if (slot >= first_mixed_tile) {
            release(tile(slot)->first);
            tiles.give_back(slot - first_mixed_tile);
        }
        slot = uniform;
        note_change(place);
    }
};

/// The result of a pass that only counts the tiles and pages that writing would need.
struct StorageNeeds {
    Counter tiles;
    Counter pages;
};

} // namespace dexcut
