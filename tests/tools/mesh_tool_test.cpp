// Mesh tools that spin, or have a shank and a holder.
#include "formats/mesh/mesh_file.hpp"
#include "job/tool_spec.hpp"
#include "tests/support/json_run.hpp"
#include "tests/support/stock.hpp"
#include "tools/cutter_spec.hpp"
#include "tools/mesh_tool_spec.hpp"

namespace dexcut::test {
namespace {

ToolShape spun(Mesh mesh, const std::string& keys = "") {
    return tooling::mesh_tool(std::make_shared<Solid>(std::move(mesh), "burr"), ",spin" + keys);
}

double spun_volume(Mesh mesh, const std::string& keys = "") {
    const auto simulation = simulate({BackendKind::cpu, 0, {}}, box({-12, -12, -12}, {12, 12, 12}), {0.1, {}});
    const double before = simulation->measure().volume;
    simulation->Simulation::sweep({{spun(std::move(mesh), keys)}}, at(0.05, 0.05, 0), at(0.05, 0.05, 0));
    simulation->flush();
    return before - simulation->measure().volume;
}

TEST(SpinningMesh, CutsItsSolidOfRevolution) {
    const auto expect = [](double found, double wanted) { EXPECT_NEAR(found, wanted, wanted * 0.002); };
    expect(spun_volume(box({-3, -4, 0}, {3, 4, 2})), pi * 25 * 2);
    expect(spun_volume(box({-3, -4, -5}, {3, 4, 2})), pi * 25 * 7);
    // These leave a core: a fly cutter, a hole saw, a ball beside the axis, and a saw with a closed top.
    expect(spun_volume(box({5, -1, 0}, {7, 1, 3})), pi * (50 - 25) * 3);
    expect(spun_volume(make_cylinder(2, 10, 0, 6, 8)), pi * (25 - 16) * 6);
    expect(spun_volume(placed(ball(2, 192), {}, {6, 0, 0})), 2 * pi * 6 * pi * 4);
    expect(spun_volume(joined(make_cylinder(2, 10, 0, 6, 8), make_cylinder(2, 9, 4, 7))),
           pi * (9 * 4 + 25 * 2 + 4.5 * 4.5));
    // A cube on its corner spins into two cones and a hyperboloid, whose volume is pi / sqrt(3) for a side of 1.
    expect(spun_volume(placed(box({0, 0, 0}, {6, 6, 6}), {45, -std::atan(std::sqrt(0.5)) * 180 / pi, 0})),
           216 * pi / std::sqrt(3));
    expect(spun_volume(box({-3, -4, 0}, {3, 4, 8}), ",flute=2"), pi * 25 * 2);
    expect(spun_volume(box({-3, -4, -1}, {3, 4, 8}), ",flute=2"), pi * 25 * 3);
}

TEST(SpinningMesh, HoldsTheMeshAtEveryAngleAndNoMore) {
    Random random(3);
    for (int round = 0; round < cases(8); ++round) {
        const Mesh mesh = placed(random.tool(), random.point(90), random.point(2));
        const auto simulation = simulate({BackendKind::cpu, 0, {}}, box({-12, -12, -12}, {12, 12, 12}), {0.2, {}});
        const double turned =
            cut(*simulation, mesh, {at(0, 0, 0), at(0, 0, 0, {0, 0, 120}), at(0, 0, 0, {0, 0, 240}), at(0, 0, 0)});
        EXPECT_NEAR(spun_volume(mesh), turned, turned * 0.01) << round;
    }
}

TEST(SpinningMesh, IsACutterIfItCanBe) {
    const ToolShape tool = spun(box({-3, -4, 0}, {3, 4, 8}), ",flute=5,shank=4,stickout=20,holder=30x10");
    ASSERT_TRUE(tool.cutter);
    EXPECT_NEAR(tool.cutter->radius(), 5, 1e-9);
    EXPECT_EQ(tool.cutter->flutes.back().top, 5);
    EXPECT_EQ(tool.cutter->shank.back(), (Band{8, 20, 2, 2}));
    EXPECT_EQ(tool.cutter->holder, (Bands{{20, 30, 15, 15}}));
}

TEST(MeshToolSpec, TakesItsSuffixesInAnyOrderAndOnlyOnATool) {
    const ToolSpec tool("a,b.stl,shank=3, Spin ,scale=2,holder=20:30x5/9x9");
    EXPECT_EQ(to_string(tool.shape().value()), "a,b.stl,scale=2");
    EXPECT_EQ(tool.suffixes(), ",spin,shank=3,holder=20:30x5/9x9");
    EXPECT_THROW(parse_shape("a.stl,spin"), Error);
    EXPECT_THROW(ToolSpec(parse_shape("a.stl"), ",scale=2"), Error);
    const auto refusal = [](const std::string& spec) {
        return run_dexcut({"run", "--stock", "box:0,0,0,1,1,1", "--tool", spec}).err;
    };
    EXPECT_TRUE(contains(refusal("box:-1,-1,0,1,1,2,flute=1"), "flute= needs ,spin"));
    EXPECT_TRUE(contains(refusal("box:-1,-1,0,1,1,2,stickout=9,holder=9x9"), "needs shank="));
    EXPECT_TRUE(contains(refusal("box:-1,-1,-3,1,1,-1,shank=1"), "must reach above its tip"));
    EXPECT_TRUE(contains(refusal("cylinder:z,6,0,9,4,spin,flute=2"), "must be solid"));
    EXPECT_EQ(tooling::scaled_lengths("vbit:0.25in,angle=60,holder=20:30x5/9x9", 2, 6),
              "vbit:0.5in,angle=60,holder=40:60x10/18x18");
}

TEST(MeshToolSpec, ItsShankAndHolderAreChecked) {
    const Scratch scratch;
    const auto kinds = [&](const std::string& rows, const std::string& keys,
                           const std::string& fixture = "box:90,0,0,99,9,9") {
        const Outcome outcome = run_dexcut({"check", "--stock", "box:0,0,-20,30,20,0", "--pitch", "0.2", "--tool",
                                            "box:-3,-3,0,3,3,2" + keys, "--fixture", fixture, "--path",
                                            scratch.write("path.csv", "x,y,z\n" + rows), "--json"});
        const nlohmann::json json = nlohmann::json::parse(outcome.out);
        std::string found;
        for (const auto& finding : json["findings"]) {
            found += finding["kind"].get<std::string>() + "@" + finding["line"].dump() + " ";
        }
        return found;
    };
    const std::string keys = ",shank=4,stickout=8,holder=16x10";
    EXPECT_EQ(kinds("10,10,1\n10,10,-7\n10,10,1\n", keys), "");
    EXPECT_EQ(kinds("10,10,1\n10,10,-7\n10.9,10,-7\n14,10,-7\n", keys), "shank@5 ");
    EXPECT_EQ(kinds("10,10,1\n10,10,-9\n", keys), "holder@3 ");
    EXPECT_EQ(kinds("10,10,1\n10,10,-7\n", keys, "box:15,0,0,20,20,3"), "fixture@3 ");
    // On the way up, the shank meets what the head would remove only afterwards.
    EXPECT_EQ(kinds("10,10,-40\n10,10,5\n", ",shank=4,stickout=8"), "shank@3 ");
}

} // namespace
} // namespace dexcut::test
