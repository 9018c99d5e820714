// The kernel that finds the faces of a swept mesh, and adds each to the lists of the columns that it may cover.
#pragma once

#include "compute/kernel.hpp"
#include "compute/queue.hpp"
#include "compute/warp.hpp"
#include "cut/mesh_sweep/corner_lanes.hpp"
#include "cut/mesh_sweep/face_lists.hpp"

#include <cstddef>
#include <cstdint>

namespace dexcut {

/// A strip is one row of the columns under a large face.
struct Strip {
    FaceCode face;
    std::uint16_t axis;
    std::uint16_t v;
};

/// One warp handles 32 consecutive triangles or edges. These are usually neighbours, and share a few columns.
template <bool OnPath> struct BasicFacesKernel {
    // The kernel is limited by memory latency, so more resident warps help it more than more registers would.
    static constexpr KernelTraits traits{
        .name = OnPath ? "path-faces" : "faces",
        .purpose = OnPath ? "Does what faces does, for many steps of a mesh at once"
                          : "Classifies the triangles and edges, and lists the faces under each column of rays",
        .shape = KernelShape::warps,
        .default_block_size = 128,
        .max_registers = OnPath ? 64 : 40,
        .vector_forms = true,
        .cuts = true};

    SweptMesh mesh;
    Windows windows;
    FaceLists lists;
    Queue<Strip> strips;
    int most_columns; ///< A face that covers more columns is left to StripsKernel. This does not affect results.

    DEXCUT_HD std::size_t size() const { return std::size_t{step_groups()} * mesh.steps; }

    template <class Warp> DEXCUT_HD void operator()(Warp warp, std::size_t item) const {
        const std::uint32_t step = OnPath ? static_cast<std::uint32_t>(item) / step_groups() : 0;
        const auto group = static_cast<std::uint32_t>(item) - step * step_groups();
        const bool walls = group >= groups(mesh.triangle_count);
        const std::uint32_t first = (walls ? group - groups(mesh.triangle_count) : group) * warp_lanes;
        const auto lanes = bits_below(static_cast<int>(
            lesser<std::uint32_t>((walls ? mesh.edge_count : mesh.triangle_count) - first, warp_lanes)));
        typename Warp::template Lanes<std::uint32_t> forms{};
        if constexpr (OnPath) {
            forms = path_forms(warp, {step, group, first, lanes, walls});
        } else if (const int lead = mesh.lead_of(group); lead == 0) {
            warp.each_of(lanes, [&](int lane) {
                forms[lane] = walls ? mesh.edge_forms(first + lane) : mesh.triangle_forms(first + lane);
            });
        } else if (walls) {
            return;
        } else {
            warp.each(
                [&](int lane) { forms[lane] = (lanes & 1U << lane) != 0 ? SweptMesh::translated_form(lead > 0) : 0; });
        }
        std::uint32_t all = 0;
        warp.each([&](int lane) { all |= forms[lane]; });
        all = warp.bit_or(all);
        if (all == 0) {
            return;
        }
        Pending<Warp> pending;
        DEXCUT_NO_UNROLL
        for (; all != 0; all &= all - 1) {
            const int form = lowest_bit(all);
            const std::uint32_t members =
                warp.ballot_independent([&](int lane) { return (forms[lane] & 1U << form) != 0; });
            list(warp, {step << mesh.step_shift | first << form_bits | static_cast<std::uint32_t>(form), members},
                 pending);
        }
        flush(warp, pending);
    }

  private:
    struct PathGroup {
        std::uint32_t step;
        std::uint32_t group;
        std::uint32_t first; ///< The number of its first triangle or edge.
        std::uint32_t lanes;
        bool walls;
    };

    /// Finds the forms of a group in one step of a path.
    template <class Warp> DEXCUT_HD auto path_forms(Warp warp, PathGroup at) const {
        typename Warp::template Lanes<std::uint32_t> forms{};
        const SweptMesh now = mesh.in_step(at.step);
        const int lead = now.lead_of(at.group);
        if (at.walls) {
            warp.each_of(lead == 0 ? at.lanes : 0, [&](int lane) { forms[lane] = now.edge_forms(at.first + lane); });
            return forms;
        }
        const SweptMesh before = mesh.in_step(at.step > 0 ? at.step - 1 : 0);
        const int led = at.step > 0 ? before.lead_of(at.group) : 1;
        const bool is_last = at.step + 1 == mesh.steps;
        warp.each_of(lead == 0 || lead != led || is_last ? at.lanes : 0, [&](int lane) {
            forms[lane] = SweptMesh::forms_of(lead == 0 ? now.growth(at.first + lane) : (lead > 0 ? 7U : 0U),
                                              led == 0 ? before.ends_growing(at.first + lane) : led > 0, is_last);
        });
        return forms;
    }

    DEXCUT_HD std::uint32_t step_groups() const { return groups(mesh.triangle_count) + groups(mesh.edge_count); }

    template <class Warp> using Numbers = typename Warp::template Lanes<int>;

    struct PlacedSet {
        int place; ///< Packed as axis << 29 | v << 16 | u.
        FaceSet set;
    };

    /// Sets that are still to be listed. Each lane holds one, so that their memory accesses overlap.
    template <class Warp> struct Pending {
        typename Warp::template Lanes<PlacedSet> sets;
        int count = 0;
    };

    /// For each lane, the first and the last brick along one axis that has a ray through the lane's face. There is none
    /// if `last` < `first`.
    template <class Warp> struct Extent {
        Numbers<Warp> first{};
        Numbers<Warp> last{};

        /// Converts the limits from steps to bricks.
        DEXCUT_HD void to_bricks(Warp warp) {
            warp.each_independent([&](int lane) {
                const int from = first_ray_from(first[lane]);
                const int to = first_ray_from(last[lane]);
                first[lane] = from >> 4;
                last[lane] = pick(from < to, (to - 1) >> 4, -1);
            });
            static_assert(brick_cells == 1 << 4);
        }
    };

    static DEXCUT_HD std::uint32_t groups(std::uint32_t count) { return divide_up<std::uint32_t>(count, warp_lanes); }

    template <class Warp> DEXCUT_HD void list(Warp warp, FaceSet set, Pending<Warp>& pending) const {
        std::array<Extent<Warp>, 3> along;
        if constexpr (Warp::vectors) {
            read_bounds<OnPath>(
                mesh, set.members, [&](int lane) { return member_code(set.first, lane); }, along);
        } else {
            warp.each_of(set.members, [&](int lane) {
                const Corners p = mesh.template corners<OnPath>(member_code(set.first, lane));
                DEXCUT_UNROLL
                for (int axis = 0; axis < 3; ++axis) {
                    along[axis].first[lane] = p.low()[axis];
                    along[axis].last[lane] = p.high()[axis];
                }
            });
        }
        DEXCUT_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            along[axis].to_bricks(warp);
        }
        DEXCUT_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            list_in_field(warp, set.first, axis, along[u_axis(axis)], along[v_axis(axis)], pending);
        }
    }

    /// Each lane goes through its face's columns from the last to the first, and in each round the lanes that are
    /// furthest behind advance. So each column comes up once, with all of its faces.
    template <class Warp>
    DEXCUT_HD void list_in_field(Warp warp, FaceCode first, int axis, const Extent<Warp>& u, const Extent<Warp>& v,
                                 Pending<Warp>& pending) const {
        const Window window = windows.fields[axis];
        Numbers<Warp> next; // The next column as v << 16 | u, or -1 when done.
        Numbers<Warp> u0;
        Numbers<Warp> corners;   // The column at which the lane finishes.
        Numbers<Warp> row_steps; // The jump from the end of one row to the start of the next.
        Numbers<Warp> columns;
        warp.each_independent([&](int lane) {
            u0[lane] = greater(u.first[lane], window.low.x);
            const int u1 = lesser(u.last[lane], window.high.x - 1);
            const int v0 = greater(v.first[lane], window.low.y);
            const int v1 = lesser(v.last[lane], window.high.y - 1);
            columns[lane] = greater(u1 - u0[lane] + 1, 0) * greater(v1 - v0 + 1, 0);
            next[lane] = pick(columns[lane] > 0, v1 * 0x10000 + u1, -1);
            corners[lane] = v0 * 0x10000 + u0[lane];
            row_steps[lane] = u1 - u0[lane] - 0x10000;
        });
        warp.each_of(warp.ballot_independent([&](int lane) { return columns[lane] > most_columns; }), [&](int lane) {
            queue_strips(member_code(first, lane), axis, corners[lane] >> 16, next[lane] >> 16);
            next[lane] = -1;
        });
        DEXCUT_NO_UNROLL
        while (true) {
            int now = -1;
            warp.each([&](int lane) { now = greater(now, next[lane]); });
            now = warp.most(now);
            if (now < 0) {
                return;
            }
            const std::uint32_t members = warp.ballot_independent([&](int lane) { return next[lane] == now; });
            warp.each_independent([&](int lane) {
                const int next_row = pick(now > corners[lane], now + row_steps[lane], -1);
                next[lane] = pick(next[lane] == now, pick((now & 0xFFFF) > u0[lane], now - 1, next_row), next[lane]);
            });
            warp.put(pending.sets, pending.count, {now | axis << 29, {first, members}});
            if (++pending.count == warp_lanes) {
                flush(warp, pending);
            }
        }
    }

    template <class Warp> DEXCUT_HD void flush(Warp warp, Pending<Warp>& pending) const {
        typename Warp::template Lanes<Counter> places;
        warp.each_of(bits_below(pending.count), [&](int lane) {
            const int place = pending.sets[lane].place;
            places[lane] = lists.lengthen(windows.fields[place >> 29].column(place & 0xFFFF, place >> 16 & 0x1FFF));
        });
        warp.each_of(bits_below(pending.count), [&](int lane) { lists.put(places[lane], pending.sets[lane].set); });
        pending.count = 0;
    }

    DEXCUT_HD void queue_strips(FaceCode face, int axis, int first, int last) const {
        const Counter count = static_cast<Counter>(last - first) + 1;
        Counter slot = atomic_add(lists.result->strips, count);
        if (slot + count > strips.capacity) {
            atomic_add(lists.result->unlisted, Counter{1});
        }
        DEXCUT_NO_UNROLL
        for (int v = first; v <= last && slot < strips.capacity; ++v) {
            strips.items[slot++] = {face, static_cast<std::uint16_t>(axis), static_cast<std::uint16_t>(v)};
        }
    }
};

using FacesKernel = BasicFacesKernel<false>;
using PathFacesKernel = BasicFacesKernel<true>;

} // namespace dexcut
