// Four floats that the CPU keeps in one vector register. CUDA's compiler lacks such a type, so it gets a struct with
// the same layout.
#pragma once

#include "base/portable.hpp"

#include <array>

namespace dexcut {

#ifdef __CUDACC__
struct alignas(16) Four {
    std::array<float, 4> parts;

    DEXCUT_HD float& operator[](int i) { return parts[i]; }
    DEXCUT_HD float operator[](int i) const { return parts[i]; }
};

template <class Combine> DEXCUT_HD Four combined(Four a, Four b, Combine combine) {
    return {combine(a[0], b[0]), combine(a[1], b[1]), combine(a[2], b[2]), combine(a[3], b[3])};
}

DEXCUT_HD Four operator+(Four a, Four b) {
    return combined(a, b, [](float x, float y) { return x + y; });
}
DEXCUT_HD Four operator*(Four a, float k) { return {a[0] * k, a[1] * k, a[2] * k, a[3] * k}; }
DEXCUT_HD Four least_of(Four a, Four b) {
    return combined(a, b, [](float x, float y) { return x < y ? x : y; });
}
DEXCUT_HD Four most_of(Four a, Four b) {
    return combined(a, b, [](float x, float y) { return x > y ? x : y; });
}
#else
using Four = float __attribute__((vector_size(16)));

inline Four least_of(Four a, Four b) { return a < b ? a : b; }
inline Four most_of(Four a, Four b) { return a > b ? a : b; }
#endif

} // namespace dexcut
