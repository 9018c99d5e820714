// Shows errors, warnings and assumptions, each with the buttons that settle it.
#include "app/viewer/fixes.hpp"
#include "app/viewer/panels/panels.hpp"
#include "app/viewer/typed_text.hpp"

#include <algorithm>

namespace dexcut::app {
namespace {

/// A pane lists no more of one file's errors, or of the notes, than this.
constexpr std::size_t most_listed_errors = 3;
constexpr std::size_t most_listed_notes = 200;

/// Returns a fix's value as the user has typed it. That of a tool keeps the number that the fix names.
std::string typed_value(const Fix& fix, std::string typed, Units units) {
    if (fix.setting != Setting::tool && fix.setting != Setting::stock) {
        return typed;
    }
    const auto take_number = [](std::string& text) {
        const std::size_t equals = text.find('=');
        const std::string number = parse_integer(text.substr(0, equals)) ? text.substr(0, equals + 1) : "";
        text.erase(0, number.size());
        return number;
    };
    std::string form = fix.value;
    const std::string own = take_number(typed);
    return (own.empty() ? take_number(form) : own) + spec_in_units(typed, units);
}

void note_rows(Workspace& workspace, const Note& note) {
    const std::array tints{colour::bad, colour::accent, colour::faint};
    const auto kind = static_cast<std::size_t>(note.kind);
    text(std::array{icon::error, icon::warning, icon::info}.at(kind), tints.at(kind));
    ImGui::SameLine(em(1.5F));
    ImGui::BeginGroup();
    const bool names_operation = note.operation && workspace.session.scene().setup.operations.size() > 1;
    wrapped_text(names_operation ? fmt::format("Operation {}: {}", *note.operation + 1, note.text) : note.text);
    for (const Fix& fix : note.fixes) {
        workspace.notices.attempt([&] {
            if (const std::optional<Fix> chosen = fix_row(fix, workspace.view.display.units)) {
                workspace.edit(edits::with_fix(*chosen, {}, note.origin.file));
            }
        });
    }
    if (button("Change it…", 0)) {
        workspace.select(note.selection, note.operation);
    }
    if (note.origin.line != 0 && (ImGui::SameLine(), button("Show the line", 0))) {
        workspace.select(note.selection, note.operation);
        workspace.panes.wanted_line = note.origin;
        workspace.panes.tab = Tab::program;
    }
    ImGui::EndGroup();
    ImGui::Separator();
}

} // namespace

std::optional<Fix> fix_row(const Fix& fix, Units units) {
    const std::string advice = capitalised(as_control(fix));
    const bool can_apply = edits::can_apply(fix);
    std::optional<std::string> typed;
    ImGui::PushID((advice + fix.value).c_str());
    const bool pressed = can_apply && button(advice.c_str(), 0);
    if (can_apply && !fix.condition.empty()) {
        ImGui::SameLine();
    }
    if (!can_apply || !fix.condition.empty()) {
        wrapped_text(can_apply ? fix.condition : advice + (fix.condition.empty() ? ":" : " " + fix.condition + ":"),
                     colour::faint);
    }
    if (!can_apply) {
        ImGui::SetNextItemWidth(-FLT_MIN);
        typed = edit_text("Value of the fix", "",
                          (fix.action == Fix::Action::example ? "such as " + fix.value : fix.value).c_str());
    }
    ImGui::PopID();
    if (typed) {
        return Fix{fix.setting, typed_value(fix, *typed, units)};
    }
    return pressed ? std::optional(fix) : std::nullopt;
}

void refusal_rows(Workspace& workspace) {
    const Refusal refusal = *workspace.refusal;
    std::vector<Fix> offered;
    for (const Diagnostic& error :
         std::span(refusal.errors).first(std::min(refusal.errors.size(), most_listed_errors))) {
        wrapped_text(sentence_of(error), colour::bad);
        for (const Fix& fix : error.fixes) {
            if (std::ranges::count(offered, fix) > 0) {
                continue;
            }
            offered.push_back(fix);
            workspace.notices.attempt([&] {
                if (const std::optional<Fix> chosen = fix_row(fix, workspace.view.display.units)) {
                    workspace.edit_queue.add(edits::with_fix(*chosen, refusal.edit, error.file));
                }
            });
        }
    }
    if (button(workspace.documents.has_changes() ? "Save and try again###again" : "Try again###again", 0)) {
        workspace.documents.has_changes() ? workspace.save() : workspace.edit_queue.add(refusal.edit);
    }
    ImGui::SameLine();
    if (button("Leave this file", 0)) {
        workspace.leave_refused_file();
    }
    ImGui::Separator();
}

void notes_tab(Workspace& workspace) {
    const std::vector<Note>& notes = workspace.notes();
    if (notes.empty()) {
        wrapped_text("There are no errors or warnings, and nothing was assumed.", colour::faint);
    }
    for (std::size_t i = 0; i < std::min(notes.size(), most_listed_notes); ++i) {
        ImGui::PushID(fmt::format("{} {}", notes[i].operation.value_or(0), notes[i].text).c_str());
        note_rows(workspace, notes[i]);
        ImGui::PopID();
    }
    if (notes.size() > most_listed_notes) {
        text(fmt::format("There are {} more.", notes.size() - most_listed_notes), colour::faint);
    }
}

} // namespace dexcut::app
