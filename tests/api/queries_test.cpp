// Contact, cast rays and the changed surface, through the public API.
#include "tests/api/library_suite.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace dexcut::test {
namespace {

double cap_volume(double radius, double depth) { return pi * depth * depth * (radius - depth / 3); }

void expect_near(const Vector3& found, const Vector3& wanted, double tolerance) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        EXPECT_NEAR(found[axis], wanted[axis], tolerance) << "along axis " << axis;
    }
}

TEST_P(Library, ABallInAFlatFaceHoldsACap) {
    Workpiece part = block();
    part.set_tool("ball:6");
    const double before = part.volume();
    for (const double depth : {0.02, 0.5, 2.0}) {
        const ToolContact contact = part.contact({{1.03, 2.01, -depth}});
        EXPECT_NEAR(contact.volume, cap_volume(3, depth), cap_volume(3, depth) * (depth < 0.1 ? 0.15 : 0.004));
        EXPECT_NEAR(contact.depth, depth, 0.002);
        const double below_centre = 3 * std::pow(6 - depth, 2) / (4 * (9 - depth));
        expect_near(contact.centroid, {1.03, 2.01, 3 - depth - below_centre}, 0.01);
        expect_near(contact.normal, {0, 0, 1}, 1e-9);
    }
    EXPECT_EQ(part.volume(), before);
    for (const double height : {0.0, 0.001, 500.0}) {
        const ToolContact none = part.contact({{0, 0, height}});
        EXPECT_EQ(none.volume + none.depth, 0);
        EXPECT_EQ(none.normal, Vector3{});
    }
}

TEST_P(Library, ContactWithASlantedFaceIsAlongItsNormal) {
    for (const double degrees : {20.0, 45.0, 70.0}) {
        Workpiece part("box:-15,-15,-10,15,15,0,rotate=0/" + std::to_string(degrees) + "/0", {0.1, GetParam()});
        part.set_tool("lollipop:6,shank=1");
        const Vector3 normal{std::sin(degrees * pi / 180), 0, std::cos(degrees * pi / 180)};
        const ToolContact contact = part.contact({{2.4 * normal[0], 0, 2.4 * normal[2] - 3}});
        EXPECT_NEAR(contact.volume, cap_volume(3, 0.6), 0.02);
        EXPECT_NEAR(contact.depth, 0.6, 0.003);
        expect_near(contact.normal, normal, 0.02);
    }
}

TEST_P(Library, AWallPushesSidewaysAndContactIsWhatACutRemoves) {
    Workpiece part = block();
    part.set_tool("flat:6,flute=3,stickout=4,holder=10x5");
    const ToolPose pose{{12, 0, -4.5}};
    const ToolContact contact = part.contact(pose);
    const auto segment = [](double radius, double away) {
        return radius * radius * std::acos(away / radius) - away * std::sqrt(radius * radius - away * away);
    };
    EXPECT_NEAR(contact.volume, 3 * segment(3, 2), 0.03);
    EXPECT_NEAR(contact.depth, 1, 0.002);
    expect_near(contact.normal, {1, 0, 0}, 1e-9);
    EXPECT_NEAR(part.contact(pose, ToolPart::shank).volume, segment(3, 2), 0.02);
    EXPECT_NEAR(part.contact(pose, ToolPart::holder).volume, 0.5 * segment(5, 2), 0.04);
    const double before = part.volume();
    part.cut({pose});
    EXPECT_NEAR(before - part.volume(), contact.volume, 0.01);
    EXPECT_EQ(part.contact(pose).volume, 0);
}

TEST_P(Library, ABuriedToolHasNoNormalAndAnEndlessOneReachesAnyHeight) {
    Workpiece part = block();
    EXPECT_THROW(part.contact({}), Error);
    part.set_tool("box:-1,-2,0,1,2,3");
    const ToolContact buried = part.contact({{0, 0, -4}});
    EXPECT_NEAR(buried.volume, 24, 1e-6);
    EXPECT_NEAR(buried.depth, 2, 1e-6);
    EXPECT_EQ(buried.normal, Vector3{});
    expect_near(buried.centroid, {0, 0, -2.5}, 1e-6);
    EXPECT_EQ(part.contact({{0, 0, -4}}, ToolPart::holder).volume, 0);
    EXPECT_THROW(part.contact({{NAN, 0, 0}}), Error);
    part.set_tool("flat:4");
    EXPECT_NEAR(part.contact({{0, 0, -6}}).volume, pi * 4 * 5, 0.1);
    EXPECT_NEAR(part.contact({{0, 0, -600}}).volume, pi * 4 * 5, 0.1);
}

TEST_P(Library, ACastRayMeetsTheSurfaceAsItIsNow) {
    Workpiece part = block();
    EXPECT_NEAR(part.cast({{0, 0, 7}}).value().distance, 7, 1e-5);
    part.set_tool("ball:8");
    part.cut({{{0, 0, -3}}});
    std::vector<Ray> rays(3000);
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const auto turn = static_cast<double>(i);
        rays[i] = {{0, 0, 1}, {turn / 1500 * std::cos(turn), turn / 1500 * std::sin(turn), -1}};
    }
    const std::vector<std::optional<SurfaceHit>> hits = part.cast_all(rays);
    for (const std::optional<SurfaceHit>& hit : hits) {
        ASSERT_NEAR(hit.value().distance, 4, 0.002);
        ASSERT_FALSE(hit->leaves);
        expect_near(hit->normal, {-hit->point[0] / 4, -hit->point[1] / 4, (1 - hit->point[2]) / 4}, 0.002);
    }
    const SurfaceHit from_inside = part.cast({{8, 0, -1}, {5, 0, 0}}).value();
    EXPECT_TRUE(from_inside.leaves);
    expect_near(from_inside.point, {10, 0, -1}, 1e-5);
    EXPECT_FALSE(part.cast({{0, 0, 1}, {0, 0, -1}, 3.9}));
    EXPECT_FALSE(part.cast({{11, 0, 1}}));
    EXPECT_THROW(part.cast({{}, {}}), Error);
}

/// A caller's copy of the surface.
struct Patches {
    std::map<std::uint64_t, std::vector<SurfaceVertex>> held;

    void take(const SurfaceChanges& changes) {
        if (changes.starts_over) {
            held.clear();
        }
        for (const MeshPatch& patch : changes.patches) {
            EXPECT_TRUE(held.erase(patch.id) == 1 || patch.count > 0);
            if (patch.count > 0) {
                held[patch.id].assign(&changes.vertices.at(patch.first), &changes.vertices[patch.first] + patch.count);
            }
        }
    }

    /// Returns the enclosed volume, and checks that each edge has an opposite one.
    double volume() const {
        using Point = std::array<float, 3>;
        std::map<std::pair<Point, Point>, int> edges;
        double sum = 0;
        for (const auto& [id, vertices] : held) {
            for (std::size_t i = 0; i < vertices.size(); ++i) {
                const Point a = vertices[i].position;
                const Point b = vertices[i - i % 3 + (i + 1) % 3].position;
                const Point c = vertices[i - i % 3 + (i + 2) % 3].position;
                edges[std::minmax(a, b)] += a < b ? 1 : (b < a ? -1 : 0);
                sum += a[0] * (double{b[1]} * c[2] - double{b[2]} * c[1]) / 6;
            }
        }
        EXPECT_TRUE(std::ranges::all_of(edges, [](const auto& edge) { return edge.second == 0; }));
        return sum;
    }
};

TEST_P(Library, TheChangedPatchesKeepACopyOfTheSurfaceClosedAndTrue) {
    Workpiece part("box:100,0,-5,140,20,0", {0.25, GetParam()});
    Patches copy;
    const SurfaceChanges whole = part.changed_surface();
    copy.take(whole);
    EXPECT_NEAR(copy.volume(), 4000, 0.01);
    EXPECT_TRUE(part.changed_surface().patches.empty());

    part.set_tool("ball:4");
    part.cut({{{110, 10, -1}}});
    const SurfaceChanges dent = part.changed_surface();
    EXPECT_FALSE(dent.starts_over);
    EXPECT_LT(dent.vertices.size(), whole.vertices.size() / 2);
    copy.take(dent);
    EXPECT_NEAR(copy.volume(), 4000 - cap_volume(2, 1), 0.1);
    for (const auto& [position, normal] : dent.vertices) {
        if (position[2] < -0.3 && position[2] > -1.1 && std::hypot(position[0] - 110, position[1] - 10) < 2) {
            expect_near({normal[0], normal[1], normal[2]},
                        {(110.0 - position[0]) / 2, (10.0 - position[1]) / 2, (1.0 - position[2]) / 2}, 0.01);
        }
    }

    part.set_tool("box:0,-1,0,50,30,9");
    part.cut({{{125, 0, -6}}});
    const std::size_t before = copy.held.size();
    copy.take(part.changed_surface());
    EXPECT_LT(copy.held.size(), before);
    EXPECT_NEAR(copy.volume(), 2500 - cap_volume(2, 1), 0.1);

    dexcut::Setup turn_over;
    turn_over.stock = parse_shape("box:100,0,-5,140,20,0");
    turn_over.operations.emplace_back().place.degrees = {180, 0, 30};
    part.run(load(turn_over));
    copy.take(part.changed_surface());
    EXPECT_NEAR(copy.volume(), 2500 - cap_volume(2, 1), 0.1);
    EXPECT_NEAR(part.cast({{110 * std::cos(pi / 6) + 5, 55 - 10 * std::cos(pi / 6), -9}, {0, 0, 1}}).value().distance,
                10, 0.01);
}

TEST_P(Library, MemoryThatTheDeviceCannotWriteToIsRefused) {
    const Workpiece part = block();
    std::vector<SurfaceVertex> on_host(100);
    EXPECT_THROW(part.cuda_buffer(on_host.data(), on_host.size()), Error);
    Workpiece on_cpu("box:0,0,0,1,1,1", {0.5, Device::cpu});
    EXPECT_FALSE(on_cpu.opengl_buffer(1, 100));
    EXPECT_EQ(on_cpu.take_diagnostics().back().code, "no-interop");
}

} // namespace
} // namespace dexcut::test
