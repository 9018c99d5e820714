// Leads the tool over the stock's surface: along the pointer's path, along lines between clicks, or into a hole.
#pragma once

#include "app/viewer/hand/hand.hpp"

#include <cstdint>
#include <optional>

namespace dexcut::app {

/// What the left button does on the stock. With `free` it does nothing there, and drags the tool.
enum class Guiding : std::uint8_t { free, surface, lines, drill };

class Guide {
  public:
    Guide(Session& session, const View& view, Hand& hand) : session_(session), view_(view), hand_(hand) {}

    bool on_normal = true; ///< If it is false, the tool stays upright.
    double depth = 1;      ///< The depth of a groove, or the height of a bead that is added.

    Guiding mode() const { return mode_; }
    void set_mode(Guiding mode);
    /// Chooses depths that suit the tool and the stock.
    void choose_depths();
    /// Ends a row of lines, or forgets a hole, that no longer fits what the stock or the moves have become.
    void follow();

    /// Rests the tool on the surface that is seen at a pixel. That is no move. Returns false if none is seen there.
    bool hover(Pixel pixel);

    /// Starts a stroke, which is one undo step. Returns false if no surface is seen at the pixel.
    bool begin_stroke(Pixel pixel);
    /// Carves along a straight line on the screen. The tool lifts where the line leaves the surface or meets an
    /// outline.
    void extend_stroke(Pixel pixel);
    void end_stroke();

    /// Carves a line from the last click, or places the tool for a hole, as the mode says.
    void click(Pixel pixel);
    /// Returns the point at which the next line starts, if a row of lines is under way.
    std::optional<Double3> line_start() const { return mode_ == Guiding::lines ? last_point_ : std::nullopt; }
    /// Feeds the tool to the depth stop, and back to where it was placed.
    void drill();

  private:
    struct Sample {
        Pixel pixel{0};
        std::optional<CastHit> hit;
        Pose pose;
    };

    Pose pose_on(const CastHit& hit, double how_deep);
    Sample sample_at(Pixel pixel);
    bool is_straight(const Sample& from, const Sample& middle, const Sample& to);
    void go_to(const Sample& next);

    Session& session_;
    const View& view_;
    Hand& hand_;
    Guiding mode_ = Guiding::free;
    Sample last_;
    std::optional<Double3> last_point_; ///< The last point of the surface that the stroke under way has reached.
    std::uint64_t last_serial_ = 0;     ///< That of the stroke's last move.
    std::shared_ptr<const Solid> stock_;
};

} // namespace dexcut::app
