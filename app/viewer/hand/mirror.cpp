#include "app/viewer/hand/mirror.hpp"

namespace dexcut::app {

Pose Reflection::operator()(const Pose& pose) const {
    if (smallest(signs) > 0) {
        return pose;
    }
    // An odd number of planes needs one more reflection, of the tool in itself.
    const bool is_odd = signs.x * signs.y * signs.z < 0;
    const Mat3 own = !is_odd ? Mat3{} : (signs.y < signs.x ? Mat3{.y = {0, -1, 0}} : Mat3{.x = {-1, 0, 0}});
    const Mat3 planes{{signs.x, 0, 0}, {0, signs.y, 0}, {0, 0, signs.z}};
    return {centre + of_direction(pose.position - centre), Rotation::of(planes * pose.rotation.matrix() * own).unit()};
}

std::vector<Reflection> Mirror::reflections(const Box& stock) const {
    std::vector<Reflection> all{{{1, 1, 1}, centre.value_or(stock.centre())}};
    for (int axis = 0; axis < 3; ++axis) {
        if (across.at(axis)) {
            std::vector<Reflection> flipped = all;
            for (Reflection& reflection : flipped) {
                reflection.signs.at(axis) = -1;
            }
            all.insert(all.begin(), flipped.begin(), flipped.end());
        }
    }
    return all;
}

} // namespace dexcut::app
