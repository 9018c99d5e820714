// Reading and writing job files, and running their operations.
#include "base/file.hpp"
#include "dexcut/job_file.hpp"
#include "dexcut/options.hpp"
#include "tests/support/json_run.hpp"

#include <numbers>

namespace dexcut::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* stored_job = DEXCUT_SOURCE_FOLDER "/tests/job/version1/job.toml";
/// Both faces of 40 x 20 lose 1, and the hole goes 3 further.
constexpr double stored_volume = 40 * 20 * 8 - 9 * std::numbers::pi * 3;

class JobFiles : public testing::Test {
  protected:
    void SetUp() override { fs::copy(fs::path(stored_job).parent_path(), scratch.path("")); }

    std::string refusal(const std::string& text) const {
        const std::string file = scratch.write("bad.toml", text);
        const Outcome outcome = run_dexcut({"run", file});
        EXPECT_EQ(outcome.status, 2) << text;
        return replaced(outcome.err, file, "");
    }

    Scratch scratch;
    std::string job = scratch.path("job.toml");
};

TEST_F(JobFiles, TheFileOfVersion1IsCheckedThroughBothOperations) {
    const auto json = json_of({"check", stored_job, "--probe", "30,10"}, 1);
    EXPECT_NEAR(json["volume"].get<double>(), stored_volume, 1);
    EXPECT_EQ(json["operations"][0]["name"], "Top");
    EXPECT_NEAR(json["operations"][0]["removed_volume"].get<double>(), 800, 0.5);
    EXPECT_NEAR(json["operations"][1]["removed_volume"].get<double>(), 800 + 27 * std::numbers::pi, 1);
    EXPECT_NEAR(json["probes"][0]["spans"][0][0].get<double>(), -9, 1e-3);
    EXPECT_NEAR(json["probes"][0]["spans"][0][1].get<double>(), -4, 1e-3);
    // The design has no hole.
    ASSERT_EQ(json["findings"].size(), 1);
    EXPECT_EQ(json["findings"][0]["kind"], "gouge");
    EXPECT_EQ(json["findings"][0]["operation"], 2);
    EXPECT_EQ(json["findings"][0]["line"], 5);
}

TEST_F(JobFiles, AJobIsWrittenAsItIsReadAndMovesWithItsFolder) {
    JobFile own = read_job(job);
    own.setup.operations[0].name = "Верх \"1\"\n[tools] \\ 上";
    for (const auto& [setting, text] :
         std::initializer_list<std::pair<Setting, const char*>>{{Setting::units, "mm"},
                                                                {Setting::rapid_rate, "12000"},
                                                                {Setting::ignore, "G187"},
                                                                {Setting::block_delete, ""},
                                                                {Setting::mirror, "c"},
                                                                {Setting::controller, "fanuc"},
                                                                {Setting::probe, "1,2"},
                                                                {Setting::fail_on, "rapid"},
                                                                {Setting::measure, "wall:1,1,-1"},
                                                                {Setting::fixture, "clamp:80,25,12,10,at=0/5/90"},
                                                                {Setting::until, "7"}}) {
        set_option(own.setup, own.run, setting, text);
    }
    fs::create_directories(scratch.path("a/jobs"));
    write_job(scratch.path("a/jobs/copy.toml"), own);
    EXPECT_TRUE(contains(read_file(scratch.path("a/jobs/copy.toml")), "\"../../face.nc\""));
    const JobFile again = read_job(scratch.path("a/jobs/copy.toml"));
    EXPECT_TRUE(again.setup.operations == own.setup.operations);
    EXPECT_TRUE(again.setup.checks == own.setup.checks);
    EXPECT_TRUE(again.setup.tools == own.setup.tools);
    EXPECT_EQ(again.run.probes, own.run.probes);
    EXPECT_EQ(again.run.fail_on, own.run.fail_on);
    EXPECT_TRUE(again.run.gauges == own.run.gauges);
}

TEST_F(JobFiles, SavingKeepsTheUsersComments) {
    scratch.write("job.toml", replaced(read_file(job), "pitch = 0.25", "# Fine enough\npitch = 0.25 # for a preview"));
    JobFile own = read_job(job);
    own.setup.grid.pitch = 0.5;
    write_job(job, own);
    EXPECT_TRUE(contains(read_file(job), "# Fine enough\npitch = 0.5"));
    EXPECT_TRUE(contains(read_file(job), "# for a preview"));
    EXPECT_TRUE(contains(read_file(job), "# This job file must open"));
}

TEST_F(JobFiles, CommentsGoWithTheirOperations) {
    scratch.write(
        "job.toml",
        "# First\n[[operation]]\nprograms = 'face.nc' # one\n# Second\n[[operation]]\nprograms = ['hole.nc']\n");
    JobFile own = read_job(job);
    std::ranges::reverse(own.setup.operations);
    write_job(job, own);
    EXPECT_TRUE(contains(
        read_file(job),
        "# Second\n[[operation]]\nprograms = [\"hole.nc\"]\n\n# First\n[[operation]]\nprograms = [\"face.nc\"] # one"));
}

TEST_F(JobFiles, OptionsOutrankTheFile) {
    const auto json = json_of({"run", job, "--grid", "100", "--tool", "2=flat:2", "--stock", "box:0,0,-10,35,20,0"});
    EXPECT_NEAR(json["pitch"].get<double>(), 0.35, 1e-9);
    EXPECT_NEAR(json["volume"].get<double>(), 35 * 20 * 8 - 3 * std::numbers::pi, 1);
}

TEST_F(JobFiles, HoweverItWasSavedItGivesTheSamePart) {
    const std::string text = read_file(job);
    const auto hash = json_of({"run", job})["hash"];
    for (const std::string& other : {replaced(text, "\n", "\r\n"), "\xEF\xBB\xBF" + text, as_utf16(text),
                                     replaced(text, "\"", "'"), replaced(text, "version = 1", "")}) {
        EXPECT_EQ(json_of({"run", scratch.write("other.toml", other)})["hash"], hash) << other;
    }
}

TEST_F(JobFiles, AMistakeIsNamedWithItsLine) {
    EXPECT_TRUE(refusal("version = 1\nstok = \"box:0,0,0,1,1,1\"\n").starts_with(":2:"));
    EXPECT_TRUE(contains(refusal("stok = \"box:0,0,0,1,1,1\"\n"), "'stock'"));
    EXPECT_TRUE(contains(refusal("version = 2\n"), "version"));
    EXPECT_TRUE(refusal("\npitch = \"fine\"\n").starts_with(":2:"));
    EXPECT_TRUE(refusal("\n\nstock = \"box\n").starts_with(":3:"));
    EXPECT_TRUE(contains(refusal("[[operation]]\nprograms = [\"none.nc\"]\n"), "none.nc: there is no such file"));
    EXPECT_TRUE(refusal("[[operation]]\nplace = \"scale=2\"\n").starts_with(":2:"));
    EXPECT_TRUE(refusal("[[operation]]\npitch = 1\n[[operation]]\npitch = 2\n").starts_with(":4:"));
    std::filesystem::resize_file(scratch.write("huge.toml", ""), 257 << 20);
    EXPECT_TRUE(contains(error_of([&] { read_job(scratch.path("huge.toml")); }), "limit of 256 MiB"));
}

TEST_F(JobFiles, AFixtureStandsOnlyInItsOwnOperation) {
    const std::string jaws = "vise:20,60,20,10,at=20/10/-6";
    scratch.write("job.toml", replaced(read_file(job), jaws, "vise:20,60,20,10,at=20/10/-0.5"));
    const auto findings = json_of({"check", job}, 1)["findings"];
    for (const auto& finding : findings) {
        EXPECT_EQ(finding["operation"], finding["kind"] == "gouge" ? 2 : 1);
    }
    EXPECT_EQ(findings[0]["kind"], "fixture");
    EXPECT_NEAR(findings[0]["depth"].get<double>(), 0.5, 0.05);
}

TEST_F(JobFiles, TheReportHasASheetForEachOperation) {
    scratch.write("job.toml", replaced(read_file(job), "\"Bottom\"", "\"<b>Bottom\""));
    run_dexcut({"check", job, "--out", scratch.path("report.html")});
    const std::string html = read_file(scratch.path("report.html"));
    EXPECT_TRUE(contains(html, "&#60;b&#62;Bottom"));
    EXPECT_FALSE(contains(html, "<b>Bottom"));
    EXPECT_TRUE(contains(html, "vise:20,60,20,10"));
    EXPECT_TRUE(contains(html, "Turn by 180°"));
}

} // namespace
} // namespace dexcut::test
