#include "app/viewer/hand/hand_checks.hpp"

#include <algorithm>
#include <utility>

namespace dexcut::app {

void HandChecks::test_fixtures(double budget_ms) {
    const std::span<const HandMove> moves = session_.timeline().hand().standing();
    const std::pair subject{obstacles_.follow(), moves.empty() ? 0 : moves.front().serial};
    if (std::exchange(tested_for_, subject) != subject) {
        tested_to_ = 0;
        touches_.clear();
    }
    const Stopwatch watch;
    auto next = std::ranges::upper_bound(moves, tested_to_, {}, &HandMove::serial);
    for (busy_ = false; next != moves.end() && watch.elapsed() < budget_ms; ++next) {
        tested_to_ = UINT64_MAX;
        for (const Touch& touch :
             obstacles_.touches({.fixtures = next->to.cut}, next->tool.shape, next->from, next->to.pose)) {
            touches_.emplace(next->serial, touch);
        }
        tested_to_ = next->serial;
    }
    busy_ = next != moves.end();
}

std::vector<MoveFinding> HandChecks::find() const {
    const std::span<const HandMove> moves = session_.timeline().hand().standing();
    const auto add = [&](MoveResults& results, std::uint64_t serial, Collision collision) {
        const auto move = std::ranges::lower_bound(moves, serial, {}, &HandMove::serial);
        if (move != moves.end() && move->serial == serial) {
            collision.move = static_cast<std::uint32_t>(move - moves.begin() + 1);
            results.collisions.push_back(collision);
        }
    };
    MoveResults in_stock;
    for (const auto& [serial, collision] : session_.timeline().stem_collisions()) {
        add(in_stock, serial, collision);
    }
    std::map<std::size_t, MoveResults> in_fixtures;
    for (const auto& [serial, touch] : touches_) {
        const Role role =
            touch.part == ToolPart::flutes ? Role::guard : (touch.part == ToolPart::shank ? Role::shank : Role::holder);
        add(in_fixtures[touch.obstacle], serial, {0, role, touch.overlap.centroid, touch.overlap.depth});
    }
    const IsRapid parts_findings = [&](std::size_t move) { return moves[move].starts_step; };
    std::vector<MoveFinding> findings = find_in_stock(in_stock, parts_findings);
    for (const auto& [fixture, results] : in_fixtures) {
        for (MoveFinding& finding : find_in_fixture(results, parts_findings)) {
            finding.fixture = fixture;
            findings.push_back(finding);
        }
    }
    std::ranges::stable_sort(findings, {}, &MoveFinding::first_move);
    return findings;
}

std::vector<MoveFinding> HandChecks::poll(double budget_ms) {
    // If testing throws, no finding may be left that names a fixture which has gone.
    const std::vector<MoveFinding> earlier = std::exchange(findings_, {});
    test_fixtures(budget_ms);
    findings_ = find();
    std::vector<MoveFinding> added;
    std::ranges::copy_if(findings_, std::back_inserter(added), [&](const MoveFinding& finding) {
        return !std::ranges::binary_search(earlier, finding.first_move, {}, &MoveFinding::first_move);
    });
    return added;
}

bool HandChecks::has_hit(std::size_t fixture) const {
    return std::ranges::any_of(findings_, [&](const MoveFinding& finding) {
        return finding.kind == FindingKind::fixture && finding.fixture == fixture;
    });
}

bool HandChecks::has_stem_hit() const {
    return std::ranges::any_of(findings_, [&](const MoveFinding& finding) {
        return finding.part != ToolPart::flutes && finding.last_move >= session_.timeline().hand().size_undone();
    });
}

} // namespace dexcut::app
