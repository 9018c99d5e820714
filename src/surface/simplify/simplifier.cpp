// Simplifies each patch with its border locked, joins the patches in groups of eight, simplifies again, and so on up
// the octree.
//
// The collapses are our own rather than meshoptimizer's. Its result would have to be checked afterwards, with distance
// queries in both directions against an input that streaming has already discarded, and one bad spot would undo a whole
// cube. A collapse that carries its error bound along (surface/simplify/star.hpp) needs neither the input nor a search.
#include "surface/simplify/simplifier.hpp"

#include "base/threads.hpp"
#include "stock/grid.hpp"
#include "surface/simplify/clearance.hpp"
#include "surface/simplify/collapse.hpp"
#include "surface/simplify/flat_square.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <cassert>
#include <deque>

namespace dexcut {
namespace simplification {

struct Cube {   // NOLINT(misc-use-internal-linkage): `Octree` holds these.
    Int3 place; ///< The position, in units of the cube's own size.
    double width = brick_steps;
    Piece piece;
    std::vector<FlatSquare> squares;

    Box box() const {
        const Double3 low = place.as<double>() * width - Double3{half_cell, half_cell, half_cell};
        return {low, low + Double3{width, width, width}};
    }
};

namespace {

/// A level's cubes are joined only when there is enough work to keep all threads busy: either this many cubes, or this
/// many triangles that can still change.
constexpr std::size_t batch_cubes = 1024;
constexpr std::size_t batch_triangles = 400'000;

/// A collapse queues its neighbours to be tried again, but such a chain seldom spreads further than this many edges.
constexpr int waking_reach = 2;
/// An open piece with fewer triangles than this does not move its finished ones to a chunk. It is cheap to carry up the
/// octree whole, and in so small a piece each triangle that might still be removed matters.
constexpr std::size_t least_to_retire = 2048;

void simplify_cube(Cube& cube, double tolerance) {
    Piece& piece = cube.piece;
    Links links = link(piece);
    if (tolerance > 0) {
        measure_clearance(piece, cube.box(), tolerance);
        collapse_edges(piece, std::move(links));
        retire(piece, waking_reach, least_to_retire);
    } else {
        retire(piece, 0, 0);
    }
}

Cube leaf_of(const SurfacePatch& patch, double tolerance) {
    assert(smallest(patch.block) >= 0);
    Cube cube{patch.block, brick_steps, {}, {}};
    if (const auto square = tolerance > 0 ? as_flat_square(patch) : std::nullopt) {
        cube.squares.push_back(*square);
    } else if (!patch.triangles.empty()) {
        cube.piece = make_piece(patch.vertices, patch.triangles, tolerance);
        simplify_cube(cube, tolerance);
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
        link(parts.emplace_back(make_piece(mesh.vertices, mesh.triangles, tolerance)));
    }
    if (parts.size() == 1) {
        cube.piece = std::move(parts[0]);
    } else if (!parts.empty()) {
        cube.piece = join(parts);
        simplify_cube(cube, tolerance);
    }
    return cube;
}

} // namespace

/// Holds the cubes of each size that have no parent yet. A cube depends only on its children, and not on when it is
/// made.
class Octree { // NOLINT(misc-use-internal-linkage): the simplifier's state holds one.
  public:
    explicit Octree(double tolerance) : tolerance_(tolerance), levels_(1) {}

    void add(std::span<const SurfacePatch> patches) {
        while (!patches.empty()) {
            const std::size_t count = lesser(patches.size(), batch_cubes);
            append(0, count, [&](std::size_t i) { return leaf_of(patches[i], tolerance_); });
            patches = patches.subspan(count);
            for (std::size_t level = 0; level < levels_.size() && is_full(levels_[level]); ++level) {
                raise(level, false);
            }
        }
    }

    LatticeMesh finish() {
        for (std::size_t level = 0; level + 1 < levels_.size() || levels_[level].size() > 1; ++level) {
            raise(level, true);
        }
        std::vector<Cube> top = std::move(levels_.back());
        levels_.clear();
        levels_.emplace_back();
        assert(top.empty() || (top[0].piece.triangles.empty() && top[0].squares.empty()));
        return top.empty() ? LatticeMesh{} : assemble(top[0].piece.chunks);
    }

  private:
    static bool is_full(const std::vector<Cube>& cubes) {
        std::size_t triangles = 0;
        for (const Cube& cube : cubes) {
            triangles += cube.piece.triangles.size();
        }
        return cubes.size() >= batch_cubes || triangles >= batch_triangles;
    }

    template <class Make> void append(std::size_t level, std::size_t count, Make make) {
        levels_.resize(greater(levels_.size(), level + 1));
        std::vector<Cube>& cubes = levels_[level];
        const std::size_t first = cubes.size();
        cubes.resize(first + count);
        tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) { cubes[first + i] = make(i); });
    }

    /// Replaces a level's cubes with their parents. Unless `all` is set, the last group of siblings stays, since more
    /// may arrive.
    void raise(std::size_t level, bool all) {
        std::vector<Cube>& cubes = levels_[level];
        std::vector<std::size_t> starts{0};
        for (std::size_t i = 1; i <= cubes.size(); ++i) {
            if (i == cubes.size() ? all : cubes[i].place / 2 != cubes[i - 1].place / 2) {
                starts.push_back(i);
            }
        }
        append(level + 1, starts.size() - 1, [&](std::size_t i) {
            return parent_of(std::span(cubes).subspan(starts[i], starts[i + 1] - starts[i]), tolerance_);
        });
        cubes.erase(cubes.begin(), cubes.begin() + static_cast<std::ptrdiff_t>(starts.back()));
    }

    double tolerance_;
    std::deque<std::vector<Cube>> levels_;
};

} // namespace simplification

struct Simplifier::State {
    State(double tolerance, int threads) : octree(tolerance), arena(arena_of(threads)) {}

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
