// Kernels that convert a field between tiles and whole rays (stock/saved_stock.hpp). One warp handles each column,
// which is the line of tiles that the same 16 x 16 rays pass through.
#pragma once

#include "compute/kernel.hpp"
#include "stock/ray.hpp"
#include "stock/tile_writer.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

namespace dexcut {

/// Numbers the columns and the rays of a field, with u varying fastest.
struct FieldColumns {
    static constexpr std::size_t no_ray = ~std::size_t{0};

    int axis;
    int width; ///< The number of rays along u.
    int height;

    DEXCUT_HD int across() const { return divide_up(width, int{brick_cells}); }
    DEXCUT_HD std::size_t size() const {
        return static_cast<std::size_t>(across()) * static_cast<std::size_t>(divide_up(height, int{brick_cells}));
    }

    DEXCUT_HD TilePlace place(std::size_t column, int depth) const {
        return tile_place(axis, static_cast<int>(column) % across(), static_cast<int>(column) / across(), depth);
    }

    /// Returns the number in the field of one of a tile's rays, or `no_ray` where the tile overhangs the field.
    DEXCUT_HD std::size_t number(TilePlace tile, int ray) const {
        const Int3 start = tile.ray_start(ray);
        return start.x < width && start.y < height
                   ? static_cast<std::size_t>(start.y) * static_cast<std::size_t>(width) + start.x
                   : no_ray;
    }
};

/// Copies a field's ends out of its tiles. It is launched once to count each ray's ends, and again to copy them.
struct GatherKernel {
    static constexpr KernelTraits traits{.name = "gather",
                                         .purpose = "Reads a whole field, to save it",
                                         .shape = KernelShape::warps,
                                         .default_block_size = 128};

    StockView stock;
    FieldColumns field;
    std::uint32_t* places; ///< For each ray, the index at which its next end goes. Each end increments it.
    End* ends;             ///< The output, or null if the launch only counts.

    DEXCUT_HD std::size_t size() const { return field.size(); }

    template <class Warp> DEXCUT_HD void operator()(Warp warp, std::size_t item) const {
        for (int depth = 0; depth < stock.grid.bricks[field.axis]; ++depth) {
            const Tile* tile = stock.tile(stock.entry(field.place(item, depth)));
            for (const Page* page = tile != nullptr ? tile->first : nullptr; page != nullptr; page = page->next) {
                for (int row = 0; row < tile_rows; ++row) {
                    warp.each([&](int lane) { take(*page, row * warp_lanes + lane); });
                }
            }
        }
    }

  private:
    DEXCUT_HD void take(const Page& page, int ray) const {
        const std::size_t number = field.number(page.place, ray);
        if (page.depth[ray] == no_end || number == FieldColumns::no_ray) {
            return;
        }
        const std::uint32_t slot = places[number]++;
        if (ends != nullptr) {
            ends[slot] = {page.place.depth * brick_steps + page.depth[ray], page.normal[ray], page.move[ray]};
        }
    }
};

/// Fills an empty field from whole rays. It is launched once to count the tiles and pages that are needed, and again
/// when the pools have them.
struct ScatterKernel {
    static constexpr KernelTraits traits{.name = "scatter",
                                         .purpose = "Fills a field from a saved stock",
                                         .shape = KernelShape::warps,
                                         .default_block_size = 128};

    StockView stock;
    FieldColumns field;
    const std::uint32_t* starts;
    const End* ends;     ///< The ends of each ray must be paired, ascending and within the lattice.
    StorageNeeds* needs; ///< If this is not null, the kernel only counts, and does not change the stock.

    DEXCUT_HD std::size_t size() const { return field.size(); }

    template <class Warp> DEXCUT_HD void operator()(Warp warp, std::size_t item) const {
        Walk<Warp> walk{};
        warp.each([&](int lane) {
            for (int row = 0; row < tile_rows; ++row) {
                const std::size_t number = field.number(field.place(item, 0), row * warp_lanes + lane);
                if (number != FieldColumns::no_ray) {
                    walk.left[lane][row] = {starts[number], starts[number + 1]};
                }
            }
        });
        const int bricks = stock.grid.bricks[field.axis];
        for (int depth = 0; depth < bricks; ++depth) {
            const int stop = next_with_ends(warp, walk, bricks);
            fill_between(warp, walk, item, depth, stop);
            depth = stop;
            if (depth < bricks) {
                place_ends(warp, walk, field.place(item, depth));
            }
        }
        if (needs != nullptr) {
            warp.once([&] {
                atomic_add(needs->tiles, walk.tiles);
                atomic_add(needs->pages, walk.pages);
            });
        }
    }

  private:
    struct Range {
        std::uint32_t next;
        std::uint32_t past;
    };

    template <class Warp> struct Walk {
        typename Warp::template Lanes<std::array<Range, tile_rows>> left; ///< The ends that are not yet placed.
        std::array<std::uint32_t, tile_rows> inside;
        Counter tiles;
        Counter pages;
    };

    /// Returns the depth, in bricks, of the next tile that has an end, or `bricks` if there is none.
    template <class Warp> DEXCUT_HD int next_with_ends(Warp warp, const Walk<Warp>& walk, int bricks) const {
        std::uint32_t from_last = 0;
        warp.each([&](int lane) {
            for (int row = 0; row < tile_rows; ++row) {
                const Range left = walk.left[lane][row];
                if (left.next < left.past) {
                    from_last =
                        greater(from_last, static_cast<std::uint32_t>(bricks - ends[left.next].depth / brick_steps));
                }
            }
        });
        return bricks - static_cast<int>(warp.max(from_last));
    }

    /// Fills the tiles from `first` up to `past`, which have no ends.
    template <class Warp>
    DEXCUT_HD void fill_between(Warp warp, Walk<Warp>& walk, std::size_t column, int first, int past) const {
        std::uint32_t any = 0;
        std::uint32_t all = ~0U;
        for (int row = 0; row < tile_rows; ++row) {
            any |= walk.inside[row];
            all &= walk.inside[row];
        }
        if (all == ~0U && needs == nullptr) {
            warp.each([&](int lane) {
                for (int depth = first + lane; depth < past; depth += warp_lanes) {
                    stock.entry(field.place(column, depth)) = full_tile;
                }
            });
        }
        for (int depth = first; depth < past && any != 0 && all != ~0U; ++depth) {
            ++walk.tiles;
            if (needs == nullptr) {
                TileWriter writer(stock, field.place(column, depth));
                commit(warp, writer, walk.inside);
            }
        }
    }

    template <class Warp> DEXCUT_HD void place_ends(Warp warp, Walk<Warp>& walk, TilePlace place) const {
        const int base = place.depth * brick_steps;
        const std::array<std::uint32_t, tile_rows> before = walk.inside;
        TileWriter writer(stock, place);
        Page* page = nullptr;
        for (std::uint32_t layer = 1;; ++layer) {
            const auto has_end = [&](int lane, int row) {
                const Range left = walk.left[lane][row];
                return left.next < left.past && ends[left.next].depth < base + brick_steps;
            };
            std::array<std::uint32_t, tile_rows> rays{};
            std::uint32_t any = 0;
            for (int row = 0; row < tile_rows; ++row) {
                rays[row] = warp.ballot([&](int lane) { return has_end(lane, row); });
                any |= rays[row];
            }
            if (any == 0) {
                break;
            }
            ++walk.pages;
            if (needs == nullptr) {
                if (!writer.grow(warp, layer)) {
                    return;
                }
                page = page != nullptr ? page->next : writer.pages();
            }
            for (int row = 0; row < tile_rows; ++row) {
                walk.inside[row] ^= rays[row];
                warp.each_of(rays[row], [&](int lane) {
                    const End& end = ends[walk.left[lane][row].next++];
                    if (page != nullptr) {
                        page->set(row * warp_lanes + lane, end.depth - base, end.normal, end.move);
                    }
                });
            }
        }
        ++walk.tiles;
        if (needs == nullptr) {
            commit(warp, writer, before);
        }
    }

    template <class Warp>
    static DEXCUT_HD void commit(Warp warp, TileWriter& writer, const std::array<std::uint32_t, tile_rows>& inside) {
        for (int row = 0; row < tile_rows; ++row) {
            writer.set_row(row, inside[row]);
        }
        writer.commit(warp);
    }
};

} // namespace dexcut
