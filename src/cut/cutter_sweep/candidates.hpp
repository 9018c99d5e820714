// The segments that a tile must consider. They are narrowed down in stages, each with a shorter list of finer items:
// the runs that the tree finds, then the clusters that pass the cull test, and then single segments if those are few.
// A list that overflows is dropped, and the stage before it is used instead.
#pragma once

#include "cut/cutter_sweep/segment_tree.hpp"

namespace dexcut {

/// A packet is up to 32 segments or clusters of one tool, in program order, that a warp tests together.
template <class Warp> struct Packet {
    /// The number of each segment, or of each cluster's first. An unused lane has some valid number of the same tool.
    typename Warp::template Lanes<std::uint32_t> segments;
    std::uint32_t lanes; ///< A bit for each lane in use.
    bool has_clusters;
    bool is_aligned; ///< Whether each eight lanes hold the segments of one cluster.
    RunTool tool;
};

template <class Warp> class Candidates {
  public:
    using Numbers = typename Warp::template Lanes<std::uint32_t>;
    enum class Stage : std::uint8_t { tree, runs, clusters, segments };
    static constexpr int list_capacity = 32 * warp_lanes;
    /// Space for two lists, so that one can be read while the next is written. It is outside the class, so that the
    /// other members can stay in GPU registers.
    using Store = std::array<Numbers, 2 * list_capacity / warp_lanes>;

    /// Lists the runs that overlap `region`.
    DEXCUT_HD Candidates(Warp warp, const SegmentTree& tree, Store& store, const Region& region)
        : warp_(warp), tree_(&tree), store_(&store) {
        TreeWalk walk;
        int size = 0;
        DEXCUT_NO_UNROLL
        for (std::uint32_t runs = 1; runs != 0 && size <= list_capacity;) {
            Numbers segments;
            runs = next_runs(walk, region, segments);
            append(size, segments, runs);
        }
        advance(Stage::runs, size);
    }

    DEXCUT_HD const SegmentTree& tree() const { return *tree_; }
    DEXCUT_HD Stage stage() const { return stage_; }
    /// Returns the length of the current list.
    DEXCUT_HD int size() const { return size_; }

    /// Adds the wanted lanes to the next list, which has `size` entries so far.
    DEXCUT_HD void append(int& size, const Numbers& segments, std::uint32_t wanted) const {
        const int start = size + (second_ ? 0 : list_capacity);
        const int count = count_bits(wanted);
        size += count;
        if (size > list_capacity || count == 0) {
            return;
        }
        if constexpr (Warp::serial) {
            int place = start;
            warp_.each_of(wanted, [&](int lane) {
                (*store_)[place / warp_lanes][place % warp_lanes] = segments[lane];
                ++place;
            });
        } else {
            warp_.each([&](int lane) {
                const int order = (lane - start) & (warp_lanes - 1);
                const std::uint32_t segment = warp_.read(segments, nth_bit(wanted, order));
                if (order < count) {
                    (*store_)[(start + order) / warp_lanes][lane] = segment;
                }
            });
        }
    }

    /// Makes the next list the current one, unless it has overflowed.
    DEXCUT_HD void advance(Stage stage, int size) {
        if (size <= list_capacity) {
            stage_ = stage;
            size_ = size;
            second_ = !second_;
        }
    }

    /// Iterates over the candidates in packets. The segments of a cluster come up only if the caller opens it.
    class Walk {
      public:
        DEXCUT_HD explicit Walk(const Candidates& list) : list_(list) {}

        /// Fetches the next packet, or returns false if there are no more. `region` may shrink between calls.
        DEXCUT_HD bool next(const Region& region, Packet<Warp>& packet) {
            const Warp warp = list_.warp_;
            packet.is_aligned = opened_ != 0;
            packet.has_clusters = !packet.is_aligned && list_.stage_ != Stage::segments;
            if (packet.is_aligned) {
                packet.tool = list_.tree_->template tool<Warp>(warp.read(items_, lowest_bit(opened_)));
                packet.lanes = list_.template expand<cluster_segments, 1>(items_, opened_, packet.segments);
                return true;
            }
            if (items_left_ == 0 && !refill(region)) {
                return false;
            }
            const std::uint32_t first = warp.read(items_, lowest_bit(items_left_));
            packet.tool = list_.tree_->template tool<Warp>(first);
            std::uint32_t others = 0;
            if (list_.tree_->has_many_tools) {
                warp.each_of(items_left_, [&](int lane) {
                    others |= (list_.tree_->tool(items_[lane]).same_as(packet.tool) ? 0U : 1U) << lane;
                });
                others = warp.bit_or(others);
            }
            const std::uint32_t lanes = items_left_ & ((others & (0 - others)) - 1);
            warp.each_independent(
                [&](int lane) { packet.segments[lane] = pick((lanes & 1U << lane) != 0, items_[lane], first); });
            packet.lanes = lanes;
            items_left_ &= ~lanes;
            return true;
        }

        /// Opens these lanes of the last packet, which must have been one of clusters.
        DEXCUT_HD void open(std::uint32_t lanes) { opened_ = lanes; }

      private:
        DEXCUT_HD bool refill(const Region& region) {
            if (list_.stage_ > Stage::runs) {
                items_left_ = read_list(items_);
                return items_left_ != 0;
            }
            if (runs_left_ == 0) {
                runs_left_ =
                    list_.stage_ == Stage::runs ? read_list(runs_) : list_.next_runs(tree_walk_, region, runs_);
            }
            items_left_ =
                runs_left_ != 0 ? list_.template expand<run_clusters, cluster_segments>(runs_, runs_left_, items_) : 0;
            return items_left_ != 0;
        }

        DEXCUT_HD std::uint32_t read_list(Numbers& segments) {
            const std::uint32_t lanes = bits_below(list_.size_ - read_);
            const Numbers& word =
                (*list_.store_)[(lanes != 0 ? read_ + (list_.second_ ? list_capacity : 0) : 0) / warp_lanes];
            list_.warp_.each_of(lanes, [&](int lane) { segments[lane] = word[lane]; });
            read_ += warp_lanes;
            return lanes;
        }

        const Candidates& list_;
        TreeWalk tree_walk_;
        int read_ = 0;
        Numbers runs_{};
        Numbers items_{}; ///< Clusters, or at the last stage segments.
        std::uint32_t runs_left_ = 0;
        std::uint32_t items_left_ = 0;
        std::uint32_t opened_ = 0;
    };

  private:
    /// Sets each lane to the first segment of a run, and returns a bit for each of those runs that overlaps `region`.
    DEXCUT_HD std::uint32_t next_runs(TreeWalk& walk, const Region& region, Numbers& segments) const {
        std::uint32_t first = 0;
        const std::uint32_t runs = walk.next_group(warp_, *tree_, region, first);
        warp_.each([&](int lane) { segments[lane] = (first + static_cast<std::uint32_t>(lane)) * warp_lanes; });
        return runs;
    }

    /// Takes as many entries of `wholes` from `left` as fit, and puts the `Parts` parts of each into `parts`. A part
    /// has `Step` segments. Returns a bit for each part that exists.
    template <int Parts, int Step>
    DEXCUT_HD std::uint32_t expand(const Numbers& wholes, std::uint32_t& left, Numbers& parts) const {
        const auto segments_from = [&](std::uint32_t first) {
            return tree_->runs[first / warp_lanes].count - static_cast<int>(first % warp_lanes);
        };
        const int count = count_bits(left);
        if constexpr (Warp::serial) {
            std::uint32_t lanes = 0;
            std::uint32_t first = 0;
            for (int whole = 0; whole < warp_lanes / Parts; ++whole, left &= left - 1) {
                if (whole < count) {
                    first = wholes[lowest_bit(left)];
                    lanes |= bits_below(lesser(divide_up(segments_from(first), Step), Parts)) << whole * Parts;
                }
                for (int part = 0; part < Parts; ++part) {
                    parts[whole * Parts + part] = first + static_cast<std::uint32_t>(part * Step);
                }
            }
            return lanes;
        } else {
            const std::uint32_t lanes = warp_.ballot([&](int lane) {
                parts[lane] = warp_.read(wholes, nth_bit(left, lesser(lane / Parts, count - 1))) + lane % Parts * Step;
                return lane / Parts < count && segments_from(parts[lane]) > 0;
            });
            left = warp_.ballot([&](int lane) {
                return has_bit(left, lane) && count_bits(left & bits_below(lane)) >= warp_lanes / Parts;
            });
            return lanes;
        }
    }

    Warp warp_;
    const SegmentTree* tree_;
    Store* store_;
    Stage stage_ = Stage::tree;
    int size_ = 0;
    bool second_ = false; ///< Whether the current list is in the second half of the store.
};

} // namespace dexcut
