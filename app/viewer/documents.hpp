// The texts that the editor has open, and the edits through which the scene follows them.
#pragma once

#include "app/viewer/edits.hpp"
#include "app/viewer/text_document.hpp"
#include "base/stopwatch.hpp"

#include <map>

namespace dexcut::app {

class Documents {
  public:
    /// Returns the document of a file that the scene has read. Unless it has unsaved changes, it follows the file.
    TextDocument& of(const std::shared_ptr<const SourceFile>& source, const EditedTexts& edited = {});
    /// Returns the files that have unsaved changes.
    std::vector<TextDocument*> changed();
    bool has_changes() const;

    /// Drops a file's unsaved changes. The scene must then be reloaded.
    void revert(const std::string& file) { entries_.erase(file); }
    void clear() { entries_.clear(); }

    /// Returns true while there are changes that the scene has not been given.
    bool is_ahead() const;
    /// Returns an edit that gives the scene those changes, once the user has stopped typing for `quiet_ms`.
    std::optional<Edit> take_edit(double quiet_ms);
    /// Returns an edit that reads the programs again, but for those with unsaved changes.
    Edit reload();

    /// Returns the first move of each run of a line that has a breakpoint. A line with no move passes its breakpoint
    /// on.
    std::vector<std::size_t> breakpoint_moves(const nc::Program& program) const;

  private:
    struct Entry {
        explicit Entry(const std::shared_ptr<const SourceFile>& source) : document(source), seen(source) {}

        TextDocument document;
        std::shared_ptr<const SourceFile> seen; ///< What the scene had read at the last call of `of`.
        std::uint64_t given = 0;                ///< The revision that the scene has been given.
    };

    /// Returns a function for `Edit::texts`, with the texts that have unsaved changes or that the scene has not been
    /// given.
    std::function<EditedTexts()> take_texts();

    std::map<std::string, Entry> entries_;
    std::uint64_t revisions_ = 0;
    Stopwatch quiet_;
};

} // namespace dexcut::app
