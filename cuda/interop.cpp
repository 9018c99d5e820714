#include "cuda/interop.hpp"

#include "cuda/handles.hpp"

#include <cuda_gl_interop.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace dexcut::cuda {
namespace {

class RegisteredBuffer final : public SharedBuffer {
  public:
    RegisteredBuffer(unsigned gl_buffer, cudaStream_t stream) : stream_(stream) {
        // The WriteDiscard flag would be wrong here, because kernels rewrite only the parts that changed.
        check(cudaGraphicsGLRegisterBuffer(&resource_, gl_buffer, cudaGraphicsRegisterFlagsNone),
              "register an OpenGL buffer");
    }

    ~RegisteredBuffer() override {
        if (mapped_) {
            report(cudaGraphicsUnmapResources(1, &resource_, stream_));
        }
        report(cudaGraphicsUnregisterResource(resource_));
    }

    void* map() override {
        check(cudaGraphicsMapResources(1, &resource_, stream_), "map an OpenGL buffer");
        mapped_ = true;
        void* memory = nullptr;

        check(cudaGraphicsResourceGetMappedPointer(&memory, &bytes_, resource_), "find a mapped OpenGL buffer");
        return memory;
    }

    void unmap() override {
        mapped_ = false;
        check(cudaGraphicsUnmapResources(1, &resource_, stream_), "unmap an OpenGL buffer");
    }

    std::size_t bytes() const override { return bytes_; }

  private:
    cudaStream_t stream_;
    cudaGraphicsResource_t resource_ = nullptr;
    bool mapped_ = false;
    std::size_t bytes_ = 0;
};

} // namespace

std::optional<std::string> interop_obstacle(int device) {
    std::array<int, 16> devices{};
    unsigned count = 0;
    const cudaError_t status = cudaGLGetDevices(&count, devices.data(), devices.size(), cudaGLDeviceListAll);
    if (status != cudaSuccess) {
        static_cast<void>(cudaGetLastError());
        return fmt::format("OpenGL is not on a GPU that CUDA can share with ({})", cudaGetErrorString(status));
    }
    if (std::count(devices.begin(), devices.begin() + std::min<std::size_t>(count, devices.size()), device) == 0) {
        return "OpenGL and CUDA are on different GPUs";
    }
    return std::nullopt;
}

std::unique_ptr<SharedBuffer> share_buffer(unsigned gl_buffer, cudaStream_t stream) {
    return std::make_unique<RegisteredBuffer>(gl_buffer, stream);
}

} // namespace dexcut::cuda
