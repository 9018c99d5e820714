// Finds the triangles of a closed surface that cross, through a tree that halves space.
//
// Where a closed surface crosses itself, it encloses some space twice or inside out. Contouring and simplifying make
// only thin spaces of that kind, and a line through one enters the solid at one face and leaves it at another close by.
// So a box needs no search if all triangles in and near it face toward some one direction, as they do over most of a
// part.
#pragma once

#include "base/large_array.hpp"
#include "geometry/mesh.hpp"
#include "surface/untangle/triangle_crossing.hpp"

#include <memory>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

namespace dexcut::untangling {

/// The numbers of two triangles that cross, with the lower first. A flat triangle counts as crossing itself.
using CrossingPair = std::pair<std::uint32_t, std::uint32_t>;

/// Stands in the place of a triangle that a repair has removed.
constexpr Face removed_face{~0U, ~0U, ~0U};

inline Box box_of(const std::array<Double3, 3>& corners) {
    return {lowest(corners[0], lowest(corners[1], corners[2])), highest(corners[0], highest(corners[1], corners[2]))};
}

/// Its const functions may be called from several threads at once.
class CrossingSearch {
  public:
    /// `reach` is the greatest thickness of a space that the mesh encloses wrongly. The mesh must outlive the search.
    /// Its triangles may then change within its bounds, if `note_changes` is told.
    CrossingSearch(const Mesh& mesh, double reach);
    CrossingSearch(const CrossingSearch&) = delete;
    CrossingSearch& operator=(const CrossingSearch&) = delete;
    ~CrossingSearch();

    /// Returns all crossings, in order. The mesh must not have changed.
    std::vector<CrossingPair> find_all() const;
    std::vector<CrossingPair> find_crossings_of(std::uint32_t number) const;

    const Box& mesh_bounds() const { return mesh_bounds_; }

    ExactTriangle exact(Face face, const std::array<Double3, 3>& corners) const;
    ExactTriangle triangle(std::uint32_t number) const { return exact(mesh_.triangles[number], corners_of(number)); }

    /// Returns, in order, the triangles that may meet the box.
    std::vector<std::uint32_t> near(const Box& box) const;
    void note_changes(std::span<const std::uint32_t> triangles);

  private:
    /// A triangle's bounds, measured from the mesh's centre, and a bit for each of some directions that it faces.
    struct Bounds {
        Float3 low;
        Float3 high;
        std::uint32_t facings;

        bool meets(const Bounds& other) const {
            return smallest(lowest(high, other.high) - highest(low, other.low)) >= 0;
        }
    };

    struct Node {
        Float3 low;
        Float3 high;
        /// Those within `reach` of the node's box, or in a small node only those that meet it. A node that has been
        /// halved keeps none.
        LargeArray<std::uint32_t> triangles;
        std::array<std::unique_ptr<Node>, 2> halves{};
        std::once_flag halving{}; ///< A node is halved when a search first needs that.
    };

    Bounds bounds_of(const Box& box) const;
    std::array<Double3, 3> corners_of(std::uint32_t number) const;
    bool is_searched_whole(const Node& node) const;
    bool has_halves(Node& node) const;
    void halve(Node& node) const;
    void find_new_leaves(Node& node, const Bounds& now, const Bounds& before, std::vector<Node*>& leaves) const;
    static void free_halves(Node& node, int levels);
    void search(Node& node, std::vector<CrossingPair>& found) const;
    void search_leaf(const Node& node, std::vector<CrossingPair>& found) const;
    void collect(Node& node, const Bounds& box, std::vector<std::uint32_t>& found) const;

    const Mesh& mesh_;
    Box mesh_bounds_;
    Double3 centre_;
    double units_per_length_;
    float reach_;
    LargeArray<Bounds> bounds_;
    std::unique_ptr<Node> root_ = std::make_unique<Node>();
};

} // namespace dexcut::untangling
