#include "cut/turning/lathe_tool.hpp"

#include "base/error.hpp"
#include "cut/reach.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace dexcut {
namespace {

/// The greatest length of a blade, in steps. No blade needs to be longer than the largest lattice.
constexpr double longest_blade = 0x1p28;

Double3 blade_corner(const BladePiece& blade, int i) { return {blade.x[i % 4], 0, blade.z[i % 4]}; }

double doubled_area(const BladePiece& blade) {
    return cross(blade_corner(blade, 3) - blade_corner(blade, 1), blade_corner(blade, 2) - blade_corner(blade, 0)).y;
}

BladePiece anticlockwise(BladePiece blade) {
    if (doubled_area(blade) < 0) {
        std::reverse(blade.x.begin(), blade.x.end());
        std::reverse(blade.z.begin(), blade.z.end());
    }
    return blade;
}

/// Returns the direction from a corner to the next corner that differs from it, advancing `step` corners at a time.
Double3 along_side(const BladePiece& blade, int corner, int step) {
    for (int i = 1; i < 4; ++i) {
        if (const Double3 side = blade_corner(blade, corner + i * step) - blade_corner(blade, corner);
            side != Double3{}) {
            return normalized(side);
        }
    }
    return {};
}

/// Shrinks a blade by `margin`. Returns nothing if the blade is too thin for that.
std::optional<BladePiece> inset_blade(const BladePiece& blade, float margin) {
    BladePiece result = blade;
    result.radius = std::max(blade.radius - margin, 0.0F);
    if (margin <= blade.radius) {
        return result;
    }
    for (int i = 0; i < 4; ++i) {
        const Double3 ahead = along_side(blade, i, 1);
        const Double3 behind = along_side(blade, i, 3);
        const double sine = length(cross(ahead, behind));
        const Double3 inward = sine > 1e-6 ? (ahead + behind) / sine : Double3{-ahead.z, 0, ahead.x};
        const Double3 corner = blade_corner(blade, i) + inward * double{margin - blade.radius};
        result.x[i] = static_cast<float>(corner.x);
        result.z[i] = static_cast<float>(corner.z);
    }
    bool whole = doubled_area(blade) > 0 && doubled_area(result) > 0;
    for (int i = 0; i < 4; ++i) {
        whole = whole && dot(blade_corner(result, i + 1) - blade_corner(result, i),
                             blade_corner(blade, i + 1) - blade_corner(blade, i)) >= 0;
    }
    return whole ? std::optional(result) : std::nullopt;
}

} // namespace

LatheTool::LatheTool(const Lattice& lattice, const Insert& insert) : lattice_(&lattice) {
    const Double3 centre = lattice.to_steps({0, 0, lattice.origin.z});
    if (lattice.axes != Mat3{} && lattice.grid.fields() == 3) {
        throw InputError("a lathe needs rays along its axis, so its part may only have been turned by quarters");
    }
    if (lattice.axes != Mat3{}) {
        throw InputError(warning_at("", "wrong-direction", "a lathe needs rays along its axis",
                                    {{Setting::direction, "", "", Fix::Action::clear}}));
    }
    if (largest(absolute(centre)) > longest_blade) {
        throw InputError("the stock is too far from the lathe's axis, which is Z through the origin");
    }
    if (insert.blades.size() > max_pieces / 4) {
        throw InputError(fmt::format("a lathe tool's outline has {} parts, and the limit is {}", insert.blades.size(),
                                     max_pieces / 4));
    }
    centre_ = nearest_step(centre);
    const auto steps = [&](double length) {
        return static_cast<float>(std::clamp(std::round(length / lattice.step()), -longest_blade, longest_blade));
    };
    // A blade that is longer than the largest lattice is shortened, to a length that still reaches right through this
    // lattice.
    double shaped = 0;
    for (const Blade& blade : insert.blades) {
        for (const OutlinePoint& corner : blade.corners) {
            const double height = steps(corner.z) + steps(blade.radius) + 8;
            is_endless_ = is_endless_ || height >= longest_blade;
            shaped = height < longest_blade ? std::max(shaped, height) : shaped;
        }
    }
    floor_ = -shaped;
    const auto top = static_cast<float>(shaped + 1.001 * lattice.rays.z * steps_per_cell);
    for (const Blade& blade : insert.blades) {
        BladePiece piece{{}, {}, steps(blade.radius), 1};
        for (int i = 0; i < 4; ++i) {
            piece.x[i] = steps(blade.corners[i].x);
            piece.z[i] = std::min(steps(blade.corners[i].z), top);
            const Double3 margin = Double3{1, 0, 1} * (piece.radius + 8.0);
            bounds_.include({blade_corner(piece, i) - margin, blade_corner(piece, i) + margin});
        }
        blades_.push_back(anticlockwise(piece));
    }
    *this = with_roles({}, 0);
}

LatheTool LatheTool::shrunk() const { return with_roles({}, 12); }

LatheTool LatheTool::checked(double tolerance, bool cuts) const {
    return with_roles(static_cast<float>(tolerance / lattice_->step()), cuts ? std::optional(0.0F) : std::nullopt);
}

LatheTool LatheTool::with_roles(std::optional<float> guard_margin, std::optional<float> flutes_margin) const {
    Pieces pieces;
    const auto append = [&](std::optional<float> margin) {
        for (const BladePiece& blade : blades_) {
            if (std::optional<BladePiece> piece = margin ? inset_blade(blade, *margin) : std::nullopt) {
                pieces.blades.push_back(*piece);
                piece->side = -1;
                pieces.blades.push_back(*piece);
            }
        }
        return static_cast<std::uint16_t>(pieces.blades.size());
    };
    pieces.roles.guard = append(guard_margin);
    pieces.roles.flutes = pieces.roles.shank = append(flutes_margin);
    LatheTool result = *this;
    result.sides_[0] = std::make_shared<Pieces>(pieces);
    for (BladePiece& blade : pieces.blades) {
        for (float& x : blade.x) {
            x = -x;
        }
        blade = anticlockwise(blade);
    }
    result.sides_[1] = std::make_shared<Pieces>(std::move(pieces));
    return result;
}

void LatheTool::add(Carver& carver, Double3 from, Double3 to, std::uint32_t move) const {
    const auto placed = [&](Double3 tip) { return Double3{tip.x, 0, tip.z - lattice_->origin.z} / lattice_->step(); };
    from = placed(from);
    to = placed(to);
    const Double3 size = lattice_->rays.as<double>() * steps_per_cell;
    const Double3 far = highest(absolute(centre_.as<double>()), absolute(size - centre_.as<double>()));
    const double swing = std::hypot(far.x, far.y);
    const auto add_part = [&](double bottom, double top) {
        const auto [first, last] =
            part_within(from, to, {{-swing - bounds_.high.x, -1, bottom}, {swing - bounds_.low.x, 1, top}});
        const auto at = [&](double t) { return highest(t == 1 ? to : from + (to - from) * t, {-Box::far, 0, floor_}); };
        if (first > last || sides_[0]->blades.empty()) {
            return;
        }
        const Double3 start = at(first);
        const Double3 travel = at(last) - start;
        const int count = static_cast<int>(largest(absolute(travel)) / max_segment_steps) + 1;
        for (int i = 0; i < count; ++i) {
            add_segment(carver, nearest_step(start + travel * (1.0 * i / count)),
                        nearest_step(start + travel * ((i + 1.0) / count)), move);
        }
    };
    add_part(floor_, size.z - bounds_.low.z);
    if (is_endless_) {
        add_part(-Box::far, floor_);
    }
}

void LatheTool::add_segment(Carver& carver, Int3 from, Int3 to, std::uint32_t move) const {
    const Double3 low = lowest(from, to).as<double>() + bounds_.low;
    const Double3 high = highest(from, to).as<double>() + bounds_.high;
    for (const int sign : {1, -1}) {
        const double radius = std::min(sign > 0 ? high.x : -low.x, longest_blade * 2);
        if (radius > 0) {
            const Int3 reach = nearest_step({radius, radius, 0});
            const Region bounds{highest(centre_ - reach + nearest_step({0, 0, low.z}), {-8, -8, -8}),
                                lowest(centre_ + reach + nearest_step({0, 0, high.z}), nowhere.low)};
            carver.batch().add(sides_[sign > 0 ? 0 : 1], {SegmentKind::turned,
                                                          move,
                                                          {centre_.x, centre_.y, from.z},
                                                          {sign * (to.x - from.x), 0, to.z - from.z},
                                                          {static_cast<float>(sign * from.x), 0, 0},
                                                          bounds});
        }
    }
}

} // namespace dexcut
