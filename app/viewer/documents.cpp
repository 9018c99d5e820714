#include "app/viewer/documents.hpp"

#include <algorithm>
#include <utility>

namespace dexcut::app {

TextDocument& Documents::of(const std::shared_ptr<const SourceFile>& source, const EditedTexts& edited) {
    Entry& entry = entries_.try_emplace(source->name(), source).first->second;
    if (std::exchange(entry.seen, source) != source && !edited.contains(source->name()) &&
        !entry.document.is_changed() && !entry.document.had_on_disk(source->bytes())) {
        std::set<std::size_t> breakpoints = std::move(entry.document.breakpoints);
        entry = Entry(source);
        entry.document.breakpoints = std::move(breakpoints);
    }
    return entry.document;
}

std::vector<TextDocument*> Documents::changed() {
    std::vector<TextDocument*> documents;
    for (auto& [file, entry] : entries_) {
        if (entry.document.is_changed()) {
            documents.push_back(&entry.document);
        }
    }
    return documents;
}

bool Documents::has_changes() const {
    return std::ranges::any_of(entries_, [](const auto& entry) { return entry.second.document.is_changed(); });
}

bool Documents::is_ahead() const {
    return std::ranges::any_of(
        entries_, [](const auto& entry) { return entry.second.given != entry.second.document.revision(); });
}

std::optional<Edit> Documents::take_edit(double quiet_ms) {
    std::uint64_t revisions = 0;
    for (const auto& [file, entry] : entries_) {
        revisions += entry.document.revision();
    }
    if (std::exchange(revisions_, revisions) != revisions) {
        quiet_.lap();
    }
    if (!is_ahead() || quiet_.elapsed() < quiet_ms) {
        return std::nullopt;
    }
    return Edit{.doing = "Reading the program",
                .effect = Edit::Effect::moves,
                .change = [](Scene&, Warnings&) {},
                .texts = take_texts()};
}

std::function<EditedTexts()> Documents::take_texts() {
    const auto texts = std::make_shared<std::vector<TextLines>>();
    for (auto& [file, entry] : entries_) {
        if (std::exchange(entry.given, entry.document.revision()) != entry.document.revision() ||
            entry.document.is_changed()) {
            texts->push_back(entry.document.lines());
        }
    }
    return [texts] {
        EditedTexts sources;
        for (const TextLines& lines : *texts) {
            sources[lines.original().name()] = lines.as_source();
        }
        return sources;
    };
}

Edit Documents::reload() {
    std::ranges::for_each(changed(), &TextDocument::look_for_conflict);
    Edit edit = edits::reload_program();
    edit.texts = take_texts();
    return edit;
}

std::vector<std::size_t> Documents::breakpoint_moves(const nc::Program& program) const {
    std::vector<std::size_t> moves;
    for (std::uint32_t file = 0; file < program.files.size(); ++file) {
        const auto entry = entries_.find(program.files[file]);
        if (entry == entries_.end() || entry->second.document.breakpoints.empty()) {
            continue;
        }
        const std::set<std::size_t>& lines = entry->second.document.breakpoints;
        std::size_t last_line = 0;
        for (std::size_t move = 0; move < program.moves.size(); ++move) {
            if (const std::size_t line = program.moves[move].line;
                program.state_of(move).file == file && line != last_line) {
                // After a jump back, only the move's own line counts.
                const auto first = lines.lower_bound(line > last_line ? last_line : line - 1);
                if (first != lines.end() && *first < line) {
                    moves.push_back(move);
                }
                last_line = line;
            }
        }
    }
    std::ranges::sort(moves);
    return moves;
}

} // namespace dexcut::app
