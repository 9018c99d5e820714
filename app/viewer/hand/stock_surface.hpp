// The stock's surface as the hand's tool meets it: under the pointer, and under the tool. Detail that is far finer than
// the tool is left out, so a query takes the same time at any grid.
#pragma once

#include "app/viewer/hand/tool_seat.hpp"
#include "app/viewer/view.hpp"
#include "surface/live/surface_caster.hpp"

#include <memory>
#include <optional>

namespace dexcut::app {

/// How far the tool can be fed along its axis before it touches.
struct Clearance {
    enum class State : std::uint8_t { above, touching, inside, over_nothing };

    State state = State::over_nothing;
    Double3 on_tool{}; ///< This and the next two are set only if the tool is above the stock.
    Double3 on_stock{};
    Double3 normal{};

    double height() const { return length(on_tool - on_stock); }
};

class StockSurface {
  public:
    StockSurface(Session& session, const View& view) : session_(session), view_(view) {}

    /// Lets go of a simulation that the session no longer has, unless the surface is frozen.
    void follow();
    /// Returns the seat of the tool that is shown.
    ToolSeat& seat();

    /// Cuts the moves that wait. From then until `release`, the surface stays as it is, if `hold` is called for each
    /// move.
    void freeze();
    void release() { is_frozen_ = false; }
    bool is_frozen() const { return is_frozen_; }
    /// Call this before a move is cut. It does nothing unless the surface is frozen.
    void hold(const Pose& from, const Pose& to);

    /// Returns the point that is seen at a pixel, with the mean normal under the tool. If `keeps_to_face` is true, that
    /// leaves out the faces across an edge.
    std::optional<CastHit> seen_at(Pixel pixel, bool keeps_to_face);
    /// Returns how thick the material is under a point of the surface, but at most `most`.
    double thickness_under(const CastHit& hit, double most);
    Clearance clearance(const Pose& pose);

  private:
    SurfaceCaster& caster();

    Session& session_;
    const View& view_;
    std::optional<ToolSeat> seat_;
    /// The caster's simulation. A stroke that adds material may make the session take another, and then goes on with
    /// this.
    std::shared_ptr<Simulation> simulation_;
    std::optional<SurfaceCaster> caster_;
    bool is_frozen_ = false;
};

} // namespace dexcut::app
