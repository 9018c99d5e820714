// Simplifies each patch with its border locked, joins the patches in groups of eight, simplifies again, and so on up
// the octree.
//
// The collapses are our own rather than meshoptimizer's. Its result would have to be checked afterwards, with distance
// queries in both directions against an input that streaming has already discarded, and one bad spot would undo a whole
// cube. A collapse that carries its error bound along (surface/simplify/star.hpp) needs neither the input nor a search.
#include "surface/simplify/simplifier.hpp"

#include "base/threads.hpp"
#include "stock/grid.hpp"
#include "surface/simplify/collapse.hpp"
#include "surface/simplify/flat_square.hpp"
#include "surface/simplify/piece.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_group.h>

#include <atomic>
#include <cassert>

namespace dexcut {
namespace simplification {

struct Cube {   // NOLINT(misc-use-internal-linkage): `Octree` holds these.
    Int3 place; ///< The position, in units of the cube's own size.
    double width = brick_steps;
    Piece piece;
    std::vector<FlatSquare> squares;
};

namespace {

/// A collapse queues its neighbours to be tried again, but such a chain seldom spreads further than this many edges.
constexpr int waking_reach = 2;
/// An open piece with fewer triangles than this does not move its finished ones to a chunk. It is cheap to carry up the
/// octree whole, and in so small a piece each triangle that might still be removed matters.
constexpr std::size_t least_to_retire = 2048;

void mark_border(Piece& piece) {
    LargeArray<Workspace::Row> memory = work_memory(piece);
    Workspace work(memory.data());
    const Links links(piece.view(), work);
    links.find(piece.view(), work);
}

template <int Valence> void simplify_cube(Cube& cube, double tolerance) {
    Piece& piece = cube.piece;
    if (tolerance > 0) {
        collapse_edges<Valence>(piece.view(), cube_box(cube.place, cube.width), tolerance,
                                Workspace(work_memory(piece).data()));
        retire(piece, waking_reach, least_to_retire);
    } else {
        mark_border(piece);
        retire(piece, 0, 0);
    }
}

Cube leaf_of(const SurfacePatch& patch, double tolerance) {
    assert(smallest(patch.block) >= 0);
    Cube cube{patch.block, brick_steps, {}, {}};
    if (patch.simplified) {
        cube.piece = copy_of(*patch.simplified);
        retire(cube.piece, waking_reach, least_to_retire);
    } else if (const auto square = patch.square || tolerance == 0 ? patch.square : as_flat_square(patch)) {
        cube.squares.push_back(*square);
    } else if (!patch.triangles.empty()) {
        cube.piece = make_piece(patch.vertices, patch.triangles, tolerance);
        simplify_cube<leaf_valence>(cube, tolerance);
    }
    return cube;
}

Cube parent_of(std::span<Cube> children, double tolerance) {
    std::vector<Piece> parts;
    std::vector<FlatSquare> squares;
    for (Cube& child : children) {
        if (!child.piece.triangles.empty() || !child.piece.chunks.empty()) {
            parts.push_back(std::move(child.piece));
        }
        squares.insert(squares.end(), child.squares.begin(), child.squares.end());
    }
    Cube cube{children[0].place / 2, 2 * children[0].width, {}, merge_coplanar(squares)};
    for (const FlatSquare& square : squares) {
        const LatticeMesh mesh = triangulate(square);
        mark_border(parts.emplace_back(make_piece(mesh.vertices, mesh.triangles, tolerance)));
    }
    if (parts.size() == 1) {
        cube.piece = std::move(parts[0]);
    } else if (!parts.empty()) {
        cube.piece = join(parts);
        simplify_cube<max_valence>(cube, tolerance);
    }
    return cube;
}

} // namespace

/// Makes each cube as soon as its children are made, on the thread that finishes the last of them. A cube depends only
/// on its children, and not on when it is made.
class Octree { // NOLINT(misc-use-internal-linkage): the simplifier's state holds one.
  public:
    explicit Octree(double tolerance) : tolerance_(tolerance) {}

    /// Stops the tasks that are under way. It must be called before the octree is destroyed.
    void abandon() noexcept {
        joins_.cancel();
        try {
            joins_.wait();
        } catch (...) { // NOLINT(bugprone-empty-catch): the result is not wanted any more.
        }
    }

    void add(std::span<const SurfacePatch> patches) {
        // A GPU makes leaves faster than the threads join them, and those that wait take memory.
        if (waiting_joins_ > most_waiting_joins) {
            joins_.wait();
        }
        std::vector<Slot> slots;
        slots.reserve(patches.size());
        for (const SurfacePatch& patch : patches) {
            slots.push_back(slot_for(patch.block));
        }
        tbb::parallel_for(std::size_t{0}, patches.size(),
                          [&](std::size_t i) { fill(slots[i], leaf_of(patches[i], tolerance_)); });
    }

    LatticeMesh finish() {
        close_below(levels);
        joins_.wait();
        assert(root_.piece.triangles.empty() && root_.squares.empty());
        return assemble(root_.piece.chunks);
    }

  private:
    static constexpr int levels = 31;
    static constexpr int most_waiting_joins = 2048;

    struct Family;

    /// The place of a cube among its siblings. The root has no family.
    struct Slot {
        std::shared_ptr<Family> family;
        std::size_t index = 0;
    };

    /// The children of a cube that has not been made yet.
    struct Family {
        Int3 place;
        Slot parent;
        std::array<Cube, 8> children;
        std::size_t count = 0;
        std::atomic<int> awaited = 1; ///< The children that are not made yet, plus one while more may come.
    };

    static Slot join_family(const std::shared_ptr<Family>& family) {
        ++family->awaited;
        return {family, family->count++};
    }

    Slot slot_for(Int3 block) {
        const auto place_at = [&](int level) {
            return Int3{block.x >> (level + 1), block.y >> (level + 1), block.z >> (level + 1)};
        };
        int level = 0;
        while (level < levels && !(open_.at(level) && open_.at(level)->place == place_at(level))) {
            ++level;
        }
        close_below(level);
        while (level-- > 0) {
            Family& family = *(open_.at(level) = std::make_shared<Family>());
            family.place = place_at(level);
            family.parent = level + 1 < levels ? join_family(open_.at(level + 1)) : Slot{};
        }
        return join_family(open_[0]);
    }

    void close_below(int level) {
        for (std::shared_ptr<Family>& family : std::span(open_).first(level)) {
            if (family) {
                count_down(std::exchange(family, nullptr));
            }
        }
    }

    // NOLINTBEGIN(misc-no-recursion): the call is made by another task.
    void fill(const Slot& slot, Cube cube) {
        (slot.family ? slot.family->children.at(slot.index) : root_) = std::move(cube);
        if (slot.family) {
            count_down(slot.family);
        }
    }

    void count_down(const std::shared_ptr<Family>& family) {
        if (--family->awaited == 0) {
            ++waiting_joins_;
            joins_.run([this, family] {
                --waiting_joins_;
                fill(family->parent, parent_of(std::span(family->children).first(family->count), tolerance_));
            });
        }
    }
    // NOLINTEND(misc-no-recursion)

    double tolerance_;
    std::array<std::shared_ptr<Family>, levels> open_; ///< For each level, the family that the last patch is under.
    Cube root_;
    tbb::task_group joins_;
    std::atomic<int> waiting_joins_ = 0;
};

} // namespace simplification

struct Simplifier::State {
    State(double tolerance, int threads) : octree(tolerance), arena(arena_of(threads)) {}

    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        arena.execute([&] { octree.abandon(); });
    }

    simplification::Octree octree;
    tbb::task_arena arena;
};

Simplifier::Simplifier(double tolerance, int threads) : state_(std::make_unique<State>(tolerance, threads)) {}

Simplifier::~Simplifier() = default;

void Simplifier::add(std::span<const SurfacePatch> patches) {
    state_->arena.execute([&] { state_->octree.add(patches); });
}

LatticeMesh Simplifier::finish() {
    return state_->arena.execute([&] { return state_->octree.finish(); });
}

} // namespace dexcut
