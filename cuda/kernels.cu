#include "cuda/kernels.hpp"

#include "core/job.hpp"
#include "cuda/run.cuh"

namespace dexcut::cuda {

// In sweeping.cu and carving.cu, since they take as long to compile as all the others.
template <> const void* entry_of<FacesJob>();
template <> const void* entry_of<StripsJob>();
template <> const void* entry_of<MergeJob>();
template <> const void* entry_of<BinJob>();
template <> const void* entry_of<CarveJob>();
template <> const void* entry_of<CheckJob>();

namespace {

__global__ void report(Counter* device, Report* host, Counter number) {
    static_assert(sizeof(Counters) <= team_lanes * sizeof(Counter));
    if (threadIdx.x < sizeof(Counters) / sizeof(Counter)) {
        reinterpret_cast<Counter*>(&host->counters)[threadIdx.x] = device[threadIdx.x];
        device[threadIdx.x] = 0;
    }
    __threadfence_system();
    __syncwarp();
    if (threadIdx.x == 0) {
        *static_cast<volatile Counter*>(&host->number) = number;
    }
}

template <class... Works> PerKernel<const void*> entries(const std::variant<Works...>* /*unused*/) {
    PerKernel<const void*> table;
    ((table[Works::kernel] = entry_of<Works>()), ...);
    return table;
}

} // namespace

const void* kernel_entry(Kernel kernel) {
    static const PerKernel<const void*> table = entries(static_cast<const decltype(Job::work)*>(nullptr));
    return table[kernel];
}

const void* report_entry() { return reinterpret_cast<const void*>(&report); }

} // namespace dexcut::cuda
