// Makes the tree that polished metal mirrors, a batch a frame and on another thread, while the stock stands still.
#pragma once

#include "app/viewer/background.hpp"
#include "app/viewer/session.hpp"
#include "engine/surface.hpp"
#include "mesh/bvh.hpp"

#include <memory>
#include <optional>

namespace dexcut::app {

class Polisher {
  public:
    /// Returns the tree of the stock as it stands, or null while there is none. Unless `wanted`, lets all go.
    std::shared_ptr<const Bvh> poll(const Session& session, bool wanted);
    bool busy() const { return simulation_ != nullptr && !surface_; }

  private:
    void start_afresh(const Session& session, bool wanted);

    std::shared_ptr<Simulation> simulation_;
    std::uint64_t hash_ = 0;
    Stopwatch still_;
    std::optional<SurfaceReader> reader_;
    std::shared_ptr<Thinner> thinner_;
    std::shared_ptr<const Bvh> surface_;
    Background<std::shared_ptr<const Bvh>> work_;
};

} // namespace dexcut::app
