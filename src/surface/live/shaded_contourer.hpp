// Contours blocks of the stock into separate triangles with normals.
#pragma once

#include "surface/contour/contourer.hpp"
#include "surface/live/shaded_kernel.hpp"

#include <span>
#include <vector>

namespace dexcut {

class ShadedContourer {
  public:
    ShadedContourer(Stream& stream, const Stock& stock, const VertexFrame& frame)
        : stream_(stream), contourer_(stream, stock), frame_(frame) {}

    /// Returns how many blocks should be passed at once.
    std::size_t batch() const { return contourer_.batch(); }

    /// Returns the number of each block's first triangle, followed by the total. It is valid until the next call.
    const std::vector<std::uint32_t>& survey(std::span<const Block> blocks);
    /// Starts to write the first `count` blocks of the last survey to the device's memory.
    void write(std::size_t count, ShadedVertex* vertices);
    /// Writes all the blocks of the last survey to the host's memory.
    void download(void* vertices);

  private:
    Stream& stream_;
    Contourer contourer_;
    VertexFrame frame_;
    std::vector<std::uint32_t> starts_;
    Buffer<std::uint32_t> resident_starts_;
    Buffer<ShadedVertex> staged_;
};

} // namespace dexcut
