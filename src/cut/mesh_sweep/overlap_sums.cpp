#include "cut/mesh_sweep/overlap_sums.hpp"

#include <algorithm>
#include <cmath>

namespace dexcut {

int moment_shift_for(const Lattice& lattice, const Box& bounds) {
    const Double3 whole = lattice.grid.bricks.as<double>() * brick_steps;
    const Double3 size = lowest(widened(bounds, steps_per_cell).size(), whole);
    const double most = size.x * size.y * size.z / steps_per_cell / steps_per_cell * largest(whole);
    return std::max(std::ilogb(most) - 61, 0);
}

Overlap overlap_of(const std::array<OverlapSums, 3>& fields, const Lattice& lattice, int moment_shift) {
    double dexels = 0;
    double cells = 0;
    Double3 moment;
    Double3 pressed;
    Double3 deepest;
    double thinnest = Box::far;
    for (int axis = lattice.grid.first_axis; axis < 3; ++axis) {
        const auto sum = [&](OverlapSums::Word word) {
            return static_cast<double>(static_cast<std::int64_t>(fields[axis].words[word]));
        };
        dexels += sum(OverlapSums::length);
        cells += sum(OverlapSums::nodes) / 3 + sum(OverlapSums::correction) / (share_scale * steps_per_cell);
        moment = moment + from_field(Double3{sum(OverlapSums::moment_u), sum(OverlapSums::moment_v),
                                             sum(OverlapSums::moment_depth)},
                                     axis);
        pressed.at(axis) = sum(OverlapSums::pressed);
        deepest.at(axis) = sum(OverlapSums::deepest);
        thinnest = sum(OverlapSums::longest) > 0 ? std::min(thinnest, sum(OverlapSums::longest)) : thinnest;
    }
    if (dexels == 0) {
        return {};
    }
    // The corrections need all three fields, and can outweigh an overlap that only a few rays meet.
    if (lattice.grid.fields() == 1 || cells <= 0) {
        cells = dexels / steps_per_cell / lattice.grid.fields();
    }
    const Double3 area = absolute(pressed);
    const int axis = area.z == largest(area) ? 2 : (area.y == largest(area) ? 1 : 0);
    const bool has_normal = area[axis] > 0;
    return {cells * lattice.pitch * lattice.pitch * lattice.pitch,
            (has_normal && deepest[axis] > 0 ? deepest[axis] : thinnest) * lattice.step(),
            lattice.to_world(moment * (std::ldexp(1.0, moment_shift) / dexels)),
            has_normal ? lattice.axes.transposed() * normalized(pressed) : Double3{}};
}

} // namespace dexcut
