// Holds all the moves of the program and all the hand moves (hand_moves.hpp), and tracks how many of them a simulation
// has cut. The goal is the place in the program up to which it is to cut.
//
// The stock is only the result of the moves, so a change of pitch or back end keeps the carving by cutting it again,
// and going back cuts again from a checkpoint.
#pragma once

#include "app/viewer/checkpoints.hpp"
#include "app/viewer/hand/hand_history.hpp"
#include "app/viewer/hand/stored_hand.hpp"
#include "app/viewer/places.hpp"
#include "app/viewer/spindle.hpp"
#include "base/stopwatch.hpp"
#include "job/inspector.hpp"

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace dexcut::app {

class Timeline {
  public:
    /// Returns the tool's pose after the moves that have been cut so far.
    const Pose& pose() const { return waiting() ? pose_ : goal_pose_; }
    /// Returns the pose that the tool will have once all waiting moves are cut.
    const Pose& goal_pose() const { return goal_pose_; }
    /// Returns the program's tool at the place that has been cut to, or else the tool that the user drags. At the end
    /// of a path it returns that one too.
    const Mounted& tool() const { return spindle_.tool_at(done_); }
    /// Returns the same tool as `tool`, together with its spec.
    const SharedTool& named_tool() { return spindle_.named_tool_at(done_); }
    void set_hand_tool(const SharedTool& tool) { spindle_.set_hand_tool(tool); }
    // These return the positions of the machine's axes, for `pose` or at a given place. Both need a program.
    nc::Joints joints() const;
    nc::Joints joints_at(Place place) const;

    /// Returns true if new hand moves add material. A lathe tool never does.
    bool adding() const { return adding_ && !tool().shape.insert; }
    void set_adding(bool adding) { adding_ = adding; }
    /// Returns the shape to draw. That is the tool of a path that is playing, or else `tool`, or the shape that `tool`
    /// deposits if hand moves add material.
    ToolShape shown_tool();

    /// Starts an undo step. The hand moves from now until the next call are undone together.
    void begin_step() { history_.moves().begin_step(); }
    /// `images` are the starts and the ends of moves that are made along with this one.
    void move_by_hand(const Pose& pose, bool cut, std::span<const std::pair<Pose, Pose>> images = {});
    /// Puts the tool in another pose. That is not a move, so it cuts nothing and is neither undone nor recorded.
    void put_tool(const Pose& pose) { pose_ = goal_pose_ = pose; }
    /// Plays the path over a few seconds, as one undo step, and cuts as `dexcut run` would. Waypoints that come before
    /// the first of `tools` use the tool that is mounted.
    void play_path(std::span<const Waypoint> path, std::span<const PathTool> tools = {});
    const HandMoves& hand() const { return history_.moves(); }
    /// Returns the history of hand moves. After changing the moves through it, call `start_over`.
    HandHistory& history() { return history_; }
    const HandHistory& history() const { return history_; }

    // These undo or redo a drag, a jog, a path or a reset. They do nothing if there is none.
    void undo();
    /// Also advances the program, if necessary, to the place at which the redone step was made.
    void redo();
    /// Takes up a job file's hand moves, which follow the whole program. There must be no others.
    void restore(const StoredHand& stored);
    /// Takes up moves that this timeline has had before, in place of none.
    void resume(HandMoves moves);
    /// Returns where a shank or a holder met the stock, by the hand move's serial number, as far as those have been
    /// cut.
    const std::multimap<std::uint64_t, Collision>& stem_collisions() const { return stem_collisions_; }

    /// Replaces the program or the path, or removes it if `operation` is null. The goal keeps its move number, or stays
    /// at the end if it was there. Call `start_over` or `cut_again_from` afterwards.
    void set_program(const LoadedOperation* operation);
    /// Sets the moves, in ascending order, before which playing pauses.
    void set_breakpoints(std::vector<std::size_t> moves) { breakpoints_ = std::move(moves); }
    /// Returns the program's places, or null if there is no program.
    const Places* places() const { return places_ ? &*places_ : nullptr; }
    Place done() const { return done_; }
    Place goal() const { return goal_; }
    /// Returns the end of the program.
    Place last_place() const;
    /// Makes `place` the goal, which is then cut to as fast as possible. Hand moves that were made later are shelved.
    void seek(Place place);

    bool playing() const { return clock_.has_value(); }
    /// Plays the program, from its start if it is at the end.
    void play();
    void pause() { clock_.reset(); }
    /// Advances the goal by `seconds` of machining time while the program plays, unless moves are still waiting to be
    /// cut.
    /// Returns true if that ends the program.
    bool tick(double seconds);

    Checkpoints& checkpoints() { return checkpoints_; }
    const Checkpoints& checkpoints() const { return checkpoints_; }

    /// Makes all moves wait to be cut again, and forgets the checkpoints. Call this for a simulation that is uncut.
    void start_over();
    /// Goes on in the same simulation after the program has changed, but for its first `unchanged` moves.
    void cut_again_from(std::size_t unchanged);
    /// Does the same as `start_over`, for a new simulation that differs only in its larger lattice. A path that is
    /// playing goes on, and a user who could move the tool still can.
    void follow_grown();
    /// Drops all hand moves permanently, and leaves the tool where it is.
    void forget_hand_moves();
    /// Goes back to the raw stock and the program's start. This can be undone.
    void clear();

    bool waiting() const { return rewound_ || hand_done_ < hand().size() || done_ < goal_; }
    /// Cuts the moves that are due, for about `budget_ms`. If a batch fails, its hand moves and the later ones are
    /// shelved. If the device is lost, all moves stay for another simulation to cut. In both cases the error is
    /// rethrown.
    Work advance(Simulation& simulation, double budget_ms);
    /// Checks the program while it is cut. Call this after `start_over`, with an inspector of the uncut simulation, or
    /// null. The inspector is dropped as soon as anything is cut other than the program's next whole move.
    void inspect_with(std::shared_ptr<Inspector> inspector) { inspector_ = std::move(inspector); }
    /// Gives up the inspector. Returns null unless it has seen the whole program, and the stock is as that left it.
    std::shared_ptr<Inspector> take_inspector();
    /// Returns the source line of one of this timeline's moves, which are counted from 0 and include the hand moves.
    Origin origin(std::size_t move) const;

    /// Returns the progress from 0 to 1 while a path plays or the cutting catches up with a goal, and otherwise
    /// nothing.
    std::optional<double> progress() const { return progress_after(hand_done_); }
    bool hurrying() const { return !paced_ && progress(); }
    double catching_up_ms() const { return catching_up_since_.elapsed(); }
    bool paced() const { return paced_; }
    void hurry() { paced_ = false; }
    /// Drops the moves that are still waiting. If they had been cut before, `redo` brings them back.
    void stop();

    /// Plays the recording. It is not recorded a second time.
    void replay();

  private:
    void add_hand_move(Waypoint to, const SharedTool& tool);
    /// Goes to `position` after the history has made, undone or redone a reset.
    void return_to(const HandHistory::Position& position);
    void catch_up();
    /// Arranges to cut from the last checkpoint before the goal, if that is ahead of the simulation or `has_diverged`
    /// is true. Pass true if the stock holds cuts that must be taken back.
    void shortcut(bool has_diverged);
    void follow_hand(bool has_diverged);
    void stand_at(MoveCounts counts);
    void aim_at(Place place);
    Pose pose_at(Place place) const;
    bool hand_is_next() const { return hand_done_ < hand().size() && hand()[hand_done_].after <= done_.moves; }
    std::optional<double> progress_after(std::size_t hand_moves) const;
    // These return how many poses or chords they queued.
    std::size_t queue_hand_moves(Simulation& simulation, std::optional<ResultCollector>& collector, double budget_ms);
    std::size_t queue_program(Simulation& simulation, double budget_ms);
    /// Keeps the collisions of the hand moves from `first` on, which have just been cut.
    void note_collisions(const Simulation& simulation, std::optional<ResultCollector>& collector, std::size_t first);

    Pose pose_;
    Pose goal_pose_;
    Spindle spindle_;
    bool adding_ = false;
    HandHistory history_;
    std::size_t hand_done_ = 0; ///< The number of hand moves that have been cut.
    std::multimap<std::uint64_t, Collision> stem_collisions_;

    std::shared_ptr<const Toolpath> toolpath_;
    std::vector<std::size_t> breakpoints_;
    std::optional<Places> places_;
    Cursor cursor_; ///< How far the program has been cut, not counting previews of partial moves.
    Place done_;    ///< How far the program has been cut, including previews.
    Place goal_;
    std::optional<double> clock_; ///< The machining time in seconds. It is set only while the program plays.

    std::shared_ptr<Inspector> inspector_;
    Checkpoints checkpoints_;
    /// True if the simulation must first be restored to the state that `done_` and `hand_done_` give.
    bool rewound_ = false;
    bool has_preview_cuts_ = false; ///< True if a preview has made cuts that the whole move does not cut away.
    BatchSizer sizer_;
    std::optional<std::size_t> catching_up_from_;
    Stopwatch catching_up_since_;
    bool paced_ = false; ///< True while the cutting is slowed down so that the user can watch a path.
};

} // namespace dexcut::app
