#include "app/viewer/panels/panels.hpp"
#include "app/viewer/readouts.hpp"
#include "picture/legend.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace dexcut::app {
namespace {

/// The menus show the keys of all commands.
constexpr std::array<std::pair<const char*, const char*>, 12> help_lines{{
    {"Drag", "Orbit"},
    {"Right drag", "Pan"},
    {"Wheel", "Zoom to the pointer"},
    {"Click the part", "Go to the line that cut there"},
    {"Drag the tool", "Cut in a plane"},
    {"Drag a handle", "Cut along or about an axis"},
    {"+ Shift", "Move without cutting"},
    {"+ Ctrl", "Snap to the step"},
    {"Arrows, PgUp/Dn", "Jog; with Ctrl, turn"},
    {"Double-click a line", "Run to it"},
    {"Esc", "Dismiss, cancel or stop"},
    {"Other keys", "See the menus"},
}};

constexpr ImU32 shadow = IM_COL32(12, 14, 18, 150);

class Sketcher {
  public:
    explicit Sketcher(const Rect& viewport) : list_(*ImGui::GetBackgroundDrawList()), corner_(viewport.low) {
        list_.PushClipRect(viewport.low, viewport.high);
    }
    Sketcher(const Sketcher&) = delete;
    Sketcher& operator=(const Sketcher&) = delete;
    ~Sketcher() { list_.PopClipRect(); }

    void handle(const HandleOutline& outline, bool lit) {
        const ImU32 tint = lit ? scene_colour::highlight : scene_colour::axes[outline.handle.axis];
        if (outline.handle.kind == Handle::Kind::plane) {
            list_.AddCircleFilled(at(outline.line[0]), em(0.42F), shadow);
            list_.AddCircleFilled(at(outline.line[0]), em(0.3F), lit ? tint : IM_COL32_WHITE);
            return;
        }
        line(outline.line, shadow, em(0.3F));
        line(outline.line, tint, em(0.17F));
        if (outline.handle.kind == Handle::Kind::slide) {
            const Pixel end = outline.line[1];
            const Pixel along = glm::normalize(end - outline.line[0]) * double{em(0.4F)};
            const Pixel across{-along.y, along.x};
            list_.AddTriangleFilled(at(end + along), at(end - along + across), at(end - along - across), tint);
        }
    }

    void ruler(const Ruler& ruler, const Camera& camera, Units units) {
        constexpr ImU32 tint = scene_colour::highlight;
        std::vector<Double3> points;
        std::ranges::transform(ruler.points, std::back_inserter(points), &Snapped::point);
        if (ruler.reading && !ruler.reading->points.empty()) {
            points.clear();
            std::ranges::transform(ruler.reading->points, std::back_inserter(points),
                                   [](const Vector3& point) { return to_double3(point); });
        }
        std::vector<Pixel> ends;
        for (const Double3 point : points) {
            if (camera.pixel_size(point) > 0) {
                ends.push_back(camera.project(point));
                list_.AddCircleFilled(at(ends.back()), em(0.34F), shadow);
                list_.AddCircleFilled(at(ends.back()), em(0.22F), tint);
            }
        }
        if (!ends.empty() && (ruler.reading || ruler.span())) {
            line(ends, shadow, em(0.25F));
            line(ends, tint, em(0.11F));
            const std::string words = ruler.reading ? reading_text(*ruler.reading, units.inches)
                                                    : units.fixed(length(*ruler.span())) + " " + units.name();
            const ImVec2 size = ImGui::CalcTextSize(words.c_str());
            const Pixel half{size.x / 2, size.y / 2};
            const Pixel middle = (ends.front() + ends.back()) / 2.0 - Pixel{0, em(1.2F)};
            const Pixel rim{em(0.4F), em(0.2F)};
            list_.AddRectFilled(at(middle - half - rim), at(middle + half + rim), IM_COL32(22, 24, 28, 230), em(0.25F));
            list_.AddText(at(middle - half), tint, words.c_str());
        }
    }

    void mark(Double3 place, const Camera& camera) {
        if (camera.pixel_size(place) > 0) {
            list_.AddCircle(at(camera.project(place)), em(0.9F), shadow, 32, em(0.35F));
            list_.AddCircle(at(camera.project(place)), em(0.9F), IM_COL32_WHITE, 32, em(0.15F));
        }
    }

    /// Draws the axis positions at the top left, below the help if that is shown.
    void readouts(const std::vector<Readout>& rows, bool under_help) {
        const Pixel corner{em(0.8F), em(under_help ? 15.2F : 0.8F)};
        const double row_height = em(1.35F);
        list_.AddRectFilled(at(corner),
                            at(corner + Pixel{em(9.4F), em(0.7F) + row_height * static_cast<double>(rows.size())}),
                            IM_COL32(22, 24, 28, 200), em(0.3F));
        Pixel place = corner + Pixel{em(0.6F), em(0.5F)};
        for (const Readout& row : rows) {
            list_.AddText(at(place), scene_colour::axes[row.axis], row.name);
            list_.AddText(at(place + Pixel{em(6.4F) - ImGui::CalcTextSize(row.value.c_str()).x, 0}), IM_COL32_WHITE,
                          row.value.c_str());
            list_.AddText(at(place + Pixel{em(6.7F), 0}), scene_colour::faint, row.unit);
            place.y += row_height;
        }
    }

    /// Draws the legend of the colour map at the bottom right.
    void legend(Pixel size, double tolerance, Units units) {
        constexpr int steps = 60;
        const double width = em(16);
        const Pixel corner{size.x - width - em(2.8F), size.y - em(3.1F)};
        list_.AddRectFilled(at(corner - Pixel{em(2), em(1.5F)}), at(corner + Pixel{width + em(2), em(2.3F)}),
                            IM_COL32(22, 24, 28, 200), em(0.3F));
        for (int i = 0; i < steps; ++i) {
            list_.AddRectFilled(at(corner + Pixel{width * i / steps, 0}),
                                at(corner + Pixel{width * (i + 1) / steps, em(0.9F)}),
                                legend_colour((static_cast<float>(i) + 0.5F) / steps));
        }
        const auto centred = [&](const std::string& words, double x, double y) {
            list_.AddText(at(corner + Pixel{x - ImGui::CalcTextSize(words.c_str()).x / 2, y}), IM_COL32_WHITE,
                          words.c_str());
        };
        for (int i = 0; i < 4; ++i) {
            centred(i == 3 ? units.length(legend_marks(tolerance)[i]) : units.number(legend_marks(tolerance)[i]),
                    width * i / 3, em(1.1F));
        }
        for (int i = 0; i < 3; ++i) {
            centred(legend_bands[i], width * (2 * i + 1) / 6, -em(1.2F));
        }
    }

    /// Draws the help in as many columns as fit, up to three. It is at the top, where it seldom covers the stock.
    void help(double width) {
        const double column = em(19.5F);
        const std::size_t columns = std::clamp<std::size_t>(static_cast<std::size_t>((width - em(1)) / column), 1, 3);
        const std::size_t rows = divide_up(help_lines.size(), columns);
        list_.AddRectFilled(at({0, 0}), at({width, em(1.2F) + static_cast<double>(rows) * em(1.1F)}),
                            IM_COL32(29, 32, 37, 170));
        for (std::size_t i = 0; i < help_lines.size(); ++i) {
            const std::size_t across = i / rows;
            const Pixel place{em(0.9F) + static_cast<double>(across) * column,
                              em(0.7F) + static_cast<double>(i % rows) * em(1.1F)};
            list_.AddText(nullptr, em(0.9F), at(place), IM_COL32(226, 229, 234, 230), help_lines[i].first);
            list_.AddText(nullptr, em(0.9F), at(place + Pixel{em(7.8F), 0}), IM_COL32(170, 178, 190, 230),
                          help_lines[i].second);
        }
    }

  private:
    ImVec2 at(Pixel pixel) const {
        return {corner_.x + static_cast<float>(pixel.x), corner_.y + static_cast<float>(pixel.y)};
    }

    void line(const std::vector<Pixel>& points, ImU32 tint, float width) {
        for (const Pixel point : points) {
            list_.PathLineTo(at(point));
        }
        list_.PathStroke(tint, 0, width);
    }

    ImDrawList& list_;
    ImVec2 corner_;
};

} // namespace

void overlay(const Workspace& workspace, const Rect& viewport, const std::vector<HandleOutline>& outlines,
             std::optional<Handle> lit) {
    Sketcher sketcher(viewport);
    sketcher.ruler(workspace.view.ruler, workspace.view.camera, workspace.view.display.units);
    if (workspace.view.marked) {
        sketcher.mark(*workspace.view.marked, workspace.view.camera);
    }
    if (const Style& style = workspace.view.display.style; style.target && style.stock_as == StockAs::solid) {
        sketcher.legend(workspace.view.camera.size, style.tolerance, workspace.view.display.units);
    }
    if (workspace.session.scene().machining()) {
        sketcher.readouts(readouts(workspace.session.kinematics().kind, workspace.session.timeline().joints(),
                                   workspace.view.display.units),
                          workspace.view.display.help);
    }
    if (workspace.view.display.help) {
        sketcher.help(workspace.view.camera.size.x - em(6.5F));
    }
    for (const HandleOutline& outline : outlines) {
        sketcher.handle(outline, outline.handle == lit);
    }
}

} // namespace dexcut::app
