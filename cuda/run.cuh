// The kernel that runs any job.
#pragma once

#include "core/kernel.hpp"
#include "cuda/block_crew.cuh"

#ifndef FR
#define FR 40
#define MR 64
#endif
namespace dexcut::cuda {

// The bound keeps every kernel within the registers that the largest block allows.
template <class Work>
__global__ void __maxnreg__(Work::kernel == Kernel::faces ? FR : (Work::kernel == Kernel::merge ? MR : 64))
    run(const __grid_constant__ Work work) {
    const std::size_t thread = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
    const std::size_t threads = std::size_t{gridDim.x} * blockDim.x;
    const std::size_t size = work.size();
    if constexpr (Work::shape == Shape::threads) {
        for (std::size_t item = thread; item < size; item += threads) {
            work(item);
        }
    } else if constexpr (Work::shape == Shape::crews) {
        __shared__ typename Work::Scratch scratch;
        work(BlockCrew{}, scratch, blockIdx.x);
    } else {
        const WarpTeam team{static_cast<int>(threadIdx.x % team_lanes)};
        for (std::size_t item = thread / team_lanes; item < size; item += threads / team_lanes) {
            work(team, item);
        }
    }
}

template <class Work> const void* entry_of() { return reinterpret_cast<const void*>(&run<Work>); }

} // namespace dexcut::cuda
