// Where a program takes the tool over a stock, and the stock that is guessed for it.
#include "job/guess/stock.hpp"
#include "job/survey.hpp"
#include "tests/nc/programs.hpp"

#include <numbers>

namespace dexcut::test {
namespace {

/// Over a stock whose top is Z0, and above which Z10 is clear.
ProgramPath toolpath_of(const std::string& lines, const nc::Options& options = {}) {
    return {std::make_shared<nc::Program>(interpreted("G21 G90 F100 M3 | " + lines, options)),
            {{-50, -50, -10}, {50, 50, 0}}};
}

std::string discretised_moves_of(const ProgramPath& toolpath) {
    std::string text;
    for (std::size_t i = 0; i < toolpath.size(); ++i) {
        const std::optional<DiscretisedMove> motion = toolpath.discretise(i, 0.01);
        text += i > 0 ? "; " : "";
        text += motion ? fmt::format("{} to {}", text_of(motion->from), text_of(motion->to)) : "none";
    }
    return text;
}

TEST(GcodeToolpath, StartsAtThePlaceThatIsNamed) {
    for (const Case& c : {Case{"G92 X0 Y0 Z0 | G1 X10 Z-2", "0,0,0 to 10,0,-2"},
                          {"G10 L20 P1 X1 Y2 Z0 | G1 X10 Z-2", "1,2,0 to 10,2,-2"},
                          {"G92 X10 Y10 Z5 | G1 Z-1 | G1 X15", "10,10,5 to 10,10,-1; 10,10,-1 to 15,10,-1"},
                          {"G0 Z0 | G92 X3 | G92 Y4 | G1 X10 Z-2", "none; 3,4,0 to 10,4,-2"},
                          {"G28 | G92 X0 Y0 Z0 | G1 X10 Z-2", "none; 0,0,0 to 10,0,-2"},
                          {"G92 X0 Y0 Z0 | M0 | G92 Z19 | G1 Z-1", "0,0,19 to 0,0,-1"},
                          {"G92 X1 Y2 | G1 Z-1", "1,2,10 to 1,2,-1"},
                          {"T1 M6 | G92 X0 Y0 Z0 | G41 G1 X10 Z-1", "0,0,0 to 10,2,-1"}}) {
        const ProgramPath toolpath = toolpath_of(c.lines);
        EXPECT_EQ(discretised_moves_of(toolpath), c.expected) << c.lines;
        EXPECT_TRUE(toolpath.warnings().empty()) << c.lines;
        EXPECT_EQ(warnings(toolpath.program()), "") << c.lines;
    }
    nc::Options options;
    options.offsets[0] = Double3{5, 0, -1};
    options.mirror[0] = true;
    const ProgramPath moved = toolpath_of("G92 X1 Y0 Z0 | G1 X11", options);
    EXPECT_EQ(discretised_moves_of(moved), "-6,0,-1 to -16,0,-1");
    EXPECT_EQ(text_of(moved.shown_after(0).tip), "-6,0,-1");
    EXPECT_NEAR(moved.program().seconds, 6, 1e-9);
}

TEST(GcodeToolpath, StartsAnArcAtThePlaceThatIsNamed) {
    const ProgramPath toolpath = toolpath_of("G92 X10 Y0 Z0 | G3 X-10 Z-2 I-10");
    EXPECT_EQ(text_of(toolpath.program()), "arc -10,0,-2 about 0,0,0 turns 1");
    EXPECT_LT(length(toolpath.discretise(0, 0.001).value_or(DiscretisedMove{}).at(0.5) - Double3{0, 10, -1}), 0.002);
}

TEST(GcodeToolpath, CutsNothingByNamingAPlace) {
    EXPECT_EQ(discretised_moves_of(toolpath_of("G92 X0 Y0 Z0")), "");
    for (const char* lines : {"G92 X0 Y0 Z0 | G0 Z5 | X10", "G92 Z0 | G0 X10 Y10 | Z5", "G92 X0 Y0 Z0 | G0 X10"}) {
        EXPECT_TRUE(tools_below(toolpath_of(lines)).empty()) << lines;
    }
    EXPECT_EQ(discretised_moves_of(toolpath_of("G92 X0 Y0 Z-10 | G0 Z5")), "0,0,5 to 0,0,5");
}

TEST(GcodeToolpath, BoundsAnArcExactly) {
    const double side = 10 * std::numbers::sqrt2;
    for (const auto& [lines, box] : {std::pair<std::string, Box>{"G3 X-10 I-10 J-10", {{-10, 10, 0}, {10, side, 0}}},
                                     {"G2 X-10 I-10 J-10", {{-side, -side, 0}, {side, 10, 0}}},
                                     {"G2 Y-10 I-10 J-10", {{10, -10, 0}, {side, 10, 0}}},
                                     {"G3 Z-3 I-1 P7", {{8, 9, -3}, {10, 11, 0}}},
                                     {"G19 G2 J2", {{10, 10, -2}, {10, 14, 2}}}}) {
        const Box found =
            toolpath_of("G92 X10 Y10 Z0 | " + lines).discretise(0, 0.5).value_or(DiscretisedMove{}).tip_bounds();
        EXPECT_LT(length(found.low - box.low) + length(found.high - box.high), 1e-9) << lines;
    }
}

TEST(GcodeToolpath, CountsARiseOnlyAfterTheFirstCutHoweverLongTheProgram) {
    std::string rises;
    for (int i = 1; i <= 5000; ++i) {
        rises += fmt::format(" | G0 Z{:.3f}", -9 + 0.001 * i);
    }
    const ToolUse late = tools_below(toolpath_of("G92 X0 Y0 Z-9" + rises + " | G1 X1")).at(0);
    EXPECT_EQ(late.first_move, 5000U);
    EXPECT_EQ(text_of(late.tips.low) + " " + text_of(late.tips.high), "0,0,-4 1,0,-4");
    const ToolUse early = tools_below(toolpath_of("G92 X0 Y0 Z-9 | G1 X1" + rises)).at(0);
    EXPECT_EQ(early.first_move, 0U);
    EXPECT_EQ(text_of(early.tips.low) + " " + text_of(early.tips.high), "0,0,-9 1,0,-4");
}

TEST(GcodeToolpath, ArrivesFromAboveWhereNoPlaceIsNamed) {
    EXPECT_EQ(discretised_moves_of(toolpath_of("G1 X10 Y0 Z-2")), "10,0,10 to 10,0,-2");
    const ProgramPath half_named = toolpath_of("G92 X3 Z0 | G1 X10 Z-2");
    EXPECT_EQ(discretised_moves_of(half_named), "3,0,0 to 10,0,-2");
    EXPECT_TRUE(contains(half_named.warnings().at(0), "Y is not set"));
}

TEST(GcodeSurvey, GuessesTheStockAtTheWorkOffset) {
    nc::Options options;
    options.offsets[0] = Double3{0, 0, -50};
    options.offsets[1] = Double3{100, 0, 20.5};
    for (const Case& c : {Case{"G1 Z-1 | X10", "-1,-1,-52 to 11,1,-50"},
                          {"G28 | G55 G0 X0 Y0 Z5 | G1 Z-1 | X10", "99,-1,18 to 111,1,20.5"},
                          {"G0 X1 | G1 Z0 | X10", "0,-1,-50 to 11,1,-45.1"}}) {
        const auto program = std::make_shared<nc::Program>(started(c.lines, options));
        const Box box = guess_stock(program, Heights(*program), {}).value_or(Box{});
        EXPECT_EQ(fmt::format("{} to {}", text_of(box.low), text_of(box.high)), c.expected) << c.lines;
    }
}

TEST(GcodeSurvey, TakesTheWorkOffsetOfTheFirstFeed) {
    nc::Options options;
    options.offsets[1] = Double3{1, 2, 3};
    for (const Case& c : {Case{"G55 G1 X1 | G54 X2 | M30", "1,2,3"},
                          {"G1 X1 | G55 X2", "0,0,0"},
                          {"G55 X1 | M30", "1,2,3"},
                          {"G10 L2 P1 Z-9 | G52 X4 | G1 X1 | G10 L2 P1 Z-8 | X2", "0,0,-9"}}) {
        EXPECT_EQ(text_of(started(c.lines, options).work_origin), c.expected) << c.lines;
    }
    options.mirror[2] = true;
    EXPECT_EQ(text_of(started("G55 G1 X1", options).work_origin), "1,2,-3");
}

} // namespace
} // namespace dexcut::test
