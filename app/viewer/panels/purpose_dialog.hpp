// Asks what the first of `Workspace::undecided` is for, and for the unit and the up axis of a mesh.
#pragma once

#include "app/viewer/background.hpp"
#include "app/viewer/workspace.hpp"

namespace dexcut::app {

class PurposeDialog {
  public:
    /// It cancels if `escape` is true.
    void draw(Workspace& workspace, bool escape);
    bool is_waiting() const { return reading_.busy(); }

  private:
    struct Preview {
        Mesh mesh; ///< It is coarse enough to be drawn, and is not placed.
        std::string error{};
    };

    void open(const std::string& file);
    void mesh_rows(Units units);
    /// Draws the buttons, and returns true if one has been pressed.
    bool answer_row(Workspace& workspace, const Undecided& asked);

    std::optional<ShapeSpec> spec_; ///< That of a mesh, as the user has placed it so far.
    Background<Preview> reading_;
    std::optional<Preview> preview_;
};

} // namespace dexcut::app
