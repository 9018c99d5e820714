#include "cuda/transfers.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace dexcut::cuda {
namespace {

constexpr std::size_t least_capacity = 1 << 18;
constexpr std::size_t part_bytes = 1 << 22;
constexpr std::size_t alignment = 256;

void copy_on_host(void* to, const void* from, std::size_t bytes) {
    constexpr std::size_t share = 1 << 18;
    if (bytes <= 2 * share) {
        std::memcpy(to, from, bytes);
        return;
    }
    // The isolation keeps this thread from taking up another task, which might be long, while the GPU waits.
    tbb::this_task_arena::isolate([&] {
        tbb::parallel_for(std::size_t{0}, bytes, share, [&](std::size_t start) {
            std::memcpy(static_cast<char*>(to) + start, static_cast<const char*>(from) + start,
                        std::min(share, bytes - start));
        });
    });
}

} // namespace

void Transfers::drain(cudaStream_t stream) {
    check(cudaStreamSynchronize(stream), "copy between the host and the GPU");
    note_stream_idle();
}

void Transfers::prepare(std::size_t bytes, cudaStream_t stream) {
    drain(stream);
    if (bytes > capacity_) {
        void* memory = nullptr;
        check(cudaHostAlloc(&memory, bytes, cudaHostAllocDefault), "allocate pinned memory");
        staging_.reset(static_cast<char*>(memory));
        capacity_ = bytes;
    }
}

char* Transfers::half(std::size_t part) const { return staging_.get() + part % 2 * part_bytes; }

cudaEvent_t Transfers::event_of(std::size_t part) {
    Event& event = events_.at(part % 2);
    if (!event) {
        cudaEvent_t made = nullptr;
        check(cudaEventCreateWithFlags(&made, cudaEventDisableTiming), "create an event");
        event.reset(made);
    }
    return event.get();
}

void Transfers::upload(void* to, const void* from, std::size_t bytes, cudaStream_t stream) {
    const auto send = [&](char* staged, std::size_t start, std::size_t count) {
        copy_on_host(staged, static_cast<const char*>(from) + start, count);
        check(cudaMemcpyAsync(static_cast<char*>(to) + start, staged, count, cudaMemcpyHostToDevice, stream),
              "copy to the GPU");
    };
    if (bytes <= part_bytes) {
        if (used_ + bytes > capacity_) {
            prepare(std::clamp(std::bit_ceil(2 * (used_ + bytes)), least_capacity, 2 * part_bytes), stream);
        }
        char* staged = staging_.get() + used_;
        used_ += (bytes + alignment - 1) / alignment * alignment;
        send(staged, 0, bytes);
        return;
    }
    prepare(2 * part_bytes, stream);
    used_ = capacity_;
    for (std::size_t part = 0; part * part_bytes < bytes; ++part) {
        check(cudaEventSynchronize(event_of(part)), "copy to the GPU");
        send(half(part), part * part_bytes, std::min(part_bytes, bytes - part * part_bytes));
        check(cudaEventRecord(event_of(part), stream), "copy to the GPU");
    }
}

void Transfers::download(void* to, const void* from, std::size_t bytes, cudaStream_t stream) {
    const char* action = "copy from the GPU";
    if (bytes <= part_bytes) {
        check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToHost, stream), action);
        drain(stream);
        return;
    }
    prepare(2 * part_bytes, stream);
    const auto size_of = [&](std::size_t part) { return std::min(part_bytes, bytes - part * part_bytes); };
    // Each part is fetched while the one before it is copied out.
    for (std::size_t part = 0; part * part_bytes < bytes + part_bytes; ++part) {
        if (part * part_bytes < bytes) {
            check(cudaMemcpyAsync(half(part), static_cast<const char*>(from) + part * part_bytes, size_of(part),
                                  cudaMemcpyDeviceToHost, stream),
                  action);
            check(cudaEventRecord(event_of(part), stream), action);
        }
        if (part > 0) {
            check(cudaEventSynchronize(event_of(part - 1)), action);
            copy_on_host(static_cast<char*>(to) + (part - 1) * part_bytes, half(part - 1), size_of(part - 1));
        }
    }
}

} // namespace dexcut::cuda
