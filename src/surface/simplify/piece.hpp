// In the simplifier, a piece is the part of the surface that lies in one cube of the octree and can still change.
#pragma once

#include "base/large_array.hpp"
#include "surface/simplify/chunk.hpp"

namespace dexcut::simplification {

/// Owns the arrays of a PieceView, and the chunks that the piece has finished.
struct Piece {
    LargeArray<PieceVertex> vertices;
    LargeArray<Face> triangles;
    LargeArray<Quadric> quadrics;
    LargeArray<Drift> drifts;
    std::list<Chunk> chunks;

    PieceView view();
};

/// Returns memory for the Workspace of a piece.
inline LargeArray<Workspace::Row> work_memory(const Piece& piece) {
    return LargeArray<Workspace::Row>(PieceView::work_rows(piece.vertices.size(), piece.triangles.size()));
}

Piece make_piece(std::span<const Int3> vertices, std::span<const Face> triangles, double tolerance);
Piece copy_of(const PieceView& view);

/// Joins the parts by welding their borders, and takes over their chunks.
Piece join(std::span<Piece> parts);

/// Drops the removed triangles, and moves the finished ones to a chunk. A triangle is finished if none of its vertices
/// is within `margin` edges of an awake or locked vertex. A piece with fewer than `least` triangles keeps them all,
/// unless it is closed.
void retire(Piece& piece, int margin, std::size_t least);

} // namespace dexcut::simplification
