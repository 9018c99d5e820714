// Groups the faults of a part by where they are.
#pragma once

#include "base/partition.hpp"
#include "stock/lattice.hpp"

#include <oneapi/tbb/parallel_sort.h>

#include <algorithm>
#include <span>
#include <vector>

namespace dexcut {

/// Returns the lattice's brick that is nearest to a point.
inline Int3 brick_at(const Lattice& lattice, Double3 point) {
    const Double3 last = lattice.rays.as<double>() * steps_per_cell;
    return (lowest(highest(lattice.to_steps(point), Double3{}), last) / double{brick_steps}).as<int>();
}

/// Groups bricks into connected regions. Two bricks are connected if they touch, even if only at a corner.
class Regions {
  public:
    explicit Regions(const std::vector<Int3>& bricks) {
        keys_.reserve(bricks.size());
        for (const Int3& brick : bricks) {
            keys_.push_back(key_of(brick));
        }
        tbb::parallel_sort(keys_);
        keys_.erase(std::unique(keys_.begin(), keys_.end()), keys_.end());
        Partition groups(keys_.size());
        // Three neighbouring bricks along Z have consecutive keys. The first key of such a row grows with `i`, so one
        // pass over the sorted keys finds the row for every brick.
        for (const Int3 row : {Int3{0, 0, 0}, {1, 0, 0}, {-1, 1, 0}, {0, 1, 0}, {1, 1, 0}}) {
            const std::int64_t shift = key_of(row) - key_of({});
            for (std::size_t i = 0, next = 0; i < keys_.size(); ++i) {
                while (next < keys_.size() && keys_[next] < keys_[i] + shift - 1) {
                    ++next;
                }
                for (std::size_t j = next; j < keys_.size() && keys_[j] <= keys_[i] + shift + 1; ++j) {
                    groups.join(static_cast<std::uint32_t>(i), static_cast<std::uint32_t>(j));
                }
            }
        }
        leaders_.resize(keys_.size());
        for (std::uint32_t i = 0; i < leaders_.size(); ++i) {
            leaders_[i] = groups.leader(i);
        }
    }

    std::size_t size() const { return keys_.size(); }
    /// Returns the number of a brick's region, which is less than `size()`. The brick must be one of those that were
    /// given to the constructor.
    std::size_t of(Int3 brick) const {
        return leaders_[std::ranges::lower_bound(keys_, key_of(brick)) - keys_.begin()];
    }

  private:
    static std::int64_t key_of(Int3 brick) {
        return (std::int64_t{brick.y + 1} << 32) + (std::int64_t{brick.x + 1} << 16) + brick.z + 1;
    }

    std::vector<std::int64_t> keys_;
    std::vector<std::uint32_t> leaders_;
};

} // namespace dexcut
