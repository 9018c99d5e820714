// Resolves a ray's crossings, which arrive in any order, into the spans in which their winding number is positive.
#pragma once

#include "cut/mesh_sweep/crossings.hpp"

#include <array>
#include <cstdint>
#include <limits>

namespace dexcut {

/// Takes crossings in sorted order, and calls `write(place, key)` for each end of a span. It never writes ahead of what
/// it has been fed, so it may overwrite its own input.
class SpanWriter {
  public:
    template <class Write> DEXCUT_HD void feed(Crossing key, Write write) {
        if (!crossing_leaves(key)) {
            opening_ = ++winding_ == 1 ? key : opening_;
        } else if (--winding_ == 0 && crossing_depth(key) > crossing_depth(opening_)) {
            write(ends_, opening_);
            write(ends_ + 1, key);
            ends_ += 2;
        }
    }

    DEXCUT_HD std::uint32_t ends() const { return ends_; }

  private:
    std::uint32_t ends_ = 0;
    int winding_ = 0;
    Crossing opening_ = 0;
};

/// Resolves up to `Most` crossings of a ray in place. Every index is a constant once the loops are unrolled, so the
/// crossings stay in registers.
template <std::uint32_t Most> DEXCUT_HD std::uint32_t resolve_short_ray(Column& column, int ray, std::uint32_t count) {
    std::array<Crossing, Most> sorted{};
    DEXCUT_UNROLL
    for (std::uint32_t i = 0; i < Most; ++i) {
        sorted[i] = i < count ? column.get(i, ray) : std::numeric_limits<Crossing>::max();
    }
    DEXCUT_UNROLL
    for (std::uint32_t i = 1; i < Most; ++i) {
        DEXCUT_UNROLL
        for (std::uint32_t j = i; j > 0; --j) {
            const Crossing low = lesser(sorted[j - 1], sorted[j]);
            sorted[j] = greater(sorted[j - 1], sorted[j]);
            sorted[j - 1] = low;
        }
    }
    SpanWriter writer;
    DEXCUT_UNROLL
    for (std::uint32_t i = 0; i < Most; ++i) {
        if (i < count) {
            writer.feed(sorted[i], [&](std::uint32_t layer, Crossing key) { column.set(layer, ray, key); });
        }
    }
    return writer.ends();
}

/// Sorts with heapsort, which works in place, needs no recursion, and takes n log n time on any input.
DEXCUT_HD void sort_crossings(Crossing* keys, std::uint32_t count) {
    std::uint32_t unbuilt = count / 2;
    while (count > 1) {
        Crossing sinking = 0;
        if (unbuilt > 0) {
            sinking = keys[--unbuilt];
        } else {
            sinking = keys[--count];
            keys[count] = keys[0];
        }
        std::uint32_t hole = unbuilt;
        for (std::uint32_t child = 2 * hole + 1; child < count; child = 2 * hole + 1) {
            child += child + 1 < count && keys[child + 1] > keys[child] ? 1U : 0U;
            if (keys[child] <= sinking) {
                break;
            }
            keys[hole] = keys[child];
            hole = child;
        }
        keys[hole] = sinking;
    }
}

/// Gathers the crossings of a ray that has spilled, and resolves them. If a queue is too small, the ray gets no spans,
/// which leaves the stock unchanged, and the host repeats the sweep.
DEXCUT_HD std::uint32_t resolve_long_ray(const Overflow& overflow, Column& column, int ray, std::uint32_t count) {
    const Counter start = atomic_add(overflow.result->long_keys, Counter{count});
    if (column.incomplete != 0 || start + count > overflow.long_keys.capacity) {
        return 0;
    }
    Crossing* keys = overflow.long_keys.items + start;
    std::uint32_t link = column.link[ray];
    DEXCUT_NO_UNROLL
    for (std::uint32_t i = 0; i < count; ++i) {
        if (i < column_layers) {
            keys[i] = column.get(i, ray);
        } else {
            const Spill spill = overflow.spills.items[link];
            keys[i] = spill.key;
            link = spill.next;
        }
    }
    sort_crossings(keys, count);
    SpanWriter writer;
    DEXCUT_NO_UNROLL
    for (std::uint32_t i = 0; i < count; ++i) {
        writer.feed(keys[i], [&](std::uint32_t place, Crossing key) { keys[place] = key; });
    }
    column.link[ray] = static_cast<std::uint32_t>(start);
    DEXCUT_NO_UNROLL
    for (std::uint32_t i = 0; writer.ends() <= column_layers && i < writer.ends(); ++i) {
        column.set(i, ray, keys[i]);
    }
    return writer.ends();
}

/// Sorts the first `Layers` crossings of each ray of a row by their marks, without branching. Returns a bit for each
/// ray that is then already resolved, because it has no more crossings and they alternately enter and leave at rising
/// depths.
template <std::uint32_t Layers, class Warp> DEXCUT_HD std::uint32_t sort_row(Warp warp, Column& column, int row) {
    typename Warp::template Lanes<int> plain;
    warp.each_independent([&](int lane) {
        const int ray = row * warp_lanes + lane;
        const std::uint32_t count = column.count[ray];
        const auto mark = [&](std::uint32_t i) { return pick(i < count, column.marks[i][ray], no_mark); };
        const auto order = [](Mark& a, Mark& b, std::uint32_t& first, std::uint32_t& second) {
            const std::uint32_t payload = pick(b < a, second, first);
            second = pick(b < a, first, second);
            first = payload;
            const Mark low = lesser(a, b);
            b = greater(a, b);
            a = low;
        };
        const auto is_span = [](Mark a, Mark b) { return pick(a == no_mark, 1, pick(a >> 1 < b >> 1, ~a & b & 1, 0)); };
        Mark a = mark(0);
        Mark b = mark(1);
        std::uint32_t a_payload = column.payloads[0][ray];
        std::uint32_t b_payload = column.payloads[1][ray];
        order(a, b, a_payload, b_payload);
        int good = pick(count <= Layers, 1, 0);
        if constexpr (Layers == 4) {
            Mark c = mark(2);
            Mark d = mark(3);
            std::uint32_t c_payload = column.payloads[2][ray];
            std::uint32_t d_payload = column.payloads[3][ray];
            order(c, d, c_payload, d_payload);
            order(a, c, a_payload, c_payload);
            order(b, d, b_payload, d_payload);
            order(b, c, b_payload, c_payload);
            column.marks[2][ray] = c;
            column.marks[3][ray] = d;
            column.payloads[2][ray] = c_payload;
            column.payloads[3][ray] = d_payload;
            good &= is_span(c, d);
        } else {
            column.marks[2][ray] = no_mark;
            column.marks[3][ray] = no_mark;
        }
        column.marks[0][ray] = a;
        column.marks[1][ray] = b;
        column.payloads[0][ray] = a_payload;
        column.payloads[1][ray] = b_payload;
        plain[lane] = good & is_span(a, b);
    });
    return warp.ballot_independent([&](int lane) { return plain[lane] != 0; });
}

/// Resolves a ray that `sort_row` could not resolve.
inline DEXCUT_HD_CALL void resolve_ray(const Overflow& overflow, Column& column, int ray) {
    const std::uint32_t count = column.count[ray];
    const std::uint32_t ends = count <= 4
                                   ? resolve_short_ray<4>(column, ray, count)
                                   : (count <= column_layers ? resolve_short_ray<column_layers>(column, ray, count)
                                                             : resolve_long_ray(overflow, column, ray, count));
    column.count[ray] = ends;
    DEXCUT_UNROLL
    for (std::uint32_t layer = 0; layer < row_layers; ++layer) {
        column.marks[layer][ray] = pick(layer < ends && ends <= column_layers, column.marks[layer][ray], no_mark);
    }
}

/// Computes `found.some[span]` and `found.all[span]` for a row.
template <class Warp> DEXCUT_HD void bound_spans(Warp warp, const Column& column, int row, int span, RowExtent& found) {
    constexpr Mark lowest_mark = -no_mark;
    Stretch some{no_mark, lowest_mark};
    Stretch all{lowest_mark, no_mark};
    warp.each([&](int lane) {
        const int entry = 2 * span;
        const Mark enters = column.marks[entry][row * warp_lanes + lane];
        const Mark leaves = pick(enters == no_mark, lowest_mark, column.marks[2 * span + 1][row * warp_lanes + lane]);
        some.low = lesser(some.low, enters);
        some.high = greater(some.high, leaves);
        all.low = greater(all.low, enters);
        all.high = lesser(all.high, leaves);
    });
    found.some[span] = {warp.least(some.low) >> 1, warp.most(some.high) >> 1};
    found.all[span] = {warp.most(all.low) >> 1, warp.least(all.high) >> 1};
}

/// Replaces the crossings of a row's rays with their spans.
template <class Warp> DEXCUT_HD void resolve_row(Warp warp, const Overflow& overflow, Column& column, int row) {
    const int first = row * warp_lanes;
    const auto with_more_than = [&](std::uint32_t count) {
        return warp.ballot_independent([&](int lane) { return column.count[first + lane] > count; });
    };
    const bool deep = with_more_than(2) != 0;
    const std::uint32_t plain = deep ? sort_row<4>(warp, column, row) : sort_row<2>(warp, column, row);
    warp.each_of(~plain, [&](int lane) { resolve_ray(overflow, column, first + lane); });

    constexpr Stretch none{guard_steps, -guard_steps};
    RowExtent found{{none, none}, {none, none}, 0, static_cast<std::uint32_t>(count_bits(with_more_than(0)))};
    bound_spans(warp, column, row, 0, found);
    if (deep) {
        bound_spans(warp, column, row, 1, found);
        found.long_rays = with_more_than(row_layers);
    }
    if (found.long_rays != 0) {
        Stretch some = found.some[1];
        warp.each_of(found.long_rays, [&](int lane) {
            const Spans spans(column, overflow, first + lane);
            some.low = lesser(some.low, crossing_depth(spans[spans.ends() > column_layers ? 0 : 2]));
            some.high = greater(some.high, crossing_depth(spans[spans.ends() - 1]));
        });
        found.some[1] = {warp.least(some.low), warp.most(some.high)};
    }
    warp.once([&] { column.rows[row] = found; });
}

} // namespace dexcut
