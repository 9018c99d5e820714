// Words diagnostics and assumptions for the window, which has controls where the command line has options.
#pragma once

#include "dexcut/diagnostic.hpp"
#include "dexcut/reading.hpp"

#include <string>

namespace dexcut::app {

/// Returns what the window calls a setting, such as "Units".
const char* control_name(Setting setting);

/// Returns the advice for a fix, such as "set Units to inch". It serves as a FixWording.
std::string as_control(const Fix& fix);

/// Returns the diagnostic as a sentence, without its fixes and without its file's folder.
std::string sentence_of(const Diagnostic& diagnostic);
std::string assumption_sentence(const Assumption& assumption);

/// Returns a text that starts with a file's path, with the folder removed from that path.
std::string short_source(const std::string& source);
std::string capitalised(std::string text);

} // namespace dexcut::app
