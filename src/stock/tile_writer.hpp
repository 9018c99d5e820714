// Rebuilds a tile row by row, when the number of pages that it needs is not known in advance. The old tile is kept
// until `commit`, so a tile that cannot get its pages is left unchanged.
#pragma once

#include "stock/stock_view.hpp"

#include <array>
#include <cstdint>

namespace dexcut {

using InsideBits = std::array<std::uint32_t, tile_rows>;

/// The division of a tile's rays into the rows in which they are stored.
struct StoredRows {
    static DEXCUT_HD int ray(int row, int lane) { return row * warp_lanes + lane; }
    static DEXCUT_HD InsideBits from_stored(const InsideBits& bits) { return bits; }
    static DEXCUT_HD InsideBits to_stored(const InsideBits& bits) { return bits; }
};

/// All lanes of a warp hold the same writer, and call it together. `Rows` says which 32 rays make up each of the rows
/// that the caller works on, as StoredRows does.
template <class Rows> class BasicTileWriter {
  public:
    DEXCUT_HD BasicTileWriter(const StockView& stock, TilePlace place)
        : stock_(stock), place_(place), entry_(stock.entry(place)) {
        const Tile* tile = stock.tile(entry_);
        old_ = tile != nullptr ? tile->first : nullptr;
        InsideBits stored{};
        DEXCUT_UNROLL
        for (int row = 0; row < tile_rows; ++row) {
            stored[row] = tile != nullptr ? tile->inside[row] : (entry_ == full_tile ? ~0U : 0U);
        }
        inside_ = Rows::from_stored(stored);
    }

    DEXCUT_HD const Page* old_pages() const { return old_; }
    DEXCUT_HD Page* pages() const { return first_; }
    /// Returns a row's bits of `Tile::inside`. They are those of the old tile until `set_row` is called for the row.
    DEXCUT_HD std::uint32_t inside(int row) const { return inside_[row]; }
    DEXCUT_HD bool changed() const { return rows_ != 0; }

    /// Records that the row's ends have been written to the new pages, and sets its bits of `Tile::inside`.
    DEXCUT_HD void set_row(int row, std::uint32_t inside) {
        inside_[row] = inside;
        rows_ |= 1U << row;
    }

    /// Extends the new chain to at least `layers` pages. If the pool runs out, it frees the new chain and returns
    /// false, and the writer must not be used again.
    template <class Warp> DEXCUT_HD bool grow(Warp warp, std::uint32_t layers) {
        DEXCUT_NO_UNROLL
        for (; layers_ < layers; ++layers_) {
            const Counter ticket = warp.share([&] { return stock_.pages.take(1); });
            if (ticket >= stock_.pages.available) {
                warp.once([&] { stock_.release(first_); });
                return false;
            }
            const std::uint32_t id = stock_.pages.item(ticket);
            Page& page = stock_.pages[id];
            warp.each([&](int lane) {
                for (int ray = lane; ray < tile_rays; ray += warp_lanes) {
                    page.depth[ray] = no_end;
                }
            });
            warp.once([&] { stock_.append_page(id, place_, last_); });
            first_ = first_ != nullptr ? first_ : &page;
            last_ = &page;
        }
        return true;
    }

    /// Copies the rows that were not set from the old tile, and then replaces that tile. Returns false if a pool ran
    /// out.
    template <class Warp> DEXCUT_HD bool commit(Warp warp) {
        std::uint32_t any = 0;
        std::uint32_t all = ~0U;
        DEXCUT_NO_UNROLL
        for (int row = 0; row < tile_rows; ++row) {
            if (!has_bit(rows_, row) && !keep_row(warp, row)) {
                return false;
            }
            any |= inside_[row];
            all &= inside_[row];
        }
        return warp.share([&] { return replace(first_ != nullptr || (any != 0 && all != ~0U)); }) != 0;
    }

  private:
    template <class Warp> DEXCUT_HD bool keep_row(Warp warp, int row) {
        const Page* old = old_;
        Page* page = nullptr;
        const auto has_end = [&](int lane) { return depth_in(old, Rows::ray(row, lane)) != no_end; };
        DEXCUT_NO_UNROLL
        for (; warp.ballot(has_end) != 0; old = old->next) {
            if (!grow(warp, old->layer + 1)) {
                return false;
            }
            page = page != nullptr ? page->next : first_;
            warp.each([&](int lane) {
                const int ray = Rows::ray(row, lane);
                if (has_end(lane)) {
                    page->set(ray, old->depth[ray], old->normal[ray], old->move[ray]);
                }
            });
        }
        return true;
    }

    /// Returns 0 if the pool of tiles ran out.
    DEXCUT_HD std::uint32_t replace(bool mixed) const {
        if (!mixed) {
            stock_.make_uniform(place_, inside_[0] != 0 ? full_tile : empty_tile);
            return 1;
        }
        std::uint32_t entry = entry_;
        if (entry < first_mixed_tile) {
            const Counter ticket = stock_.tiles.take(1);
            if (ticket >= stock_.tiles.available) {
                stock_.release(first_);
                return 0;
            }
            entry = first_mixed_tile + stock_.tiles.item(ticket);
        }
        stock_.release(old_);
        *stock_.tile(entry) = {Rows::to_stored(inside_), first_};
        stock_.entry(place_) = entry;
        stock_.note_change(place_);
        return 1;
    }

    const StockView& stock_;
    TilePlace place_;
    std::uint32_t entry_;
    Page* old_;
    Page* first_ = nullptr;
    Page* last_ = nullptr;
    std::uint32_t layers_ = 0;
    std::uint32_t rows_ = 0;
    InsideBits inside_{};
};

using TileWriter = BasicTileWriter<StoredRows>;

} // namespace dexcut
