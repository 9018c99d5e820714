// Keeps the contours of the cells that are not plain from the survey to the mesh kernel, since they are slow to build.
#pragma once

#include "surface/contour/contour.hpp"

#include <cstdint>

namespace dexcut {

/// The contour of a cell that is not plain, as the survey leaves it for the mesh kernel. It is a run of words: two for
/// the slots in use, one for the number of triangles, one for each triangle's slots, and three for each owned vertex.
struct CellRecord {
    static constexpr std::uint32_t row_words = 4;
    static constexpr Counter most_rows = Counter{1} << 28U;

    std::uint32_t* words;

    static DEXCUT_HD Counter rows_for(int triangles, std::uint64_t owned) {
        return divide_up(static_cast<std::uint32_t>(3 + triangles + 3 * count_bits(owned)), row_words);
    }

    DEXCUT_HD void write(const CellContour& contour, std::uint64_t owned) const {
        std::uint32_t* word = words;
        *word++ = static_cast<std::uint32_t>(contour.outline().used());
        *word++ = static_cast<std::uint32_t>(contour.outline().used() >> 32U);
        *word++ = static_cast<std::uint32_t>(contour.size());
        DEXCUT_NO_UNROLL
        for (int i = 0; i < contour.size(); ++i) {
            const auto [a, b, c] = contour[i].slots;
            *word++ = a | std::uint32_t{b} << 8U | std::uint32_t{c} << 16U;
        }
        DEXCUT_NO_UNROLL
        for (; owned != 0; owned &= owned - 1) {
            const Vec3<std::uint32_t> place = contour.outline().place(lowest_bit(owned)).as<std::uint32_t>();
            *word++ = place.x;
            *word++ = place.y;
            *word++ = place.z;
        }
    }

    DEXCUT_HD std::uint64_t used() const { return words[0] | std::uint64_t{words[1]} << 32U; }
    DEXCUT_HD int triangles() const { return static_cast<int>(words[2]); }
    DEXCUT_HD int slot(int triangle, int corner) const {
        return static_cast<int>(words[3 + triangle] >> (8 * corner) & 0xFFU);
    }
    DEXCUT_HD Int3 owned_place(int vertex) const {
        const std::uint32_t* const place = words + (3 + triangles() + 3 * vertex);
        return Vec3<std::uint32_t>{place[0], place[1], place[2]}.as<int>();
    }
};

/// The space for CellRecords. Rows past its capacity are counted, so that the host can enlarge it and survey again.
struct CellRecords {
    std::uint32_t* words;
    Counter capacity; ///< In rows.
    Counter* rows;    ///< Null if no records are wanted.

    DEXCUT_HD CellRecord at(Counter row) const { return {words + row * CellRecord::row_words}; }

    /// Returns the record's first row, which means nothing if it did not fit.
    DEXCUT_HD std::uint32_t add(const CellContour& contour, std::uint64_t owned) const {
        const Counter size = CellRecord::rows_for(contour.size(), owned);
        const Counter row = rows != nullptr ? atomic_add(*rows, size) : capacity;
        if (row + size > capacity) {
            return 0;
        }
        at(row).write(contour, owned);
        return static_cast<std::uint32_t>(row);
    }
};

} // namespace dexcut
