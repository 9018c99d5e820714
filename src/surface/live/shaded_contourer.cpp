#include "surface/live/shaded_contourer.hpp"

namespace dexcut {

const std::vector<std::uint32_t>& ShadedContourer::survey(std::span<const Block> blocks) {
    starts_.assign(1, 0);
    for (const MeshCounts& counts : contourer_.survey(blocks)) {
        starts_.push_back(starts_.back() + counts.triangles);
    }
    return starts_;
}

void ShadedContourer::write(std::size_t count, ShadedVertex* vertices) {
    resident_starts_.assign(stream_, starts_);
    stream_.launch(ShadedKernel{contourer_.groups(), contourer_.plans(), resident_starts_.data(),
                                static_cast<std::uint32_t>(count), frame_, vertices});
}

void ShadedContourer::download(void* vertices) {
    if (const std::size_t count = 3 * std::size_t{starts_.back()}; count > 0) {
        staged_.grow_to(stream_, count);
        write(starts_.size() - 1, staged_.data());
        stream_.download(vertices, staged_.data(), count * sizeof(ShadedVertex));
    }
}

} // namespace dexcut
