// The public API. Programs are written against it, so these tests may be added to but not changed.
#include "tests/api/library_suite.hpp"

#include <cmath>
#include <filesystem>
#include <fstream>

namespace {

using dexcut::Device;
using dexcut::Error;
using dexcut::Workpiece;
using dexcut::test::Library;
using dexcut::test::pi;

INSTANTIATE_TEST_SUITE_P(, Library, testing::Values(Device::cpu, Device::cuda),
                         [](const auto& given) { return given.param == Device::cpu ? "cpu" : "cuda"; });

dexcut::TriangleMesh corner(double side) {
    return {{{0, 0, 0}, {side, 0, 0}, {0, side, 0}, {0, 0, side}}, {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}};
}

template <class Action> std::string complaint(Action action, Error::Kind kind = Error::Kind::input) {
    try {
        action();
    } catch (const Error& error) {
        EXPECT_EQ(error.kind(), kind);
        return error.what();
    }
    return "";
}

TEST_P(Library, CutsASlotAndReportsIt) {
    Workpiece part = block();
    EXPECT_EQ(part.device(), GetParam());
    EXPECT_EQ(part.pitch(), 0.1);
    EXPECT_NEAR(part.volume(), 2000, 1e-6);
    part.set_tool("flat:4");
    part.cut({{{-5, 0, -2}}, {{5, 0, -2}}});
    EXPECT_NEAR(2000 - part.volume(), 2 * (40 + 4 * pi), 0.1);
    const std::vector<dexcut::Interval> under = part.material_at(0, 0);
    ASSERT_EQ(under.size(), 1);
    EXPECT_NEAR(under[0].bottom, -5, 1e-3);
    EXPECT_NEAR(under[0].top, -2, 1e-3);
    EXPECT_TRUE(part.material_at(50, 0).empty());
    EXPECT_TRUE(part.take_warnings().empty());
    EXPECT_EQ(dexcut::version()[0], '1');
}

TEST_P(Library, TakesMeshesAndTurnsThem) {
    dexcut::TriangleMesh flawed = corner(12);
    std::swap(flawed.triangles[0][0], flawed.triangles[0][1]);
    Workpiece part(flawed, {0.1, GetParam(), 1});
    EXPECT_NEAR(part.volume(), 288, 0.1);
    EXPECT_EQ(part.take_warnings().size(), 1);
    EXPECT_TRUE(part.take_warnings().empty());

    part = block();
    part.set_tool(corner(3));
    part.cut({{{0, 0, 0}}});
    EXPECT_NEAR(part.volume(), 2000, 1e-3);
    part.cut({{{0, 0, 0}, {2, 0, 0, 0}}}); // Upside down, by a quaternion of any length.
    EXPECT_NEAR(2000 - part.volume(), 4.5, 0.02);
}

TEST_P(Library, RunsAProgramWithToolsFromEachSource) {
    std::ofstream(file("a.nc")) << "(dexcut --tool 1=flat:2)\nT1 M6 M3\nG0 X0 Y0 Z5\nG1 Z-1 F100\n";
    Workpiece part = block();
    part.run_program(file("a.nc"));
    EXPECT_NEAR(2000 - part.volume(), pi, 0.02);
    part.set_tool("flat:4");
    part.run_program(file("a.nc"));
    EXPECT_NEAR(2000 - part.volume(), 4 * pi, 0.05);
    part.run_program(file("a.nc"), {{{1, "flat:6"}}});
    EXPECT_NEAR(2000 - part.volume(), 9 * pi, 0.05);
    part.cut({{{0, 0, -2}}});
    EXPECT_NEAR(2000 - part.volume(), 13 * pi, 0.1);

    part.take_warnings();
    part.run_program(file("a.nc"));
    EXPECT_EQ(part.take_warnings().back(), file("a.nc") + ": removes nothing");
    std::ofstream(file("tool.tbl")) << "T1 D0.25\n";
    part.run_program(file("a.nc"), {{}, file("tool.tbl"), true});
    EXPECT_NEAR(2000 - part.volume(), 5 * 3.175 * 3.175 * pi, 0.2);
}

TEST_P(Library, WhatItExportsComesBack) {
    Workpiece part = block();
    part.set_tool("ball:6");
    part.cut({{{0, 0, -3}}});
    const double volume = 2000 - 18 * pi;
    EXPECT_NEAR(Workpiece(part.surface(), {0.1, GetParam()}).volume(), volume, 0.3);
    EXPECT_GT(part.surface(0).triangles.size(), 10 * part.surface().triangles.size());
    part.save(file("part.stl"));
    EXPECT_NEAR(Workpiece(file("part.stl"), {0.1, GetParam()}).volume(), volume, 0.3);
    part.save(file("part.dexcut"));
    EXPECT_EQ(Workpiece(file("part.dexcut"), {{}, GetParam()}).volume(), part.volume());
}

TEST_P(Library, BadInputIsNamedAndChangesNothing) {
    Workpiece part = block();
    const auto expect = [](const std::string& message, const char* words) {
        EXPECT_NE(message.find(words), std::string::npos) << message;
    };
    expect(complaint([&] { part.cut({{}}); }), "set_tool");
    part.set_tool("flat:4");
    expect(complaint([&] { part.set_tool("flat:wide"); }), "flat:wide");
    expect(complaint([&] { part.set_tool({{{0, 0, 0}}, {{0, 0, 1}}}); }), "triangle 0 uses vertex 1");
    expect(complaint([&] { part.cut({{{0, 0, -1}}, {{NAN, 0, 0}}}); }), "position");
    expect(complaint([&] { part.cut({{{0, 0, -1}, {0, 0, 0, 0}}}); }), "rotation");
    expect(complaint([&] { part.run_program(file("none.nc")); }), "none.nc");
    expect(complaint([&] { part.material_at(NAN, 0); }), "position");
    expect(complaint([&] { part.surface(-1); }), "0 or more");
    expect(complaint([&] { part.save(file("part.step")); }), ".dexcut");
    expect(complaint([&] { Workpiece("box:0,0,0,1,1,1", {0, GetParam()}); }), "pitch");
    expect(complaint([&] { Workpiece("box:0,0,0,60,60,60", {0.001, GetParam()}); }, Error::Kind::resources), "fits");
    EXPECT_NEAR(part.volume(), 2000, 1e-6);
    part.cut({{{0, 0, -1}}});
    EXPECT_NEAR(2000 - part.volume(), 4 * pi, 0.05);
}

TEST_P(Library, APathFileIsPlacedAndBringsItsTools) {
    std::ofstream(file("log.csv")) << "x,y,z,cut,tool\n-2,0,-0.5,1,\n2,0,-0.5,0,flat:4\n2,0,-0.5,1,\n";
    Workpiece part = block();
    EXPECT_NE(complaint([&] { part.run_path(file("log.csv")); }).find("set_tool"), std::string::npos);
    part.set_tool("flat:2");
    part.run_path(file("log.csv") + ",scale=2");
    EXPECT_NEAR(part.volume(), 2000 - 5 * pi, 0.1);
}

TEST_P(Library, SavingReplacesNoFileThatTheWorkpieceHasReadButItsOwnSavedStock) {
    block().save(file("raw.stl"));
    block().save(file("raw.dexcut"));
    const Workpiece from_mesh(file("raw.stl"), {0.5, GetParam()});
    EXPECT_NE(complaint([&] { from_mesh.save(file("raw.stl")); }).find("is an input too"), std::string::npos);
    block().save(file("raw.stl"));

    Workpiece saved(file("raw.dexcut"), {{}, GetParam()});
    saved.set_tool("flat:2");
    saved.cut({{{0, 0, -1}}});
    saved.save(file("raw.dexcut"));
    EXPECT_NEAR(Workpiece(file("raw.dexcut")).volume(), 2000 - pi, 0.1);
}

} // namespace
