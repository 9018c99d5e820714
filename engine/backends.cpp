#include "engine/backends.hpp"

#include "core/error.hpp"
#include "cpu/cpu_backend.hpp"
#include "cpu/host.hpp"
#include "cuda/cuda_backend.hpp"

namespace dexcut {

OpenedBackend open_backend(const BackendOptions& options) {
    OpenedBackend opened;
    if (options.kind != BackendKind::cpu) {
        try {
            opened.backend = make_cuda_backend();
        } catch (const ResourceError& error) {
            if (options.kind) {
                throw ResourceError(std::string("CUDA is unavailable: ") + error.what());
            }
            opened.fallback_reason = error.what();
        }
    }
    if (!opened.backend) {
        opened.backend = make_cpu_backend(options.threads, options.wide_vectors);
    }
    if (options.block_size) {
        for (const KernelInfo& info : kernels) {
            opened.backend->set_block_size(info.kernel, *options.block_size);
        }
    }
    return opened;
}

std::size_t free_host_bytes() { return available_host_memory(); }

} // namespace dexcut
