// Subtracts a batch of strokes from the queued tiles, a team to a tile.
//
// The team takes 32 rays at a time and holds their ends while it walks the strokes in program order, so the stock is
// read and written once a batch. The lanes play two parts in turn: each tests one of 32 strokes against the bounds of
// the material that is left, and then each cuts its own ray with the strokes that passed. Normals are worked out last,
// for the ends that survive.
//
// A checked batch takes the same walk, and notes on the way what each stroke removes and touches (core/tally.hpp).
#pragma once

#include "core/held_rays.hpp"
#include "core/jobs/bin.hpp"
#include "core/normal.hpp"
#include "core/swept_piece.hpp"
#include "core/tile_writer.hpp"

#include <cstddef>
#include <cstdint>

namespace dexcut {

/// A held end's source is a stroke's number and, above it, that of its piece. Or it is `old_end` and a layer.
constexpr std::uint32_t old_end = 1U << 31U;
static_assert(max_pieces * max_batch_strokes <= old_end);

/// One row of a tile in the field along `Axis`.
template <int Axis, bool Checked, class Team> class RowCarver {
  public:
    template <class T> using Lanes = typename Team::template Lanes<T>;

    DEXCUT_HD RowCarver(Team team, const StrokeTree& tree, const Tallies& tallies, TileWriter& writer,
                        Lanes<HeldEnds>& ends, BinnedTile tile, int row)
        : team_(team), tree_(tree), tallies_(tallies), writer_(writer), corner_(tile.place.ray_start(row * team_lanes)),
          stands_in_(tile.stands_in), row_(row), rays_(ends) {
        team_.each([&](int lane) { cursors_[lane] = {writer.old_pages(), nullptr, 0}; });
    }

    /// Returns false if there was no room. A checked row is tallied whole even then, and even if there was none before.
    /// A `stack` of full tiles is held as one, and cannot be stored.
    DEXCUT_HD bool carve(bool room, int stack) {
        std::uint32_t inside = 0;
        const int height = Checked && stack > 0 ? stack * brick_steps : brick_steps;
        // Nearly always one stretch is the whole tile. Halving ends, since a short stretch has few ends.
        for (int start = 0, size = height; start < height;) {
            const int end = lesser(start + size, height);
            load(start, end);
            cut();
            if (team_.ballot([&](int lane) { return rays_.overflowed(lane); }) != 0) {
                retracting_ = Checked && !retracting_;
                size = retracting_ ? size : (end - start) / 2;
                continue;
            }
            if (end - start == height && team_.ballot([&](int lane) { return rays_.changed(lane); }) == 0) {
                return room;
            }
            inside |= team_.ballot([&](int lane) { return rays_.low(lane) < corner_.z; });
            room = room && store(start, end);
            if (!room && !Checked) {
                return false;
            }
            start = end;
            size = lesser(2 * size, height);
        }
        writer_.set_row(row_, inside);
        return room;
    }

  private:
    static constexpr int beyond = HeldRays<Team>::beyond;

    /// How far a ray has got in the old pages and in the new.
    struct Cursor {
        const Page* next_old;
        Page* last_new;
        std::uint32_t written;
    };

    DEXCUT_HD int u(int lane) const { return corner_.x + lane % brick_cells; }
    DEXCUT_HD int v(int lane) const { return corner_.y + lane / brick_cells; }

    DEXCUT_HD void load(int start, int end) {
        start_ = corner_.z + start;
        const std::uint32_t entered = writer_.inside(row_);
        team_.each([&](int lane) {
            const int ray = row_ * team_lanes + lane;
            bool inside = has_bit(entered, lane);
            const Page* page = writer_.old_pages();
            // A stack reaches past the depth that stands for no end.
            for (; depth_in(page, ray) < lesser(start, no_end); page = page->next) {
                inside = !inside;
            }
            cursors_[lane].next_old = page;
            rays_.clear(lane);
            if (inside) {
                rays_.append(lane, {corner_.z + start - 1, old_end});
            }
            for (; depth_in(page, ray) < lesser(end, no_end) && !rays_.overflowed(lane); page = page->next) {
                rays_.append(lane, {corner_.z + page->depth[ray], old_end | page->layer});
            }
            if (rays_.count(lane) % 2 != 0) {
                rays_.append(lane, {corner_.z + end, old_end});
            }
        });
    }

    /// Bounds the material that is left. False if there is no point in going on.
    DEXCUT_HD bool bound(Region& region) const {
        const std::uint32_t left = team_.ballot([&](int lane) { return rays_.count(lane) > 0; });
        if (left == 0 || team_.ballot([&](int lane) { return rays_.overflowed(lane); }) != 0) {
            return false;
        }
        // As distances from `beyond`, so that both are maxima of what is not negative.
        std::uint32_t below = 0;
        std::uint32_t above = 0;
        team_.each([&](int lane) {
            below = greater(below, static_cast<std::uint32_t>(beyond - rays_.low(lane)));
            above = greater(above, static_cast<std::uint32_t>(beyond + rays_.high(lane)));
        });
        const std::uint32_t columns = (left | left >> brick_cells) & bits_below(brick_cells);
        const Int3 low{ray_centre(u(lowest_bit(columns))), ray_centre(v(lowest_bit(left))),
                       beyond - static_cast<int>(team_.max(below))};
        const Int3 high{ray_centre(u(highest_bit(columns))), ray_centre(v(highest_bit(left))),
                        static_cast<int>(team_.max(above)) - beyond};
        region = {from_field(low, Axis), from_field(high, Axis)};
        return true;
    }

    DEXCUT_HD void cut() {
        Region region{};
        if (bound(region)) {
            tree_.walk(team_, region, [&](std::uint32_t run) { return !cut_run(run, region) || bound(region); });
        }
    }

    /// Returns false if no ray was cut.
    DEXCUT_HD bool cut_run(std::uint32_t number, const Region& region) {
        const StrokeRun& run = tree_.runs[number];
        const Piece* pieces = tree_.pieces + run.first_piece;
        // For each stroke, the first of its pieces that may touch, and above that the one past the last.
        Lanes<std::uint32_t> ranges{};
        Lanes<float> near_squares;
        Lanes<float> lows;
        Lanes<float> highs;
        team_.each([&, box = region](int lane) {
            const Approach approach = Approach::of(run[lane], box);
            near_squares[lane] = approach.near_square;
            lows[lane] = approach.low;
            highs[lane] = approach.high;
        });
        DEXCUT_NO_UNROLL
        for (std::uint32_t i = 0; i < run.pieces; ++i) {
            team_.each([&, piece = pieces[i]](int lane) {
                const std::uint32_t range = ranges[lane];
                const std::uint32_t longer = (i + 1) << 16U | (range != 0 ? range & 0xFFFFU : i);
                ranges[lane] = Approach{near_squares[lane], lows[lane], highs[lane]}.may_touch(piece) ? longer : range;
            });
        }
        std::uint32_t hit = 0;
        std::uint32_t near = team_.ballot([&](int lane) { return ranges[lane] != 0; }) & bits_below(run.count);
        for (; near != 0; near &= near - 1) {
            const int index = lowest_bit(near);
            const std::uint32_t range = team_.read(ranges, index);
            const Stroke stroke = run[index];
            const std::uint32_t first = range & 0xFFFFU;
            const std::uint32_t count = (range >> 16U) - first;
            // Going down, the flutes clear the way for what is above them. Otherwise that comes first.
            const std::uint32_t turn = Checked && stroke.travel.z >= 0
                                           ? clamped<std::uint32_t>(run.roles.flutes, first, first + count) - first
                                           : 0;
            for (std::uint32_t k = turn; k < turn + count; ++k) {
                const std::uint32_t i = first + (Checked && k >= count ? k - count : k);
                hit |= apply_piece(stroke, pieces[i], Checked ? run.roles.of(i) : Role::flutes,
                                   i * max_batch_strokes + number * team_lanes + static_cast<std::uint32_t>(index));
            }
        }
        return hit != 0;
    }

    /// Returns a bit for each ray that it may have cut.
    DEXCUT_HD std::uint32_t apply_piece(Stroke stroke, Piece piece, Role role, std::uint32_t source) {
        Lanes<int> enters;
        Lanes<int> leaves;
        with_swept_piece<Axis>(stroke, piece, [&](const auto swept) {
            team_.each([&](int lane) {
                const auto span = swept.span(u(lane), v(lane));
                enters[lane] = span.enter;
                leaves[lane] = span.leave;
            });
        });
        const std::uint32_t hit =
            team_.ballot([&](int lane) { return rays_.overlaps(lane, enters[lane], leaves[lane]); });
        if (Checked && hit != 0) {
            const std::uint32_t number = source % max_batch_strokes;
            if (role != Role::flutes) {
                team_.each_of(hit, [&](int lane) {
                    feel(lane, stroke, piece, enters[lane], leaves[lane],
                         tallies_.touches[number][static_cast<int>(role)]);
                });
                return 0;
            }
            std::uint32_t steps = 0;
            team_.each_of(hit, [&](int lane) {
                rays_.each_overlap(lane, greater(enters[lane], start_), leaves[lane],
                                   [&](int from, int to) { steps += static_cast<std::uint32_t>(to - from); });
            });
            const Counter sum = team_.add(steps) + one_ray_cut * static_cast<Counter>(count_bits(hit));
            team_.each_of(Axis == 2 && stands_in_ ? 7U : 1U << Axis,
                          [&](int field) { atomic_add(tallies_.removed[number][field], retracting_ ? 0 - sum : sum); });
        }
        team_.each_of(hit, [&](int lane) { rays_.subtract(lane, enters[lane], leaves[lane], source); });
        return hit;
    }

    DEXCUT_HD void feel(int lane, const Stroke& stroke, const Piece& piece, int enter, int leave,
                        Touch& deepest) const {
        rays_.each_overlap(lane, greater(enter, start_), leave, [&](int from, int to) {
            if (to - from < tallies_.least_overlap || rays_.overflowed(lane)) {
                return;
            }
            const auto touch = [&](int depth) {
                const Int3 place = from_field(Int3{ray_centre(u(lane)), ray_centre(v(lane)), depth}, Axis);
                return Touch::of(depth_within(stroke, piece, place), place).bits;
            };
            const Counter found = greater(touch(from), touch(to - 1));
            if (found > glance(deepest.bits)) {
                atomic_max(deepest.bits, found);
                atomic_max(*tallies_.any_touch, 1);
            }
        });
    }

    DEXCUT_HD bool store(int start, int end) {
        const auto first = [&](int lane) { return rays_.low(lane) < corner_.z + start ? 1 : 0; };
        const auto last = [&](int lane) { return rays_.count(lane) - (rays_.high(lane) >= corner_.z + end ? 1 : 0); };
        std::uint32_t layers = 0;
        team_.each([&](int lane) {
            cursors_[lane].written += static_cast<std::uint32_t>(last(lane) - first(lane));
            layers = greater(layers, cursors_[lane].written);
        });
        if (!writer_.grow(team_, team_.max(layers))) {
            return false;
        }
        team_.each([&](int lane) {
            for (int i = first(lane); i < last(lane); ++i) {
                store_end(lane, rays_.end(lane, i), i % 2 == 0);
            }
        });
        return true;
    }

    /// Where the ray enters material it leaves the cutter.
    DEXCUT_HD void store_end(int lane, HeldEnd end, bool enters) {
        const int ray = row_ * team_lanes + lane;
        Cursor& cursor = cursors_[lane];
        cursor.last_new = cursor.last_new != nullptr ? cursor.last_new->next : writer_.pages();
        if (end.source >= old_end) {
            while (cursor.next_old->layer < end.source - old_end) {
                cursor.next_old = cursor.next_old->next;
            }
            cursor.last_new->set(ray, end.depth - corner_.z, cursor.next_old->normal[ray], cursor.next_old->move[ray]);
            return;
        }
        const StrokeRun& run = tree_.runs[end.source % max_batch_strokes / team_lanes];
        const Stroke stroke = run[static_cast<int>(end.source % team_lanes)];
        with_swept_piece<Axis>(
            stroke, tree_.pieces[run.first_piece + end.source / max_batch_strokes], [&](const auto& swept) {
                cursor.last_new->set(ray, end.depth - corner_.z, pack_normal(-swept.normal(u(lane), v(lane), enters)),
                                     stroke.move);
            });
    }

    Team team_;
    const StrokeTree& tree_;
    const Tallies& tallies_;
    TileWriter& writer_;
    Int3 corner_; ///< The (u, v) of the row's first ray, and the depth at which the tile starts.
    bool stands_in_;
    int row_;
    int start_ = 0;           ///< The depth of the stretch that is held.
    bool retracting_ = false; ///< It walks a stretch that overflowed again, to take back what that tallied.
    Lanes<Cursor> cursors_{};
    HeldRays<Team> rays_;
};

template <bool Checked> struct BasicCarveJob {
    static constexpr Kernel kernel = Checked ? Kernel::check : Kernel::carve;
    static constexpr Shape shape = Shape::teams;

    StrokeTree tree;
    StockView stock;
    BinnedTile* tiles;
    std::size_t tile_count;
    Counters* counters;
    Tallies tallies;

    DEXCUT_HD std::size_t size() const { return tile_count; }

    /// A tile that cannot get its pages stays queued, and the host launches the unchecked job with more.
    template <class Team> DEXCUT_HD void operator()(Team team, std::size_t item) const {
        const BinnedTile tile = tiles[item];
        if (tile.done) {
            return;
        }
        TileWriter writer(stock, tile.place);
        const bool carved = tile.place.axis == 0   ? carve<0>(team, writer, tile)
                            : tile.place.axis == 1 ? carve<1>(team, writer, tile)
                                                   : carve<2>(team, writer, tile);
        if (Checked && tile.stack > 0) {
            team.each_of(bits_below(tile.stack), [&](int lane) {
                stock.make_uniform(tile_place(2, tile.place.u, tile.place.v, tile.place.depth + lane), empty_tile);
            });
            team.once([&] { tiles[item].done = true; });
            return;
        }
        const bool done = carved && (!writer.changed() || writer.commit(team));
        team.once([&] {
            tiles[item].done = done;
            if (!done || writer.changed()) {
                atomic_add(done ? counters->tiles_changed : counters->queued_tiles, Counter{1});
            }
        });
    }

  private:
    template <int Axis, class Team> DEXCUT_HD bool carve(Team team, TileWriter& writer, BinnedTile tile) const {
        typename Team::template Lanes<HeldEnds> ends;
        bool room = !Checked || tile.stack == 0;
        DEXCUT_NO_UNROLL
        for (int row = 0; row < tile_rows && (room || Checked); ++row) {
            room = RowCarver<Axis, Checked, Team>(team, tree, tallies, writer, ends, tile, row).carve(room, tile.stack);
        }
        return room;
    }
};

using CarveJob = BasicCarveJob<false>;
using CheckJob = BasicCarveJob<true>;

} // namespace dexcut
