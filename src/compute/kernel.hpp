// What a kernel is, and how the rest of the program finds its compiled code.
//
// A kernel is a struct of plain data, which is the same on every back end. It has three members besides its data:
//
//   static constexpr KernelTraits traits   describes it
//   size()                                 returns the number of items to work on
//   operator()                             does the work on one item, with the arguments that its shape gives
//
// A kernel of the shape `warps` may have several variants on a GPU, each compiled for some of the cases that it can
// meet. It then states their number in its traits, and has `variant()`, which returns the one to launch. Its warp is
// then a VariantWarp (see compute/warp.hpp).
//
// The CMakeLists.txt of its folder names it in a call of `dexcut_kernels`, which compiles it for every back end.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string_view>

namespace dexcut {

/// The shape says which group of threads works on one item, and so how the kernel is called.
enum class KernelShape : std::uint8_t {
    threads, ///< One thread: `kernel(item)`.
    warps,   ///< One warp: `kernel(warp, item)`.
    queue,   ///< The same as `warps`, but an earlier launch decides `size()`, so the host of a GPU cannot read it.
    blocks,  ///< One thread block: `kernel(block, scratch, item)`. The kernel's `Scratch` starts undefined.
};

struct KernelTraits {
    const char* name = "";    ///< The name used in block size settings, timings and profiler ranges.
    const char* purpose = ""; ///< A short description, which the viewer shows beside the name.
    KernelShape shape = KernelShape::threads;
    int default_block_size = 128;
    /// A GPU takes more items than this in several launches, so that none runs long enough for a desktop's watchdog.
    std::size_t launch_items = 1 << 22;
    int max_registers = 64;    ///< The limit for each GPU thread. A block of 1024 threads allows at most 64.
    bool vector_forms = false; ///< Whether the CPU code is compiled once for each width of vector instructions.
    /// Whether the kernel may use the GPU's own min and max, because neither a NaN nor the sign of a zero can affect
    /// its results.
    bool plain_numbers = false;
    int variants = 1;
    bool cuts = false; ///< Whether its time counts as cutting, rather than as drawing, saving or comparing.
};

/// The items that one launch on a GPU works on.
struct ItemRange {
    std::size_t first;
    std::size_t past;
};

/// The descriptor of a kernel, which points to its compiled code. `work` is a pointer to the kernel's struct.
struct Kernel {
    using RunItems = void (*)(const void* work, std::size_t begin, std::size_t end);

    KernelTraits traits;
    std::size_t (*size)(const void* work);
    std::array<RunItems, 3> cpu; ///< The CPU code for each vector width, indexed by Vectors.
    /// Returns the `__global__` function, or the first variant if `work` is null. It is null in a build without CUDA.
    const void* (*cuda)(const void* work);
};

/// Returns the descriptor of the kernel whose struct is `Work`. This address identifies the kernel everywhere.
template <class Work> const Kernel* kernel_of();

/// Returns every kernel in the build. Those that cut come first.
std::span<const Kernel* const> all_kernels();

/// Returns null if there is no such kernel.
const Kernel* kernel_named(std::string_view name);

/// Holds one value for each kernel. A kernel that has not been given a value has `T{}`.
template <class T> class PerKernel {
  public:
    T& operator[](const Kernel* kernel) { return values_[kernel]; }

    T operator[](const Kernel* kernel) const {
        const auto found = values_.find(kernel);
        return found != values_.end() ? found->second : T{};
    }

  private:
    std::map<const Kernel*, T> values_;
};

} // namespace dexcut
