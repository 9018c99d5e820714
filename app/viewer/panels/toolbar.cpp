#include "app/viewer/commands.hpp"
#include "app/viewer/panels/panels.hpp"

namespace dexcut::app {

void command_button(Workspace& workspace, const char* symbol, const char* name, bool is_on) {
    const Command& own = command(name);
    const std::string key = own.shortcut.name();
    ImGui::BeginDisabled(!own.can_run(workspace));
    if (icon_button(symbol, key.empty() ? name : name + (" (" + key + ")"),
                    is_on || (own.is_on != nullptr && own.is_on(workspace)))) {
        own.run(workspace);
    }
    ImGui::EndDisabled();
    ImGui::SameLine(0, em(0.1F));
}

void toolbar(Workspace& workspace) {
    using Buttons = std::initializer_list<std::pair<const char*, const char*>>;
    const auto group = [&](Buttons buttons) {
        for (const auto& [symbol, name] : buttons) {
            command_button(workspace, symbol, name);
        }
        ImGui::SameLine(0, em(1.1F));
    };
    group({{icon::open, "Open…"},
           {icon::save, "Save"},
           {icon::export_file, "Export the part or a picture…"},
           {icon::report, "Report and set-up sheet…"}});
    group({{icon::undo, "Undo"}, {icon::redo, "Redo"}});
    group({{icon::fit, "Fit"},
           {icon::perspective, "Perspective"},
           {icon::section, "Section"},
           {icon::tool, "Show the tool"},
           {icon::feeds, "Show the toolpath"}});

    // In a narrow window these lose their words.
    const bool has_room = ImGui::GetWindowWidth() > em(56);
    const auto pane_button = [&](const char* symbol, const char* name, bool is_on) {
        const std::string words = std::string(symbol) + "  " + name;
        bool pressed = false;
        if (has_room) {
            ImGui::PushStyleColor(ImGuiCol_Button, is_on ? colour::chosen : 0);
            pressed = ImGui::Button(words.c_str());
            ImGui::PopStyleColor();
            log_control(name);
        } else {
            pressed = icon_button(symbol, name, is_on);
        }
        ImGui::SameLine(0, em(0.1F));
        return pressed;
    };
    for (const auto& [symbol, name, kind] : {std::tuple{icon::view, "Appearance", Selection::Kind::view},
                                             std::tuple{icon::measure, "Measure", Selection::Kind::measure},
                                             std::tuple{icon::hand, "Carve by hand", Selection::Kind::hand}}) {
        if (pane_button(symbol, name, workspace.panes.selection.kind == kind)) {
            workspace.select({kind});
        }
    }
    if (pane_button(icon::tuning, "Block sizes and timings", workspace.panes.tab == Tab::tuning)) {
        command("Block sizes and timings").run(workspace);
    }
    ImGui::SameLine(0, em(1.1F));
    if (button(workspace.view.display.units.inches ? "in###units" : "mm###units", em(2.8F))) {
        command("Inches").run(workspace);
    }
    tip("The unit in which lengths are shown and typed");
}

} // namespace dexcut::app
