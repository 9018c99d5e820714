#include "surface/live/shaded_contourer.hpp"

#include <algorithm>

namespace dexcut {

std::vector<VertexRange> ShadedContourer::write(std::span<const Block> blocks, ShadedVertex* vertices,
                                                std::size_t capacity) {
    ranges_.ensure_capacity(stream_, blocks.size());
    total_.zero();
    blocks_.assign(stream_, blocks);
    stream_.launch(ShadedKernel{stock_.view(), blocks_.data(), blocks.size(), frame_, vertices, capacity,
                                ranges_.data(), total_.data()});
    return ranges_.download(blocks.size());
}

void ShadedContourer::read(std::span<const Block> blocks,
                           const std::function<void(Block, std::span<const ShadedVertex>, bool)>& visit) {
    constexpr std::size_t batch = 2048;
    while (!blocks.empty()) {
        const std::span<const Block> some = blocks.first(std::min(batch, blocks.size()));
        const std::vector<VertexRange> ranges = write(some, staged_.data(), staged_.size());
        const std::size_t total = std::ranges::max(ranges, {}, &VertexRange::past).past();
        if (total > staged_.size()) {
            staged_.grow_to(stream_, total);
            continue;
        }
        on_host_.resize(std::max(on_host_.size(), total));
        staged_.download_to(std::span(on_host_).first(total));
        for (std::size_t i = 0; i < some.size(); ++i) {
            visit(some[i], std::span(on_host_).subspan(ranges[i].first, ranges[i].count), ranges[i].reads_beyond != 0);
        }
        blocks = blocks.subspan(some.size());
    }
}

} // namespace dexcut
