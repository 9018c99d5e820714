// Rasterises the faces in a column's list, to find their crossings with the column's rays.
#pragma once

#include "cut/mesh_sweep/face_batch.hpp"
#include "cut/mesh_sweep/face_lists.hpp"

#include <array>
#include <cstdint>

namespace dexcut {

struct RasterScratch {
    static constexpr std::uint32_t most_sets = 256;
    static constexpr std::uint32_t most_faces = 1024;
    static constexpr std::uint32_t most_large = 256;
    static constexpr std::uint32_t most_parts = 768;

    std::array<FaceSet, most_sets> sets;
    /// The index of each set's first face among the faces of all loaded sets.
    std::array<std::uint16_t, most_sets> starts;
    std::array<std::uint16_t, most_faces> faces; ///< Each is 32 x the set's index + the member's index.
    std::array<FaceCode, most_large> large_faces;
    /// The parts of narrow faces, and then those of the other faces. Each is 8 x the index in `large_faces` + the part.
    std::array<std::array<std::uint16_t, most_parts>, 2> parts;
    std::uint32_t face_count; ///< A running total, which is not reset between loads of sets.
    // These count every request, including those that did not fit.
    std::uint32_t large_count;
    std::array<std::uint32_t, 2> part_counts;

    DEXCUT_HD void clear() {
        face_count = large_count = 0;
        part_counts = {};
    }
};

template <bool OnPath> struct Rasteriser {
    const SweptMesh& mesh;
    const Overflow& overflow;
    Column& column;
    RasterScratch& scratch;
    ColumnView view;

    /// The column's counts must be 0, and the scratch must have been cleared.
    template <class ThreadBlock>
    DEXCUT_HD void run(ThreadBlock block, const FaceLists& lists, std::uint32_t number, std::uint32_t sets) const {
        if constexpr (ThreadBlock::vectors) {
            run_in_batches(block, lists, number, sets);
            return;
        }
        std::uint32_t done = 0;
        DEXCUT_NO_UNROLL
        for (std::uint32_t first = 0; first < sets; first += RasterScratch::most_sets) {
            const std::uint32_t loaded = lesser(sets - first, RasterScratch::most_sets);
            block.each(loaded, [&](std::uint32_t i) {
                const FaceSet set = scratch.sets[i] = lists.take(number, first + i);
                const auto members = static_cast<std::uint32_t>(count_bits(set.members));
                scratch.starts[i] = static_cast<std::uint16_t>(block.add(scratch.face_count, members) - done);
                if constexpr (!OnPath) {
                    mesh.prefetch_faces(set.first, set.members);
                }
                spread(i, 0);
            });
            block.sync();
            const std::uint32_t faces = scratch.face_count - done;
            DEXCUT_NO_UNROLL
            for (std::uint32_t from = 0; from < faces; from += RasterScratch::most_faces) {
                if (from > 0) {
                    block.each(loaded, [&](std::uint32_t i) { spread(i, from); });
                    block.sync();
                }
                add_listed(block, lesser(faces - from, RasterScratch::most_faces));
                block.sync();
            }
            done += faces;
        }
        if (!ThreadBlock::serial && scratch.large_count > 0) {
            add_parts(block);
            block.sync();
        }
    }

  private:
    /// A GPU thread adds its crossings one after another, so a face that covers more rays than this is split into parts
    /// for other threads. The second limit applies when the column has too few faces to keep the thread block busy.
    static constexpr int thread_rays = 24;
    static constexpr int idle_thread_rays = 4;
    static constexpr std::uint32_t few_faces = 96;
    /// On the CPU, the depths of up to this many rays of a part are found one by one.
    static constexpr int few_rays = 5;

    /// Scans the queued parts. Narrow and wide parts run different code, so they are kept in different warps.
    template <class ThreadBlock> DEXCUT_HD void add_parts(ThreadBlock block) const {
        const std::uint32_t narrow = lesser(scratch.part_counts[0], RasterScratch::most_parts);
        const std::uint32_t wide = lesser(scratch.part_counts[1], RasterScratch::most_parts);
        const std::uint32_t first_narrow = divide_up<std::uint32_t>(wide, warp_lanes) * warp_lanes;
        block.each(first_narrow + narrow, [&](std::uint32_t i) {
            if (i < wide || i >= first_narrow) {
                const int part = i < wide ? scratch.parts[1][i] : scratch.parts[0][i - first_narrow];
                const FaceCode code = scratch.large_faces[part / 8];
                scan(block, code, see(code), part % 8, part % 8 + 1);
            }
        });
    }

    DEXCUT_HD ProjectedFace see(FaceCode code) const { return view.see(mesh.template corners<OnPath>(code)); }

    /// Lists those faces of a set whose indices are among the `most_faces` that start at `from`.
    DEXCUT_HD void spread(std::uint32_t set, std::uint32_t from) const {
        std::uint32_t place = scratch.starts[set] - from;
        DEXCUT_NO_UNROLL
        for (std::uint32_t left = scratch.sets[set].members; left != 0; left &= left - 1, ++place) {
            if (place < RasterScratch::most_faces) {
                scratch.faces[place] = static_cast<std::uint16_t>(set * warp_lanes + lowest_bit(left));
            }
        }
    }

    DEXCUT_HD FaceCode listed(std::uint32_t i) const {
        return member_code(scratch.sets[scratch.faces[i] / warp_lanes].first, scratch.faces[i] % warp_lanes);
    }

    template <class ThreadBlock> DEXCUT_HD void add_listed(ThreadBlock block, std::uint32_t count) const {
        block.each(count,
                   [&](std::uint32_t i) { add(block, listed(i), count > few_faces ? thread_rays : idle_thread_rays); });
    }

    /// Does the work of `run` with the CPU's vector instructions, for 32 faces at a time.
    template <class ThreadBlock>
    void run_in_batches(ThreadBlock block, const FaceLists& lists, std::uint32_t number, std::uint32_t sets) const {
        std::array<FaceCode, RasterScratch::most_faces> codes;
        for (std::uint32_t set = 0; set < sets;) {
            std::uint32_t count = 0;
            for (; set < sets && count + warp_lanes <= codes.size(); ++set) {
                const FaceSet faces = lists.take(number, set);
                if constexpr (!OnPath) {
                    mesh.prefetch_faces(faces.first, faces.members);
                }
                SerialWarp::each_of(faces.members,
                                    [&](int member) { codes[count++] = member_code(faces.first, member); });
            }
            for (std::uint32_t first = 0; first < count; first += warp_lanes) {
                const std::uint32_t lanes = bits_below(static_cast<int>(count - first));
                for (std::uint32_t i = first + warp_lanes; !OnPath && i < lesser(first + 2 * warp_lanes, count);
                     i += 2) {
                    mesh.prefetch_corners(codes[i]);
                }
                FaceBatch<OnPath> batch(mesh, lanes, [&](int lane) { return codes[first + lane]; });
                SerialWarp::each_of(batch.rasterise(block, view, column, overflow) & lanes,
                                    [&](int lane) { add(block, codes[first + lane], 0); });
            }
        }
    }

    template <class ThreadBlock> DEXCUT_HD void add(ThreadBlock block, FaceCode code, int most_rays) const {
        const ProjectedFace face = see(code);
        if (face.width <= 0 || face.height <= 0) {
            return;
        }
        int part = 0;
        if (!ThreadBlock::serial && (face.width * face.height > most_rays || face.narrow == 0)) {
            if (const std::uint32_t large = block.add(scratch.large_count, 1); large < RasterScratch::most_large) {
                scratch.large_faces[large] = code;
                const int kind = 1 - face.narrow;
                std::uint32_t slot = block.add(scratch.part_counts[kind], static_cast<std::uint32_t>(face.parts()));
                DEXCUT_NO_UNROLL
                for (; part < face.parts() && slot < RasterScratch::most_parts; ++part, ++slot) {
                    scratch.parts[kind][slot] = static_cast<std::uint16_t>(large * 8 + part);
                }
            }
        }
        if (part < face.parts()) {
            scan(block, code, face, part, face.parts());
        }
    }

    template <class ThreadBlock>
    DEXCUT_HD void scan(ThreadBlock block, FaceCode code, const ProjectedFace& face, int first_part,
                        int past_part) const {
        if (face.narrow != 0) {
            scan_as<std::int32_t>(block, code, face, first_part, past_part);
        } else {
            scan_as<std::int64_t>(block, code, face, first_part, past_part);
        }
    }

    /// Returns a bit for each ray that the face covers, among the first `width` x `height` rays of a part.
    template <class ThreadBlock, class Int>
    static DEXCUT_HD std::uint32_t covered_rays(const Projection<Int>& seen, typename Projection<Int>::Weights corner,
                                                int width, int height) {
        std::uint32_t bits = 0;
        if constexpr (ThreadBlock::vectors && sizeof(Int) == sizeof(int)) {
            bits = bits_below(height * part_width) & ThreadBlock::Warp::ballot_independent([&](int lane) {
                       return seen.covers(seen.moved(corner, lane & (part_width - 1), lane >> 3));
                   });
        } else {
            DEXCUT_NO_UNROLL
            for (int dv = 0; dv < height; ++dv, corner = seen.moved(corner, 0, 1)) {
                std::uint32_t row = seen.covers_four(corner);
                if (width > 4) {
                    row |= seen.covers_four(seen.moved(corner, 4, 0)) << 4U;
                }
                bits |= row << (dv * part_width);
            }
        }
        return bits & ((1U << width) - 1) * 0x01010101U;
    }

    struct CoveredPart {
        int first_ray;
        std::uint32_t rays;
        std::uint32_t payload;
    };

    /// Finds the depths of a whole part with the CPU's vector instructions, and adds its crossings. Returns false, and
    /// does nothing, if the face would need instructions for 64-bit numbers.
    template <class ThreadBlock, class Int>
    bool add_at_once(ThreadBlock block, const Projection<Int>& seen, typename Projection<Int>::Weights corner,
                     CoveredPart part) const {
        AlignedLanes<Mark> marks;
        if constexpr (sizeof(Int) == sizeof(int)) {
            SerialWarp::each_independent([&](int lane) {
                const auto at = seen.moved(corner, lane & (part_width - 1), lane >> 3);
                const bool covers = (part.rays & 1U << lane) != 0;
                marks[lane] = 2 * seen.depth({pick(covers, at.w1, 0), pick(covers, at.w2, 0)}) + seen.leaves;
            });
        } else if (seen.e1.z == 0 && seen.e2.z == 0) {
            marks.fill(2 * seen.depth({}) + seen.leaves);
        } else {
            return false;
        }
        SerialWarp::each_of(part.rays, [&](int lane) {
            column.add(block, overflow, part.first_ray + (lane >> 3) * brick_cells + (lane & (part_width - 1)),
                       make_crossing(marks[lane], part.payload));
        });
        return true;
    }

    template <class Int, class ThreadBlock>
    DEXCUT_HD void scan_as(ThreadBlock block, FaceCode code, const ProjectedFace& face, int part, int past) const {
        const auto seen = Projection<Int>::of(face.p.a, face.p.b, face.p.c, view.axis);
        if (seen.edge_on()) {
            return;
        }
        const std::uint32_t payload = OnPath ? path_payload(code, seen.leaves) : view.template normal<Int>(face.p);
        const int halves = face.width > part_width ? 1 : 0;
        DEXCUT_NO_UNROLL
        for (; part < past; ++part) {
            const int right = (part & halves) * part_width;
            const int down = (part >> halves) * part_height;
            const auto corner = seen.weights(face.u0 + right, face.v0 + down);
            const int first_ray = view.ray(face.u0 + right, face.v0 + down);
            std::uint32_t covered = covered_rays<ThreadBlock>(seen, corner, lesser(face.width - right, part_width),
                                                              lesser(face.height - down, part_height));
            if constexpr (ThreadBlock::vectors) {
                if (count_bits(covered) > few_rays && add_at_once(block, seen, corner, {first_ray, covered, payload})) {
                    continue;
                }
            }
            DEXCUT_NO_UNROLL
            for (; covered != 0; covered &= covered - 1) {
                const auto place = static_cast<unsigned>(lowest_bit(covered));
                const auto du = static_cast<int>(place % part_width);
                const auto dv = static_cast<int>(place / part_width);
                const Mark mark = 2 * seen.depth(seen.moved(corner, du, dv)) + seen.leaves;
                column.add(block, overflow, first_ray + dv * brick_cells + du, make_crossing(mark, payload));
            }
        }
    }
};

} // namespace dexcut
