// The state that the panels and the mouse and keys all work on.
#pragma once

#include "app/viewer/checker.hpp"
#include "app/viewer/editor.hpp"
#include "app/viewer/exporter.hpp"
#include "app/viewer/file_watch.hpp"
#include "app/viewer/gizmo.hpp"
#include "app/viewer/polisher.hpp"
#include "app/viewer/ruler.hpp"
#include "app/viewer/session.hpp"
#include "app/viewer/statistics.hpp"
#include "app/viewer/tuner.hpp"
#include "app/viewer/units.hpp"
#include "render/camera.hpp"

#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <vector>

namespace dexcut::app {

enum class HandMode : std::uint8_t { cut, add, pass };

struct Controls {
    bool cutting = true; ///< Or adding, as the timeline has it.
    GizmoMode gizmo = GizmoMode::move;
    DragPlane plane = DragPlane::automatic;
    Snap step{1, 15};
    double speed = 5; ///< Of a program that plays, as a multiple of its true feed.
};

struct Display {
    bool tool = true;
    bool feeds = true;
    bool rapids = true;
    bool trail = true;      ///< The part of the path that is done.
    bool part_moves = true; ///< Rotaries and a lathe turn the part, and not the tool about it.
    Units units;
    Style style;
    bool colour_map = true; ///< Where there is a target.
    bool smooth = true;
    bool drafts = true; ///< A slow picture is drawn coarsely while it moves.
    bool help = true;
    bool panels = true;
};

struct Notice {
    enum class Kind : std::uint8_t { news, warning, error };

    Kind kind;
    std::string text;
    Stopwatch age;
};

/// Something that waits for the user's leave to discard the carving.
struct Discard {
    std::string doing;
    std::function<void()> action;
};

enum class FileUse : std::uint8_t { stock, tool, play, save, program, library, part, removal };
enum class Transport : std::uint8_t { start, back, play, step, end };

/// By its extension.
bool is_library_file(const std::string& file);

/// The power of ten, or half of one, nearest to `value`.
double round_figure(double value);

class Workspace {
  public:
    Workspace(Setup setup, std::span<const Waypoint> path);

    Session session;
    Editor editor;
    render::Camera camera;
    Controls controls;
    Display display;
    Checker checker;
    Polisher polisher;
    Tuner tuner;
    std::optional<Double3> marked; ///< The finding or the face that was last clicked.
    double spin = 0;               ///< In degrees, of a part that is shown spinning in a lathe.
    Ruler ruler;
    OutputOptions output;
    std::optional<Exporter> exporter;
    Statistics statistics;
    std::vector<Notice> notices;
    Warnings warnings;                  ///< All so far, for the report.
    std::optional<FileUse> wanted_file; ///< Asks the file dialog to open.
    std::deque<std::string> dropped;    ///< Meshes that the user has yet to call stock or tool.
    bool quitting = false;
    bool asks_before_discarding = false;
    std::optional<Discard> discarding;

    // Where these would lose unsaved carving, they set `discarding` and wait for `answer`.
    void quit();
    void reset_stock();
    void edit(const Edit& change);
    void answer(bool discard);
    /// By hand, since the part was last exported.
    bool has_unsaved_carving() const;
    /// Takes the carving so far to be safe, as it is when it came from a file.
    void note_saved() { saved_carving_ = session.timeline().hand().last_carving(); }

    /// Runs something that the user asked for. If it fails, says why and returns false.
    bool attempt(const std::function<void()>& action);
    void notify(Notice::Kind kind, const std::string& text);
    void warn(const Warnings& more);

    /// Adopts an edit that is ready within `wait_ms`, and reloads a program that has changed.
    void poll(double wait_ms);
    /// Waits for all edits.
    void settle();

    /// Waits for the export.
    void settle_export();
    /// True while an export reads the stock, which must not be cut meanwhile.
    bool stock_is_held() const { return exporter && exporter->reading(); }

    /// Paths and pictures are done at once, and false means that this failed. Other files go to another thread.
    bool use_file(FileUse use, const std::string& file);
    void drop(const std::string& file);

    /// The program's, or else three axes.
    gcode::Kinematics kinematics() const;
    /// Turns the part on the screen as the machine has. `seconds` have passed since the last call.
    void follow_machine(double seconds);
    void set_part_moves(bool moves);
    void fit_view();
    void look_from(render::StandardView view);
    void look_as(const LookOptions& look);
    /// The view, at the size that a picture of it should have.
    render::Camera picture_camera() const;
    /// Through the stock's middle, open toward the eye; -1 for none.
    void set_section(int axis);
    /// Gives the ruler the stock's point near one that was picked, or else goes to the move that cut it.
    void click_at(Double3 picked);
    /// To its moment and its place.
    void go_to(const machine::Finding& finding);
    /// Keeps the checks, the colour map and the polish in step with the stock.
    void poll_checks(double wait_ms);

    /// On the last moves and the view as they are now.
    void start_tuning();

    /// Stops the moves that are waiting, and says so if that takes back some of the carving.
    void stop();
    void transport(Transport action);
    void run_to_line(std::uint32_t file, std::size_t line);

    /// False while a program or a path has the tool.
    bool hand_is_free() const { return !session.timeline().progress() && !session.timeline().playing(); }
    /// Cuts unless cutting is off or the move is `lifted`. Does nothing unless the hand is free. It is a step of its
    /// own for undoing, unless it `continues` a drag.
    void move_tool(const Pose& pose, bool lifted = false, bool continues = false);
    /// One step along or about an axis; `sign` is 1 or -1.
    void jog(int axis, double sign, bool turn, bool lifted);
    /// To the next larger or smaller round step.
    void change_step(bool larger);
    /// A round step that suits the stock and the units.
    void choose_step();
    void toggle_recording();
    HandMode hand_mode() const;
    void set_hand(HandMode mode);

  private:
    Room room_at(Place place) const;
    void ask_first(Discard discard);
    void adopt(Prepared prepared);
    void take_program(bool is_new);
    void export_part(const std::string& file);
    void save_removal(const std::string& file);
    void go_to_move(std::size_t move, Double3 place);
    void poll_export(double wait_ms);
    void poll_tuning(double wait_ms);
    void announce(const WrittenFile& written);

    std::uint64_t saved_carving_ = 0;    ///< See HandMoves::last_carving.
    std::uint64_t exported_carving_ = 0; ///< What `exporter` is writing.
    Box swept_;                          ///< In the room, by the stock as the program turns it.
    FileWatch watch_;
    Stopwatch since_watching_;
};

} // namespace dexcut::app
