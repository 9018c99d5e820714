#include "tests/support/stock.hpp"

#include "bench/inputs.hpp"

#include <cmath>

namespace dexcut::test {

const std::optional<std::string>& missing_gpu() {
    static const std::optional<std::string> reason = open_stream({}).fallback_reason;
    return reason;
}

std::unique_ptr<SteppedSimulation> simulate(const BackendOptions& options, const Mesh& stock,
                                            const Resolution& resolution) {
    return std::make_unique<SteppedSimulation>(open_stream(options).stream, Solid(stock, "stock"), resolution);
}

void OnEachBackend::SetUp() {
    if (GetParam() == BackendKind::cuda && missing_gpu()) {
        GTEST_SKIP() << "no GPU: " << *missing_gpu();
    }
}

std::string backend_label(const testing::TestParamInfo<BackendKind>& info) {
    return info.param == BackendKind::cuda ? "cuda" : "cpu";
}

Mesh box(Double3 low, Double3 high) { return make_box({low, high}); }

Mesh ball(double radius, std::uint32_t sides) {
    const std::uint32_t bands = sides / 2;
    const auto vertex = [&](std::uint32_t i, std::uint32_t j) {
        const double around = 2 * pi * i / sides;
        const double up = pi * (j + 1) / bands;
        return Double3{std::sin(up) * std::cos(around), std::sin(up) * std::sin(around), -std::cos(up)} * radius;
    };
    return make_capped_grid(sides, bands - 1, vertex, {0, 0, -radius}, {0, 0, radius});
}

Mesh placed(Mesh mesh, Double3 degrees, Double3 at) {
    transform(mesh, Rotation::from_degrees(degrees).matrix(), at);
    return mesh;
}

Mesh inside_out(Mesh mesh) {
    for (Face& face : mesh.triangles) {
        face = reversed(face);
    }
    return mesh;
}

Mesh joined(Mesh first, const Mesh& second) {
    append(first, second);
    return first;
}

double cut(SteppedSimulation& simulation, const Mesh& tool, const std::vector<Pose>& poses) {
    const double before = simulation.measure().volume;
    simulation.set_tool(ToolShape::of(Solid(tool, "tool")));
    for (const Pose& pose : poses) {
        simulation.move_to({pose});
    }
    simulation.flush();
    return before - simulation.measure().volume;
}

Rays all_rays(const Simulation& simulation) {
    const Lattice& lattice = simulation.lattice();
    Rays rays;
    for (int axis = lattice.grid.first_axis; axis < 3; ++axis) {
        for (int v = 0; v < lattice.rays[v_axis(axis)]; ++v) {
            for (int u = 0; u < lattice.rays[u_axis(axis)]; ++u) {
                rays.ids.push_back({axis, u, v});
            }
        }
    }
    rays.ends = simulation.stock().read(rays.ids);
    return rays;
}

std::vector<Double3> cut_ends(const Simulation& simulation) {
    const Rays rays = all_rays(simulation);
    std::vector<Double3> points;
    for (std::size_t i = 0; i < rays.ids.size(); ++i) {
        for (const End& end : rays.ends[i]) {
            if (end.move != raw_stock) {
                points.push_back(simulation.lattice().point_on(rays.ids[i], end.depth));
            }
        }
    }
    return points;
}

testing::AssertionResult is_sound(const Simulation& simulation) {
    const Rays rays = all_rays(simulation);
    const Int3 size = simulation.lattice().rays;
    std::vector<char> votes(static_cast<std::size_t>(size.x) * size.y * size.z);
    for (std::size_t i = 0; i < rays.ids.size(); ++i) {
        const RayId id = rays.ids[i];
        const std::vector<End>& ends = rays.ends[i];
        const auto unsorted =
            std::adjacent_find(ends.begin(), ends.end(), [](End a, End b) { return a.depth >= b.depth; });
        if (ends.size() % 2 != 0 || unsorted != ends.end()) {
            return testing::AssertionFailure()
                   << "ray " << id.axis << ", " << id.u << ", " << id.v << " is unpaired or unsorted";
        }
        for (std::size_t k = 0; k < ends.size(); k += 2) {
            for (int cell = first_ray_from(ends[k].depth); cell < first_ray_from(ends[k + 1].depth); ++cell) {
                const Int3 node = from_field(Int3{id.u, id.v, cell}, id.axis);
                ++votes.at((static_cast<std::size_t>(node.z) * size.y + node.y) * size.x + node.x);
            }
        }
    }
    const int fields = simulation.lattice().grid.fields();
    const auto disputed =
        std::count_if(votes.begin(), votes.end(), [&](char count) { return count != 0 && count != fields; });
    if (disputed > 0) {
        return testing::AssertionFailure() << "the fields disagree at " << disputed << " cell centres";
    }
    return testing::AssertionSuccess();
}

Mesh Random::tool() {
    const Double3 half = absolute(point(3)) + Double3{0.2, 0.2, 0.2};
    switch (below(4)) {
    case 0:
        return box(-half, half);
    case 1:
        return ball(half.x + 1, 12);
    case 2: {
        Mesh ring = bench::make_ring(40);
        transform(ring, Mat3{} * 0.45, {});
        return ring;
    }
    default:
        return joined(placed(box(-half, half), point(180)), placed(ball(2, 10), {}, half));
    }
}

std::vector<Pose> Random::poses(int count) {
    std::vector<Pose> list;
    Rotation rotation = Rotation::from_degrees(point(180));
    for (int i = 0; i < count; ++i) {
        if (below(2) == 0) {
            rotation = Rotation::from_degrees(point(40)) * rotation;
        }
        list.push_back({point(9), rotation});
    }
    return list;
}

} // namespace dexcut::test
