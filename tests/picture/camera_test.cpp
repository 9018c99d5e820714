// The camera and the handles keep what the user holds under the cursor.
#include "app/viewer/hand/gizmo.hpp"
#include "tests/support/stock.hpp"

#include <glm/geometric.hpp>

namespace dexcut::test {
namespace {

using namespace app;

constexpr Box scene{{100, 200, -10}, {160, 240, 20}};
constexpr Double3 handle_tip{120, 210, 5};

/// In perspective or not.
class Cameras : public testing::TestWithParam<bool> {
  protected:
    Cameras() {
        camera.perspective = GetParam();
        camera.size = {900, 600};
        camera.look_from(StandardView::corner);
        camera.fit(scene);
    }

    double pixels_off(Double3 point, Pixel expected) const { return glm::distance(camera.project(point), expected); }

    Pose drag(Handle handle, Double3 from, Double3 to, Snap snap = {}) const {
        return ToolDrag(camera, handle, DragPlane::automatic, {handle_tip, {}}, handle_tip, camera.project(from))
            .pose_for(camera.project(to), snap)
            .value();
    }

    Camera camera;
};

INSTANTIATE_TEST_SUITE_P(, Cameras, testing::Bool());

TEST_P(Cameras, FitShowsEveryCornerWhereOpenGlDrawsIt) {
    for (int view = 0; view < 7; ++view) {
        camera.look_from(static_cast<StandardView>(view));
        camera.fit(scene);
        double furthest = 0;
        for (int corner = 0; corner < 8; ++corner) {
            const Double3 p = scene.corner(corner);
            const glm::dvec4 clip = camera.projection(scene) * camera.model_view({}, {}) * glm::dvec4(p.x, p.y, p.z, 1);
            EXPECT_LT(pixels_off(p, Pixel{1 + clip.x / clip.w, 1 - clip.y / clip.w} * camera.size / 2.0), 1e-6);
            EXPECT_LT(std::abs(clip.z), clip.w);
            furthest = std::max({furthest, std::abs(clip.x / clip.w), std::abs(clip.y / clip.w)});
        }
        EXPECT_NEAR(furthest, 0.9, 0.1);
    }
}

TEST_P(Cameras, TheTopViewHasXToTheRightAndYUp) {
    camera.look_from(StandardView::top);
    EXPECT_LT(length(camera.axes().x - Double3{1, 0, 0}) + length(camera.axes().y - Double3{0, 1, 0}), 1e-12);
}

TEST_P(Cameras, ZoomOrbitAndPanKeepTheirAnchor) {
    const Pixel before = camera.project(handle_tip);
    const double size = camera.pixel_size(handle_tip);
    camera.zoom(3, handle_tip);
    EXPECT_NEAR(camera.pixel_size(handle_tip), size / 3, 1e-12);
    camera.orbit({70, -30}, handle_tip);
    EXPECT_LT(pixels_off(handle_tip, before), 1e-6);
    camera.pan({25, -40}, handle_tip);
    EXPECT_LT(pixels_off(handle_tip, before + Pixel{25, -40}), 1e-6);
}

TEST_P(Cameras, ADragFollowsTheCursorInItsPlaneOrAlongItsAxis) {
    EXPECT_LT(length(drag({}, handle_tip, handle_tip + Double3{7, -3, 0}).position - Double3{127, 207, 5}), 1e-9);
    EXPECT_EQ(drag({}, handle_tip, handle_tip + Double3{7.3, -2.8, 0}, {0.5, 0}).position, (Double3{127.5, 207, 5}));
    const Pose raised = drag({Handle::Kind::slide, 2}, handle_tip + Double3{0, 0, 2}, handle_tip + Double3{0, 0, 6});
    EXPECT_LT(length(raised.position - Double3{120, 210, 9}), 1e-9);
    const Pose turned = drag({Handle::Kind::turn, 2}, handle_tip + Double3{4, 0, 0}, handle_tip + Double3{3, 3, 0});
    EXPECT_LT(length(turned.rotation.degrees() - Double3{0, 0, 45}), 1e-9);

    camera.look_from(StandardView::front);
    EXPECT_LT(length(drag({}, handle_tip, handle_tip + Double3{2, 0, 3}).position - Double3{122, 210, 8}), 1e-9);
}

TEST_P(Cameras, PickingFindsHandlesAndTheNearSideOfTheTool) {
    const std::vector<HandleOutline> outlines = gizmo_outlines(camera, handle_tip, GizmoMode::move, 80);
    const Pixel on_y = camera.project(handle_tip + Double3{0, 60 * camera.pixel_size(handle_tip), 0});
    EXPECT_TRUE(pick_handle(outlines, on_y, 8) == (Handle{Handle::Kind::slide, 1}));
    EXPECT_FALSE(pick_handle(outlines, camera.project(handle_tip) - Pixel{40, 0}, 8));

    const Mesh cube = box({-1, -1, -1}, {1, 1, 1});
    const Double3 on_top = handle_tip + Double3{0.3, 0.1, 1};
    const Pose pose{handle_tip, Rotation::from_degrees({90, 0, 20})};
    EXPECT_LT(length(pick_mesh(cube, pose, camera.sight_line(camera.project(on_top))).value() - on_top), 1e-9);
    EXPECT_FALSE(pick_mesh(cube, pose, camera.sight_line(camera.project(handle_tip + Double3{4, 0, 0}))));
}

} // namespace
} // namespace dexcut::test
