// Builds a kernel's descriptor. Only the sources that `dexcut_kernels` generates (see cmake/kernels.cmake) include this
// file.
#pragma once

#include "compute/cpu_warps.hpp"
#include "compute/kernel.hpp"

namespace dexcut {

/// Returns the kernel's CPU code for one vector width. The generated sources define this for kernels that set
/// `vector_forms`, with each width in a file of its own.
template <Vectors Width, class Work> Kernel::RunItems vector_form();

/// The generated CUDA source gets the definition of this from cuda/kernel_entry.cuh.
template <class Work> const void* cuda_entry(const void* work);

template <class Work> std::array<Kernel::RunItems, 3> cpu_forms() {
    if constexpr (Work::traits.vector_forms) {
        return {vector_form<Vectors::portable, Work>(), vector_form<Vectors::avx2, Work>(),
                vector_form<Vectors::avx512, Work>()};
    } else {
        return {run_items<SerialWarp, Work>, run_items<SerialWarp, Work>, run_items<SerialWarp, Work>};
    }
}

template <class Work> const Kernel* kernel_of() {
    static const Kernel kernel{Work::traits, [](const void* work) { return static_cast<const Work*>(work)->size(); },
                               cpu_forms<Work>(),
#ifdef DEXCUT_WITH_CUDA
                               cuda_entry<Work>
#else
                               nullptr
#endif
    };
    return &kernel;
}

} // namespace dexcut
