// What the user is working on: a scene, its moves, and the simulation that follows them. It knows nothing of windows.
// A function that throws leaves the session as it was.
#pragma once

#include "app/viewer/prepare.hpp"
#include "app/viewer/timeline.hpp"
#include "tools/tool_picture.hpp"

#include <future>
#include <memory>
#include <span>
#include <utility>

namespace dexcut::app {

class Session {
  public:
    /// Queues the cutting of the scene's program, or the playing of `path`. With neither, the tool starts beside the
    /// stock.
    Session(Scene scene, std::span<const Waypoint> path, std::span<const PathTool> tools = {});

    const Scene& scene() const { return scene_; }
    /// Returns the kinematics of the program's machine, or of a three-axis machine if there is no program.
    nc::Kinematics kinematics() const;
    /// Returns the simulation. It is shared so that objects which refer to it can keep it alive after it is replaced.
    const std::shared_ptr<Simulation>& simulation() const { return simulation_; }
    Timeline& timeline() { return timeline_; }
    const Timeline& timeline() const { return timeline_; }
    /// Returns a box that encloses the raw stock and all material that has been added to it, even if that was undone.
    const Box& bounds() const { return bounds_; }
    /// These return the volume before the operation that is shown, and before the first.
    double stock_volume() const { return start_.volume; }
    double raw_volume() const { return raw_volume_; }
    /// Returns true if the stock is as the operation that is shown found it.
    bool is_uncut() const { return measurement_.hash == start_.hash; }
    /// Returns the number of moves that the earlier operations have made.
    std::size_t first_move() const { return first_move_; }
    /// Returns the source line of one of the simulation's moves, which are counted from 0 and include the hand moves.
    Origin origin(std::size_t move) const;
    const Measurement& measurement() const { return measurement_; }
    double voxelize_ms() const { return voxelize_ms_; }
    /// Returns the warnings that have arisen since the last call.
    Warnings take_warnings() { return std::exchange(warnings_, {}); }

    void adopt(Prepared prepared);
    /// Notes that the job has been saved under this name.
    void name_job(const std::string& file) { scene_.job_file = file; }
    /// Returns true, once, if the job that was last adopted has been recovered.
    bool take_recovered() { return std::exchange(scene_.is_recovered, false); }
    /// Returns the hand moves that the job keeps, which are those after its last operation, or null if there can be
    /// none. A lathe's are not kept.
    const HandMoves* job_carving() const;
    /// Returns what the last job that was adopted had stored of the hand's work, and null after that.
    std::shared_ptr<const StoredHand> take_stored_hand() { return std::exchange(stored_hand_, {}); }
    /// Uses these block sizes from now on, in place of any that were given as an option or set in a panel.
    void use_block_sizes(const TunedSizes& sizes);

    /// Returns the meshes that show the timeline's tool, or the shape that it deposits when hand moves add material.
    const ToolPicture& picture() const { return picture_; }
    void update_picture();
    /// Returns a pose in which the tool is clear of the stock: retracted toward the spindle, or radially on a lathe.
    Pose lifted_pose() const;
    /// Returns an upright pose beside the stock, at a height where a sideways drag cuts.
    Pose pose_beside_stock() const;

    /// Cuts the moves that are due, for about `budget_ms`. If they add material outside the lattice, it first enlarges
    /// the lattice. If that fails, it drops the waiting moves and throws.
    Work advance(double budget_ms);
    /// Cuts all waiting moves.
    void finish();
    /// Lets another thread read the stock. Nothing is cut until the result has been destroyed.
    [[nodiscard]] std::promise<void> hold_stock();

  private:
    void take_simulation(Prepared& prepared);
    void grow(const Box& added_bounds);
    void grow_for_deposit();
    void park_tool(const Scene& old, const Prepared& prepared);

    Scene scene_;
    std::shared_ptr<Simulation> simulation_;
    Timeline timeline_;
    std::optional<HandMoves> parked_; ///< The job's carving, while an earlier operation is shown.
    std::shared_ptr<const StoredHand> stored_hand_;
    ToolPicture picture_;
    Box bounds_;
    Measurement start_;
    double raw_volume_ = 0;
    std::size_t first_move_ = 0;
    Measurement measurement_;
    double voxelize_ms_ = 0;
    Warnings warnings_;
    std::future<void> hold_; ///< If it is valid and not ready, another thread is reading the stock.
};

} // namespace dexcut::app
