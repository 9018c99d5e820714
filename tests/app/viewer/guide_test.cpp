// Guiding the tool over the surface, and the aids of the hand, with no window.
#include "app/viewer/hand/gamepad.hpp"
#include "formats/mesh/mesh_writer.hpp"
#include "tests/support/carving.hpp"

#include <GLFW/glfw3.h>

namespace dexcut::test {
namespace {

using app::FileUse;
using app::Guiding;

class Guided : public Carving {
  protected:
    Guided() {
        workspace.poll(0);
        look_from_above();
    }

    void look_from_above() {
        workspace.view.camera.size = {800, 600};
        workspace.view.look_from(StandardView::top);
        workspace.view.fit();
    }

    void open_stock(const std::string& spec, double pitch) {
        workspace.edit(app::edits::set_grid({pitch, {}, {}}));
        workspace.use_file(FileUse::stock, spec);
        workspace.settle();
        look_from_above();
    }

    std::string mesh_file(const std::string& name, const Mesh& mesh) const {
        write_mesh(scratch.path(name), mesh);
        return scratch.path(name);
    }

    Pixel pixel(Double3 point) const { return workspace.view.camera.project(point); }

    /// The stock is cut between the points, as it is between frames.
    void stroke(const std::vector<Double3>& points) {
        ASSERT_TRUE(guide.begin_stroke(pixel(points.front())));
        for (const Double3 point : points) {
            guide.extend_stroke(pixel(point));
            workspace.session.finish();
        }
        guide.end_stroke();
    }

    double top_at(double x, double y) { return workspace.session.simulation()->probe(x, y).spans.back().top; }

    const std::vector<MoveFinding>& findings() {
        removed();
        do {
            workspace.poll_checks(100);
        } while (workspace.hand_checks.busy());
        return workspace.hand_checks.findings();
    }

    app::Guide& guide = workspace.guide;
    app::Hand& hand = workspace.hand;
};

TEST_F(Guided, AGrooveOverASphereKeepsItsDepthUprightOrOnTheNormalHoweverOftenItIsGoneOver) {
    const std::string sphere = mesh_file("sphere.stl", ball(20, 384));
    change_tool("ball:4");
    for (const bool on_normal : {true, false}) {
        open_stock(sphere, 0.2);
        guide.set_mode(Guiding::surface);
        guide.on_normal = on_normal;
        guide.depth = 1;
        const double z = std::sqrt(400 - 14 * 14);
        stroke({{-14, 0, z}, {3, 0, 19.7}, {14, 0, z}, {-14, 0, z}, {14, 0, z}});
        for (int x = -12; x <= 12; ++x) {
            const ProbedRay ray = workspace.session.simulation()->probe(x, 0);
            EXPECT_NEAR(20 - length(Double3{ray.x, ray.y, ray.spans.back().top}), 1, 0.02) << x << " " << on_normal;
        }
        workspace.undo();
        EXPECT_EQ(removed(), 0);
    }
}

TEST_F(Guided, AStrokeLiftsOffTheEdgeAndASecondOneGoesDeeper) {
    guide.set_mode(Guiding::surface);
    guide.on_normal = false;
    guide.depth = 0.5;
    stroke({{5, 5, 0}, {15, 5, 0}});
    EXPECT_NEAR(removed(), (20 + pi) * 0.5, 0.03);
    stroke({{8, 5, -0.5}, {12, 5, -0.5}});
    EXPECT_NEAR(top_at(10, 5), -1, 1e-3);
    // It leaves at the front and comes back at the back, and must not cut across.
    stroke({{2, 1, 0}, {2, -3, 0}, {-3, -3, 0}, {-3, 13, 0}, {2, 13, 0}, {2, 9, 0}});
    EXPECT_NEAR(top_at(2, 9), -0.5, 1e-3);
    EXPECT_EQ(top_at(2, 5), 0);
}

TEST_F(Guided, AnAddedBeadStandsItsHeightAboveTheSurfaceThatWasThere) {
    change_tool("ball:3");
    guide.set_mode(Guiding::surface);
    hand.set_mode(app::HandMode::add);
    guide.depth = 1;
    stroke({{5, 5, 0}, {15, 5, 0}, {5, 5, 0}, {15, 5, 0}});
    for (int x = 6; x < 15; ++x) {
        EXPECT_NEAR(top_at(x, 5), 1, 0.02) << x;
    }
}

TEST_F(Guided, ABeadNeverComesOutOfTheFarSide) {
    guide.set_mode(Guiding::surface);
    hand.set_mode(app::HandMode::add);
    guide.depth = 0.5;
    for (const char* tool : {"ball:8", "box:-1,-1,0,1,1,30"}) {
        change_tool(tool);
        stroke({{6, 5, 0}, {14, 5, 0}});
        EXPECT_NEAR(workspace.session.simulation()->probe(10, 5).spans.front().bottom, -5, 1e-9) << tool;
        EXPECT_GT(top_at(10, 5), 0.5);
        workspace.undo();
    }
}

TEST_F(Guided, KeepOutRegionsAndTheDesignGoAlongWithACarvedStockAndAClampStays) {
    workspace.add_fixture(parse_shape("cylinder:y,2,0,10,at=13/0/-3"));
    workspace.add_fixture(parse_shape("box:-9,0,-5,-1,10,5"));
    workspace.use_file(FileUse::design, "box:0,0,-5,20,10,-2");
    workspace.settle();
    plunge(5);
    workspace.place_stock({2, {180, 0, 0}, {1, 0, 0}});
    removed();
    const app::Scene& scene = workspace.session.scene();
    const auto distance = [](const Box& a, const Box& b) { return length(a.low - b.low) + length(a.high - b.high); };
    EXPECT_LT(distance(scene.references().fixtures[0].body.solid->bounds(), {{25, -20, 4}, {29, 0, 8}}), 1e-4);
    EXPECT_EQ(scene.references().fixtures[1].body.solid->bounds(), (Box{{-9, 0, -5}, {-1, 10, 5}}));
    EXPECT_LT(distance(scene.target->body.solid->bounds(), {{1, -20, 4}, {41, 0, 10}}), 1e-4);
}

TEST_F(Guided, HoveringCutsNothingAndLinesJoinTheClicks) {
    guide.set_mode(Guiding::lines);
    guide.depth = 1;
    guide.hover(pixel({10, 2, 0}));
    EXPECT_EQ(removed(), 0);
    EXPECT_FALSE(workspace.can_undo());
    for (const Double3 corner : {Double3{4, 3, 0}, {16, 3, 0}, {16, 8, 0}}) {
        guide.hover(pixel(corner));
        guide.click(pixel(corner));
        removed();
        workspace.poll(0);
    }
    // Two slots with round ends, which share a square and three quarters of a circle at the corner.
    EXPECT_NEAR(removed(), 2 * 17 + pi - 1 + pi / 4, 0.05);
    workspace.escape();
    workspace.undo();
    EXPECT_NEAR(removed(), 2 * 12 + pi, 0.05);
}

TEST_F(Guided, AHoleOnASlantedFaceHasItsVolumeAndNoFeedPassesItsDepthStop) {
    open_stock("box:-10,-10,-10,10,10,0,rotate=25/20/0", 0.05);
    change_tool("flat:4");
    guide.set_mode(Guiding::drill);
    hand.hole_depth = 3;
    guide.click(pixel({0, 0, 0}));
    EXPECT_EQ(workspace.tool_status(), "0 of 3 mm deep");
    hand.step.length = 2;
    hand.jog(2, -1, false, false);
    EXPECT_NEAR(removed(), pi * 4 * 2, 0.002 * pi * 8);
    EXPECT_EQ(workspace.tool_status(), "2 of 3 mm deep");
    hand.jog(2, -1, false, false);
    EXPECT_NEAR(removed(), pi * 4 * 3, 0.002 * pi * 12);
    hand.hole_depth = 5;
    guide.drill();
    EXPECT_NEAR(removed(), pi * 4 * 5, 0.002 * pi * 20);
}

TEST_F(Guided, TheHeightIsThatOfTheFirstPointToTouch) {
    const auto status_at = [&](const Pose& pose) {
        hand.move_tool(pose, true);
        findings();
        return workspace.tool_status();
    };
    EXPECT_EQ(status_at(at(10, 5, 2.5)), "2.5 mm above");
    EXPECT_EQ(status_at(at(20.5, 5, 1)), "1 mm above");
    EXPECT_EQ(status_at(at(25, 5, 1)), "Not over the stock");
    EXPECT_EQ(status_at(at(10, 5, -2)), "In the stock");
    status_at(at(10, 5, 3, {0, 30, 0}));
    EXPECT_NEAR(workspace.clearance()->height(), (3 - 0.5) / std::cos(pi / 6), 0.05);
    EXPECT_NEAR(workspace.clearance()->on_stock.z, 0, 1e-3);
}

TEST_F(Guided, MirrorsRepeatACutAndOneUndoTakesAllBack) {
    hand.mirror.across = {true, true, false};
    hand.move_tool(at(3, 2, 3), true);
    hand.move_tool(at(3, 2, -1));
    hand.move_tool(at(5, 2, -1), false, true);
    EXPECT_NEAR(removed(), 4 * (pi + 4), 0.05);
    EXPECT_EQ(top_at(16, 8), -1);
    EXPECT_EQ(timeline().pose(), at(5, 2, -1));
    workspace.undo();
    EXPECT_EQ(removed(), 0);
}

TEST_F(Guided, AKeepOutRegionIsFoundWhenItIsHitAndAGuardStopsTheToolWithinAPitch) {
    workspace.add_fixture(parse_shape("box:12,0,-4,14,10,-2"));
    workspace.settle();
    hand.guard.fixtures = true;
    hand.move_tool(at(13, 5, 3), true);
    hand.move_tool(at(13, 5, -40));
    EXPECT_TRUE(findings().empty());
    EXPECT_EQ(hand.stopped_by, 0);
    EXPECT_NEAR(top_at(13, 5), -2 + 0.025, 0.025);
    hand.move_tool(at(3, 5, -3), true);
    hand.move_tool(at(19, 5, -3));
    EXPECT_TRUE(findings().empty());
    EXPECT_NEAR(timeline().pose().position.x, 11 - 0.025, 0.025);

    hand.guard.fixtures = false;
    hand.move_tool(at(11.5, 5, -3));
    ASSERT_EQ(findings().size(), 1);
    EXPECT_EQ(findings()[0].kind, FindingKind::fixture);
    EXPECT_NEAR(findings()[0].depth, 0.5, 0.05);
    EXPECT_TRUE(workspace.hand_checks.has_hit(0));
    workspace.undo();
    EXPECT_TRUE(findings().empty());
}

TEST_F(Guided, AGuardAlsoStopsTheMirrorImage) {
    workspace.add_fixture(parse_shape("box:16,0,-4,18,10,-2"));
    workspace.settle();
    hand.guard.fixtures = true;
    hand.mirror.across[0] = true;
    hand.move_tool(at(3, 5, 3), true);
    hand.move_tool(at(3, 5, -4));
    EXPECT_TRUE(findings().empty());
    EXPECT_NEAR(top_at(17, 5), -2 + 0.025, 0.025);
}

TEST_F(Guided, ScrubbingOverAGuardedDesignLaysItBareAndNeverGougesIt) {
    workspace.use_file(FileUse::design, "box:0,0,-5,20,10,-1");
    workspace.settle();
    hand.guard.target = true;
    guide.set_mode(Guiding::surface);
    guide.depth = 2;
    stroke({{4, 5, 0}, {10, 5, 0}, {16, 5, 0}});
    for (int x = 4; x <= 15; ++x) {
        EXPECT_NEAR(top_at(x, 5), -1 + 0.05, 0.05) << x;
    }
}

TEST_F(Guided, TheShankAndTheHolderOfACutterOrAMeshAreFound) {
    for (const char* tool :
         {"flat:2,flute=1,stickout=3,holder=6x10", "box:-1,-1,0,1,1,1,shank=2,stickout=3,holder=6x10"}) {
        change_tool(tool);
        plunge(5);
        EXPECT_TRUE(findings().empty()) << tool;
        hand.move_tool(at(5, 5, -3.5));
        ASSERT_FALSE(findings().empty()) << tool;
        EXPECT_EQ(findings().back().part, ToolPart::holder);
        EXPECT_NEAR(findings().back().depth, 0.5, 0.05);
        EXPECT_TRUE(workspace.hand_checks.has_stem_hit());
        timeline().clear();
    }
}

TEST_F(Guided, JogsFollowTheToolsAxes) {
    hand.move_tool(at(10, 5, 9, {0, 90, 0}), true);
    hand.in_tool_axes = true;
    hand.step.length = 2;
    hand.jog(2, -1, false, true);
    EXPECT_NEAR(length(timeline().goal_pose().position - Double3{8, 5, 9}), 0, 1e-12);
}

TEST_F(Guided, AGamepadMovesFeedsAndUndoes) {
    app::Gamepad gamepad;
    app::GamepadState state;
    state.axes[GLFW_GAMEPAD_AXIS_LEFT_X] = 0.1F;
    hand.step.length = 0.1;
    hand.move_tool(at(5, 5, 1), true);
    // Neither the play of a stick nor a trigger that has not yet reported moves the tool.
    EXPECT_FALSE(gamepad.steer(workspace, state, 1));
    state.axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] = state.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] = -1;
    gamepad.steer(workspace, state, 1);
    state.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] = 1;
    gamepad.steer(workspace, state, 1);
    state.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] = -1;
    state.axes[GLFW_GAMEPAD_AXIS_LEFT_X] = 1;
    gamepad.steer(workspace, state, 2);
    EXPECT_NEAR(removed(), pi + 2 * 4, 0.03);
    EXPECT_EQ(top_at(9, 5), -1);
    state.axes[GLFW_GAMEPAD_AXIS_LEFT_X] = 0;
    state.buttons[GLFW_GAMEPAD_BUTTON_B] = true;
    gamepad.steer(workspace, state, 0);
    EXPECT_EQ(removed(), 0);
}

TEST_F(Guided, AToolIsResizedWhereItIsAndThePaletteKeepsThoseThatCut) {
    plunge(5);
    workspace.resize_tool(true);
    workspace.resize_tool(true);
    workspace.settle();
    EXPECT_EQ(workspace.session.scene().tool.named->spec, "flat:3");
    EXPECT_EQ(timeline().pose(), at(5, 5, -1));
    plunge(15);
    EXPECT_NEAR(removed(), pi * (1 + 1.5 * 1.5), 0.03);
    EXPECT_EQ(hand.recent_tools, (std::vector<std::string>{"flat:3", "flat:2"}));
}

TEST_F(Guided, AMeshFarFromItsOriginGetsATipAndAClickChoosesAnother) {
    const auto bounds = [&] {
        workspace.settle();
        return workspace.session.scene().tool.named->shape.solid->bounds();
    };
    change_tool(mesh_file("far.stl", box({100, 200, 50}, {102, 204, 58})));
    EXPECT_EQ(bounds(), (Box{{-1, -2, 0}, {1, 2, 8}}));
    workspace.view.picking = app::Picking::tool_tip;
    workspace.click_on_tool({1, 0, 4});
    EXPECT_NEAR(length(bounds().low - Double3{-4, -2, 0}) + length(bounds().high - Double3{4, 2, 2}), 0, 1e-5);
    workspace.view.picking = app::Picking::tool_axis;
    workspace.click_on_tool({0, 2, 1});
    EXPECT_NEAR(bounds().low.z, 0, 1e-5);
    EXPECT_NEAR(bounds().high.z, 4, 1e-5);
}

TEST_F(Guided, TheToolIsParkedClearOfAnotherStock) {
    for (const bool is_placed : {false, true}) {
        hand.move_tool(at(10, 5, 2), true);
        is_placed ? workspace.place_stock({3, {}, {}}) : open_stock("box:0,0,-5,30,30,20", 0.5);
        removed();
        const Box tool = workspace.session.picture().bounds_at(timeline().pose());
        EXPECT_FALSE(overlap(tool, workspace.session.scene().stock_bounds())) << is_placed;
    }
}

} // namespace
} // namespace dexcut::test
