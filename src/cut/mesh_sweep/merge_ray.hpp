// The general Boolean operation between the stock and a solid, for one ray within one tile.
#pragma once

#include "cut/mesh_sweep/end_source.hpp"
#include "stock/ray.hpp"

#include <cstdint>

namespace dexcut {

/// Iterates over the ends of a ray's spans that lie in the tile that starts at depth `base`.
class SpanCursor {
  public:
    DEXCUT_HD SpanCursor(Spans spans, int base) : spans_(spans), base_(base) {
        DEXCUT_NO_UNROLL
        for (std::uint32_t past = spans.ends(); next_ < past;) {
            const std::uint32_t middle = (next_ + past) / 2;
            if (crossing_depth(spans[middle]) < base) {
                next_ = middle + 1;
            } else {
                past = middle;
            }
        }
        load();
    }

    /// Returns whether the ray is inside the solid just before `depth()`.
    DEXCUT_HD bool inside() const { return next_ % 2 != 0; }
    /// Returns the depth of the next end from the tile's start, or `no_end`.
    DEXCUT_HD int depth() const { return depth_; }
    DEXCUT_HD Crossing key() const { return key_; }

    DEXCUT_HD void advance() {
        ++next_;
        load();
    }

  private:
    DEXCUT_HD void load() {
        depth_ = no_end;
        if (next_ < spans_.ends()) {
            key_ = spans_[next_];
            const int depth = crossing_depth(key_) - base_;
            depth_ = depth < brick_steps ? depth : no_end;
        }
    }

    Spans spans_;
    int base_;
    std::uint32_t next_ = 0;
    int depth_ = no_end;
    Crossing key_ = 0;
};

/// Iterates over a ray's ends in a chain of pages. It keeps a copy of the current end, so that end's slot may be
/// overwritten. So may the slots past the last end.
class EndCursor {
  public:
    DEXCUT_HD EndCursor(const Page* page, int ray) : page_(page), ray_(ray) {
        DEXCUT_NO_UNROLL
        for (; depth_in(page, ray) != no_end; page = page->next) {
            ++count_;
        }
        load();
    }

    /// Returns the current end. After the last one, its depth is `no_end`.
    DEXCUT_HD const End& end() const { return end_; }
    /// Returns whether the end in this layer has yet to be read.
    DEXCUT_HD bool needs(std::uint32_t layer) const { return layer > next_ && layer < count_; }

    DEXCUT_HD void advance() {
        ++next_;
        page_ = page_->next;
        load();
    }

  private:
    DEXCUT_HD void load() {
        end_ = next_ < count_ ? End{page_->depth[ray_], page_->normal[ray_], page_->move[ray_]} : End{no_end, 0, 0};
    }

    const Page* page_;
    int ray_;
    std::uint32_t count_ = 0;
    std::uint32_t next_ = 0;
    End end_{};
};

struct MergedRay {
    bool inside; ///< Whether the ray is in material at the tile's start.
    bool changed;
    bool clobbers_input; ///< Whether writing the ray in place would overwrite ends before they are read.
    std::uint32_t ends;
};

/// One ray within one tile.
struct TileRay {
    const Column* column;
    const Overflow* overflow;
    const Page* pages;
    int base; ///< The depth at which the tile starts.
    int ray;
    bool adding;
    bool in_stock; ///< Whether the ray is in material at the tile's start.
};

/// Combines the stock's ray with the solid's spans, and calls `emit(end)` for each end of the result, in order. New
/// ends are made by `make(depth, key)`. Where a new end and an old one have the same depth, the old one is kept.
template <class Make, class Emit> DEXCUT_HD MergedRay merge_ray(const TileRay& ray, Make make, Emit emit) {
    EndCursor stock(ray.pages, ray.ray);
    SpanCursor solid(Spans(*ray.column, *ray.overflow, ray.ray), ray.base);
    const bool adding = ray.adding;
    bool in_stock = ray.in_stock;
    bool inside = solid.inside() ? adding : in_stock;
    MergedRay result{inside, inside != in_stock, false, 0};
    DEXCUT_NO_UNROLL
    while (lesser(stock.end().depth, solid.depth()) != no_end) {
        const bool old = stock.end().depth <= solid.depth();
        const End end = old ? stock.end() : End{solid.depth(), 0, 0};
        const Crossing key = solid.key();
        if (old) {
            in_stock = !in_stock;
            stock.advance();
        }
        if (solid.depth() == end.depth) {
            solid.advance();
        }
        const bool crosses = inside != (solid.inside() ? adding : in_stock);
        if (crosses) {
            result.clobbers_input |= stock.needs(result.ends++);
            emit(old ? end : make(end.depth, key));
            inside = !inside;
        }
        result.changed |= crosses != old;
    }
    return result;
}

inline DEXCUT_HD_CALL MergedRay survey_ray(TileRay ray) {
    return merge_ray(
        ray, [](int, Crossing) { return End{}; }, [](const End&) {});
}

/// Writes the merged ray to the chain `out`, which must have enough pages. `out` may be the ray's own chain only if
/// `MergedRay::clobbers_input` is false.
template <class Make> DEXCUT_HD_CALL void write_ray(TileRay ray, Make make, Page* out) {
    merge_ray(ray, make, [&](const End& end) {
        out->set(ray.ray, end.depth, end.normal, end.move);
        out = out->next;
    });
    DEXCUT_NO_UNROLL
    for (; depth_in(out, ray.ray) != no_end; out = out->next) {
        out->depth[ray.ray] = no_end;
    }
}

} // namespace dexcut
