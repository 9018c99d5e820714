// Works in rounds. Repairs are chosen on all threads against the same mesh, those that share no vertex are made in
// order, and the triangles that they changed are searched again.
#include "surface/untangle/untangle.hpp"

#include "base/threads.hpp"
#include "surface/untangle/tangle_repair.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_for_each.h>
#include <oneapi/tbb/parallel_sort.h>

#include <algorithm>
#include <map>
#include <span>

namespace dexcut {
namespace untangling {
namespace {

constexpr int most_rounds = 200;
constexpr int most_slack = 12;

class Untangler {
  public:
    Untangler(Mesh& mesh, double pitch, Coordinates coordinates)
        : mesh_(mesh), search_(mesh, pitch), surface_{mesh, search_, pitch, coordinates, search_.mesh_bounds()} {
        add_crossings(search_.find_all());
    }

    std::size_t run() {
        if (surface_.crossings.empty()) {
            return 0;
        }
        stamps_.resize(mesh_.vertices.size());
        for (int round = 0; round < most_rounds; ++round) {
            const std::vector<CrossingPair> pairs = separate_pairs();
            if (pairs.empty()) {
                break;
            }
            search_again(repair(pairs));
        }
        drop_removed();
        return std::ranges::count_if(surface_.crossings, [](CrossingPair pair) { return pair.first <= pair.second; });
    }

  private:
    void add_crossings(const std::vector<CrossingPair>& found) {
        std::vector<CrossingPair>& all = surface_.crossings;
        const auto known = std::ssize(all);
        for (const auto& [a, b] : found) {
            all.insert(all.end(), {{a, b}, {b, a}});
        }
        tbb::parallel_sort(all.begin() + known, all.end());
        std::inplace_merge(all.begin(), all.begin() + known, all.end());
        all.erase(std::unique(all.begin(), all.end()), all.end());
    }

    /// Stamps the triangles' vertices, unless one of them has the current stamp already.
    bool claim(std::span<const std::uint32_t> triangles) {
        for (const std::uint32_t triangle : triangles) {
            if (std::ranges::any_of(mesh_.triangles[triangle],
                                    [&](std::uint32_t vertex) { return stamps_[vertex] == stamp_; })) {
                return false;
            }
        }
        for (const std::uint32_t triangle : triangles) {
            for (const std::uint32_t vertex : mesh_.triangles[triangle]) {
                stamps_[vertex] = stamp_;
            }
        }
        return true;
    }

    int failures_of(CrossingPair pair) const {
        const auto found = failures_.find(pair);
        return found == failures_.end() ? 0 : found->second;
    }

    /// Returns crossings that share no vertex. It prefers those that have failed least, so that all get their turn.
    std::vector<CrossingPair> separate_pairs() {
        std::vector<std::pair<int, CrossingPair>> waiting;
        for (const CrossingPair& pair : surface_.crossings) {
            if (pair.first <= pair.second && failures_of(pair) <= most_slack) {
                waiting.emplace_back(failures_of(pair), pair);
            }
        }
        std::ranges::sort(waiting);
        ++stamp_;
        std::vector<CrossingPair> pairs;
        for (const auto& [failures, pair] : waiting) {
            if (claim(std::array{pair.first, pair.second})) {
                pairs.push_back(pair);
            }
        }
        return pairs;
    }

    /// Returns the triangles that changed, in order.
    std::vector<std::uint32_t> repair(const std::vector<CrossingPair>& pairs) {
        std::vector<std::optional<Repair>> repairs(pairs.size());
        tbb::parallel_for(std::size_t{0}, pairs.size(), [&](std::size_t i) {
            repairs[i] = choose_repair(surface_, pairs[i], failures_of(pairs[i]));
        });
        ++stamp_;
        std::vector<std::uint32_t> changed;
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            if (const std::optional<Repair>& chosen = repairs[i]) {
                make(*chosen, changed);
            } else {
                ++failures_[pairs[i]];
            }
        }
        std::ranges::sort(changed);
        search_.note_changes(changed);
        return changed;
    }

    /// Does nothing if an earlier repair of this round came too close.
    void make(const Repair& repair, std::vector<std::uint32_t>& changed) {
        std::vector<std::uint32_t> triangles(repair.faces.size());
        std::ranges::transform(repair.faces, triangles.begin(), &Repair::NewFace::triangle);
        if (std::ranges::any_of(triangles,
                                [&](std::uint32_t triangle) { return mesh_.triangles[triangle] == removed_face; }) ||
            !claim(triangles)) {
            return;
        }
        mesh_.vertices[repair.vertex] = repair.place;
        surface_.travels[repair.vertex] = greater(surface_.travels[repair.vertex], repair.travel);
        for (const auto& [triangle, face] : repair.faces) {
            mesh_.triangles[triangle] = face;
            changed.push_back(triangle);
        }
    }

    void search_again(const std::vector<std::uint32_t>& changed) {
        std::vector<bool> is_changed(mesh_.triangles.size());
        for (const std::uint32_t triangle : changed) {
            is_changed[triangle] = true;
        }
        std::erase_if(surface_.crossings,
                      [&](CrossingPair pair) { return is_changed[pair.first] || is_changed[pair.second]; });
        std::vector<std::vector<CrossingPair>> found(changed.size());
        tbb::parallel_for(std::size_t{0}, changed.size(),
                          [&](std::size_t i) { found[i] = search_.find_crossings_of(changed[i]); });
        std::vector<CrossingPair> all;
        for (const std::vector<CrossingPair>& some : found) {
            all.insert(all.end(), some.begin(), some.end());
        }
        add_crossings(all);
    }

    void drop_removed() {
        std::erase(mesh_.triangles, removed_face);
        std::vector<std::uint32_t> numbers(mesh_.vertices.size());
        for (const Face& face : mesh_.triangles) {
            numbers[face[0]] = numbers[face[1]] = numbers[face[2]] = 1;
        }
        std::uint32_t count = 0;
        for (std::size_t vertex = 0; vertex < numbers.size(); ++vertex) {
            mesh_.vertices[count] = mesh_.vertices[vertex];
            count += std::exchange(numbers[vertex], count);
        }
        mesh_.vertices.resize(count);
        tbb::parallel_for_each(mesh_.triangles, [&](Face& face) {
            face = {numbers[face[0]], numbers[face[1]], numbers[face[2]]};
        });
    }

    Mesh& mesh_;
    CrossingSearch search_;
    TangledSurface surface_;
    std::map<CrossingPair, int> failures_; ///< How often no repair was found for a pair.
    std::vector<std::uint16_t> stamps_;
    std::uint16_t stamp_ = 0;
};

} // namespace
} // namespace untangling

std::size_t untangle(Mesh& mesh, double pitch, Coordinates coordinates, int threads) {
    return arena_of(threads).execute([&]() -> std::size_t {
        if (coordinates == Coordinates::floats) {
            tbb::parallel_for_each(mesh.vertices,
                                   [](Double3& vertex) { vertex = untangling::rounded_to_floats(vertex); });
        }
        return mesh.triangles.empty() ? 0 : untangling::Untangler(mesh, pitch, coordinates).run();
    });
}

} // namespace dexcut
