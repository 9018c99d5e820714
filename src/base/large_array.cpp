#include "base/large_array.hpp"

#include <sys/mman.h>

namespace dexcut {

void prefer_huge_pages(void* memory, std::size_t bytes) noexcept {
    constexpr std::size_t huge_page = std::size_t{2} << 20U;
    if (std::align(huge_page, huge_page, memory, bytes) != nullptr) {
        static_cast<void>(madvise(memory, bytes / huge_page * huge_page, MADV_HUGEPAGE));
    }
}

} // namespace dexcut
