// The CUDA implementation of the warp interface. compute/warp.hpp documents each function.
#pragma once

#include "compute/warp.hpp"

#include <cstdint>

namespace dexcut::cuda {

struct CudaWarp {
    static constexpr bool serial = false;
    static constexpr bool vectors = false;
    static constexpr unsigned full_mask = 0xFFFFFFFFU;

    int lane;

    template <class T> struct Lanes {
        T own;

        __device__ __forceinline__ T& operator[](int /*lane*/) { return own; }
        __device__ __forceinline__ const T& operator[](int /*lane*/) const { return own; }
    };

    static __device__ __forceinline__ std::uint32_t read(const Lanes<std::uint32_t>& values, int from) {
        return __shfl_sync(full_mask, values.own, from);
    }

    template <class T> __device__ __forceinline__ void put(Lanes<T>& values, int to, T value) const {
        if (lane == to) {
            values.own = value;
        }
    }

    template <class Work> __device__ __forceinline__ void each(Work work) const { work(lane); }
    template <class Work> __device__ __forceinline__ void each_independent(Work work) const { work(lane); }

    template <class Work> __device__ __forceinline__ void each_of(std::uint32_t lanes, Work work) const {
        if (has_bit(lanes, lane)) {
            work(lane);
        }
    }

    template <class Work> __device__ __forceinline__ void each_in_turn(std::uint32_t lanes, Work work) const {
        DEXCUT_NO_UNROLL
        for (__syncwarp(); lanes != 0; lanes &= lanes - 1) {
            each_of(lanes & (0 - lanes), work);
            __syncwarp();
        }
    }

    template <class Work> __device__ __forceinline__ std::uint32_t ballot(Work work) const {
        return __ballot_sync(full_mask, work(lane));
    }

    template <class Work> __device__ __forceinline__ std::uint32_t ballot_independent(Work work) const {
        return ballot(work);
    }

    template <class Work> __device__ __forceinline__ bool any(Work work) const {
        return __any_sync(full_mask, work(lane)) != 0;
    }

    // A real call would pass its arguments through local memory, and hide from the compiler that the warp is converged.
    template <class Work, class... Arguments>
    static __device__ __forceinline__ auto call(const Arguments&... arguments) {
        return Work::run(arguments...);
    }

    // Unlike __syncthreads, this barrier may be reached from different places in the code, and it does not wait for
    // threads that have exited.
    static __device__ __forceinline__ void align_warps() { asm volatile("barrier.sync 1;"); }

    template <class Work> __device__ __forceinline__ void once(Work work) const {
        __syncwarp();
        if (lane == 0) {
            work();
        }
        __syncwarp();
    }

    template <class Work> __device__ __forceinline__ auto share(Work work) const {
        decltype(work()) result{};
        once([&] { result = work(); });
        return __shfl_sync(full_mask, result, 0);
    }

    __device__ __forceinline__ std::uint32_t scan(Lanes<std::uint32_t>& values) const {
        std::uint32_t sum = values.own;
        for (int distance = 1; distance < warp_lanes; distance *= 2) {
            const std::uint32_t before = __shfl_up_sync(full_mask, sum, distance);
            sum += lane >= distance ? before : 0;
        }
        values.own = sum - values.own;
        return __shfl_sync(full_mask, sum, warp_lanes - 1);
    }

#if __CUDA_ARCH__ >= 800
    static __device__ std::uint32_t add(std::uint32_t value) { return __reduce_add_sync(full_mask, value); }
    static __device__ std::uint32_t max(std::uint32_t value) { return __reduce_max_sync(full_mask, value); }
    static __device__ std::uint32_t bit_or(std::uint32_t value) { return __reduce_or_sync(full_mask, value); }
    static __device__ int least(int value) { return __reduce_min_sync(full_mask, value); }
    static __device__ int most(int value) { return __reduce_max_sync(full_mask, value); }
#else
    static __device__ int least(int value) {
        return reduce(value, [](int a, int b) { return lesser(a, b); });
    }
    static __device__ int most(int value) {
        return reduce(value, [](int a, int b) { return greater(a, b); });
    }
    static __device__ std::uint32_t add(std::uint32_t value) {
        return reduce(value, [](std::uint32_t a, std::uint32_t b) { return a + b; });
    }
    static __device__ std::uint32_t max(std::uint32_t value) {
        return reduce(value, [](std::uint32_t a, std::uint32_t b) { return greater(a, b); });
    }
    static __device__ std::uint32_t bit_or(std::uint32_t value) {
        return reduce(value, [](std::uint32_t a, std::uint32_t b) { return a | b; });
    }
#endif
    static __device__ std::uint32_t bit_and(std::uint32_t value) { return ~bit_or(~value); }
    static __device__ Counter sum(Counter value) {
        return reduce(value, [](Counter a, Counter b) { return a + b; });
    }

  private:
    template <class T, class Combine> static __device__ __forceinline__ T reduce(T value, Combine combine) {
        for (int distance = warp_lanes / 2; distance > 0; distance /= 2) {
            value = combine(value, __shfl_xor_sync(full_mask, value, distance));
        }
        return value;
    }
};

} // namespace dexcut::cuda
