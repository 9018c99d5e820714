// Extracts the stock's surface and computes a result from it, while the window goes on drawing. One batch of the
// surface is read in each frame. Another thread simplifies the batches and uses the finished mesh.
#pragma once

#include "app/viewer/background.hpp"
#include "simulation/simulation.hpp"
#include "surface/surface.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <utility>

namespace dexcut::app {

template <class Result> class SurfaceWork {
  public:
    /// Cancels any work under way, and starts to extract a mesh for `use`. `simplify` is the largest error of the
    /// simplified mesh, in millimetres.
    void start(std::shared_ptr<Simulation> simulation, double simplify, int threads, std::function<Result(Mesh)> use) {
        cancel();
        simulation_ = std::move(simulation);
        const double tolerance = simplify / simulation_->lattice().step();
        reader_.emplace(simulation_->stream(), simulation_->stock()).start(tolerance);
        simplifier_ = std::make_shared<Simplifier>(tolerance, threads);
        use_ = std::move(use);
    }

    void cancel() {
        work_.cancel();
        simplifier_.reset();
        reader_.reset();
        simulation_.reset();
    }

    bool busy() const { return simplifier_ != nullptr; }
    /// Returns true while the stock is being read. The simulation must not cut during that time.
    bool reading() const { return reader_ && !reader_->done(); }
    double progress() const { return reader_ ? reader_->progress() : 1; }

    /// Waits up to `wait_ms` for the other thread, and starts the next batch if that is idle. Returns the result once,
    /// when it is ready, and throws what the other thread threw.
    std::optional<Result> poll(double wait_ms) {
        if (std::optional<std::optional<Result>> step = work_.poll(wait_ms); step && *step) {
            cancel();
            return std::move(*step);
        }
        if (reader_ && !work_.busy()) {
            go_on(*reader_);
        }
        return std::nullopt;
    }

  private:
    void go_on(SurfaceReader& reader) {
        if (reader.done()) {
            work_.start([simplifier = simplifier_, lattice = simulation_->lattice(), use = use_](const Progress&) {
                return std::optional(use(in_world(simplifier->finish(), lattice)));
            });
        } else {
            HostPatches patches;
            reader.read(patches);
            work_.start([simplifier = simplifier_, batch = std::move(patches)](const Progress&) mutable {
                simplifier->add(batch.patches());
                return std::optional<Result>();
            });
        }
    }

    std::shared_ptr<Simulation> simulation_;
    std::optional<SurfaceReader> reader_;
    std::shared_ptr<Simplifier> simplifier_;
    std::function<Result(Mesh)> use_;
    Background<std::optional<Result>> work_;
};

} // namespace dexcut::app
