// A text file that is being edited. The lines that the user has not touched keep their own bytes, so saving changes
// neither their encoding nor their line ends.
#pragma once

#include "base/source_file.hpp"

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace dexcut::app {

/// A place between two characters. Both numbers count from 0, and the column counts bytes of UTF-8.
struct TextPlace {
    std::size_t line = 0;
    std::size_t column = 0;

    friend auto operator<=>(const TextPlace&, const TextPlace&) = default;
};

/// The lines of a document at one moment. A copy takes four bytes for each line, and may go to another thread.
class TextLines {
  public:
    explicit TextLines(std::shared_ptr<const SourceFile> original);

    const SourceFile& original() const { return *original_; }
    /// A line end at the very end of the text starts one more line, which is empty.
    std::size_t size() const { return ids_.size(); }
    std::string_view operator[](std::size_t line) const;
    /// Returns the whole text as the readers of programs take it.
    std::shared_ptr<const SourceFile> as_source() const;
    /// Returns the text in the original's encoding. Throws InputError if that lacks a character of an edited line.
    std::string bytes() const;

  private:
    friend class TextDocument;

    std::shared_ptr<const SourceFile> original_;
    /// An id under `original_->line_count()` stands for one of its lines, and the others for those of `typed_`.
    std::vector<std::uint32_t> ids_;
    std::vector<std::string> typed_;
};

class TextDocument {
  public:
    explicit TextDocument(const std::shared_ptr<const SourceFile>& source) : lines_(source), on_disk_(source) {}

    std::set<std::size_t> breakpoints; ///< These lines, counted from 0, follow the text as it is edited.

    const std::string& name() const { return lines_.original().name(); }
    const TextLines& lines() const { return lines_; }
    TextPlace end() const { return {lines_.size() - 1, lines_[lines_.size() - 1].size()}; }
    /// Returns the nearest place that is in the text.
    TextPlace clamped(TextPlace place) const;
    std::string text_between(TextPlace from, TextPlace to) const;
    /// Returns the start of the next match at or after `from`, or of the last one before it, going round at the end.
    /// The case of the letters A to Z is ignored.
    std::optional<TextPlace> find(std::string_view wanted, TextPlace from, bool backward) const;

    /// Replaces a stretch by a text whose line ends are "\n", and returns the end of the new text. Letters that are
    /// typed one after the other are undone together.
    TextPlace replace(TextPlace from, TextPlace to, std::string_view text);
    // These return where the change is, or nothing if there is none to undo or redo.
    std::optional<TextPlace> undo() { return exchange(done_, undone_); }
    std::optional<TextPlace> redo() { return exchange(undone_, done_); }
    /// Returns a number that grows with each change.
    std::uint64_t revision() const { return first_lines_.size(); }
    /// Returns the first line that has changed since a revision, or the number of lines if none has.
    std::size_t first_change_since(std::uint64_t earlier) const;

    bool is_changed() const { return state() != saved_state_; }
    /// Returns true if the file held these bytes when it was last read or saved.
    bool had_on_disk(std::string_view bytes) const { return on_disk_->bytes() == bytes; }
    /// Reads the file again, and sets `has_conflict` if another program has changed it.
    void look_for_conflict();
    bool has_conflict() const { return newer_ != nullptr; }
    /// Lets the next save replace what the other program wrote.
    void overrule_conflict() { on_disk_ = newer_ ? std::exchange(newer_, {}) : on_disk_; }
    /// Throws InputError if there is a conflict or the file cannot be written, which then stays as it was.
    void save();

  private:
    /// Putting `ids` in the place of `count` lines from `first` on undoes a change, or redoes it.
    struct Step {
        std::size_t first;
        std::size_t count;
        std::vector<std::uint32_t> ids;
        TextPlace cursor;
        TextPlace other_cursor;
        std::uint64_t state; ///< The revision that the change made.
    };

    std::uint64_t state() const { return done_.empty() ? 0 : done_.back().state; }
    void apply(Step& step);
    std::optional<TextPlace> exchange(std::vector<Step>& from, std::vector<Step>& to);

    TextLines lines_;
    std::vector<Step> done_;
    std::vector<Step> undone_;
    std::vector<std::size_t> first_lines_; ///< The first line that each change has touched.
    std::uint64_t saved_state_ = 0;
    std::shared_ptr<const SourceFile> on_disk_;
    std::shared_ptr<const SourceFile> newer_;
};

} // namespace dexcut::app
