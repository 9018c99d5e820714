#include "formats/mesh/float_vertices.hpp"

#include "base/error.hpp"
#include "base/large_array.hpp"
#include "base/mix_bits.hpp"
#include "base/threads.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

namespace dexcut {
namespace {

constexpr int max_nudge = 3;

float ulp_at(double value) {
    const float size = std::abs(static_cast<float>(value));
    return std::nextafter(size, std::numeric_limits<float>::infinity()) - size;
}

/// A hash table that finds the vertex at a position. It stores only vertex numbers, and takes 6 to 12 bytes for each
/// vertex. A large one has several parts, which different threads can fill.
class FloatPlaces {
  public:
    static constexpr std::uint32_t vacant = ~0U;

    /// A vertex, and an earlier one at the same position.
    using Clash = std::pair<std::uint32_t, std::uint32_t>;

    explicit FloatPlaces(std::span<const Float3> vertices)
        : vertices_(vertices), slots_(std::bit_ceil(vertices.size() * 3 / 2 + 1)),
          part_size_(slots_.size() >> (slots_.size() >= 1 << 18 ? 4U : 0U)) {}

    /// Enters the first vertex at each position, and returns the others in order.
    std::vector<Clash> fill() {
        LargeArray<std::uint32_t> homes(vertices_.size());
        tbb::parallel_for(std::size_t{0}, homes.size(), [&](std::size_t i) { homes[i] = home(vertices_[i]); });
        std::vector<Clash> all = flat_map_ranges(slots_.size(), part_size_, [&](std::size_t first, std::size_t past) {
            return fill_part(homes, first, past);
        });
        std::ranges::sort(all);
        return all;
    }

    std::uint32_t& at(Float3 place) {
        std::size_t slot = home(place);
        while (slots_[slot] != vacant && vertices_[slots_[slot]] != place) {
            slot = (slot & ~(part_size_ - 1)) | ((slot + 1) & (part_size_ - 1));
        }
        return slots_[slot];
    }

  private:
    std::uint32_t home(Float3 place) const {
        const auto bits = [](float value) { return Counter{std::bit_cast<std::uint32_t>(value)}; };
        return static_cast<std::uint32_t>(mix_bits(mix_bits(bits(place.x) << 32U | bits(place.y)) + bits(place.z)) &
                                          (slots_.size() - 1));
    }

    std::vector<Clash> fill_part(std::span<const std::uint32_t> homes, std::size_t first, std::size_t past) {
        std::ranges::fill(std::span(slots_).subspan(first, past - first), vacant);
        std::vector<Clash> clashes;
        for (std::uint32_t vertex = 0; vertex < homes.size(); ++vertex) {
            if (homes[vertex] - first >= part_size_) {
                continue;
            }
            if (std::uint32_t& owner = at(vertices_[vertex]); owner == vacant) {
                owner = vertex;
            } else {
                clashes.emplace_back(vertex, owner);
            }
        }
        return clashes;
    }

    std::span<const Float3> vertices_;
    LargeArray<std::uint32_t> slots_;
    std::size_t part_size_;
};

/// Finds a free position at most `max_nudge` ulps (units in the last place) from `taken`. Of the free positions that
/// are the fewest ulps away, it returns the one whose direction is closest to `side`.
std::optional<Float3> free_place_near(FloatPlaces& places, Float3 taken, Float3 ulp, Double3 side) {
    std::optional<Float3> best;
    double best_score = 0;
    for (int reach = 1; reach <= max_nudge && !best; ++reach) {
        const int width = 2 * reach + 1;
        for (int i = 0; i < width * width * width; ++i) {
            const Float3 steps =
                Int3{i % width - reach, i / width % width - reach, i / width / width - reach}.as<float>();
            const Float3 shift{steps.x * ulp.x, steps.y * ulp.y, steps.z * ulp.z};
            if (places.at(taken + shift) != FloatPlaces::vacant) {
                continue;
            }
            const double distance = length(shift.as<double>());
            const double score = side == Double3{} ? -distance : dot(shift.as<double>(), side) / distance;
            if (!best || score > best_score) {
                best = taken + shift;
                best_score = score;
            }
        }
    }
    return best;
}

} // namespace

std::vector<Float3> distinct_floats(std::span<const Double3> vertices, const std::string& name) {
    if (vertices.empty()) {
        return {};
    }
    Box box;
    for (const Double3 vertex : vertices) {
        box.include(vertex);
    }
    const double size = largest(box.size());
    const double reach = largest(highest(absolute(box.low), absolute(box.high)));
    const auto too_far = [&] {
        return InputError(name, fmt::format("cannot be written: {:g} mm from the origin, the file's 32-bit numbers are "
                                            "too coarse for this mesh; move the stock nearer to the origin",
                                            reach));
    };
    if (reach >= std::numeric_limits<float>::max() / 2 || ulp_at(reach) > greater(0.01, size / 65536)) {
        throw too_far();
    }

    std::vector<Float3> floats;
    reserve_large(floats, vertices.size());
    for (const Double3 vertex : vertices) {
        // Adding 0 turns -0 into 0, since the two are equal but would hash differently.
        floats.push_back(vertex.as<float>() + Float3{});
    }
    FloatPlaces places(floats);
    for (const auto& [vertex, owner] : places.fill()) {
        // Near 0, ulps become denormal numbers, which some readers flush to zero. So the step has a lower limit.
        const auto ulp = [&](float value) { return ulp_at(greater(double{std::abs(value)}, size / 1024)); };
        const Float3 taken = floats[vertex];
        const std::optional<Float3> place = free_place_near(places, taken, {ulp(taken.x), ulp(taken.y), ulp(taken.z)},
                                                            vertices[vertex] - vertices[owner]);
        if (!place) {
            throw too_far();
        }
        floats[vertex] = *place;
        places.at(*place) = vertex;
    }
    return floats;
}

} // namespace dexcut
