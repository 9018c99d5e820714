// Subtracts the spans of segments from the rays that a warp holds.
#pragma once

#include "cut/cutter_sweep/held_rays.hpp"
#include "cut/cutter_sweep/ray_bundle.hpp"

namespace dexcut {

/// Says where and how a checked bundle records the amount that each segment removes.
struct RemovalCounter {
    std::array<Counter, 3>* removed;
    int start;            ///< The depth at which the held stretch starts.
    std::uint32_t fields; ///< A bit for each field that the bundle counts for.
    bool undoes;          ///< Set while a stretch that overflowed is repeated, to take back what it recorded.
};

/// Subtracts each lane's span from its ray. Returns false if it certainly cut none.
template <bool Checked, class Warp>
DEXCUT_HD bool subtract_spans(Warp warp, HeldRays<Warp>& held, const BundleSpans<Warp>& spans, Source source,
                              const RemovalCounter& scale) {
    const std::uint32_t hit =
        warp.ballot_independent([&](int lane) { return held.overlaps(lane, spans.enter[lane], spans.leave[lane]); });
    if (hit == 0) {
        return false;
    }
    if constexpr (Checked) {
        const std::uint32_t steps = held.overlap(warp, spans.enter, spans.leave, scale.start);
        const Counter sum = warp.add(steps) + one_ray_cut * static_cast<Counter>(count_bits(hit));
        warp.each_of(scale.fields, [&](int field) {
            atomic_add(scale.removed[segment_of(source)][field], scale.undoes ? 0 - sum : sum);
        });
    }
    held.subtract(warp, spans.enter, spans.leave, source);
    return true;
}

/// Upright segments that all reach a bundle with the same single piece, and that are either all horizontal or all not.
/// Such groups are most of a dense path's work, and the code for them needs to be selected only once.
template <class Warp> struct UniformSegments {
    const SegmentRun* runs;
    const Piece* piece;
    std::uint32_t piece_number;
    typename Warp::template Lanes<std::uint32_t> segments;
    std::uint32_t lanes; ///< A bit for each entry of `segments` that belongs to the group.
    bool level;
};

template <class Warp> struct CutBundle {
    HeldRays<Warp> held;
    Source last_hit; ///< The last of them that may have cut a ray, or `no_source`.
};

/// Subtracts a group of like segments. It is a struct so that `Warp::call` can run it.
template <bool Checked> struct SubtractUniform {
    template <class Warp>
    static DEXCUT_HD CutBundle<Warp> run(Warp warp, const UniformSegments<Warp>& like, RayBundle bundle,
                                         HeldRays<Warp> held, const RemovalCounter& scale) {
        const Piece piece = within_repertoire<Warp>(*like.piece);
        Source last_hit = no_source;
        with_sweep_kind(piece, bundle.field, like.level, [&](auto kind) {
            DEXCUT_NO_UNROLL
            for (std::uint32_t left = like.lanes; left != 0; left &= left - 1) {
                const std::uint32_t number = warp.read(like.segments, lowest_bit(left));
                const SweepSegment segment = like.runs[number / warp_lanes][static_cast<int>(number % warp_lanes)];
                BundleSpans<Warp> spans;
                bundle.fill(warp, spans, typename decltype(kind)::type(segment, piece, bundle.field));
                const Source source = source_of(number, like.piece_number);
                last_hit = subtract_spans<Checked>(warp, held, spans, source, scale) ? source : last_hit;
            }
        });
        return {held, last_hit};
    }
};

} // namespace dexcut
