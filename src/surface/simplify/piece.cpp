#include "surface/simplify/piece.hpp"

#include "base/mix_bits.hpp"

#include <algorithm>
#include <bit>

namespace dexcut::simplification {
namespace {

/// A hash table that finds a piece's border vertices by position.
class BorderTable {
  public:
    BorderTable(const LargeArray<PieceVertex>& vertices, std::size_t count)
        : vertices_(vertices), slots_(std::bit_ceil(2 * count + 1), nothing) {}

    std::uint32_t& at(Int3 place) {
        const Vec3<Counter> bits = place.as<Counter>();
        std::size_t slot = mix_bits((bits.x << 42U) + (bits.y << 21U) + bits.z) & (slots_.size() - 1);
        while (slots_[slot] != nothing && vertices_[slots_[slot]].place != place) {
            slot = (slot + 1) & (slots_.size() - 1);
        }
        return slots_[slot];
    }

  private:
    const LargeArray<PieceVertex>& vertices_;
    std::vector<std::uint32_t> slots_;
};

/// Returns 1 for each triangle that has a vertex within `margin` edges of an awake or locked vertex, and 0 for the
/// others.
std::vector<std::uint8_t> near_work(const Piece& piece, int margin) {
    std::vector<std::uint8_t> vertices(piece.vertices.size());
    std::transform(piece.vertices.begin(), piece.vertices.end(), vertices.begin(),
                   [](const PieceVertex& vertex) { return vertex.awake || vertex.is_locked(); });
    std::vector<std::uint8_t> triangles(piece.triangles.size());
    for (int ring = 0;; ++ring) {
        std::transform(piece.triangles.begin(), piece.triangles.end(), triangles.begin(),
                       [&](const Face& face) { return vertices[face[0]] | vertices[face[1]] | vertices[face[2]]; });
        if (ring == margin) {
            return triangles;
        }
        for (std::size_t i = 0; i < triangles.size(); ++i) {
            for (const std::uint32_t vertex : piece.triangles[i]) {
                vertices[vertex] |= triangles[i];
            }
        }
    }
}

/// Cuts the piece's arrays down to the counts of its view.
void shrink_to(Piece& piece, const PieceView& view) {
    piece.vertices.resize(view.vertex_count);
    piece.triangles.resize(view.triangle_count);
    piece.quadrics.resize(view.quadrics != nullptr ? view.vertex_count : 0);
    piece.drifts.resize(view.drifts != nullptr ? view.triangle_count : 0);
}

/// Copies the triangles that are not `kept` to a new chunk.
void add_chunk(Piece& piece, const std::vector<std::uint8_t>& kept) {
    Chunk& chunk = piece.chunks.emplace_back();
    chunk.triangles.reserve(std::count(kept.begin(), kept.end(), 0));
    std::vector<std::uint32_t> numbers(piece.vertices.size(), nothing);
    std::uint32_t own = 0;
    for (std::size_t i = 0; i < kept.size(); ++i) {
        if (kept[i] == 0) {
            for (const std::uint32_t vertex : chunk.triangles.emplace_back(piece.triangles[i])) {
                own += numbers[vertex] == nothing && piece.vertices[vertex].home.chunk == nullptr ? 1 : 0;
                numbers[vertex] = 0;
            }
        }
    }
    chunk.vertices.reserve(own);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        PieceVertex& vertex = piece.vertices[i];
        if (numbers[i] != nothing && vertex.home.chunk == nullptr) {
            numbers[i] = static_cast<std::uint32_t>(chunk.vertices.size());
            vertex.home = {&chunk, numbers[i]};
            chunk.vertices.push_back(vertex.place);
        } else if (numbers[i] != nothing) {
            numbers[i] = own + static_cast<std::uint32_t>(chunk.borrowed.size());
            chunk.borrowed.push_back(vertex.home);
        }
    }
    for (Face& face : chunk.triangles) {
        face = PieceView::renumbered(face, numbers.data());
    }
}

} // namespace

PieceView Piece::view() {
    return {static_cast<std::uint32_t>(vertices.size()),
            static_cast<std::uint32_t>(triangles.size()),
            vertices.data(),
            triangles.data(),
            quadrics.empty() ? nullptr : quadrics.data(),
            drifts.empty() ? nullptr : drifts.data()};
}

Piece make_piece(std::span<const Int3> vertices, std::span<const Face> triangles, double tolerance) {
    Piece piece;
    piece.vertices.resize(vertices.size());
    piece.triangles.resize(triangles.size());
    piece.quadrics.resize(tolerance > 0 ? vertices.size() : 0);
    piece.drifts.resize(tolerance > 0 ? triangles.size() : 0);
    piece.view().start(vertices.data(), triangles.data(), tolerance);
    return piece;
}

Piece copy_of(const PieceView& view) {
    return {{view.vertices, view.vertices + view.vertex_count},
            {view.triangles, view.triangles + view.triangle_count},
            {view.quadrics, view.quadrics + view.vertex_count},
            {view.drifts, view.drifts + view.triangle_count},
            {}};
}

Piece join(std::span<Piece> parts) {
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    std::size_t border = 0;
    bool simplifies = false;
    for (const Piece& part : parts) {
        vertices += part.vertices.size();
        triangles += part.triangles.size();
        border += std::count_if(part.vertices.begin(), part.vertices.end(),
                                [](const PieceVertex& vertex) { return vertex.on_border; });
        simplifies = simplifies || !part.drifts.empty();
    }
    check_count(4 * triangles);
    Piece whole;
    whole.vertices.reserve(vertices);
    whole.triangles.reserve(triangles);
    whole.quadrics.reserve(simplifies ? vertices : 0);
    whole.drifts.reserve(simplifies ? triangles : 0);
    BorderTable table(whole.vertices, border);
    std::vector<std::uint32_t> numbers;
    for (Piece& part : parts) {
        numbers.assign(part.vertices.size(), nothing);
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            std::uint32_t& number = part.vertices[i].on_border ? table.at(part.vertices[i].place) : numbers[i];
            if (number == nothing) {
                number = static_cast<std::uint32_t>(whole.vertices.size());
                whole.vertices.push_back(part.vertices[i]);
                if (simplifies) {
                    whole.quadrics.push_back(part.quadrics[i]);
                }
            } else if (simplifies) {
                whole.quadrics[number] += part.quadrics[i];
            }
            numbers[i] = number;
        }
        for (const Face& face : part.triangles) {
            whole.triangles.push_back(PieceView::renumbered(face, numbers.data()));
        }
        whole.drifts.insert(whole.drifts.end(), part.drifts.begin(), part.drifts.end());
        whole.chunks.splice(whole.chunks.end(), part.chunks);
        part = {};
    }
    return whole;
}

void retire(Piece& piece, int margin, std::size_t least) {
    PieceView view = piece.view();
    view.drop_removed();
    shrink_to(piece, view);
    const bool open = std::ranges::any_of(piece.vertices, &PieceVertex::on_border);
    if (!open || piece.triangles.size() >= least) {
        const std::vector<std::uint8_t> kept =
            open ? near_work(piece, margin) : std::vector<std::uint8_t>(piece.triangles.size());
        if (std::ranges::find(kept, 0) != kept.end()) {
            add_chunk(piece, kept);
            for (std::size_t i = 0; i < kept.size(); ++i) {
                piece.triangles[i][0] = kept[i] != 0 ? piece.triangles[i][0] : nothing;
            }
            view.drop_removed();
        }
    }
    LargeArray<Workspace::Row> numbers(Workspace::rows_for<std::uint32_t>(view.vertex_count));
    view.drop_unused(Workspace(numbers.data()));
    shrink_to(piece, view);
    piece.vertices.shrink_to_fit();
    piece.triangles.shrink_to_fit();
    piece.quadrics.shrink_to_fit();
    piece.drifts.shrink_to_fit();
}

} // namespace dexcut::simplification
