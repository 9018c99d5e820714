#include "surface/untangle/crossing_search.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_invoke.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <iterator>
#include <numeric>
#include <span>

// NOLINTBEGIN(misc-no-recursion): each call takes half of a box.
namespace dexcut::untangling {
namespace {

/// Returns a bit for each of the 26 directions from a cube's centre to its faces, edges and corners that the normal is
/// within about 87 degrees of.
std::uint32_t facings_of(Float3 normal) {
    const float least = 0.05F * length(normal);
    const auto [x, y, z] = normal;
    const std::array along{x,     y,     z,         x + y,     x - y,     y + z,    y - z,
                           z + x, z - x, x + y + z, x + y - z, x - y + z, x - y - z};
    std::uint32_t facings = 0;
    for (const float part : along) {
        facings = facings << 2U | (part > least ? 1U : 0U) | (part < -least ? 2U : 0U);
    }
    return facings;
}

} // namespace

CrossingSearch::CrossingSearch(const Mesh& mesh, double reach) : mesh_(mesh), bounds_(mesh.triangles.size()) {
    for (const Double3 vertex : mesh.vertices) {
        mesh_bounds_.include(vertex);
    }
    const Box all = widened(mesh_bounds_, 2 * reach);
    // A power of two keeps whole the coordinates that are floats, unless they are very near to 0.
    units_per_length_ = std::exp2(std::floor(std::log2(most_units / largest(all.size()))));
    centre_ = rounded(all.centre() * units_per_length_) / units_per_length_;
    reach_ = static_cast<float>(reach + largest(all.size()) * 0x1p-22);
    root_->low = bounds_of(all).low;
    root_->high = bounds_of(all).high;
    root_->triangles.resize(mesh.triangles.size());
    std::iota(root_->triangles.begin(), root_->triangles.end(), 0U);
    tbb::parallel_for(
        tbb::blocked_range<std::uint32_t>(0, static_cast<std::uint32_t>(bounds_.size())), [&](const auto& range) {
            for (std::uint32_t i = range.begin(); i < range.end(); ++i) {
                bounds_[i] = bounds_of(box_of(corners_of(i)));
                bounds_[i].facings = facings_of((mesh.area_vector(mesh.triangles[i]) / (reach * reach)).as<float>());
            }
        });
}

CrossingSearch::Bounds CrossingSearch::bounds_of(const Box& box) const {
    // Rounding keeps the order of coordinates, so boxes that meet still do.
    return {(box.low - centre_).as<float>(), (box.high - centre_).as<float>(), 0};
}

std::array<Double3, 3> CrossingSearch::corners_of(std::uint32_t number) const {
    const Face face = mesh_.triangles[number];
    return {mesh_.vertices[face[0]], mesh_.vertices[face[1]], mesh_.vertices[face[2]]};
}

ExactTriangle CrossingSearch::exact(Face face, const std::array<Double3, 3>& corners) const {
    const auto in_units = [&](int i) { return rounded((corners[i] - centre_) * units_per_length_); };
    return {face, {in_units(0), in_units(1), in_units(2)}};
}

void CrossingSearch::note_changes(std::span<const std::uint32_t> triangles) {
    std::vector<std::vector<Node*>> leaves(triangles.size());
    tbb::parallel_for(std::size_t{0}, triangles.size(), [&](std::size_t i) {
        const std::uint32_t triangle = triangles[i];
        const Bounds now = bounds_of(mesh_.triangles[triangle] == removed_face ? Box{} : box_of(corners_of(triangle)));
        find_new_leaves(*root_, now, std::exchange(bounds_[triangle], now), leaves[i]);
    });
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        for (Node* leaf : leaves[i]) {
            leaf->triangles.push_back(triangles[i]);
        }
    }
}

void CrossingSearch::find_new_leaves(Node& node, const Bounds& now, const Bounds& before,
                                     std::vector<Node*>& leaves) const {
    if (!now.meets({node.low, node.high, 0})) {
        return;
    }
    if (node.halves[0]) {
        find_new_leaves(*node.halves[0], now, before, leaves);
        find_new_leaves(*node.halves[1], now, before, leaves);
    } else if (!before.meets({node.low, node.high, 0})) {
        leaves.push_back(&node);
    }
}

CrossingSearch::~CrossingSearch() { free_halves(*root_, 8); }

/// Frees the top `levels` of the tree in parallel, since it may have millions of nodes.
void CrossingSearch::free_halves(Node& node, int levels) {
    if (levels > 0 && node.halves[0]) {
        tbb::parallel_invoke([&] { free_halves(*node.halves[0], levels - 1); },
                             [&] { free_halves(*node.halves[1], levels - 1); });
    }
    node.halves = {};
}

bool CrossingSearch::is_searched_whole(const Node& node) const {
    return node.triangles.size() <= 96 || largest(node.high - node.low) < 12 * reach_;
}

bool CrossingSearch::has_halves(Node& node) const {
    std::call_once(node.halving, [&] { halve(node); });
    return node.halves[0] != nullptr;
}

void CrossingSearch::halve(Node& node) const {
    const Float3 size = node.high - node.low;
    if (node.triangles.size() <= 32 || largest(size) < 2 * reach_) {
        return;
    }
    // Below the nodes that `search` visits, the margin is of no use.
    const float margin = is_searched_whole(node) ? 0 : reach_;
    const Bounds box{node.low, node.high, 0};
    if (margin == 0) {
        std::erase_if(node.triangles, [&](std::uint32_t triangle) { return !bounds_[triangle].meets(box); });
    }
    const int axis = size.x == largest(size) ? 0 : (size.y == largest(size) ? 1 : 2);
    const auto along = std::array{&Float3::x, &Float3::y, &Float3::z}[axis];
    const float middle = node.low.*along + size.*along / 2;
    const auto make_half = [&](std::size_t side) {
        auto half = std::make_unique<Node>();
        half->low = node.low;
        half->high = node.high;
        half->triangles.resize(node.triangles.size());
        Float3& wall = side == 0 ? half->high : half->low;
        wall.*along = middle;
        std::size_t count = 0;
        for (const std::uint32_t triangle : node.triangles) {
            half->triangles[count] = triangle;
            const float beyond =
                side == 0 ? bounds_[triangle].low.*along - middle : middle - bounds_[triangle].high.*along;
            count += beyond <= margin ? 1 : 0;
        }
        half->triangles.resize(count);
        if (count <= 65'536) { // A larger node is mostly halved again at once.
            half->triangles.shrink_to_fit();
        }
        node.halves[side] = std::move(half);
    };
    if (node.triangles.size() > 65'536) {
        // The isolation keeps this thread from taking up a search that would wait for this very node.
        tbb::this_task_arena::isolate([&] { tbb::parallel_invoke([&] { make_half(0); }, [&] { make_half(1); }); });
    } else {
        make_half(0);
        make_half(1);
    }
    node.triangles = LargeArray<std::uint32_t>();
}

void CrossingSearch::search(Node& node, std::vector<CrossingPair>& found) const {
    std::uint32_t facings = ~0U;
    if (std::ranges::all_of(node.triangles,
                            [&](std::uint32_t triangle) { return (facings &= bounds_[triangle].facings) != 0; })) {
        return;
    }
    const bool is_large = node.triangles.size() > 2048;
    if (is_searched_whole(node) || !has_halves(node)) {
        search_leaf(node, found);
    } else if (is_large) {
        std::vector<CrossingPair> more;
        tbb::parallel_invoke([&] { search(*node.halves[0], found); }, [&] { search(*node.halves[1], more); });
        found.insert(found.end(), more.begin(), more.end());
    } else {
        search(*node.halves[0], found);
        search(*node.halves[1], found);
    }
}

// A pair is tested in the leaf that holds the low corner of the overlap of their bounds.
void CrossingSearch::search_leaf(const Node& node, std::vector<CrossingPair>& found) const {
    const Float3 size = node.high - node.low;
    const auto along = size.x == largest(size) ? &Float3::x : (size.y == largest(size) ? &Float3::y : &Float3::z);
    std::vector<std::pair<float, std::uint32_t>> order;
    order.reserve(node.triangles.size());
    for (const std::uint32_t number : node.triangles) {
        if (bounds_[number].meets({node.low, node.high, 0})) {
            order.emplace_back(bounds_[number].low.*along, number);
        }
    }
    std::ranges::sort(order);
    std::vector<Bounds> boxes;
    std::vector<ExactTriangle> triangles;
    std::vector<std::uint32_t> numbers;
    boxes.reserve(order.size());
    triangles.reserve(order.size());
    numbers.reserve(order.size());
    for (const auto& [low, number] : order) {
        if (const ExactTriangle exact = triangle(number); exact.is_flat()) {
            found.emplace_back(number, number);
        } else {
            boxes.push_back(bounds_[number]);
            triangles.push_back(exact);
            numbers.push_back(number);
        }
    }
    std::vector<std::uint32_t> others(boxes.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const Bounds own = boxes[i];
        std::size_t count = 0;
        for (std::size_t k = i + 1; k < boxes.size() && boxes[k].low.*along <= own.high.*along; ++k) {
            const Float3 low = highest(own.low, boxes[k].low);
            others[count] = static_cast<std::uint32_t>(k);
            count += smallest(lowest(lowest(own.high, boxes[k].high) - low, low - node.low)) >= 0 ? 1 : 0;
        }
        for (const std::uint32_t k : std::span(others).first(count)) {
            if (cross_each_other(triangles[i], triangles[k])) {
                found.emplace_back(std::minmax(numbers[i], numbers[k]));
            }
        }
    }
}

std::vector<CrossingPair> CrossingSearch::find_all() const {
    std::vector<CrossingPair> found;
    search(*root_, found);
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

std::vector<CrossingPair> CrossingSearch::find_crossings_of(std::uint32_t number) const {
    if (mesh_.triangles[number] == removed_face) {
        return {};
    }
    const ExactTriangle own = triangle(number);
    if (own.is_flat()) {
        return {{number, number}};
    }
    std::vector<CrossingPair> found;
    for (const std::uint32_t neighbour : near(box_of(corners_of(number)))) {
        if (const ExactTriangle other = triangle(neighbour);
            neighbour != number && !other.is_flat() && cross_each_other(own, other)) {
            found.emplace_back(std::minmax(number, neighbour));
        }
    }
    return found;
}

void CrossingSearch::collect(Node& node, const Bounds& box, std::vector<std::uint32_t>& found) const {
    if (!box.meets({node.low, node.high, 0})) {
        return;
    }
    if (has_halves(node)) {
        collect(*node.halves[0], box, found);
        collect(*node.halves[1], box, found);
    } else {
        std::ranges::copy_if(node.triangles, std::back_inserter(found),
                             [&](std::uint32_t triangle) { return bounds_[triangle].meets(box); });
    }
}

std::vector<std::uint32_t> CrossingSearch::near(const Box& box) const {
    std::vector<std::uint32_t> found;
    collect(*root_, bounds_of(box), found);
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

} // namespace dexcut::untangling
// NOLINTEND(misc-no-recursion)
