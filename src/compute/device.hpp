// A device is a processor that runs kernels: one GPU, or the CPU. Simulations share a device, and each opens its own
// stream on it.
#pragma once

#include "compute/kernel.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace dexcut {

class Stream;

enum class BackendKind : std::uint8_t { cuda, cpu };

/// The block sizes that a kernel accepts, which are the multiples of `step` up to `most`.
struct BlockSizeRange {
    int step;
    int most;

    bool holds(int size) const { return size >= step && size <= most && size % step == 0; }
};

/// A device only allocates memory and schedules work. All arithmetic is in the kernels, so every device gives the same
/// bits. Any thread may use a device. It must be held by a shared pointer, since its streams keep it alive. Failures
/// throw ResourceError.
class ComputeDevice : public std::enable_shared_from_this<ComputeDevice> {
  public:
    ComputeDevice() = default;
    ComputeDevice(const ComputeDevice&) = delete;
    ComputeDevice& operator=(const ComputeDevice&) = delete;
    virtual ~ComputeDevice() = default;

    virtual BackendKind kind() const = 0;
    /// Returns the name and details of the processor, for display.
    virtual std::string description() const = 0;
    virtual std::size_t free_bytes() const = 0;
    /// Returns nothing on a device that has no block sizes to choose from, such as the CPU.
    virtual std::optional<BlockSizeRange> block_size_range(const Kernel* kernel) const = 0;
    /// Returns the reason why the current OpenGL context cannot share buffers with this device, or nothing if it can.
    virtual std::optional<std::string> interop_obstacle() const = 0;
    /// Returns true if an address that came from elsewhere is in a GPU's memory that this device's kernels can write
    /// to.
    virtual bool has_gpu_memory_at(const void* address) const = 0;

    virtual std::unique_ptr<Stream> open_stream() const = 0;
};

} // namespace dexcut
