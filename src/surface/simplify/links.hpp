// The connectivity of a piece. A side is a half-edge, numbered as 4 x its triangle's index + the corner at which it
// starts.
#pragma once

#include "surface/simplify/piece_view.hpp"

namespace dexcut::simplification {

DEXCUT_HD std::uint32_t next_side(std::uint32_t side) { return side % 4 == 2 ? side - 2 : side + 1; }
DEXCUT_HD std::uint32_t previous_side(std::uint32_t side) { return side % 4 == 0 ? side + 2 : side - 1; }

struct Links {
    Face* triangles;
    std::uint32_t* twins;   ///< For each side, the one that runs the other way, or `nothing`.
    std::uint32_t* leaving; ///< For each vertex, a side that starts there, or `nothing`.

    /// The arrays are not filled until `find` is called.
    DEXCUT_HD Links(const PieceView& piece, Workspace& work)
        : triangles(piece.triangles), twins(work.take<std::uint32_t>(std::size_t{4} * piece.triangle_count)),
          leaving(work.take<std::uint32_t>(piece.vertex_count)) {}

    DEXCUT_HD std::uint32_t& start_of(std::uint32_t side) const { return triangles[side / 4][side % 4]; }
    DEXCUT_HD std::uint32_t end_of(std::uint32_t side) const { return start_of(next_side(side)); }
    /// Returns the next side that leaves the same vertex.
    DEXCUT_HD std::uint32_t turned(std::uint32_t side) const { return twins[previous_side(side)]; }

    /// Also marks the vertices that are on the piece's border, and returns whether there are any.
    DEXCUT_HD bool find(const PieceView& piece, Workspace work) const {
        // Each vertex has a list of the sides that leave it and have no twin yet.
        struct alignas(8) Waiting {
            std::uint32_t end;
            std::uint32_t next;
        };
        auto* const firsts = work.take<std::uint32_t>(piece.vertex_count);
        auto* const waiting = work.take<Waiting>(std::size_t{4} * piece.triangle_count);
        for (std::uint32_t i = 0; i < piece.vertex_count; ++i) {
            firsts[i] = leaving[i] = nothing;
        }
        for (std::uint32_t triangle = 0; triangle < piece.triangle_count; ++triangle) {
            const Face& face = triangles[triangle];
            DEXCUT_UNROLL
            for (std::uint32_t corner = 0; corner < 3; ++corner) {
                const std::uint32_t side = 4 * triangle + corner;
                const std::uint32_t start = face[corner];
                const std::uint32_t end = face[next_corner(corner)];
                leaving[start] = side;
                std::uint32_t* link = &firsts[end];
                while (*link != nothing && waiting[*link].end != start) {
                    link = &waiting[*link].next;
                }
                const std::uint32_t twin = twins[side] = *link;
                if (twin == nothing) {
                    waiting[side] = {end, firsts[start]};
                    firsts[start] = side;
                } else {
                    twins[twin] = side;
                    *link = waiting[twin].next;
                }
            }
        }
        bool is_open = false;
        for (std::uint32_t i = 0; i < piece.vertex_count; ++i) {
            PieceVertex& vertex = piece.vertices[i];
            vertex.on_border = firsts[i] != nothing && vertex.home.chunk == nullptr;
            is_open = is_open || vertex.on_border;
        }
        return is_open;
    }
};

} // namespace dexcut::simplification
