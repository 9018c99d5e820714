// Copies data between the host and the GPU in such a way that the caller may reuse its memory at once.
//
// All but small downloads pass through pinned memory of our own. CUDA does not promise that cudaMemcpyAsync has read
// pageable memory by the time that it returns, and its own staging uses one thread, which is slower than the bus.
#pragma once

#include "cuda/handles.hpp"

#include <array>
#include <cstddef>

namespace dexcut::cuda {

class Transfers {
  public:
    void upload(void* to, const void* from, std::size_t bytes, cudaStream_t stream);
    /// Waits until the host's memory has been filled.
    void download(void* to, const void* from, std::size_t bytes, cudaStream_t stream);

    /// Call this when the stream is known to have finished all copies so far.
    void note_stream_idle() { used_ = 0; }

  private:
    void drain(cudaStream_t stream);
    /// Waits for the stream, and makes the staging memory at least this large.
    void prepare(std::size_t bytes, cudaStream_t stream);
    /// A large copy alternates between the two halves of the staging memory.
    char* half(std::size_t part) const;
    cudaEvent_t event_of(std::size_t part);

    Owner<char*, cudaFreeHost> staging_;
    std::array<Event, 2> events_;
    std::size_t capacity_ = 0;
    std::size_t used_ = 0; ///< The bytes at the front of the staging memory, which copies may still be reading.
};

} // namespace dexcut::cuda
