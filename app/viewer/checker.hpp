// Checks the whole program on another thread, in a simulation of its own, so that the findings hold wherever the
// timeline stands.
#pragma once

#include "app/inspection.hpp"
#include "app/removal_rates.hpp"
#include "app/viewer/background.hpp"
#include "app/viewer/session.hpp"

#include <memory>
#include <optional>

namespace dexcut::app {

struct Checked {
    std::shared_ptr<const Machining> machining;
    Inspection inspection;
    std::vector<double> removed;
    RemovalRates rates;
    Warnings warnings;
};

class Checker {
  public:
    const CheckOptions& options() const { return options_; }
    const std::shared_ptr<const References>& references() const { return references_; }
    /// Null until the program as it stands has been checked.
    const Checked* result() const { return result_ ? &*result_ : nullptr; }

    void adopt(const CheckOptions& options, References references);
    /// Reads their files on another thread. If that fails, the old ones stay.
    void set_options(const CheckOptions& options);

    bool busy() const { return loading_.busy() || checking_.busy(); }
    double progress() const { return checking_.busy() ? checking_.done() : 0; }

    /// Starts again if the set-up has changed, once the session has caught up. Returns true if a check has just ended.
    /// Adds to `warnings` those about the references, and throws what the other thread threw.
    bool poll(const Session& session, double wait_ms, Warnings& warnings);

  private:
    struct Loaded {
        CheckOptions options;
        References references;
        Warnings warnings;
    };

    CheckOptions options_;
    std::shared_ptr<const References> references_ = std::make_shared<References>();
    std::weak_ptr<Simulation> followed_;
    bool due_ = false;
    std::optional<Checked> result_;
    Background<Loaded> loading_;
    Background<Checked> checking_;
};

} // namespace dexcut::app
