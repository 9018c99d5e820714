#include "cut/mesh_sweep/sweeper.hpp"

#include "base/error.hpp"
#include "cut/mesh_sweep/merge_kernel.hpp"
#include "cut/mesh_sweep/strips_kernel.hpp"
#include "cut/mesh_sweep/windows.hpp"

#include <cmath>
#include <limits>

namespace dexcut {
namespace {

constexpr std::size_t first_queue_size = 1 << 14;

template <class T> Queue<T> queue_of(const Buffer<T>& buffer) { return {buffer.data(), buffer.size()}; }

/// Estimates the faces of a swept mesh. Each step of a path adds the walls along the mesh's silhouettes.
std::uint32_t expected_faces(const SweptMesh& mesh) {
    return mesh.triangle_count + (mesh.steps - 1) * static_cast<std::uint32_t>(16 * std::sqrt(mesh.triangle_count));
}

/// Returns true if the queue had room for `wanted` items. Otherwise it grows the queue and returns false.
template <class T> bool fitted(Stream& stream, Buffer<T>& queue, Counter wanted) {
    if (wanted <= queue.size()) {
        return true;
    }
    if (wanted > std::numeric_limits<std::uint32_t>::max() / 2) {
        throw ResourceError(too_many_crossings);
    }
    queue.ensure_capacity(stream, wanted + wanted / 2);
    return false;
}

} // namespace

Sweeper::Sweeper(Stream& stream, Stock& stock)
    : stream_(stream), stock_(stock), path_(stream, stock.lattice()), lists_(stream),
      strips_(stream, 4 * first_queue_size), spills_(stream, first_queue_size),
      long_keys_(stream, 4 * first_queue_size) {}

Work Sweeper::add(ResidentMesh& mesh, const Sweep& sweep) {
    if (path_.extend(mesh, sweep)) {
        return {};
    }
    const Work work = flush();
    path_.extend(mesh, sweep);
    return work;
}

Work Sweeper::flush() {
    const Sweep& sweep = path_.whole();
    const Windows windows = path_.empty() ? Windows{} : windows_under(stock_.lattice(), sweep.bounds);
    if (windows.columns() == 0) {
        path_.clear();
        return {};
    }
    Work work{.passes = 1};
    const PlacedMesh placed = path_.take();
    while (!(placed.mesh.path != nullptr ? run_pass<true>(placed, sweep, windows, work)
                                         : run_pass<false>(placed, sweep, windows, work))) {
        ++work.redone_passes;
    }
    return work;
}

template <bool OnPath>
bool Sweeper::run_pass(const PlacedMesh& placed, const Sweep& sweep, const Windows& windows, Work& work) {
    const SweptMesh& mesh = placed.mesh;
    const FaceLists lists = lists_.prepare(windows.columns(), expected_faces(mesh), result_.on_device());
    // A warp of the faces kernel lists a face's columns one at a time, which is slow for a large face. On a GPU, it
    // therefore passes more faces on to the strips kernel, unless there are enough other warps to hide the delay.
    const bool many = stream_.kind() == BackendKind::cpu || mesh.triangle_count * std::size_t{mesh.steps} >= 20'000;
    const int most_columns = many ? 16 : 4;
    const bool any_large = std::pow(std::floor(placed.longest_side / brick_steps) + 2, 2) > most_columns;
    stream_.launch(BasicFacesKernel<OnPath>{mesh, windows, lists, queue_of(strips_),
                                            any_large ? most_columns : std::numeric_limits<int>::max()});
    if (any_large) {
        stream_.launch(StripsKernel{mesh, windows, lists, queue_of(strips_)});
    }
    const Overflow overflow{queue_of(spills_), queue_of(long_keys_), result_.on_device()};
    stream_.launch(
        BasicMergeKernel<OnPath>{mesh, windows, lists, overflow, stock_.view(), sweep.operation, sweep.move});
    SweepResult result{};
    const bool had_pages = stock_.settle(result_, result);

    lists_.settle(result, result.unlisted != 0 && result.strips <= strips_.size());
    bool done = had_pages && result.unlisted == 0;
    done = fitted(stream_, strips_, result.strips) && done;
    done = fitted(stream_, spills_, result.spilled) && done;
    done = fitted(stream_, long_keys_, result.long_keys) && done;
    work.tiles_changed += result.tiles_changed;
    work.rays_touched += done ? result.rays_touched : 0;
    return done;
}

} // namespace dexcut
