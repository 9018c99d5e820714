#include "app/viewer/panels/file_dialog.hpp"

#include "app/viewer/widgets.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "formats/mesh/mesh_file.hpp"
#include "formats/saved_stock/stock_file.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace dexcut::app {
namespace {

namespace fs = std::filesystem;

constexpr std::array<const char*, 8> titles{"Open a stock###file",
                                            "Open a tool###file",
                                            "Play a path###file",
                                            "Save the recording###file",
                                            "Open a program###file",
                                            "Open a tool library###file",
                                            "Export as STL, OBJ, PLY, PNG or DEXCUT###file",
                                            "Save the removal of each move###file"};

bool saves(FileUse use) { return use == FileUse::save || use == FileUse::part || use == FileUse::removal; }
const char* first_name(FileUse use) {
    return use == FileUse::save ? "drag.csv" : (use == FileUse::part ? "part.stl" : (saves(use) ? "removal.csv" : ""));
}

/// Returns true if the dialog should list this file. G-code has too many extensions to list, so any file of no other
/// known type counts as a program.
bool suits(FileUse use, const std::string& name) {
    if (is_stock_file(name)) {
        return use == FileUse::stock || use == FileUse::part;
    }
    const bool path = extension_of(name) == ".csv";
    if (use == FileUse::program) {
        return !path && !is_model_file(name) && !is_library_file(name);
    }
    if (use == FileUse::library) {
        return is_library_file(name) || tooling::is_project_file(name);
    }
    if (use == FileUse::part) {
        return is_mesh_file(name) || extension_of(name) == ".png";
    }
    return use == FileUse::stock || use == FileUse::tool ? is_model_file(name) : path;
}

} // namespace

void FileDialog::open(Workspace& workspace, FileUse use) {
    if (use == FileUse::save && workspace.session.timeline().history().recorded_count() == 0) {
        workspace.notices.notify(Notice::Kind::warning, "Nothing is recorded yet: press R, then move the tool.");
        return;
    }
    use_ = use;
    name_ = use == FileUse::part && workspace.unsaved.question() ? "part.dexcut" : first_name(use);
    to_replace_.clear();
    browse(folder_);
    ImGui::OpenPopup(titles[0]);
}

void FileDialog::browse(const fs::path& folder) {
    std::error_code error;
    const fs::path place = fs::canonical(folder, error);
    fs::directory_iterator entry = error ? fs::directory_iterator() : fs::directory_iterator(place, error);
    message_ = error ? folder.string() + ": " + error.message() : "";
    refocus_ = true;
    if (error) {
        return;
    }
    folder_ = place;
    entries_ = {{false, "", ".."}};
    for (; !error && entry != fs::directory_iterator(); entry.increment(error)) {
        std::error_code ignored;
        const std::string name = entry->path().filename();
        const bool file = !entry->is_directory(ignored);
        if (!name.starts_with('.') && (!file || suits(use_, name))) {
            entries_.push_back({file, lower_case(name), name});
        }
    }
    std::sort(entries_.begin(), entries_.end());
}

bool FileDialog::listing() {
    bool chosen = false;
    ImGui::BeginChild("entries", {0, -2 * ImGui::GetFrameHeightWithSpacing() - em(1)}, true);
    for (const Entry& entry : entries_) {
        ImGui::PushID(&entry);
        const float start = ImGui::GetCursorPosX();
        if (ImGui::Selectable("##entry", entry.name == name_,
                              ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups)) {
            name_ = entry.name;
            chosen = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
        }
        ImGui::SameLine(start);
        text(entry.file ? entry.name : entry.name + "/", entry.file ? std::nullopt : std::optional(colour::accent));
        ImGui::PopID();
    }
    ImGui::EndChild();
    return chosen;
}

bool FileDialog::accept(Workspace& workspace) {
    refocus_ = true;
    std::error_code ignored;
    fs::path path = folder_ / name_;
    if (fs::is_directory(path, ignored)) {
        name_ = first_name(use_);
        browse(path);
        return false;
    }
    if (saves(use_)) {
        path += path.has_extension() ? "" : extension_of(first_name(use_));
        if (fs::exists(path, ignored) && std::exchange(to_replace_, path) != path) {
            message_ = path.filename().string() + " exists. Save again to replace it.";
            return false;
        }
    }
    // A name with '=' is let through, because it may end in placement suffixes such as ",at=1/2/3".
    if (!saves(use_) && !fs::exists(path, ignored) && name_.find('=') == std::string::npos) {
        message_ = path.string() + ": there is no such file";
        return false;
    }
    if (workspace.use_file(use_, path)) {
        folder_ = path.parent_path();
        return true;
    }
    message_ = workspace.notices.shown.back().text;
    workspace.notices.shown.pop_back();
    return false;
}

void FileDialog::draw(Workspace& workspace, bool escape) {
    if (const std::optional<FileUse> use = std::exchange(workspace.wanted_file, {})) {
        open(workspace, *use);
    }
    if (!begin_modal(titles[static_cast<std::size_t>(use_)], {em(38), em(28)})) {
        return;
    }
    text(folder_, colour::faint);
    bool chosen = listing();
    if (std::exchange(refocus_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-em(11));
    chosen = input_line("##name", name_, "A name, or a whole path") || chosen;
    ImGui::SameLine();
    const std::optional<int> pressed = choose("buttons", {saves(use_) ? "Save" : "Open", "Cancel"}, -1);
    wrapped_text(message_, colour::bad);
    if (escape || pressed == 1 || ((chosen || pressed == 0) && accept(workspace))) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void dropped_mesh_dialog(Workspace& workspace, bool escape) {
    constexpr const char* title = "Use this mesh as";
    if (!workspace.dropped.empty() && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
        ImGui::OpenPopup(title);
    }
    if (!begin_modal(title, {em(24), 0})) {
        return;
    }
    const std::string file = workspace.dropped.front();
    wrapped_text(fs::path(file).filename());
    const std::optional<int> pressed = choose("use", {"Stock", "Tool", "Cancel"}, -1);
    if (pressed && *pressed < 2) {
        workspace.use_file(pressed == 0 ? FileUse::stock : FileUse::tool, file);
    }
    if (pressed || escape) {
        workspace.dropped.pop_front();
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

} // namespace dexcut::app
