#include "formats/saved_stock/stock_file.hpp"

#include "base/bytes.hpp"
#include "base/crc32.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "base/pose.hpp"
#include "formats/saved_stock/ray_block.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace dexcut {
namespace {

constexpr std::string_view stock_signature{"\x89"
                                           "DEXCUT\n"};
/// This version allows three slanted fields. Any other stock is written as version 1, which older releases can read.
constexpr std::uint32_t newest_version = 2;
/// Every version of the format starts with these bytes, which hold the signature, the version and the length.
constexpr std::size_t preamble_bytes = 20;
constexpr std::size_t checksum_bytes = 4;
/// The writer starts a new block when a block has this many rays, or would have more than four times this many ends.
constexpr std::size_t usual_block_items = std::size_t{1} << 17U;

template <class T> void append_number(std::string& bytes, T value) {
    bytes.resize(bytes.size() + sizeof(T));
    store_bytes(bytes.data() + bytes.size() - sizeof(T), value, std::endian::little);
}

void append_vector(std::string& bytes, Double3 vector) {
    for (int axis = 0; axis < 3; ++axis) {
        append_number(bytes, vector[axis] + 0.0); // Adding 0 drops the sign of a negative zero.
    }
}

void append_field(std::string& bytes, const SavedField& field) {
    std::vector<RayBlock> blocks;
    for (std::size_t ray = 0; ray + 1 < field.starts.size(); ++ray) {
        const std::size_t ends = field.ray(ray).size();
        if (blocks.empty() || blocks.back().rays == usual_block_items ||
            blocks.back().ends + ends > 4 * usual_block_items) {
            blocks.push_back({ray, 0, field.starts[ray], 0});
        }
        ++blocks.back().rays;
        blocks.back().ends += ends;
    }
    std::vector<std::string> frames(blocks.size());
    tbb::parallel_for(std::size_t{0}, blocks.size(),
                      [&](std::size_t i) { frames[i] = compress_block(field, blocks[i]); });
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        for (const std::size_t number : {blocks[i].rays, blocks[i].ends, frames[i].size()}) {
            append_number(bytes, static_cast<std::uint32_t>(number));
        }
        bytes += frames[i];
    }
}

class StockParser {
  public:
    StockParser(std::string_view bytes, const std::string& name) : rest_(bytes) { stock_.name = name; }

    SavedStock parse(std::size_t most_bytes) {
        check_envelope();
        read_lattice();
        std::array<std::vector<Framed>, 3> blocks;
        std::size_t bytes = 0;
        for (int axis = stock_.first_axis; axis < 3; ++axis) {
            blocks[axis] = list_blocks(axis);
            bytes += stock_.ray_count(axis) * sizeof(std::uint32_t) + ends_of(blocks[axis]) * sizeof(End);
        }
        require(rest_.empty(), "there are bytes after its last block");
        // Twice the stock's size must be free, because it is copied while it is expanded, rotated and sent to the back
        // end.
        if (2 * bytes > most_bytes) {
            throw ResourceError(fmt::format("{}: needs about {} MB to be read, and {} MB are free", stock_.name,
                                            2 * bytes / 1'000'000 + 1, most_bytes / 1'000'000));
        }
        for (int axis = stock_.first_axis; axis < 3; ++axis) {
            read_field(axis, blocks[axis]);
        }
        return std::move(stock_);
    }

  private:
    struct Framed {
        RayBlock block;
        std::string_view frame;
    };

    static std::size_t ends_of(const std::vector<Framed>& blocks) {
        return blocks.empty() ? 0 : blocks.back().block.first_end + blocks.back().block.ends;
    }

    void require(bool holds, const char* fault) const {
        if (!holds) {
            throw InputError(stock_.name, std::string("is damaged: ") + fault);
        }
    }

    std::string_view take(std::size_t count) {
        require(count <= rest_.size(), "it ends before its contents do");
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    template <class T> T number() { return load_bytes<T>(take(sizeof(T)).data(), std::endian::little); }

    Double3 vector() {
        Double3 read;
        for (int axis = 0; axis < 3; ++axis) {
            read.at(axis) = number<double>();
            require(std::abs(read[axis]) <= 4 * max_coordinate, "a coordinate is out of range");
        }
        return read;
    }

    /// Checks the preamble and the checksum, and leaves the bytes between them in `rest_`.
    void check_envelope() {
        const std::string_view all = rest_;
        if (!stock_signature.starts_with(all.substr(0, stock_signature.size()))) {
            throw InputError(stock_.name, "is not a saved stock, or its start is damaged");
        }
        if (all.size() < preamble_bytes + checksum_bytes) {
            throw InputError(stock_.name, fmt::format("is cut off after {} bytes", all.size()));
        }
        take(stock_signature.size());
        version_ = number<std::uint32_t>();
        const auto length = number<std::uint64_t>();
        if (all.size() < length) {
            throw InputError(stock_.name, fmt::format("is cut off: it has {} of its {} bytes", all.size(), length));
        }
        require(all.size() == length, "it is longer than it says");
        const std::string_view summed = all.substr(0, all.size() - checksum_bytes);
        require(crc32_of(summed) == load_bytes<std::uint32_t>(all.data() + summed.size(), std::endian::little),
                "its checksum does not match");
        if (version_ < 1 || version_ > newest_version) {
            throw InputError(stock_.name, fmt::format("is of format version {}, and this dexcut reads versions 1 to {}",
                                                      version_, newest_version));
        }
        rest_.remove_suffix(checksum_bytes);
    }

    void read_lattice() {
        const auto fields = number<std::uint32_t>();
        require(fields == 1 || fields == 3, "it has neither one field nor three");
        stock_.first_axis = 3 - static_cast<int>(fields);
        for (int axis = 0; axis < 3; ++axis) {
            const auto rays = number<std::uint32_t>();
            require(rays >= 1 && rays <= max_rays, "a side has no rays, or more than 65,536");
            stock_.rays.at(axis) = static_cast<int>(rays);
        }
        stock_.pitch = number<double>();
        require(stock_.pitch >= 1e-12 && stock_.pitch <= 1e12, "its pitch is out of range");
        stock_.origin = vector();
        stock_.axes = {vector(), vector(), vector()};
        stock_.bounds = {vector(), vector()};

        const Mat3& axes = stock_.axes;
        const double skew = std::abs(length(axes.x) - 1) + std::abs(length(axes.y) - 1) +
                            std::abs(dot(axes.x, axes.y)) + length(cross(axes.x, axes.y) - axes.z);
        require(fields == 1 || version_ > 1 ? skew < 1e-9 : axes == Mat3{}, "its axes cannot be");
        // The bounds must agree with the lattice, which covers its stock with less than two cells to spare, however it
        // is slanted.
        const double diagonal = length(stock_.rays.as<double>() + Double3{1, 1, 1}) * stock_.pitch;
        const Double3 size = stock_.bounds.size();
        require(smallest(size) > 0 && largest(size) <= diagonal &&
                    length(size) >= (largest(stock_.rays) - 8) * stock_.pitch &&
                    length(stock_.bounds.centre() - stock_.origin) <= 2 * diagonal,
                "its bounds do not suit its lattice");
    }

    std::vector<Framed> list_blocks(int axis) {
        std::vector<Framed> blocks;
        for (std::size_t ray = 0; ray < stock_.ray_count(axis); ray += blocks.back().block.rays) {
            const RayBlock block{ray, number<std::uint32_t>(), ends_of(blocks), number<std::uint32_t>()};
            const std::string_view frame = take(number<std::uint32_t>());
            require(block.rays >= 1 && block.rays <= std::min(most_block_rays, stock_.ray_count(axis) - ray) &&
                        block.ends <= most_block_ends && frame_suits(frame, block),
                    "a block is not of the size that it states");
            blocks.push_back({block, frame});
        }
        if (ends_of(blocks) > SavedField::most_ends) {
            throw ResourceError(stock_.name + ": has more surface than can be stored");
        }
        return blocks;
    }

    void read_field(int axis, const std::vector<Framed>& blocks) {
        SavedField& field = stock_.fields[axis];
        field.starts.resize(stock_.ray_count(axis) + 1);
        field.ends.resize(ends_of(blocks));
        std::vector<const char*> faults(blocks.size());
        tbb::parallel_for(std::size_t{0}, blocks.size(), [&](std::size_t i) {
            faults[i] = expand_block(blocks[i].frame, blocks[i].block, stock_.deepest(axis), field);
        });
        for (const char* fault : faults) {
            require(fault == nullptr, fault);
        }
    }

    std::string_view rest_;
    SavedStock stock_;
    std::uint32_t version_ = 0;
};

} // namespace

bool is_stock_file(const std::string& path) { return extension_of(path) == ".dexcut"; }

std::string format_stock(const SavedStock& stock) {
    std::string bytes(stock_signature);
    append_number(bytes, stock.first_axis == 0 && stock.axes != Mat3{} ? newest_version : 1U);
    const std::size_t length_at = bytes.size();
    append_number(bytes, std::uint64_t{0});
    for (const int number : {3 - stock.first_axis, stock.rays.x, stock.rays.y, stock.rays.z}) {
        append_number(bytes, static_cast<std::uint32_t>(number));
    }
    append_number(bytes, stock.pitch);
    for (const Double3& vector :
         {stock.origin, stock.axes.x, stock.axes.y, stock.axes.z, stock.bounds.low, stock.bounds.high}) {
        append_vector(bytes, vector);
    }
    for (int axis = stock.first_axis; axis < 3; ++axis) {
        append_field(bytes, stock.fields[axis]);
    }
    store_bytes(bytes.data() + length_at, std::uint64_t{bytes.size() + checksum_bytes}, std::endian::little);
    append_number(bytes, crc32_of(bytes));
    return bytes;
}

SavedStock parse_stock(std::string_view bytes, const std::string& name, std::size_t most_bytes) {
    return StockParser(bytes, name).parse(most_bytes);
}

} // namespace dexcut
