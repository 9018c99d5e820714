// Divides the window among the bars, the panes and the scene, and lets the user drag the borders between them.
#pragma once

#include "app/viewer/ui/widgets.hpp"
#include "app/viewer/user/preferences.hpp"

namespace dexcut::app {

/// A pane that is hidden has no width.
struct PaneLayout {
    PaneLayout() = default;
    PaneLayout(const Preferences& preferences, bool has_panes, bool has_transport);

    /// Draws the borders, and changes the preferences if one is dragged.
    void drag_borders(Preferences& preferences) const;

    Rect toolbar;
    Rect tree;
    Rect properties;
    Rect scene;
    Rect tabs;
    Rect transport;
    Rect status;
};

} // namespace dexcut::app
