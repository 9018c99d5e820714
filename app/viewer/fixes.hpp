// Applies the fixes that warnings and errors suggest.
#pragma once

#include "app/viewer/edits.hpp"

namespace dexcut::app::edits {

/// Returns true if the fix needs no value from the user.
inline bool can_apply(const Fix& fix) { return fix.action == Fix::Action::set || fix.action == Fix::Action::clear; }

/// Returns an edit that does `edit` and then the fix. With no edit it does only the fix. A setting of the controller
/// changes in the operation that has the program `file`, or else in the one that is shown.
Edit with_fix(const Fix& fix, Edit edit = {}, const std::string& file = {});

} // namespace dexcut::app::edits
