// A part that is turned by any angle between its operations.
#include "base/file.hpp"
#include "tests/support/json_run.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

namespace dexcut::test {
namespace {

class Reclamping : public testing::TestWithParam<const char*> {
  protected:
    void SetUp() override {
        if (run_dexcut({"run", "--stock", "box:0,0,0,1,1,1", "--backend", GetParam()}).status != 0) {
            GTEST_SKIP() << "no GPU: the CUDA back end cannot start";
        }
    }

    /// A cube of 20 about the origin gets a groove of 4 x 2 across its bottom, and then loses all above Z 10.
    std::string job(const std::string& place) const {
        scratch.write("groove.nc", "G21 F500 S1000 M3\nG0 X0 Y-20 Z20\nZ8\nG1 Y20\nG0 Z20\n");
        scratch.write("face.nc", "G21 F500 S1000 M3\nG0 X-50 Y0 Z30\nZ10\nG1 X50\nG0 Z30\n");
        return scratch.write("job.toml", fmt::format(R"(stock = "box:-10,-10,-10,10,10,10"
pitch = 0.1
[[operation]]
programs = ["groove.nc"]
tool = "flat:4"
[[operation]]
programs = ["face.nc"]
tool = "flat:40"
place = "{}"
)",
                                                     place));
    }

    Scratch scratch;
};

TEST_P(Reclamping, AnyTurnCutsTheWedgeThatGeometryGives) {
    for (const double degrees : {10.0, 30.0, 45.0}) {
        const auto json = json_of({"run", job(fmt::format("rotate=0/{}/0", 180 + degrees)), "--backend", GetParam()});
        const double angle = degrees * std::numbers::pi / 180;
        const double height = 10 * (std::sin(angle) + std::cos(angle) - 1);
        EXPECT_NEAR(json["operations"][0]["removed_volume"].get<double>(), 4 * 2 * 20, 0.05);
        EXPECT_NEAR(json["operations"][1]["removed_volume"].get<double>(), 20 * height * height / std::sin(2 * angle),
                    0.2);
    }
}

TEST_P(Reclamping, ASlantedPartIsProbedSavedAndReadAgain) {
    const std::string saved = scratch.path("part.dexcut");
    const auto json =
        json_of({"run", job("rotate=0/225/0"), "--probe", "1,0", "--out", saved, "--backend", GetParam()});
    EXPECT_NEAR(json["probes"][0]["spans"][0][0].get<double>(), 1 - 10 * std::numbers::sqrt2, 0.01);
    EXPECT_NEAR(json["probes"][0]["spans"][0][1].get<double>(), 10, 0.01);
    EXPECT_EQ(json_of({"run", saved, "--backend", "cpu"})["hash"], json["hash"]);
    EXPECT_EQ(json_of({"run", job("rotate=0/225/0"), "--backend", "cpu"})["hash"], json["hash"]);
}

TEST_P(Reclamping, TheFindingsOfASlantedPartAreWhereTheToolWas) {
    const std::string file = job("rotate=0/225/0");
    scratch.write("face.nc", "G21 F500 S1000 M3\nG0 X-50 Y0 Z30\nZ13\nX50\nZ30\n");
    const auto findings = json_of({"check", file, "--backend", GetParam()}, 1)["findings"];
    ASSERT_EQ(findings.size(), 1);
    EXPECT_EQ(findings[0]["line"], 4);
    EXPECT_GT(findings[0]["at"][2].get<double>(), 12.9);
    EXPECT_NEAR(findings[0]["volume"].get<double>(), 20 * std::pow(10 * std::numbers::sqrt2 - 13, 2), 0.3);
}

// The file is a cube from (0, 0, 0) to (4, 4, 4) at a pitch of 0.5, turned by 30 degrees about Z. It must never be
// written again.
TEST_P(Reclamping, ReadsTheSavedStockOfVersion2) {
    const std::string file = DEXCUT_SOURCE_FOLDER "/tests/saving/version2.dexcut";
    EXPECT_EQ(read_file(file)[8], 2);
    const auto json = json_of({"run", file, "--probe", "3.5,2.6", "--probe", "-1,3", "--backend", GetParam()});
    EXPECT_NEAR(json["volume"].get<double>(), 64, 1e-3);
    EXPECT_TRUE(json["probes"][0]["spans"].empty());
    EXPECT_NEAR(json["probes"][1]["spans"][0][1].get<double>(), 4, 1e-3);
}

INSTANTIATE_TEST_SUITE_P(, Reclamping, testing::Values("cpu", "cuda"),
                         [](const auto& each) { return std::string(each.param); });

} // namespace
} // namespace dexcut::test
