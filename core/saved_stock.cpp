// Turning is first done to the frame alone. Cutters are exact and fast only on a lattice along the world's axes, so
// where the rays can be numbered anew to give one, they are.
//
// An axis of N steps that is reversed takes step s to step N - s. That takes rays to rays, and keeps each node on its
// side of every end, so the fields agree as before. An end lies between two steps, so it goes from d to N + 1 - d,
// and the origin gives way by that one step to leave the ends exactly where the turn puts them.
#include "core/saved_stock.hpp"

#include "core/normal.hpp"

#include <algorithm>
#include <cmath>

namespace dexcut {
namespace {

/// For each of the world's axes, the lattice's axis that lies along it.
struct Relabelling {
    Int3 source;
    std::array<bool, 3> reversed{};

    std::uint32_t normal(std::uint32_t packed) const {
        const Int3 old = unpack_normal(packed);
        Int3 turned;
        for (int axis = 0; axis < 3; ++axis) {
            turned.at(axis) = reversed[axis] ? -old[source[axis]] : old[source[axis]];
        }
        const Int3 flat = turned.z < 0 ? fold_octahedron(turned) : turned;
        return (static_cast<std::uint32_t>(flat.x) & 0xFFFFU) | static_cast<std::uint32_t>(flat.y) << 16U;
    }
};

std::optional<Relabelling> relabelling_for(const Mat3& axes, int first_axis) {
    const Mat3 columns = axes.transposed();
    const std::array<Double3, 3> world{columns.x, columns.y, columns.z};
    Relabelling found;
    for (int axis = 0; axis < 3; ++axis) {
        const Double3 size = absolute(world[axis]);
        if (largest(size) != 1 || size.x + size.y + size.z != 1) {
            return std::nullopt;
        }
        found.source.at(axis) = static_cast<int>(size.y + 2 * size.z);
        found.reversed[axis] = smallest(world[axis]) < 0;
    }
    return first_axis == 0 || found.source.z == 2 ? std::optional(found) : std::nullopt;
}

SavedField relabelled_field(const SavedStock& old, Int3 rays, const Relabelling& labels, int axis) {
    const int old_axis = labels.source[axis];
    const SavedField& from = old.fields[old_axis];
    const int mirror = rays[axis] * steps_per_cell + 1;
    SavedField field{{0}, {}};
    field.starts.reserve(from.starts.size());
    field.ends.reserve(from.ends.size());
    Int3 node;
    const auto follow = [&](int across, int ray) {
        node.at(labels.source[across]) = labels.reversed[across] ? rays[across] - 1 - ray : ray;
    };
    for (int v = 0; v < rays[v_axis(axis)]; ++v) {
        follow(v_axis(axis), v);
        for (int u = 0; u < rays[u_axis(axis)]; ++u) {
            follow(u_axis(axis), u);
            const Int3 own = to_field(node, old_axis);
            const Int3 size = to_field(old.rays, old_axis);
            const std::span<const End> ends = own.x < size.x && own.y < size.y
                                                  ? from.ray(static_cast<std::size_t>(own.y) * size.x + own.x)
                                                  : std::span<const End>();
            for (std::size_t i = 0; i < ends.size(); ++i) {
                const End& end = ends[labels.reversed[axis] ? ends.size() - 1 - i : i];
                field.ends.push_back(
                    {labels.reversed[axis] ? mirror - end.depth : end.depth, labels.normal(end.normal), end.move});
            }
            field.starts.push_back(static_cast<std::uint32_t>(field.ends.size()));
        }
    }
    return field;
}

} // namespace

std::optional<Mat3> quarter_turns(Double3 degrees) {
    constexpr std::array<Mat3, 3> quarters{Mat3{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
                                           Mat3{{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}},
                                           Mat3{{0, -1, 0}, {1, 0, 0}, {0, 0, 1}}};
    Mat3 turn;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::fmod(degrees[axis], 90) != 0) {
            return std::nullopt;
        }
        for (int left = (static_cast<int>(std::fmod(degrees[axis], 360)) / 90 + 4) % 4; left > 0; --left) {
            turn = quarters[axis] * turn;
        }
    }
    return turn;
}

SavedStock placed(const SavedStock& stock, const Mat3& turn, Double3 offset) {
    SavedStock result{
        stock.name,       {}, stock.pitch, stock.axes * turn.transposed(), turn * stock.origin + offset, stock.rays,
        stock.first_axis, {}};
    result.bounds.include(turn * stock.bounds.low + offset);
    result.bounds.include(turn * stock.bounds.high + offset);
    const std::optional<Relabelling> labels =
        turn == Mat3{} ? std::nullopt : relabelling_for(result.axes, stock.first_axis);
    if (!labels) {
        result.fields = stock.fields;
        return result;
    }
    result.axes = {};
    for (int axis = 0; axis < 3; ++axis) {
        const int source = labels->source[axis];
        result.rays.at(axis) = stock.rays[source];
        if (labels->reversed[axis]) {
            // An end at the very limit would come to lie before the lattice, so that gets one more cell.
            const std::vector<End>& ends = stock.fields[source].ends;
            const auto at_limit = [&](const End& end) { return end.depth == stock.deepest(source); };
            result.rays.at(axis) += std::any_of(ends.begin(), ends.end(), at_limit) ? 1 : 0;
            result.origin.at(axis) -= (result.rays[axis] + 1.0 / steps_per_cell) * stock.pitch;
        }
    }
    for (int axis = stock.first_axis; axis < 3; ++axis) {
        result.fields[axis] = relabelled_field(stock, result.rays, *labels, axis);
    }
    return result;
}

} // namespace dexcut
