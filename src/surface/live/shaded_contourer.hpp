// Contours blocks of the stock into separate triangles with normals.
#pragma once

#include "stock/stock.hpp"
#include "surface/live/shaded_kernel.hpp"

#include <functional>
#include <span>
#include <vector>

namespace dexcut {

class ShadedContourer {
  public:
    ShadedContourer(Stream& stream, const Stock& stock, const VertexFrame& frame)
        : stream_(stream), stock_(stock), frame_(frame) {}

    /// Writes the blocks that fit to the device's memory, in no particular order, and waits for that. Returns the range
    /// of each block.
    std::vector<VertexRange> write(std::span<const Block> blocks, ShadedVertex* vertices, std::size_t capacity);
    /// Calls `visit` for each block in order, with its vertices in the host's memory.
    void read(std::span<const Block> blocks,
              const std::function<void(Block, std::span<const ShadedVertex>, bool reads_beyond)>& visit);

  private:
    Stream& stream_;
    const Stock& stock_;
    VertexFrame frame_;
    Buffer<Block> blocks_;
    Buffer<VertexRange> ranges_;
    Buffer<Counter> total_{stream_, 1};
    Buffer<ShadedVertex> staged_;
    std::vector<ShadedVertex> on_host_; ///< It is kept for its memory.
};

} // namespace dexcut
