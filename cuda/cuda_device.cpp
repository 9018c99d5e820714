#include "cuda/cuda_device.hpp"

#include "compute/warp.hpp"
#include "cuda/cuda_stream.hpp"
#include "cuda/handles.hpp"
#include "cuda/interop.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace dexcut {
namespace cuda {
namespace {

std::string version_text(int version) { return fmt::format("{}.{}", version / 1000, version % 1000 / 10); }

/// Returns the properties of the current GPU, and sets `device` to its number. If no GPU can be used, it throws an
/// error that says why.
cudaDeviceProp open_device(int& device) {
    int driver = 0;
    check(cudaDriverGetVersion(&driver), "ask for the driver's version");
    if (driver == 0) {
        throw ResourceError("no NVIDIA driver is installed");
    }
    if (driver / 1000 < CUDART_VERSION / 1000) {
        throw ResourceError(
            fmt::format("the NVIDIA driver is too old: it supports CUDA {}, and this dexcut was built with {}",
                        version_text(driver), version_text(CUDART_VERSION)));
    }
    check(cudaGetDevice(&device), "find a GPU");
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, device), "query the GPU");
    return properties;
}

class CudaDevice final : public ComputeDevice {
  public:
    CudaDevice() : properties_(open_device(number_)) {
        // Asking for a kernel's attributes also loads it, so a GPU that the build has no code for is refused here.
        // Every run cuts, and the other kernels are loaded only if they are launched.
        for (const Kernel* kernel : all_kernels()) {
            if (cudaFuncAttributes attributes{}; kernel->traits.cuts) {
                check(cudaFuncGetAttributes(&attributes, kernel->cuda(nullptr)),
                      fmt::format("load the {} kernel on the {}", kernel->traits.name, properties_.name));
            }
        }
    }

    BackendKind kind() const override { return BackendKind::cuda; }

    std::string description() const override {
        return fmt::format("{} (sm_{}{})", properties_.name, properties_.major, properties_.minor);
    }

    std::size_t free_bytes() const override {
        std::size_t free = 0;
        std::size_t total = 0;
        check(cudaMemGetInfo(&free, &total), "ask for the free memory");
        return free;
    }

    std::optional<BlockSizeRange> block_size_range(const Kernel* kernel) const override {
        const int warps = properties_.regsPerBlock / kernel->traits.max_registers / warp_lanes;
        return BlockSizeRange{warp_lanes, std::min(warps * warp_lanes, properties_.maxThreadsPerBlock)};
    }

    std::optional<std::string> interop_obstacle() const override { return cuda::interop_obstacle(number_); }

    bool has_gpu_memory_at(const void* address) const override {
        cudaPointerAttributes attributes{};
        check(cudaPointerGetAttributes(&attributes, address), "ask about an address");
        return attributes.type == cudaMemoryTypeManaged ||
               (attributes.type == cudaMemoryTypeDevice && attributes.device == number_);
    }

    std::unique_ptr<Stream> open_stream() const override { return open_cuda_stream(shared_from_this(), properties_); }

  private:
    int number_ = 0;
    cudaDeviceProp properties_;
};

} // namespace
} // namespace cuda

std::shared_ptr<const ComputeDevice> cuda_device() {
    static const auto device = std::make_shared<const cuda::CudaDevice>();
    return device;
}

} // namespace dexcut
