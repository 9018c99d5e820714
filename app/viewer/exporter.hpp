// Writes the stock, or its surface a batch a frame, thinning, compressing and writing on another thread, so that the
// window goes on drawing.
#pragma once

#include "app/outputs.hpp"
#include "engine/simulation.hpp"
#include "engine/surface.hpp"

#include <future>
#include <memory>
#include <optional>
#include <string>

namespace dexcut::app {

/// Destroying it cancels the export once the batch under way is thinned, unless the file is already being written.
class Exporter {
  public:
    /// `simplify` is in millimetres. Throws InputError for a file that cannot be written.
    Exporter(std::shared_ptr<Simulation> simulation, std::string file, double simplify, int threads);

    /// The simulation must not cut while this is true.
    bool reading() const { return !reader_.done(); }
    double progress() const { return 0.9 * reader_.progress(); }

    /// Goes on, after waiting up to `wait_ms` for the other thread. Returns the file once it is written.
    std::optional<WrittenFile> poll(double wait_ms);

  private:
    std::shared_ptr<Simulation> simulation_;
    std::string file_;
    SurfaceReader reader_;
    Thinner thinner_;
    std::future<std::optional<WrittenFile>>
        work_; ///< Last, since destroying it waits for the thread that uses the rest.
};

} // namespace dexcut::app
