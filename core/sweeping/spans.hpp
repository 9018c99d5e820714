// From a ray's crossings, in any order, to the spans where their winding number is positive.
#pragma once

#include "core/sweeping/crossings.hpp"

#include <array>
#include <cstdint>
#include <limits>

namespace dexcut {

/// Takes sorted crossings and calls `write(place, key)` for each span end. It never writes ahead of what it was fed,
/// so it may overwrite its own input.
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

/// Heapsort: in place, without recursion, and n log n for any ray.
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

/// Gathers a ray that spilled and resolves it. With no room to do so it has no spans, which changes
/// nothing in the stock, and the sweep is redone.
DEXCUT_HD std::uint32_t resolve_long_ray(const Overflow& overflow, Column& column, int ray, std::uint32_t count) {
    const Counter start = atomic_add(overflow.counters->long_keys, Counter{count});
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

/// Sorts the first `Layers` crossings of each of a row's rays by their marks, without a branch. Returns a bit for each
/// ray that is then resolved, because it has no more and they enter and leave in turn at rising depths.
template <std::uint32_t Layers, class Team> DEXCUT_HD std::uint32_t sort_row(Team team, Column& column, int row) {
    typename Team::template Lanes<int> plain;
    team.each_alone([&](int lane) {
        const int ray = row * team_lanes + lane;
        const std::uint32_t count = column.count[ray];
        const auto mark = [&](std::uint32_t i) { return pick(i < count, column.marks[i][ray], no_mark); };
        const auto order = [](Mark& a, Mark& b, std::uint32_t& a_normal, std::uint32_t& b_normal) {
            const std::uint32_t normal = pick(b < a, b_normal, a_normal);
            b_normal = pick(b < a, a_normal, b_normal);
            a_normal = normal;
            const Mark low = lesser(a, b);
            b = greater(a, b);
            a = low;
        };
        const auto is_span = [](Mark a, Mark b) { return pick(a == no_mark, 1, pick(a >> 1 < b >> 1, ~a & b & 1, 0)); };
        Mark a = mark(0);
        Mark b = mark(1);
        std::uint32_t a_normal = column.normals[0][ray];
        std::uint32_t b_normal = column.normals[1][ray];
        order(a, b, a_normal, b_normal);
        int good = pick(count <= Layers, 1, 0);
        if constexpr (Layers == 4) {
            Mark c = mark(2);
            Mark d = mark(3);
            std::uint32_t c_normal = column.normals[2][ray];
            std::uint32_t d_normal = column.normals[3][ray];
            order(c, d, c_normal, d_normal);
            order(a, c, a_normal, c_normal);
            order(b, d, b_normal, d_normal);
            order(b, c, b_normal, c_normal);
            column.marks[2][ray] = c;
            column.marks[3][ray] = d;
            column.normals[2][ray] = c_normal;
            column.normals[3][ray] = d_normal;
            good &= is_span(c, d);
        }
        column.marks[0][ray] = a;
        column.marks[1][ray] = b;
        column.normals[0][ray] = a_normal;
        column.normals[1][ray] = b_normal;
        plain[lane] = good & is_span(a, b);
    });
    return team.ballot_alone([&](int lane) { return plain[lane] != 0; });
}

/// Replaces the crossings of a row's rays with their spans.
template <class Team> DEXCUT_HD void resolve_row(Team team, const Overflow& overflow, Column& column, int row) {
    const int first = row * team_lanes;
    std::uint32_t most = 0;
    team.each([&](int lane) { most = greater(most, column.count[first + lane]); });
    most = team.max(most);
    std::uint32_t plain = ~0U;
    std::uint32_t long_rays = 0;
    if (most > 0) {
        plain = most <= 2 ? sort_row<2>(team, column, row) : sort_row<4>(team, column, row);
    }
    if (plain != ~0U) {
        team.each_of(~plain, [&](int lane) {
            const int ray = first + lane;
            const std::uint32_t count = column.count[ray];
            column.count[ray] = count <= 4
                                    ? resolve_short_ray<4>(column, ray, count)
                                    : (count <= column_layers ? resolve_short_ray<column_layers>(column, ray, count)
                                                              : resolve_long_ray(overflow, column, ray, count));
        });
        const auto ends_here = [&](int lane) {
            return pick(column.count[first + lane] <= column_layers, column.count[first + lane], 0U);
        };
        long_rays = team.ballot_alone([&](int lane) { return column.count[first + lane] > column_layers; });
        most = 0;
        team.each([&](int lane) { most = greater(most, ends_here(lane)); });
        most = team.max(most);
        DEXCUT_NO_UNROLL
        for (std::uint32_t layer = 0; layer < most; ++layer) {
            team.each_alone([&](int lane) {
                Mark& mark = column.marks[layer][first + lane];
                mark = pick(layer < ends_here(lane), mark, no_mark);
            });
        }
    }
    team.once([&] {
        column.row_layers[row] = most;
        column.long_rays[row] = long_rays;
    });
}

} // namespace dexcut
