// Keeps the findings of the open job, which do not change when the timeline goes back or forth, or to another
// operation.
//
// The timeline checks a job of one program while it first cuts it, so normally only `inspect` is left to do here. The
// checker cuts the moves in a simulation of its own, on another thread, only if
//
// - the job has several operations, or its target is to be aligned;
// - the user interrupted that first cut, or has changed the program, the fixtures or the target since;
// - the user asks for the removal rates, which take several times as long to measure as the part takes to cut.
#pragma once

#include "app/viewer/background.hpp"
#include "app/viewer/session.hpp"
#include "job/cut_job.hpp"
#include "verify/removal_rates.hpp"

#include <memory>
#include <optional>

namespace dexcut::app {

struct Checked {
    JobMoves moves;
    References references{};
    Inspection inspection{};
    Warnings warnings{};
    std::vector<UsedTool> tools{};
    /// This and `rates` are empty until the removal rates have been measured.
    std::vector<double> removed{};
    std::map<std::size_t, RemovalRates> rates{}; ///< These are by operation.

    /// Returns true if there is a program that adds no material.
    bool can_have_rates() const;
};

class Checker {
  public:
    bool wants_rates = false;

    /// Returns null until the current job has been checked.
    const Checked* result() const { return result_ ? &*result_ : nullptr; }
    bool busy() const { return work_.busy(); }
    double progress() const { return busy() ? work_.done() : 0; }
    /// Starts the work that is due, once the session has cut all its waiting moves. Waits up to `wait_ms`, and returns
    /// true if there are new findings. Throws what the other thread threw.
    bool poll(Session& session, double wait_ms);

  private:
    /// All that the findings depend on.
    struct Subject {
        std::shared_ptr<const Solid> stock;
        std::shared_ptr<const References> references;
        std::vector<std::shared_ptr<const Toolpath>> toolpaths;
        double pitch = 0;
        std::optional<Vector3> direction;
        std::optional<BackendKind> backend;

        friend bool operator==(const Subject&, const Subject&) = default;
    };

    /// Forgets the result if what it was about has changed.
    void follow(const Session& session);
    void start_checks(Session& session);

    Subject followed_;
    bool checks_are_due_ = false;
    bool rates_are_due_ = false;
    std::optional<Checked> result_;
    Background<Checked> work_;
};

} // namespace dexcut::app
