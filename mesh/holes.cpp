#include "mesh/holes.hpp"

#include "core/error.hpp"
#include "mesh/partition.hpp"
#include "mesh/polygon.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

namespace dexcut {
namespace {

constexpr double most_doubt = 0.01;
/// Of the patches' area: to that of their shell, so that a box may lack a face but a bowl is not given a lid, or else
/// to that of the whole mesh.
constexpr double most_of_shell = 0.4;
constexpr double most_of_mesh = 0.02;
/// The work grows as the square of these.
constexpr std::size_t most_open_edges = 60'000;
constexpr std::size_t most_rim_edges = 10'000;

/// A simple loop of open edges.
struct Rim {
    std::vector<std::uint32_t> corners; ///< In the order that a patch needs.
    std::uint32_t side = 0;             ///< One of its own.
    Box bounds;
    Double3 shadows; ///< Along its normal, as long as the area within it.
    double depth = 0;
    double perimeter = 0;
    bool is_island = false;
};

void measure_rim(const Mesh& mesh, Rim& rim) {
    const Double3 origin = mesh.vertices[rim.corners.front()];
    Double3 last = mesh.vertices[rim.corners.back()] - origin;
    for (const std::uint32_t corner : rim.corners) {
        const Double3 next = mesh.vertices[corner] - origin;
        rim.bounds.include(mesh.vertices[corner]);
        rim.shadows = rim.shadows + cross(last, next) * 0.5;
        rim.perimeter += length(next - std::exchange(last, next));
    }
    double low = 0;
    double high = 0;
    for (const std::uint32_t corner : rim.corners) {
        low = std::min(low, dot(mesh.vertices[corner] - origin, rim.shadows));
        high = std::max(high, dot(mesh.vertices[corner] - origin, rim.shadows));
    }
    rim.depth = length(rim.shadows) > 0 ? (high - low) / length(rim.shadows) : Box::far;
}

/// Faces along a rim may disagree, so it runs the way that most of them ask for.
Rim make_rim(const Mesh& mesh, std::span<const std::uint32_t> corners, std::span<const std::uint32_t> sides) {
    Rim rim;
    rim.corners.assign(corners.begin(), corners.end());
    rim.side = sides.front();
    std::size_t against = 0;
    for (std::size_t i = 0; i < sides.size(); ++i) {
        against += side_start(mesh, sides[i]) == corners[i] ? 1 : 0;
    }
    if (2 * against > sides.size()) {
        std::reverse(rim.corners.begin(), rim.corners.end());
    }
    measure_rim(mesh, rim);
    return rim;
}

/// An even number of open sides meet at each vertex, so a walk along them always comes back to itself.
std::vector<Rim> trace_rims(const Mesh& mesh, std::span<const std::uint32_t> open) {
    std::map<std::uint32_t, std::vector<std::uint32_t>> sides_at;
    for (const std::uint32_t side : open) {
        sides_at[side_start(mesh, side)].push_back(side);
        sides_at[side_end(mesh, side)].push_back(side);
    }
    std::vector<Rim> rims;
    for (const auto& [start, unused] : sides_at) {
        std::vector<std::uint32_t> corners{start};
        std::vector<std::uint32_t> sides;
        std::map<std::uint32_t, std::size_t> places{{start, 0}};
        while (!sides_at[corners.back()].empty()) {
            const std::uint32_t here = corners.back();
            const std::vector<std::uint32_t>& ways = sides_at[here];
            const auto onward =
                std::find_if(ways.begin(), ways.end(), [&](auto s) { return side_end(mesh, s) == here; });
            const std::uint32_t side = sides.emplace_back(onward != ways.end() ? *onward : ways.front());
            const std::uint32_t next = side_start(mesh, side) + side_end(mesh, side) - here;
            std::erase(sides_at[here], side);
            std::erase(sides_at[next], side);
            const auto [place, is_new] = places.try_emplace(next, corners.size());
            if (is_new) {
                corners.push_back(next);
                continue;
            }
            const std::size_t first = place->second;
            rims.push_back(make_rim(mesh, std::span(corners).subspan(first), std::span(sides).subspan(first)));
            for (; corners.size() > first + 1; corners.pop_back()) {
                places.erase(corners.back());
            }
            sides.resize(first);
        }
    }
    return rims;
}

/// As the rim of a bore is, in a face that is missing. A patch over both would leave a skin across the bore.
bool surrounds(const Mesh& mesh, const Rim& outer, const Rim& inner, double slack) {
    slack += outer.depth + inner.depth;
    const Double3 point = mesh.vertices[inner.corners.front()];
    return dot(outer.shadows, inner.shadows) < 0 && smallest(inner.bounds.low - outer.bounds.low) >= -slack &&
           smallest(outer.bounds.high - inner.bounds.high) >= -slack &&
           std::abs(dot(point - mesh.vertices[outer.corners.front()], normalized(outer.shadows))) <= slack &&
           polygon_holds(mesh, outer.corners, point);
}

/// Always cuts off the corner with the shortest chord, which zips up a slit however it winds.
void add_zip(Mesh& mesh, std::vector<std::uint32_t> corners) {
    while (corners.size() >= 3) {
        const auto ear = [&](std::size_t i) {
            return Face{corners[(i == 0 ? corners.size() : i) - 1], corners[i], corners[(i + 1) % corners.size()]};
        };
        std::size_t best = 0;
        double shortest = Box::far;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Double3 chord = mesh.vertices[ear(i)[2]] - mesh.vertices[ear(i)[0]];
            best = dot(chord, chord) < shortest ? i : best;
            shortest = std::min(shortest, dot(chord, chord));
        }
        mesh.triangles.push_back(ear(best));
        corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(best));
    }
}

double area_from(const Mesh& mesh, std::size_t first) {
    double sum = 0;
    for (const Face& face : std::span(mesh.triangles).subspan(first)) {
        sum += length(mesh.area_vector(face));
    }
    return sum;
}

/// Returns the patch's area.
double add_patch(Mesh& mesh, const Rim& rim, const std::vector<std::vector<std::uint32_t>>& islands) {
    const std::size_t first = mesh.triangles.size();
    add_polygon(mesh, bridged(mesh, rim.corners, islands));
    const double flat = area_from(mesh, first);
    if (!islands.empty() || flat <= 1.000001 * length(rim.shadows)) {
        return flat;
    }
    const std::size_t second = mesh.triangles.size();
    add_zip(mesh, rim.corners);
    const double zipped = area_from(mesh, second);
    const auto worse = mesh.triangles.begin() + static_cast<std::ptrdiff_t>(zipped < flat ? first : second);
    mesh.triangles.erase(worse, worse + static_cast<std::ptrdiff_t>(second - first));
    return std::min(flat, zipped);
}

/// What is left of each shell's allowance for patches.
class Allowances {
  public:
    Allowances(const Mesh& mesh, const Connections& connections) : shells_(mesh.triangles.size()) {
        for (const std::vector<Edge>* edges : {&connections.edges, &connections.clashes}) {
            for (const Edge& edge : *edges) {
                shells_.join(edge.left / 4, edge.right / 4);
            }
        }
        own_.resize(mesh.triangles.size());
        for (std::uint32_t triangle = 0; triangle < own_.size(); ++triangle) {
            own_[shells_.leader(triangle)] += most_of_shell * length(mesh.area_vector(mesh.triangles[triangle]));
        }
        shared_ = most_of_mesh * area(mesh);
    }

    bool take(std::uint32_t side, double amount) {
        double& own = own_[shells_.leader(side / 4)];
        return ((amount <= own ? own : shared_) -= amount) >= 0;
    }

  private:
    Partition shells_;
    std::vector<double> own_;
    double shared_ = 0;
};

} // namespace

Patching fill_holes(Mesh& mesh, const Connections& connections, double size, const std::string& name) {
    const auto refusal = [&](const std::string& cause, std::uint32_t side) {
        return InputError(name, fmt::format("is not closed: {}, at the edge {}; close it in the program that made it",
                                            cause, side_text(mesh, side)));
    };
    if (connections.open.size() > most_open_edges) {
        throw refusal(fmt::format("{} edges have a face on one side only", connections.open.size()),
                      connections.open.front());
    }
    std::vector<Rim> rims = trace_rims(mesh, connections.open);
    std::stable_sort(rims.begin(), rims.end(),
                     [](const Rim& a, const Rim& b) { return length(a.shadows) > length(b.shadows); });
    Allowances allowances(mesh, connections);
    Patching done;
    for (auto rim = rims.begin(); rim != rims.end(); ++rim) {
        if (rim->is_island) {
            continue;
        }
        std::vector<std::vector<std::uint32_t>> islands;
        std::size_t edges = rim->corners.size();
        for (auto other = rim + 1; other != rims.end() && rim->depth <= most_doubt * size; ++other) {
            const auto holds_it = [&](const std::vector<std::uint32_t>& island) {
                return polygon_holds(mesh, island, mesh.vertices[other->corners.front()]);
            };
            if (!other->is_island && other->depth <= most_doubt * size && edges <= most_rim_edges &&
                surrounds(mesh, *rim, *other, 1e-5 * size) && std::none_of(islands.begin(), islands.end(), holds_it)) {
                other->is_island = true;
                edges += islands.emplace_back(other->corners).size();
            }
        }
        const std::string hole = fmt::format("a hole {:.3g} mm across", length(rim->bounds.size()));
        if (edges > most_rim_edges) {
            throw refusal(fmt::format("{} has more than {} edges", hole, most_rim_edges), rim->side);
        }
        const double patched = add_patch(mesh, *rim, islands);
        const double doubt = std::min(rim->depth, 2 * patched / rim->perimeter);
        if (!allowances.take(rim->side, patched)) {
            throw refusal(hole + " is too large to patch", rim->side);
        }
        if (doubt > most_doubt * size) {
            throw refusal(hole + " is not flat, so it could be patched in several ways", rim->side);
        }
        done.largest = done.holes++ == 0 ? rim->bounds : done.largest;
        done.doubt = std::max(done.doubt, doubt);
    }
    return done;
}

} // namespace dexcut
