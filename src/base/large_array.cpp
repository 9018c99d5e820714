#include "base/large_array.hpp"

#include <sys/mman.h>

namespace dexcut {

constexpr std::size_t huge_page = std::size_t{2} << 20U;

void prefer_huge_pages(void* memory, std::size_t bytes) noexcept {
    if (std::align(huge_page, huge_page, memory, bytes) != nullptr) {
        static_cast<void>(madvise(memory, bytes / huge_page * huge_page, MADV_HUGEPAGE));
    }
}

std::jthread fault_in_ahead(void* memory, std::size_t bytes) {
    if (std::align(huge_page, huge_page, memory, bytes) == nullptr) {
        return {};
    }
    // Each call keeps the other threads from mapping memory, so it takes only one huge page.
    return std::jthread([memory, bytes](const std::stop_token& stop) {
        for (std::size_t done = 0; done + huge_page <= bytes && !stop.stop_requested(); done += huge_page) {
            static_cast<void>(madvise(static_cast<char*>(memory) + done, huge_page, MADV_POPULATE_WRITE));
        }
    });
}

} // namespace dexcut
