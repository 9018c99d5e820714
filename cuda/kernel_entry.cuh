// The `__global__` function template that runs any kernel struct (see compute/kernel.hpp) on the GPU.
#pragma once

#include "compute/kernel.hpp"
#include "cuda/cuda_block.cuh"

namespace dexcut::cuda {

template <class Work> constexpr int most_registers = Work::traits.max_registers;
template <class Work> constexpr KernelShape shape_of = Work::traits.shape;

// Before CUDA 12.4, the only way to limit a function's registers is to state its largest block size.
#if __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1204
#define DEXCUT_BOUNDS __maxnreg__(most_registers<Work>)
#else
#define DEXCUT_BOUNDS __launch_bounds__(1024, 1)
#endif

template <class Work, int Variant>
__global__ void DEXCUT_BOUNDS run(const __grid_constant__ Work work, ItemRange items) {
    const std::size_t thread = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    const std::size_t threads = std::size_t{gridDim.x} * blockDim.x;
    const std::size_t past = shape_of<Work> == KernelShape::queue ? work.size() : items.past;
    if constexpr (shape_of<Work> == KernelShape::threads) {
        for (std::size_t item = items.first + thread; item < past; item += threads) {
            work(item);
        }
    } else if constexpr (shape_of<Work> == KernelShape::blocks) {
        __shared__ typename Work::Scratch scratch;
        work(CudaBlock{}, scratch, items.first + blockIdx.x);
    } else {
        const VariantWarp<CudaWarp, Variant> warp{{static_cast<int>(threadIdx.x % warp_lanes)}};
        for (std::size_t item = items.first + thread / warp_lanes; item < past; item += threads / warp_lanes) {
            work(warp, item);
        }
    }
}

template <class Work, int Variant> const void* variant_entry(const Work* work) {
    if constexpr (Variant + 1 < Work::traits.variants) {
        if (work != nullptr && work->variant() != Variant) {
            return variant_entry<Work, Variant + 1>(work);
        }
    }
    return reinterpret_cast<const void*>(&run<Work, Variant>);
}

} // namespace dexcut::cuda

namespace dexcut {

/// Returns the `__global__` function, which takes the kernel struct and an ItemRange. It covers those items with any
/// number of thread blocks of whole warps, except that a kernel of the shape `blocks` needs one thread block for each
/// item.
template <class Work> const void* cuda_entry(const void* work) {
    return cuda::variant_entry<Work, 0>(static_cast<const Work*>(work));
}

} // namespace dexcut
