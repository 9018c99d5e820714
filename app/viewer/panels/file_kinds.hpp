// What the file dialogs ask for, and which files they list.
#pragma once

#include "app/viewer/workspace.hpp"

#include <string>
#include <vector>

namespace dexcut::app {

struct FileKind {
    const char* title;
    /// With none, every file is listed, since programs have too many extensions to name.
    std::vector<std::string> extensions{};
    std::string first_name{}; ///< The name that is offered for a file that is written.

    bool saves() const { return !first_name.empty(); }
};

FileKind file_kind(const Workspace& workspace, FileUse use);

} // namespace dexcut::app
