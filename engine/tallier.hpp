// Owns a checked batch's tallies, and enters them in a ledger.
#pragma once

#include "core/buffer.hpp"
#include "engine/batch.hpp"
#include "engine/lattice.hpp"
#include "engine/ledger.hpp"

namespace dexcut {

class Tallier {
  public:
    Tallier(Backend& backend, const Lattice& lattice, const Watch& watch)
        : backend_(backend), lattice_(lattice), watch_(watch) {}

    const Watch& watch() const { return watch_; }
    Ledger& ledger() { return ledger_; }

    Tallies start(const Batch& batch);
    /// After the launch that took what `start` gave.
    void enter(const Batch& batch, bool any_touch);

  private:
    Backend& backend_;
    const Lattice& lattice_;
    Watch watch_;
    Ledger ledger_;
    Buffer<std::array<Counter, 3>> removed_;
    Buffer<std::array<Touch, 4>> touches_;
};

} // namespace dexcut
