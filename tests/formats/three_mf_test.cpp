// Reading and writing 3MF, and the fixtures that are made from sizes.
#include "base/file.hpp"
#include "tests/support/json_run.hpp"

#include <fmt/core.h>
#include <zip.h>

namespace dexcut::test {
namespace {

class ThreeMf : public testing::Test {
  protected:
    /// Writes a file whose only object is a tetrahedron with three edges of 6 along the axes, so its volume is 36.
    std::string write(const std::string& unit, const std::string& items) const {
        const std::string schemas = "http://schemas.openxmlformats.org/package/2006/";
        const std::array<std::pair<const char*, std::string>, 3> parts{
            {{"[Content_Types].xml", fmt::format(R"(<?xml version="1.0"?><Types xmlns="{}content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/></Types>)",
                                                 schemas)},
             {"_rels/.rels", fmt::format(R"(<?xml version="1.0"?><Relationships xmlns="{}relationships">
<Relationship Target="/3D/a.model" Id="r" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
</Relationships>)",
                                         schemas)},
             {"3D/a.model", fmt::format(R"(<?xml version="1.0"?>
<model unit="{}" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02"><resources>
<object id="1" type="model"><mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="6" y="0" z="0"/>
<vertex x="0" y="6" z="0"/><vertex x="0" y="0" z="6"/></vertices><triangles><triangle v1="0" v2="2" v3="1"/>
<triangle v1="0" v2="1" v3="3"/><triangle v1="0" v2="3" v3="2"/><triangle v1="1" v2="2" v3="3"/></triangles></mesh>
</object></resources><build>{}</build></model>)",
                                        unit, items)}}};
        std::string file = scratch.path("part.3mf");
        zip_t* archive = zip_open(file.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
        for (const auto& [name, text] : parts) {
            zip_file_add(archive, name, zip_source_buffer(archive, text.data(), text.size(), 0), 0);
        }
        EXPECT_EQ(zip_close(archive), 0);
        return file;
    }

    static double volume_of(const std::string& stock) {
        return json_of({"run", "--stock", stock, "--grid", "200"})["volume"];
    }

    Scratch scratch;
    std::string one = R"(<item objectid="1"/>)";
};

TEST_F(ThreeMf, ItsUnitIsApplied) {
    for (const auto& [unit, size] :
         {std::pair{"millimeter", 1.0}, std::pair{"inch", 25.4}, std::pair{"centimeter", 10.0}}) {
        EXPECT_NEAR(volume_of(write(unit, one)) / (size * size * size), 36, 0.02) << unit;
    }
}

TEST_F(ThreeMf, EachItemIsABodyEvenIfItIsMirrored) {
    const std::string file = write("millimeter", one + R"(<item objectid="1" transform="-2 0 0 0 1 0 0 0 1 -3 0 0"/>)");
    EXPECT_NEAR(volume_of(file), 108, 0.2);
    EXPECT_NEAR(volume_of(file + ",body=2"), 72, 0.1);
    EXPECT_EQ(json_of({"run", "--stock", file + ",body=2"})["stock"]["bounds"][0], -15);
    EXPECT_TRUE(contains(run_dexcut({"run", "--stock", file + ",body=3"}).err, "has 2"));
}

TEST_F(ThreeMf, ADamagedFileIsRefusedByName) {
    const std::string whole = read_file(write("millimeter", one));
    for (const std::string& bytes :
         {whole.substr(0, whole.size() / 2), std::string("solid"), read_file(write("millimeter", "")),
          read_file(write("millimeter", R"(<item objectid="7"/>)")), read_file(write("cubit", one))}) {
        const Outcome outcome = run_dexcut({"run", "--stock", scratch.write("bad.3mf", bytes)});
        EXPECT_EQ(outcome.status, 2);
        EXPECT_TRUE(contains(outcome.err, "bad.3mf: "));
    }
}

TEST_F(ThreeMf, AnExportIsTheSameSolidAsTheStl) {
    const std::string flange = DEXCUT_SOURCE_FOLDER "/assets/flange.nc";
    json_of({"run", flange, "--grid", "150", "--out", scratch.path("a.3mf"), "--out", scratch.path("a.stl")});
    const auto read = [&](const char* name) { return json_of({"run", "--stock", scratch.path(name), "--grid", "90"}); };
    EXPECT_NEAR(read("a.3mf")["volume"].get<double>(), read("a.stl")["volume"].get<double>(), 0.01);
    EXPECT_EQ(read("a.3mf")["warnings"], read("a.stl")["warnings"]);
}

TEST(FixtureShapes, AViseAndAClampLieAsTheirSizesSay) {
    const auto spans = [](const char* shape, const char* place) {
        return json_of({"run", "--stock", shape, "--pitch", "0.5", "--probe", place})["probes"][0]["spans"];
    };
    const char* vise = "vise:30,100,40,20";
    EXPECT_NEAR(spans(vise, "0,14")[0][1].get<double>(), -40, 1e-3);
    EXPECT_NEAR(spans(vise, "49,16")[0][1].get<double>(), 0, 1e-3);
    EXPECT_NEAR(spans(vise, "-49,-34")[0][1].get<double>(), 0, 1e-3);
    const char* clamp = "clamp:80,24,12,30";
    EXPECT_NEAR(spans(clamp, "-20,11")[0][0].get<double>(), 0, 1e-3);
    EXPECT_NEAR(spans(clamp, "-20,11")[0][1].get<double>(), 12, 1e-3);
    EXPECT_NEAR(spans(clamp, "-79,0")[0][0].get<double>(), -30, 1e-3);
    EXPECT_TRUE(contains(run_dexcut({"run", "--stock", "vise:30,100"}).err, "vise:OPENING"));
}

} // namespace
} // namespace dexcut::test
