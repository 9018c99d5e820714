// The kernels that subtract a batch of segments from the queued tiles. One warp handles each tile, so the stock is read
// and written once for each batch.
//
// The carve kernel is used where only the final shape matters. It starts with an occluder pass, which culls most
// segments. The check kernel is used where it matters what each segment removes or touches, so it applies them all in
// order.
#pragma once

#include "cut/cutter_sweep/bin_kernel.hpp"
#include "cut/cutter_sweep/bundle_carver.hpp"

#include <cstddef>
#include <cstdint>

namespace dexcut {

template <bool Checked> struct BasicCarveKernel {
    static constexpr KernelTraits traits =
        Checked ? KernelTraits{.name = "check",
                               .purpose = "Subtracts a cutter's moves, and records their volumes and collisions",
                               .shape = KernelShape::warps,
                               .default_block_size = 64,
                               .vector_forms = true,
                               .plain_numbers = true,
                               .variants = repertoires,
                               .cuts = true}
                : KernelTraits{.name = "carve",
                               .purpose = "Subtracts a cutter's moves from the stock, or adds them",
                               .shape = KernelShape::warps,
                               .default_block_size = 1024,
                               .vector_forms = true,
                               .plain_numbers = true,
                               .variants = repertoires,
                               .cuts = true};

    SegmentTree tree;
    StockView stock;
    Medium medium;
    Repertoire repertoire;
    BinnedTiles tiles;
    std::size_t first_tile;
    std::size_t tile_count;
    CarveResult* result;
    SegmentResults segment_results;

    DEXCUT_HD std::size_t size() const { return tile_count; }
    int variant() const { return static_cast<int>(repertoire); }

    /// Tiles differ greatly in cost, so a warp takes one after another until none is left. A launch that has run for
    /// long leaves the rest to the next, so that a desktop stays responsive and its watchdog quiet.
    template <class Warp> DEXCUT_HD void operator()(Warp warp, std::size_t /*item*/) const {
        constexpr long long most_cycles = 40'000'000;
        constexpr Counter closed = Counter{1} << 40U;
        const long long start = gpu_cycles();
        DEXCUT_NO_UNROLL
        while (true) {
            const Counter ticket = warp.share([&] {
                const bool overdue = gpu_cycles() - start > most_cycles;
                const Counter next = atomic_add(result->tickets, overdue ? closed : 1);
                if (overdue && next < tile_count) {
                    result->tiles_put_off = tile_count - next;
                }
                return overdue ? closed : next;
            });
            if (ticket >= tile_count) {
                return;
            }
            work_on(warp, tiles[first_tile + ticket]);
        }
    }

  private:
    enum class Outcome : std::uint8_t { carved, used_up, out_of_pages };

    /// A tile that cannot get its pages is marked `TileAction::carve`. The host then grows the pool and launches the
    /// carve kernel.
    template <class Warp> DEXCUT_HD void work_on(Warp warp, BinnedTile& queued) const {
        const BinnedTile tile = queued;
        if (tile.due != (Checked ? TileAction::check : TileAction::carve)) {
            return;
        }
        BundleWriter writer(stock, tile.place);
        const Outcome outcome = carve(warp, writer, tile);
        if (outcome == Outcome::used_up) {
            warp.each_of(bits_below(greater<int>(tile.stack, 1)), [&](int lane) {
                stock.make_uniform(tile_place(tile.place.axis, tile.place.u, tile.place.v, tile.place.depth + lane),
                                   medium.used_up());
            });
        }
        const bool changed = outcome == Outcome::used_up || writer.changed();
        const bool done =
            outcome == Outcome::used_up || (outcome == Outcome::carved && (!changed || writer.commit(warp)));
        warp.once([&] {
            queued.due = done ? TileAction::nothing : TileAction::carve;
            if (changed || !done) {
                atomic_add(done ? result->tiles_changed : result->tiles_left, Counter{1});
            }
        });
    }

    /// The kernel is larger than the instruction cache, so the warps start each tile and each bundle together. That
    /// does not pay where the bundles differ greatly in cost, as they do when they are checked or an upright torus cuts
    /// them.
    template <class Warp> static DEXCUT_HD void keep_in_step(Warp warp) {
        if (!Checked && warp_repertoire<Warp> != Repertoire::upright) {
            warp.align_warps();
        }
    }

    template <class Warp> DEXCUT_HD Outcome carve(Warp warp, BundleWriter& writer, BinnedTile tile) const {
        keep_in_step(warp);
        const Medium own{warp_repertoire<Warp> == Repertoire::any && medium.is_air, medium.rays};
        HeldEnds<Warp> ends;
        typename Candidates<Warp>::Store store;
        const Int3 start = tile.place.brick() * brick_steps;
        const Region region{start - Int3{1, 1, 1}, start + Int3{1, 1, greater<int>(tile.stack, 1)} * brick_steps};
        Candidates<Warp> candidates(warp, tree, store, region);
        PieceRange pieces = Checked ? narrow(warp, candidates, MaterialBound::of(region), true) : all_pieces;
        OccluderPass<Warp> occluders(warp, tree, own, writer, tile.place, candidates);
        const TileWork<Warp> work{tree,   own,  segment_results,           candidates, pieces,
                                  writer, ends, tile.counts_for_all_fields};
        bool has_pages = !Checked || tile.stack == 0;
        DEXCUT_NO_UNROLL
        for (int bundle = Checked ? 0 : OccluderPass<Warp>::whole_tile; bundle < tile_bundles && (has_pages || Checked);
             ++bundle) {
            if (bundle != OccluderPass<Warp>::whole_tile) {
                keep_in_step(warp);
            }
            const OccluderBound forecast = Checked ? OccluderBound{} : occluders.forecast(bundle, pieces);
            if (bundle != OccluderPass<Warp>::whole_tile) {
                has_pages =
                    BundleCarver<Checked, Warp>(warp, work, tile.place, bundle, forecast).carve(has_pages, tile.stack);
            } else if (forecast.bare) {
                return Outcome::used_up;
            } else {
                pieces = narrow(warp, candidates, forecast.remains, false);
            }
        }
        return Checked && tile.stack > 0 ? Outcome::used_up : (has_pages ? Outcome::carved : Outcome::out_of_pages);
    }
};

using CarveKernel = BasicCarveKernel<false>;
using CheckKernel = BasicCarveKernel<true>;

} // namespace dexcut
