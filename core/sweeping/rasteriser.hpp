// Turns the faces that are listed under a column into its rays' crossings.
#pragma once

#include "core/sweeping/face_batch.hpp"
#include "core/sweeping/face_lists.hpp"

#include <array>
#include <cstdint>

namespace dexcut {

struct RasterScratch {
    static constexpr std::uint32_t batch_sets = 96;
    static constexpr std::uint32_t most_parts = 256;

    std::array<FaceCode, batch_sets> firsts;
    std::array<std::uint16_t, std::size_t{batch_sets} * team_lanes> faces; ///< 32 x the set + the member.
    std::array<FaceCode, most_parts> large_faces;
    std::array<std::uint8_t, most_parts> large_parts;
    std::uint32_t face_count; ///< It runs on from batch to batch.
    std::uint32_t part_count; ///< Of the parts that were asked for.
};

struct Rasteriser {
    const SweptMesh& mesh;
    const Overflow& overflow;
    Column& column;
    RasterScratch& scratch;
    ColumnView view;

    /// The counts in both scratches must be 0.
    template <class Crew>
    DEXCUT_HD void run(Crew crew, const FaceLists& lists, std::uint32_t number, std::uint32_t sets) const {
        std::uint32_t done = 0;
        DEXCUT_NO_UNROLL
        for (std::uint32_t first = 0; first < sets; first += RasterScratch::batch_sets) {
            crew.each(lesser(sets - first, RasterScratch::batch_sets), [&](std::uint32_t i) {
                const FaceSet set = lists.take(number, first + i);
                scratch.firsts[i] = set.first;
                std::uint32_t next = crew.add(scratch.face_count, static_cast<std::uint32_t>(count_bits(set.members)));
                DEXCUT_NO_UNROLL
                for (std::uint32_t left = set.members; left != 0; left &= left - 1) {
                    scratch.faces[next++ - done] = static_cast<std::uint16_t>(i * team_lanes + lowest_bit(left));
                }
            });
            crew.meet();
            const std::uint32_t faces = scratch.face_count - done;
            add_listed(crew, faces);
            done += faces;
            crew.meet();
        }
        if constexpr (!Crew::serial) {
            if (scratch.part_count > 0) {
                crew.each(lesser(scratch.part_count, RasterScratch::most_parts), [&](std::uint32_t i) {
                    const SeenFace face = see(scratch.large_faces[i]);
                    scan(crew, face, scratch.large_parts[i], scratch.large_parts[i] + 1);
                });
                crew.meet();
            }
        }
    }

  private:
    /// A GPU thread's crossings follow one another, so it shares out a face over more rays than this, in parts.
    static constexpr int thread_rays = 20;

    DEXCUT_HD SeenFace see(FaceCode code) const { return view.see(mesh.corners(code)); }

    DEXCUT_HD FaceCode listed(std::uint32_t i) const {
        return member_code(scratch.firsts[scratch.faces[i] / team_lanes], scratch.faces[i] % team_lanes);
    }

    template <class Crew> DEXCUT_HD void add_listed(Crew crew, std::uint32_t count) const {
        if constexpr (Crew::vectors) {
            for (std::uint32_t first = 0; first < count; first += team_lanes) {
                const std::uint32_t lanes = bits_below(static_cast<int>(count - first));
                FaceBatch batch(typename Crew::Team{}, lanes,
                                [&](int lane) { return mesh.corners(listed(first + lane)); });
                const std::uint32_t left = batch.rasterise(crew, view, column, overflow) & lanes;
                Crew::Team::each_of(left, [&](int lane) { add(crew, listed(first + lane)); });
            }
        } else {
            crew.each(count, [&](std::uint32_t i) { add(crew, listed(i)); });
        }
    }

    template <class Crew> DEXCUT_HD void add(Crew crew, FaceCode code) const {
        const SeenFace face = see(code);
        if (face.width <= 0 || face.height <= 0) {
            return;
        }
        int part = 0;
        if (!Crew::serial && (face.width * face.height > thread_rays || !face.narrow())) {
            std::uint32_t slot = crew.add(scratch.part_count, static_cast<std::uint32_t>(face.parts()));
            DEXCUT_NO_UNROLL
            for (; part < face.parts() && slot < RasterScratch::most_parts; ++part, ++slot) {
                scratch.large_faces[slot] = code;
                scratch.large_parts[slot] = static_cast<std::uint8_t>(part);
            }
        }
        if (part < face.parts()) {
            scan(crew, face, part, face.parts());
        }
    }

    template <class Crew> DEXCUT_HD void scan(Crew crew, const SeenFace& face, int first_part, int past_part) const {
        if (face.narrow()) {
            scan_as<std::int32_t>(crew, face, first_part, past_part);
        } else {
            scan_as<std::int64_t>(crew, face, first_part, past_part);
        }
    }

    /// A bit for each of the first `width` x `height` rays of a part that the face covers.
    template <class Int>
    static DEXCUT_HD std::uint32_t covered_rays(const Projection<Int>& seen, typename Projection<Int>::Weights corner,
                                                int width, int height) {
        std::uint32_t bits = 0;
        DEXCUT_NO_UNROLL
        for (int dv = 0; dv < height; ++dv, corner = seen.moved(corner, 0, 1)) {
            auto weights = corner;
            DEXCUT_NO_UNROLL
            for (int du = 0; du < width; ++du, weights = seen.moved(weights, 1, 0)) {
                bits |= static_cast<std::uint32_t>(seen.covers(weights)) << (dv * part_width + du);
            }
        }
        return bits;
    }

    template <class Int, class Crew> DEXCUT_HD void scan_as(Crew crew, const SeenFace& face, int part, int past) const {
        const auto seen = Projection<Int>::of(face.p.a, face.p.b, face.p.c, view.axis);
        if (seen.edge_on()) {
            return;
        }
        const std::uint32_t normal = view.normal<Int>(face.p);
        const int halves = face.width > part_width ? 1 : 0;
        DEXCUT_NO_UNROLL
        for (; part < past; ++part) {
            const int right = (part & halves) * part_width;
            const int down = (part >> halves) * part_height;
            const auto corner = seen.weights(face.u0 + right, face.v0 + down);
            const int first_ray = view.ray(face.u0 + right, face.v0 + down);
            std::uint32_t covered = covered_rays(seen, corner, lesser(face.width - right, part_width),
                                                 lesser(face.height - down, part_height));
            DEXCUT_NO_UNROLL
            for (; covered != 0; covered &= covered - 1) {
                const auto place = static_cast<unsigned>(lowest_bit(covered));
                const auto du = static_cast<int>(place % part_width);
                const auto dv = static_cast<int>(place / part_width);
                const Mark mark = 2 * seen.depth(seen.moved(corner, du, dv)) + seen.leaves;
                column.add(crew, overflow, first_ray + dv * brick_cells + du, make_crossing(mark, normal));
            }
        }
    }
};

} // namespace dexcut
