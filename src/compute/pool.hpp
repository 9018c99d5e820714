// A pool of equal-sized items in device memory, which kernels allocate and free through compute/pool_view.hpp. The host
// grows the pool between launches.
#pragma once

#include "base/error.hpp"
#include "compute/buffer.hpp"
#include "compute/pool_view.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace dexcut {

template <class T> class Pool {
  public:
    Pool(Stream& stream, PoolCounters* counters) : stream_(stream), counters_(counters) {}

    /// The view stays valid until the next call of `settle`, `reserve` or `clear`.
    PoolView<T> view() const {
        return {slab_table_.data(), ring_.data(), counters_, ring_mask(), head_, listed_, fresh_, available()};
    }

    /// Returns the high-water mark: no item with this index or a higher one has been used.
    std::uint32_t extent() const { return fresh_; }
    std::uint32_t capacity() const { return static_cast<std::uint32_t>(slabs_.size()) * slab_items; }

    /// Updates the pool with what launches have taken and given back. Returns false if any request was refused.
    bool settle(const PoolCounters& counters) {
        const auto granted = static_cast<std::uint32_t>(std::min(counters.taken, Counter{available()}));
        const std::uint32_t reused = std::min(granted, listed_);
        head_ += reused;
        listed_ += static_cast<std::uint32_t>(counters.returned) - reused;
        fresh_ += granted - reused;
        return granted == counters.taken;
    }

    /// Returns the capacity that `reserve(count)` would leave. Throws ResourceError if no pool can be so large.
    Counter capacity_for(Counter count) const {
        const Counter added = count <= available() ? 0 : std::max<Counter>(count - available(), capacity() / 8);
        const Counter total = capacity() + divide_up<Counter>(added, slab_items) * slab_items;
        if (total > most_items) {
            throw ResourceError("the stock has more surface than can be stored; use a coarser grid");
        }
        return total;
    }

    /// Makes at least `count` items available. If that fails, the pool is unchanged.
    void reserve(Counter count) {
        const Counter total = capacity_for(count);
        const Counter added = (total - capacity()) / slab_items;
        if (added == 0) {
            return;
        }
        Buffer<T> block(stream_, added * slab_items);
        std::vector<T*> slabs = slabs_;
        for (Counter slab = 0; slab < added; ++slab) {
            slabs.push_back(block.data() + slab * slab_items);
        }
        Buffer<T*> table(stream_, std::span<T* const>(slabs));
        // The ring holds twice the capacity, because one launch can free both the items that were in use before it and
        // those that it took itself.
        grow_ring(std::bit_ceil(2 * total));
        blocks_.push_back(std::move(block));
        slabs_ = std::move(slabs);
        slab_table_ = std::move(table);
    }

    /// Marks every item as free, and keeps the memory.
    void clear() { head_ = listed_ = fresh_ = 0; }

  private:
    static constexpr Counter most_items = Counter{1} << 30U;

    std::uint32_t available() const { return listed_ + capacity() - fresh_; }
    std::uint32_t ring_mask() const { return static_cast<std::uint32_t>(ring_.size()) - 1; }

    void grow_ring(std::size_t size) {
        if (size <= ring_.size()) {
            return;
        }
        Buffer<std::uint32_t> ring(stream_, size);
        if (listed_ > 0) {
            std::vector<std::uint32_t> ids = ring_.download(ring_.size());
            std::rotate(ids.begin(), ids.begin() + (head_ & ring_mask()), ids.end());
            ring.upload(std::span(ids).first(listed_));
        }
        ring_ = std::move(ring);
        head_ = 0;
    }

    Stream& stream_;
    PoolCounters* counters_;
    std::vector<Buffer<T>> blocks_;
    std::vector<T*> slabs_;
    Buffer<T*> slab_table_;
    Buffer<std::uint32_t> ring_;
    std::uint32_t head_ = 0;
    std::uint32_t listed_ = 0;
    std::uint32_t fresh_ = 0;
};

} // namespace dexcut
