// Draws all that is around the scene, and the dialogs.
#pragma once

#include "app/viewer/editor/program_editor.hpp"
#include "app/viewer/job_clock.hpp"
#include "app/viewer/panels/file_dialog.hpp"
#include "app/viewer/panels/pane_layout.hpp"
#include "app/viewer/panels/purpose_dialog.hpp"

namespace dexcut::app {

class MainWindow {
  public:
    explicit MainWindow(Workspace& workspace) : workspace_(workspace) {}

    /// `escape` is true if that key was pressed in this frame.
    void draw(bool escape);
    /// Gives a key or a character to the editor, or else runs its command, unless a field or a dialog has it.
    void take_key(const Event& event);
    /// Returns false while a menu or a dialog is open.
    bool takes_keys() const { return !has_popup_ && !workspace_.wanted_file; }

    const Rect& viewport() const { return layout_.scene; }
    /// Returns true if a click there is meant for the scene.
    bool is_over_scene(Pixel cursor) const;
    /// Returns true if another frame would show more, even without input.
    bool is_busy() const {
        return dialog_.is_waiting() || purpose_.is_waiting() ||
               (workspace_.panes.tab == Tab::program && editor_.is_busy());
    }
    void leave_editor() { editor_.leave(); }
    std::string title() const;

  private:
    void draw_panes();
    void draw_tabs();

    Workspace& workspace_;
    PaneLayout layout_;
    JobClock clock_;
    FileDialog dialog_;
    PurposeDialog purpose_;
    ProgramEditor editor_;
    Rect notices_;
    Rect cube_;
    /// True if a menu, a list or a dialog is open or has just closed, other than the question about discarding work.
    bool has_popup_ = false;

    bool has_question_ = false;
    bool has_field_ = false; ///< True if the user is typing into a field, or has just left it.

    bool saves_next_ = false; ///< True if Save was pressed in a field.
};

} // namespace dexcut::app
