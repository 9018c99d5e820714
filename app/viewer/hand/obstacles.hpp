// Tests the hand's moves against the fixtures and the target. Each of those is voxelized as a stock of its own when it
// is first needed, so a test takes about as long as a cut, for any tool.
#pragma once

#include "app/viewer/session.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace dexcut::app {

/// Stands for the target, where a fixture has its index among the job's.
constexpr std::size_t target_obstacle = ~std::size_t{0};

/// Which obstacles count.
struct ObstacleKinds {
    bool fixtures = false;
    bool target = false;
};

struct Touch {
    std::size_t obstacle;
    ToolPart part;
    Overlap overlap;
};

/// How much of a move a guard lets through.
struct GuardedMove {
    double share = 1;
    bool cuts = true; ///< It is false for a move that backs out of an obstacle, which a cut would damage.
    std::optional<std::size_t> obstacle{}; ///< The one that stops the move.
    Double3 normal{};                      ///< The way out of it, or zero if that is not known.
};

class Obstacles {
  public:
    explicit Obstacles(const Session& session) : session_(session) {}

    /// Takes up the session's fixtures and target. Returns a number that changes when those or the stock do.
    std::uint64_t follow();

    /// Returns each part of the tool that touches an obstacle on its way between two poses. A lathe tool never does.
    std::vector<Touch> touches(ObstacleKinds kinds, const ToolShape& tool, const Pose& from, const Pose& to);
    /// Finds where a move must stop, which is a quarter to a half of a pitch before its first touch.
    GuardedMove guard(ObstacleKinds kinds, const ToolShape& tool, const Pose& from, const Pose& to);

  private:
    struct Obstacle {
        std::size_t number;
        std::shared_ptr<const Solid> solid;
        std::shared_ptr<Simulation> rays{};
    };

    Simulation& rays_of(Obstacle& obstacle) const;

    const Session& session_;
    std::vector<Obstacle> all_;
    std::shared_ptr<const Solid> stock_;
    std::weak_ptr<Simulation> simulation_;
    std::uint64_t version_ = 0;
};

} // namespace dexcut::app
