// Runs dexcut and reads its JSON.
#pragma once

#include "tests/support/process.hpp"

#include <nlohmann/json.hpp>

namespace dexcut::test {

/// The exit status must be `status`.
inline nlohmann::json json_of(Arguments arguments, int status = 0) {
    arguments.emplace_back("--json");
    const Outcome outcome = run_dexcut(arguments);
    EXPECT_EQ(outcome.status, status) << outcome.err;
    return nlohmann::json::parse(outcome.out);
}

} // namespace dexcut::test
