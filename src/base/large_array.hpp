// Storage for arrays of many megabytes, where the first touch of each memory page costs more than filling it.
#pragma once

#include <cstddef>
#include <memory>
#include <thread>
#include <type_traits>
#include <utility>
#include <vector>

namespace dexcut {

/// Asks the system to back this memory with huge pages. It does nothing for a small range.
void prefer_huge_pages(void* memory, std::size_t bytes) noexcept;

/// Has another thread touch the pages of a large range first, while the caller starts to fill it. The contents do not
/// change, and the memory may be freed meanwhile.
std::jthread fault_in_ahead(void* memory, std::size_t bytes);

template <class T> void reserve_large(std::vector<T>& items, std::size_t count) {
    items.reserve(count);
    prefer_huge_pages(items.data(), items.capacity() * sizeof(T));
}

template <class T> struct LargeAllocator : std::allocator<T> {
    static_assert(std::is_trivially_destructible_v<T>);

    LargeAllocator() = default;
    template <class U> explicit LargeAllocator(const LargeAllocator<U>& /*other*/) {}

    T* allocate(std::size_t count) {
        T* memory = std::allocator<T>::allocate(count);
        prefer_huge_pages(memory, count * sizeof(T));
        return memory;
    }

    void construct(T* /*place*/) noexcept {}
    template <class... Arguments> void construct(T* place, Arguments&&... arguments) {
        std::construct_at(place, std::forward<Arguments>(arguments)...);
    }
};

/// A vector whose `resize` leaves the new items uninitialised, so that the threads that fill them touch them first.
template <class T> using LargeArray = std::vector<T, LargeAllocator<T>>;

} // namespace dexcut
