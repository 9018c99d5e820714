// Reads the files of a program once, however often it is interpreted, and finds the subprograms that lie beside them.
#pragma once

#include "base/source_file.hpp"
#include "nc/interpret.hpp"

#include <map>
#include <memory>
#include <optional>
#include <string>

namespace dexcut {

/// Texts that stand in for what their files hold, because the user has edited them and not yet saved them.
using EditedTexts = std::map<std::string, std::shared_ptr<const SourceFile>>;

class ProgramFiles {
  public:
    explicit ProgramFiles(EditedTexts edited = {}) : opened_(std::move(edited)) {}
    /// Throws InputError for a file that cannot be read, or is not text.
    const std::shared_ptr<const SourceFile>& open(const std::string& file);
    /// Serves as `nc::Options::find_beside`.
    std::optional<nc::Source> find_beside(const std::string& caller, const std::string& name);

  private:
    std::map<std::string, std::shared_ptr<const SourceFile>> opened_;
};

} // namespace dexcut
