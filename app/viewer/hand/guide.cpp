#include "app/viewer/hand/guide.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace dexcut::app {
namespace {

/// A stroke is sampled no more finely than this many pixels, and off the stock no more coarsely than the second figure.
constexpr double finest_pixels = 0.5;
constexpr double coarsest_pixels = 6;

} // namespace

void Guide::set_mode(Guiding mode) {
    end_stroke();
    hand_.hole.reset();
    hand_.cutting = hand_.cutting || (mode != mode_ && mode != Guiding::free);

    mode_ = session_.timeline().tool().shape.insert ? Guiding::free : mode;
}

void Guide::choose_depths() {
    const double unit = view_.display.units.millimetres();
    const double size = largest(session_.scene().stock_bounds().size());
    depth = unit * round_figure(std::min(session_.picture().shape.width() / 6, size / 40) / unit);
    hand_.hole_depth = unit * round_figure(size / 12 / unit);
}

void Guide::follow() {
    const bool has_new_stock = std::exchange(stock_, session_.scene().stock().solid) != stock_;
    if (has_new_stock || (line_start() && session_.timeline().hand().last_serial() != last_serial_)) {
        set_mode(mode_);
    }
    hand_.surface.follow();
}

Pose Guide::pose_on(const CastHit& hit, double how_deep) {
    const Rotation rotation =
        on_normal ? turned_toward(session_.timeline().goal_pose().rotation, hit.normal) : Rotation{};
    const ToolSeat& seat = hand_.surface.seat();
    if (hand_.mode() != HandMode::add) {
        return seat.sunk(hit.point, hit.normal, rotation, how_deep);
    }
    // The bead stands higher than it should, rather than come out of the far side.
    constexpr double share_of_wall = 0.9;
    const double sinking = seat.depth_for(hit.normal, rotation, how_deep);
    return seat.sunk(hit.point, hit.normal, rotation,
                     share_of_wall * hand_.surface.thickness_under(hit, sinking / share_of_wall));
}

Guide::Sample Guide::sample_at(Pixel pixel) {
    const std::optional<CastHit> hit = hand_.surface.seen_at(pixel, false);
    return {pixel, hit, hit ? pose_on(*hit, depth) : Pose{}};
}

bool Guide::hover(Pixel pixel) {
    const std::optional<CastHit> hit = hand_.surface.seen_at(pixel, false);
    if (hit) {
        session_.timeline().put_tool(pose_on(*hit, hand_.mode() == HandMode::add ? depth : 0));
    }
    return hit.has_value();
}

bool Guide::begin_stroke(Pixel pixel) {
    hand_.surface.freeze();
    const Sample first = sample_at(pixel);
    if (!first.hit) {
        end_stroke();
        return false;
    }
    session_.timeline().begin_step();
    last_ = {};
    go_to(first);
    return true;
}

void Guide::go_to(const Sample& next) {
    if (next.hit) {
        const double longest =
            std::max(hand_.surface.seat().radius(), 20 * finest_pixels * view_.camera.pixel_size(next.hit->point));
        if (!last_.hit || length(next.hit->point - last_.hit->point) > longest) {
            hand_.move_tool(pose_on(*next.hit, 0), true, true);
        }
        hand_.move_tool(next.pose, false, true);
        last_point_ = next.hit->point;
    }
    last_ = next;
    last_serial_ = session_.timeline().hand().last_serial();
}

/// Returns true if one move from the first sample to the last stays within a two-hundredth of the depth.
bool Guide::is_straight(const Sample& from, const Sample& middle, const Sample& to) {
    if (!from.hit || !middle.hit || !to.hit) {
        return !from.hit && !middle.hit && !to.hit && glm::distance(from.pixel, to.pixel) < coarsest_pixels;
    }
    const double radius = hand_.surface.seat().radius();
    const Double3 chord = to.hit->point - from.hit->point;
    // The middle on the screen is not the middle on the surface.
    const double share =
        std::clamp(dot(middle.hit->point - from.hit->point, chord) / (dot(chord, chord) + 1e-30), 0.0, 1.0);
    const Pose between = interpolate(from.pose, to.pose, share);
    const double stray = length(between.position - middle.pose.position) +
                         radius * turn_between(between.rotation, middle.pose.rotation).radians;
    return length(chord) < radius && stray < std::max(depth / 200, session_.simulation()->lattice().pitch / 100);
}

void Guide::extend_stroke(Pixel pixel) {
    if (!hand_.surface.is_frozen() || pixel == last_.pixel) {
        return;
    }
    for (std::vector<Sample> ahead{sample_at(pixel)}; !ahead.empty();) {
        if (glm::distance(last_.pixel, ahead.back().pixel) > finest_pixels) {
            const Sample middle = sample_at((last_.pixel + ahead.back().pixel) / 2.0);
            if (!is_straight(last_, middle, ahead.back())) {
                ahead.push_back(middle);
                continue;
            }
        }
        go_to(ahead.back());
        ahead.pop_back();
    }
}

void Guide::end_stroke() {
    hand_.surface.release();
    last_point_.reset();
}

void Guide::click(Pixel pixel) {
    if (mode_ == Guiding::drill) {
        if (const std::optional<CastHit> hit = hand_.surface.seen_at(pixel, true)) {
            const Double3 axis = on_normal ? hit->normal : Double3{0, 0, 1};
            hand_.hole = hand_.surface.seat().sunk(hit->point, axis, turned_toward({}, axis), 0);
            session_.timeline().put_tool(*hand_.hole);
        }
        return;
    }
    // Since the last click, the tool has followed the pointer, and the camera may have moved and hidden that point.
    const bool is_ahead = last_point_ && view_.camera.pixel_size(*last_point_) > 0;
    const Sample start = is_ahead ? sample_at(view_.camera.project(*last_point_)) : Sample{};
    if (!start.hit || length(start.hit->point - *last_point_) > hand_.surface.seat().radius()) {
        begin_stroke(pixel);
        return;
    }
    session_.timeline().begin_step();
    last_ = {};
    go_to(start);
    extend_stroke(pixel);
}

void Guide::drill() {
    const Pose top = hand_.hole.value();
    hand_.move_tool(top, true);
    hand_.move_tool({top.position - top.rotation.matrix() * Double3{0, 0, hand_.hole_depth}, top.rotation}, false,
                    true);
    const std::optional<std::size_t> stop = hand_.stopped_by;
    hand_.move_tool(top, true, true);
    hand_.stopped_by = stop;
}

} // namespace dexcut::app
