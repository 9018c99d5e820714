#include "surface/contour/contourer.hpp"

#include "base/error.hpp"
#include "surface/contour/sample_kernels.hpp"

#include <numeric>

namespace dexcut {
namespace {

constexpr const char* too_much_surface = "the stock has more surface than a mesh can hold; use a coarser grid";

} // namespace

void Contourer::find_cells(std::span<const Block> blocks) {
    const std::size_t count = blocks.size();
    // The cells are cleared first, so that the device does that while the host prepares the upload of the blocks.
    cells_.assign_zeros(stream_, count);
    blocks_.assign(stream_, blocks);
    firsts_.grow_to(stream_, count + 1);
    const BlockList list{stock_.view(), blocks_.data(), static_cast<std::uint32_t>(count), cells_.data()};
    stream_.launch(SampleKernel{list});
    stream_.launch(NumberKernel{list, firsts_.data()});

    std::vector<std::uint32_t> firsts(count + 1);
    stream_.download(firsts.data(), firsts_.data(), count * sizeof(std::uint32_t));
    std::exclusive_scan(firsts.begin(), firsts.end(), firsts.begin(), 0U);
    firsts_.upload(firsts);
    group_starts_.grow_to(stream_, firsts.back());
    plans_.grow_to(stream_, std::size_t{firsts.back()} * warp_lanes);
    counts_.grow_to(stream_, count);
    groups_ = {list, firsts_.data(), firsts.back(), group_starts_.data()};
}

std::vector<MeshCounts> Contourer::count_mesh(const CellRecords& records) {
    stream_.launch(SurveyKernel{groups_, plans_.data(), records});
    stream_.launch(TotalKernel{groups_, counts_.data()});
    return counts_.download(groups_.list.count);
}

std::vector<MeshCounts> Contourer::survey(std::span<const Block> blocks) {
    find_cells(blocks);
    return count_mesh({});
}

CellRecords Contourer::records() const {
    return {records_.data(), std::min<Counter>(records_.size() / CellRecord::row_words, CellRecord::most_rows),
            record_rows_.data()};
}

std::vector<MeshCounts> Contourer::survey_with_records(std::span<const Block> blocks) {
    find_cells(blocks);
    // Two rows for each cell are enough unless about a third of the cells have creases.
    Counter rows = Counter{2} * warp_lanes * groups_.count;
    while (true) {
        records_.grow_to(stream_, rows * CellRecord::row_words);
        record_rows_.assign_zeros(stream_, 1);
        std::vector<MeshCounts> counts = count_mesh(records());
        rows = record_rows_.download(1).front();
        if (rows <= records().capacity) {
            return counts;
        }
        if (rows > CellRecord::most_rows) {
            throw ResourceError(too_much_surface);
        }
    }
}

void Contourer::mesh(std::span<const Block> blocks, ResidentPatches& patches) {
    patches.starts = {{}};
    patches.starts.reserve(blocks.size() + 1);
    for (const MeshCounts& counts : survey_with_records(blocks)) {
        const MeshCounts last = patches.starts.back();
        if (last.triangles + counts.triangles < last.triangles || last.vertices + counts.vertices < last.vertices) {
            throw ResourceError(too_much_surface);
        }
        patches.starts.push_back({last.vertices + counts.vertices, last.triangles + counts.triangles});
    }
    patches.vertices.grow_to(stream_, patches.starts.back().vertices);
    patches.triangles.grow_to(stream_, patches.starts.back().triangles);
    counts_.upload(std::span(patches.starts).first(blocks.size()));
    stream_.launch(MeshKernel{groups_, plans_.data(), records(), counts_.data(), patches.vertices.data(),
                              patches.triangles.data()});
}

} // namespace dexcut
