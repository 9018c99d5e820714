// Saving, loading and turning a stock.
#include "base/file.hpp"
#include "formats/saved_stock/stock_file.hpp"
#include "stock/saving.hpp"
#include "tests/support/files.hpp"
#include "tests/support/stock.hpp"
#include "tools/cutter_spec.hpp"

#include <set>

namespace dexcut::test {
namespace {

DEXCUT_SUITE_ON_EACH_BACKEND(Saving);

constexpr std::size_t any_size = ~std::size_t{0};

SavedStock saved_from(const Simulation& simulation) { return save_stock(simulation.stream(), simulation.stock()); }
SavedStock through_bytes(const SavedStock& stock) { return parse_stock(format_stock(stock), "stock", any_size); }

std::unique_ptr<SteppedSimulation> loaded_on(const BackendOptions& options, const SavedStock& stock) {
    return std::make_unique<SteppedSimulation>(open_stream(options).stream, std::make_shared<SavedStock>(stock));
}

/// No side is a whole number of cells at a pitch of 0.2, and the faces at X 6.1 and Z 2.1 pass through nodes.
Mesh uneven_block() { return box({-6, -5, -4}, {6.1, 5.33, 2.1}); }

void carve_at_random(SteppedSimulation& simulation, unsigned seed) {
    Random random(seed);
    cut(simulation, random.tool(), random.poses(3));
    simulation.set_tool(ToolShape::of(tooling::parse_cutter("bull:2,corner=0.4")));
    for (int move = 0; move < 6; ++move) {
        simulation.move_to({{random.point(5), {}}});
    }
    simulation.flush();
}

TEST_P(Saving, KeepsEveryEndAndGoesOnAsIfNeverSaved) {
    for (const std::optional<Double3> direction : {std::optional<Double3>(), {{0, 0, 1}}, {{1, -2, 3}}}) {
        const auto first = make(uneven_block(), 0.11, direction);
        carve_at_random(*first, 1);
        const auto second = loaded_on(options(), through_bytes(saved_from(*first)));
        Rays expected = all_rays(*first);
        for (std::vector<End>& ray : expected.ends) {
            for (End& end : ray) {
                end.move = end.move == raw_stock ? raw_stock : earlier_cut;
            }
        }
        EXPECT_TRUE(all_rays(*second).ends == expected.ends);
        const Measurement loaded = second->measure();
        EXPECT_EQ(loaded.volume, first->measure().volume);

        carve_at_random(*first, 2);
        carve_at_random(*second, 2);
        EXPECT_NE(second->measure().hash, loaded.hash);
        EXPECT_EQ(second->measure().hash, first->measure().hash);
        EXPECT_EQ(format_stock(saved_from(*second)), format_stock(saved_from(*first)));
        second->reset();
        EXPECT_EQ(second->measure().hash, loaded.hash);
    }
}

TEST_P(Saving, GivesTheBytesThatOneThreadDoesInSeveralBlocks) {
    const auto bytes = [](const BackendOptions& backend) {
        const auto simulation = simulate(backend, uneven_block(), {0.025, {}});
        carve_at_random(*simulation, 3);
        const SavedStock stock = saved_from(*simulation);
        EXPECT_TRUE(through_bytes(stock).fields == stock.fields);
        return format_stock(stock);
    };
    EXPECT_TRUE(bytes({GetParam(), 5, {}}) == bytes({BackendKind::cpu, 1, {}}));
}

TEST_P(Saving, AStockWithNothingLeftComesBackEmpty) {
    const auto simulation = make(uneven_block(), 0.5);
    cut(*simulation, box({-9, -9, -9}, {9, 9, 9}), {at(0, 0, 0)});
    EXPECT_EQ(loaded_on(options(), through_bytes(saved_from(*simulation)))->measure().ends, 0);
}

/// The sum over all ends of a smooth function of their places and normals, as seen from a frame.
double signature(const Simulation& simulation, const Mat3& back, Double3 offset) {
    const Rays rays = all_rays(simulation);
    double sum = 0;
    for (std::size_t i = 0; i < rays.ids.size(); ++i) {
        for (const End& end : rays.ends[i]) {
            const Double3 place = back * (simulation.lattice().point_on(rays.ids[i], end.depth) - offset);
            const Double3 normal = back * simulation.lattice().normal_of(end);
            sum += dot(place, {0.3, 0.5, 0.7}) * (end.move != raw_stock ? 2 : 1) + dot(normal, place) +
                   dot(normal, {1, 2, 3});
        }
    }
    return sum;
}

TEST_P(Saving, TurnsExactlyIntoAll24Positions) {
    const auto first = make(uneven_block(), 0.2);
    cut(*first, ball(2.5, 24), {at(4, 3, 1), at(-1, 2, 0.5)});
    const SavedStock stock = saved_from(*first);
    const Measurement before = first->measure();
    const double expected = signature(*loaded_on(options(), stock), {}, {});
    std::set<std::uint64_t> hashes;
    for (int i = 0; i < 64; ++i) {
        const Double3 degrees = Int3{i % 4 - 1, i / 4 % 4, -(i / 16)}.as<double>() * 90;
        const Mat3 turn = RigidMotion::of(degrees, {}).turn;
        ASSERT_LT(length(turn * Double3{1, 2, 3} - Rotation::from_degrees(degrees).matrix() * Double3{1, 2, 3}), 1e-12);
        const SavedStock turned = through_bytes(placed(stock, {turn, {1, 2, 3}}));
        const auto second = loaded_on(options(), turned);
        if (hashes.insert(second->measure().hash).second) {
            EXPECT_TRUE(is_sound(*second));
            EXPECT_NEAR(second->measure().volume, before.volume, 1e-4 * before.volume);
            // A ray may lie one step aside each way, which changes an end's term by less than four.
            EXPECT_NEAR(signature(*second, turn.transposed(), {1, 2, 3}), expected,
                        4 * static_cast<double>(before.ends) * first->lattice().step());
            EXPECT_EQ(loaded_on(options(), placed(turned, {turn.transposed(), {}}))->measure().hash, before.hash);
        }
    }
    EXPECT_EQ(hashes.size(), 24);
}

TEST_P(Saving, TurnedOverItsFacesAreExactlyWhereTheyBelong) {
    for (const std::optional<Double3> direction : {std::optional<Double3>(), {{0, 0, 1}}}) {
        const auto first = make(uneven_block(), 0.2, direction);
        cut(*first, box({0, 0, 0}, {9, 9, 9}), {at(0, 0, -1.3)});
        const auto second = loaded_on(options(), placed(saved_from(*first), RigidMotion::of({180, 0, 0}, {0, 0, -4})));
        EXPECT_TRUE(second->lattice().axes == Mat3{});
        EXPECT_NEAR(second->probe(3, -3).spans.at(0).bottom, -2.7, 1e-12);
        EXPECT_NEAR(second->probe(3, 3).spans.at(0).bottom, -6.1, 1e-12);
        EXPECT_NEAR(second->probe(3, 5).spans.at(0).top, 0, 1e-12);
        // A cutter that skims the new top finds nothing there.
        const std::uint64_t hash = second->measure().hash;
        second->set_tool(ToolShape::of(tooling::parse_cutter("flat:30")));
        second->move_to({at(0, 0, 0)});
        second->flush();
        EXPECT_EQ(second->measure().hash, hash);
    }
}

TEST_P(Saving, OneFieldTurnsWithItsRays) {
    const auto first = make(box({0, 0, 0}, {4, 6, 8}), 0.25, {{0, 0, 1}});
    const auto second =
        loaded_on(options(), through_bytes(placed(saved_from(*first), RigidMotion::of({0, 90, 0}, {0, 0, 4}))));
    EXPECT_TRUE(second->lattice().axes.z == (Double3{1, 0, 0}));
    EXPECT_TRUE(second->lattice().bounds == (Box{{0, 0, 0}, {8, 6, 4}}));
    EXPECT_NEAR(cut(*second, box({7, -1, -1}, {9, 3, 2}), {at(0, 0, 0)}), 1 * 3 * 2, 1e-9);
}

TEST(SavedStocks, AnEndAtTheLimitSurvivesBeingTurnedOver) {
    const int limit = steps_per_cell + 2;
    SavedStock stock{"", {{0, 0, 0}, {1, 1, 1}}, 1, {}, {}, {1, 1, 1}, 2, {}};
    stock.fields[2] = {{0, 2}, {{0, pack_normal({0, 0, -1}), 0}, {limit, pack_normal({0, 0, 1}), 0}}};
    const SavedStock turned = through_bytes(placed(stock, RigidMotion::of({0, 180, 0}, {})));
    const ProbedRay probe = loaded_on({BackendKind::cpu, 1, {}}, turned)->probe(-0.5, 0.5);
    EXPECT_NEAR(probe.spans.at(0).bottom, -1.0005, 1e-12);
    EXPECT_NEAR(probe.spans.at(0).top, 0, 1e-12);
}

// The file is a block from (0, 0, -3) to (6.3, 4.1, 0) at a pitch of 0.25, through which a 2 mm ball has gone along
// Y 2, Z -1. It must never be written again.
TEST_P(Saving, ReadsTheFileOfVersion1) {
    const std::string bytes = read_file(DEXCUT_SOURCE_FOLDER "/tests/saving/version1.dexcut");
    const auto simulation = loaded_on(options(), parse_stock(bytes, "version1", any_size));
    EXPECT_TRUE(simulation->lattice().bounds == (Box{{0, 0, -3}, {6.3, 4.1, 0}}));
    EXPECT_NEAR(simulation->measure().volume, 6.3 * (4.1 * 3 - pi / 2), 0.2);
    const ProbedRay probe = simulation->probe(3.1, 2.6);
    const double depth = std::sqrt(1 - 0.625 * 0.625);
    EXPECT_EQ(probe.y, 2.625);
    EXPECT_NEAR(probe.spans.at(0).top, -depth, 2e-4);
    EXPECT_EQ(probe.top_move, 0);
    const std::vector<End> ends = simulation->stock().read(std::array{RayId{2, 12, 10}}).front();
    EXPECT_EQ(ends.at(0).move, raw_stock);
    EXPECT_EQ(ends.at(1).move, earlier_cut);
    EXPECT_LT(length(simulation->lattice().normal_of(ends[1]) - Double3{0, -0.625, depth}), 1e-3);
}

} // namespace
} // namespace dexcut::test
