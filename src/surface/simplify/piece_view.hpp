// A piece (see surface/simplify/piece.hpp) as plain arrays, so that a kernel can simplify it as well as the host.
#pragma once

#include "geometry/face.hpp"
#include "surface/simplify/drift.hpp"
#include "surface/simplify/quadric.hpp"

#include <cstddef>
#include <cstdint>

namespace dexcut::simplification {

struct Chunk;

/// The place where a vertex is finally stored. `chunk` is null until the vertex has been stored.
struct VertexLocation {
    const Chunk* chunk = nullptr;
    std::uint32_t number = 0;
};

constexpr std::uint32_t nothing = ~0U;

struct PieceVertex {
    VertexLocation home;
    Int3 place;
    bool on_border = false; ///< Whether some of its triangles are in other pieces.
    /// Whether its removal is worth trying, because it has not been refused since its triangles last changed.
    bool awake = true;
    bool unmeasured = true; ///< Whether its clearance (surface/simplify/clearance.hpp) is still unknown.

    /// A locked vertex cannot move until its piece has been joined into a larger one.
    DEXCUT_HD bool is_locked() const { return on_border || unmeasured; }
    DEXCUT_HD bool is_free() const { return !is_locked() && home.chunk == nullptr; }
};

/// Divides a block of memory into arrays. A function that takes it by value gives its arrays back when it returns.
class Workspace {
  public:
    /// The unit of the memory.
    struct alignas(16) Row {
        std::array<std::byte, 16> bytes;
    };

    template <class T> static DEXCUT_HD std::size_t rows_for(std::size_t count) {
        return divide_up(count * sizeof(T), sizeof(Row));
    }

    DEXCUT_HD explicit Workspace(Row* memory) : next_(memory) {}

    /// The items are not initialised.
    template <class T> DEXCUT_HD T* take(std::size_t count) {
        T* const items = reinterpret_cast<T*>(next_);
        next_ += rows_for<T>(count);
        return items;
    }

    /// Only one lane of a warp may call this.
    template <class T> DEXCUT_HD T* take(std::size_t count, T value) {
        T* const items = take<T>(count);
        for (std::size_t i = 0; i < count; ++i) {
            items[i] = value;
        }
        return items;
    }

  private:
    Row* next_;
};

struct PieceView {
    std::uint32_t vertex_count;
    std::uint32_t triangle_count;
    PieceVertex* vertices;
    Face* triangles; ///< A removed triangle has `nothing` as its first vertex.
    /// There is a quadric for each vertex, and a drift for each triangle. Both are null if the tolerance is 0.
    Quadric* quadrics;
    Drift* drifts;

    /// Returns the size of a Workspace that is enough for all steps of simplifying a piece of this size.
    static DEXCUT_HD std::size_t work_rows(std::size_t vertices, std::size_t triangles) {
        return 3 * (vertices + triangles) + 32;
    }

    /// Returns a normal whose length is twice the triangle's area.
    DEXCUT_HD Double3 normal(const Face& face) const {
        const auto side = [&](int to) { return (vertices[face[to]].place - vertices[face[0]].place).as<double>(); };
        return cross(side(1), side(2));
    }

    /// Fills the arrays from a patch of the input.
    DEXCUT_HD void start(const Int3* places, const Face* faces, double tolerance) const {
        // This leaves a margin for float rounding in the drifts, which is about a thousand times smaller.
        constexpr double rounding_margin = 0.999;
        const bool simplifies = tolerance > 0;
        const PieceVertex blank{.home = {}, .place = {}, .awake = simplifies, .unmeasured = simplifies};
        for (std::uint32_t i = 0; i < vertex_count; ++i) {
            vertices[i] = blank;
            vertices[i].place = places[i];
            if (simplifies) {
                quadrics[i] = {};
            }
        }
        const Drift allowed(static_cast<float>(lesser(tolerance * rounding_margin, 1e38)));
        for (std::uint32_t i = 0; i < triangle_count; ++i) {
            const Face& face = faces[i];
            triangles[i] = face;
            if (simplifies) {
                drifts[i] = allowed;
                const Quadric quadric(normal(face));
                for (const std::uint32_t vertex : face) {
                    quadrics[vertex] += quadric;
                }
            }
        }
    }

    /// Drops the removed triangles.
    DEXCUT_HD void drop_removed() {
        std::uint32_t count = 0;
        for (std::uint32_t i = 0; i < triangle_count; ++i) {
            if (triangles[i][0] != nothing) {
                triangles[count] = triangles[i];
                if (drifts != nullptr) {
                    drifts[count] = drifts[i];
                }
                ++count;
            }
        }
        triangle_count = count;
    }

    /// Drops the vertices that no triangle has. There must be no removed triangles.
    DEXCUT_HD void drop_unused(Workspace work) {
        std::uint32_t* const numbers = work.take(vertex_count, nothing);
        for (std::uint32_t i = 0; i < triangle_count; ++i) {
            const Face face = triangles[i];
            numbers[face[0]] = numbers[face[1]] = numbers[face[2]] = 0;
        }
        std::uint32_t count = 0;
        for (std::uint32_t i = 0; i < vertex_count; ++i) {
            if (numbers[i] != nothing) {
                vertices[count] = vertices[i];
                if (quadrics != nullptr) {
                    quadrics[count] = quadrics[i];
                }
                numbers[i] = count++;
            }
        }
        vertex_count = count;
        for (std::uint32_t i = 0; i < triangle_count; ++i) {
            triangles[i] = renumbered(triangles[i], numbers);
        }
    }

    static DEXCUT_HD Face renumbered(Face face, const std::uint32_t* numbers) {
        return {numbers[face[0]], numbers[face[1]], numbers[face[2]]};
    }
};

} // namespace dexcut::simplification
