// Rasterises 32 small faces at once on the CPU, with one vector lane for each face.
#pragma once

#include "cut/mesh_sweep/column_view.hpp"
#include "cut/mesh_sweep/corner_lanes.hpp"
#include "cut/mesh_sweep/crossings.hpp"
#include "cut/mesh_sweep/end_source.hpp"

#include <array>
#include <cstdint>

namespace dexcut {

template <bool OnPath> class FaceBatch {
  public:
    /// Takes the faces `code_of(lane)` of the `lanes`. On a path, their crossings carry their codes instead of normals.
    template <class CodeOf> FaceBatch(const SweptMesh& mesh, std::uint32_t lanes, CodeOf code_of) {
        read_corners<OnPath>(mesh, lanes, code_of, corners_);
        if constexpr (OnPath) {
            codes_ = {};
            SerialWarp::each_of(lanes, [&](int lane) { codes_[lane] = code_of(lane); });
        }
    }

    /// Returns a bit for each face that was skipped because it is too large for this path.
    template <class ThreadBlock>
    std::uint32_t rasterise(ThreadBlock block, const ColumnView& view, Column& column, const Overflow& overflow) {
        const typename ThreadBlock::Warp warp;
        warp.each_independent([&](int lane) { prepare(view, lane); });
        if constexpr (OnPath) {
            warp.each_independent([&](int lane) { payloads_[lane] = path_payload(codes_[lane], leaves_[lane]); });
        }
        int width = 0;
        int height = 0;
        warp.each([&](int lane) {
            width = greater(width, widths_[lane]);
            height = greater(height, heights_[lane]);
        });
        for (int down = 0; down < height; down += part_height) {
            const int rows = lesser(height - down, part_height);
            Numbers covered = width > 4 ? covered_rays<true>(warp, down, rows) : covered_rays<false>(warp, down, rows);
            const auto has_more = [&](int lane) { return covered[lane] != 0; };
            for (std::uint32_t lanes = 0; (lanes = warp.ballot_independent(has_more)) != 0;) {
                Numbers rays;
                Numbers marks;
                warp.each_independent([&](int lane) {
                    // Converting a single bit to float gives its position in the exponent.
                    const auto bits = static_cast<std::uint32_t>(covered[lane]);
                    const int place =
                        static_cast<int>(float_bits(static_cast<float>(static_cast<int>(bits & (0 - bits)))) >> 23U) +
                        1;
                    const int du = place & (part_width - 1);
                    const int dv = down + (place >> 3 & (part_height - 1));
                    Narrow seen = projection(lane);
                    const Narrow::Weights at = seen.moved(corner(lane), du, dv);
                    marks[lane] = 2 * seen.depth({pick(bits != 0, at.w1, 0), pick(bits != 0, at.w2, 0)}) + seen.leaves;
                    rays[lane] = first_rays_[lane] + dv * brick_cells + du;
                    covered[lane] = static_cast<int>(bits & (bits - 1));
                });
                warp.each_of(lanes, [&](int lane) {
                    column.add(block, overflow, rays[lane], make_crossing(marks[lane], payloads_[lane]));
                });
            }
        }
        return warp.ballot_independent([&](int lane) { return large_[lane] != 0; });
    }

  private:
    using Narrow = Projection<std::int32_t>;
    using Numbers = AlignedLanes<int>;

    void prepare(const ColumnView& view, int lane) {
        // These locals are not const, because GCC keeps a large const object in memory and then does not vectorise.
        ProjectedFace face = view.see({corners_.a[lane], corners_.b[lane], corners_.c[lane]});
        Narrow seen = Narrow::of(face.p.a, face.p.b, face.p.c, view.axis);
        large_[lane] = (1 - face.narrow) | pick(face.width > part_width, 1, 0);
        const int scanned = pick(large_[lane] != 0, 0, pick(seen.edge_on(), 0, -1));
        widths_[lane] = face.width & scanned;
        heights_[lane] = face.height & scanned;
        first_rays_[lane] = view.ray(face.u0, face.v0);
        payloads_[lane] = view.normal<std::int32_t>(face.p);
        const Narrow::Weights first = seen.weights(face.u0, face.v0);
        w1_[lane] = first.w1;
        w2_[lane] = first.w2;
        depths_[lane] = seen.origin.z;
        e1_.set(lane, seen.e1);
        e2_.set(lane, seen.e2);
        areas_[lane] = seen.area;
        inverse_areas_[lane] = seen.inverse_area;
        least_.set(lane, {seen.least0, seen.least1, seen.least2});
        least_past_[lane] = seen.least_past;
        leaves_[lane] = seen.leaves;
    }

    Narrow::Weights corner(int lane) const { return {w1_[lane], w2_[lane]}; }

    Narrow projection(int lane) const {
        return {{0, 0, depths_[lane]}, e1_[lane],      e2_[lane],      areas_[lane],      inverse_areas_[lane],
                least_.x[lane],        least_.y[lane], least_.z[lane], least_past_[lane], leaves_[lane]};
    }

    /// Returns, for each face, a bit for each ray that it covers in the `rows` rows from `down` on. Unless
    /// `Wide` is set, no face may be more than four rays wide.
    template <bool Wide, class Warp> Numbers covered_rays(Warp warp, int down, int rows) const {
        Numbers covered{};
        for (int dv = 0; dv < rows; ++dv) {
            warp.each_independent([&](int lane) {
                Narrow seen = projection(lane);
                std::uint32_t bits = seen.covers_four(seen.moved(corner(lane), 0, down + dv));
                if constexpr (Wide) {
                    bits |= seen.covers_four(seen.moved(corner(lane), 4, down + dv)) << 4U;
                }
                bits &= pick(down + dv < heights_[lane], (1U << widths_[lane]) - 1, 0U);
                covered[lane] |= static_cast<int>(bits << (dv * part_width));
            });
        }
        return covered;
    }

    BasicCorners<PointLanes> corners_;
    AlignedLanes<FaceCode> codes_;
    Numbers large_;
    Numbers widths_; ///< This is 0 for a face that is not scanned.
    Numbers heights_;
    Numbers first_rays_;
    AlignedLanes<std::uint32_t> payloads_;
    Numbers w1_; ///< `w1_` and `w2_` are the weights at the face's first ray.
    Numbers w2_;
    // The members of each face's Projection, as a structure of arrays.
    Numbers depths_;
    PointLanes e1_;
    PointLanes e2_;
    Numbers areas_;
    AlignedLanes<float> inverse_areas_;
    PointLanes least_;
    Numbers least_past_;
    Numbers leaves_;
};

} // namespace dexcut
