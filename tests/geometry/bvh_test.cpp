// The tree against a loop over all triangles, in double precision and by other formulas.
#include "bench/inputs.hpp"
#include "geometry/bvh.hpp"
#include "geometry/bvh_packet.hpp"
#include "tests/support/stock.hpp"

namespace dexcut::test {
namespace {

double distance_to_segment(Double3 point, Double3 a, Double3 b) {
    return length(point - a - (b - a) * std::clamp(dot(point - a, b - a) / dot(b - a, b - a), 0.0, 1.0));
}

/// Where `origin + t direction` meets the triangle's plane, by Cramer's rule; nothing if that is outside it.
std::optional<double> pierce(const Mesh& mesh, const Face& face, Double3 origin, Double3 direction) {
    const Double3 u = mesh.vertices[face[1]] - mesh.vertices[face[0]];
    const Double3 v = mesh.vertices[face[2]] - mesh.vertices[face[0]];
    const Double3 r = origin - mesh.vertices[face[0]];
    const auto determinant = [](Double3 a, Double3 b, Double3 c) { return dot(a, cross(b, c)); };
    const double whole = determinant(u, v, -direction);
    const double s = determinant(r, v, -direction) / whole;
    const double t = determinant(u, r, -direction) / whole;
    return s >= 0 && t >= 0 && s + t <= 1 ? std::optional(determinant(u, v, r) / whole) : std::nullopt;
}

/// Its sign is from the winding number, as a sum of solid angles.
double brute_distance(const Mesh& mesh, Double3 point) {
    double least = Box::far;
    double angle = 0;
    for (const Face& face : mesh.triangles) {
        least =
            std::min(least, std::abs(pierce(mesh, face, point, normalized(mesh.area_vector(face))).value_or(Box::far)));
        for (int i = 0; i < 3; ++i) {
            least =
                std::min(least, distance_to_segment(point, mesh.vertices[face[i]], mesh.vertices[face[(i + 1) % 3]]));
        }
        const auto toward = [&](int i) { return normalized(mesh.vertices[face[i]] - point); };
        angle += 2 * std::atan2(dot(toward(0), cross(toward(1), toward(2))),
                                1 + dot(toward(0), toward(1)) + dot(toward(1), toward(2)) + dot(toward(2), toward(0)));
    }
    return angle > 2 * pi ? -least : least;
}

std::vector<Solid> test_solids() {
    const Mesh spike{{{0, 0, 9}, {1, 0, 0}, {0, 1, 0}, {-1, -1, 0}}, {{0, 1, 2}, {0, 2, 3}, {0, 3, 1}, {1, 3, 2}}};
    return {{spike, "spike"},
            {placed(box({-4, -3, -1}, {4, 3, 1}), {10, 20, 30}, {500, 0, 0}), "box"},
            {bench::make_ring(40), "ring"},
            {make_cylinder(2, 12, -3, 3, 7), "tube"},
            {bench::make_relief_part(9), "relief"}};
}

TEST(Bvh, SignedDistancesEqualBruteForce) {
    Random random(1);
    for (const Solid& solid : test_solids()) {
        EXPECT_TRUE(solid.repairs().empty()) << solid.name();
        const Bvh bvh = make_bvh(solid);
        const double size = largest(solid.bounds().size());
        for (int i = 0; i < cases(300); ++i) {
            const Double3 near = solid.mesh().vertices[random.below(static_cast<int>(solid.mesh().vertices.size()))];
            const Double3 point =
                i % 2 == 0 ? solid.bounds().centre() + random.point(0.7 * size) : near + random.point(0.3);
            ASSERT_NEAR(bvh.view().signed_distance((point - bvh.origin).as<float>()),
                        brute_distance(solid.mesh(), point), 2e-6 * size)
                << solid.name() << i;
        }
    }
}

TEST(Bvh, PacketsOfPointsGetTheDistancesOfBruteForce) {
    Random random(3);
    for (const Solid& solid : test_solids()) {
        const Bvh bvh = make_bvh(solid);
        const BvhView view = bvh.view();
        const double size = largest(solid.bounds().size());
        const double ignored = 0.01 * size;
        PacketSearch<SerialWarp> search({}, view, static_cast<float>(ignored));
        for (int i = 0; i < cases(20); ++i) {
            const Double3 near = solid.mesh().vertices[random.below(static_cast<int>(solid.mesh().vertices.size()))];
            std::array<Double3, warp_lanes> points;
            std::ranges::generate(points, [&] { return near + random.point((i % 2 == 0 ? 0.05 : 1) * size); });
            const auto lanes = static_cast<std::uint32_t>(1 + random.below(1 << 30)) << i % 2;
            std::array<double, warp_lanes> found{};
            search.run(
                lanes, [&](int lane) { return (points[lane] - bvh.origin).as<float>(); },
                [&](int lane, float distance) { found[lane] = distance; });
            for (int lane = 0; lane < warp_lanes; ++lane) {
                const double distance = brute_distance(solid.mesh(), points[lane]);
                ASSERT_NEAR(found[lane], has_bit(lanes, lane) && std::abs(distance) > ignored ? distance : 0,
                            2e-6 * size)
                    << solid.name() << i << " " << lane;
            }
        }
    }
}

TEST(Bvh, FirstHitsEqualBruteForce) {
    Random random(2);
    int hits = 0;
    for (const Solid& solid : test_solids()) {
        const Bvh bvh = make_bvh(solid.mesh());
        const double size = largest(solid.bounds().size());
        for (int i = 0; i < 300; ++i) {
            const Double3 origin = solid.bounds().centre() + random.point(size);
            const Double3 direction =
                i % 10 == 0 ? Double3{0, 0, -1} : normalized(solid.bounds().centre() + random.point(size / 3) - origin);
            double wanted = -1;
            for (const Face& face : solid.mesh().triangles) {
                const double at = dot(solid.mesh().area_vector(face), direction) < 0
                                      ? pierce(solid.mesh(), face, origin, direction).value_or(-1)
                                      : -1;
                wanted = at > 0 && (wanted < 0 || at < wanted) ? at : wanted;
            }
            hits += wanted > 0 ? 1 : 0;
            ASSERT_NEAR(bvh.view().first_hit((origin - bvh.origin).as<float>(), direction.as<float>()).distance, wanted,
                        1e-4 * size)
                << solid.name() << i;
        }
    }
    EXPECT_GT(hits, 500);
    EXPECT_LT(make_bvh(Mesh{}).view().first_hit({}, {0, 0, 1}).distance, 0);
}

} // namespace
} // namespace dexcut::test
