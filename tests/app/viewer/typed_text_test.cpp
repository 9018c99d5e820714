// What is typed into the window's fields, and the form of a cutter.
#include "app/viewer/cutter_form.hpp"
#include "app/viewer/typed_text.hpp"
#include "dexcut/shapes.hpp"
#include "tools/cutter_spec.hpp"

#include <gtest/gtest.h>

namespace dexcut::app {
namespace {

constexpr Units inches{true};

TEST(TypedText, LengthsTakeFractionsAndUnits) {
    for (const auto& [text, length] :
         {std::pair{"1/32", 0.79375}, std::pair{"1 1/2", 38.1}, std::pair{"-1-1/4\"", -31.75}, std::pair{"0,5", 12.7},
          std::pair{" 6 MM", 6.0}, std::pair{".25in", 6.35}}) {
        EXPECT_NEAR(parse_typed_length(text, inches).value_or(0), length, 1e-12) << text;
    }
    for (const char* text : {"", "1/0", "1/2/3", "1 2", "x", "1e999", "nan", "1/-2"}) {
        EXPECT_FALSE(parse_typed_length(text, {})) << text;
    }
}

TEST(TypedText, ASpecIsReadInTheWindowsUnit) {
    EXPECT_EQ(spec_in_units("flat:0.5", inches), "flat:0.5in");
    EXPECT_EQ(spec_in_units("vbit:1/4,angle=60,holder=32mmx2,stickout=1", inches),
              "vbit:0.25in,angle=60,holder=32mmx2in,stickout=1in");
    EXPECT_EQ(spec_in_units("a 1.stl,scale=2,rotate=0/90/0,at=1/0/2", inches),
              "a 1.stl,scale=2,rotate=0/90/0,at=1in/0/2in");
    EXPECT_EQ(spec_in_units("insert:CNMG120408,approach=95,hand=left", inches),
              "insert:CNMG120408,approach=95,hand=left");
    EXPECT_EQ(spec_in_units("flat:6,flute=20", {}), "flat:6,flute=20");
}

TEST(TypedText, ASpecThatIsShownInInchesStaysTheSameShape) {
    EXPECT_EQ(spec_for_typing("bull:12.7,corner=1,stickout=30,holder=32x50.8", inches),
              "bull:0.5in,corner=1mm,stickout=30mm,holder=32mmx2in");
    const std::string bar = "cylinder:z,30,-7,0,at=1/2/3";
    const Shape typed = parse_shape(spec_in_units(spec_for_typing(bar, inches), inches));
    EXPECT_TRUE(typed.geometry == parse_shape(bar).geometry);
    EXPECT_TRUE(typed.placement == parse_shape(bar).placement);
}

TEST(CutterForms, EveryKindStartsAsAValidTool) {
    for (const char* start :
         {"flat:6,flute=20,stickout=30,holder=32x50", "ball:0.125in", "burr.obj", "", "parting:3"}) {
        for (const CutterKind& kind : cutter_kinds()) {
            CutterForm form(start);
            form.set_kind(kind, {});
            EXPECT_NO_THROW(ToolSpec(form.spec())) << form.spec();
            EXPECT_EQ(CutterForm(form.spec()).kind(), &kind);
        }
    }
}

TEST(CutterForms, AFieldChangesOnlyItsOwnKey) {
    CutterForm form("bull:0.25in,corner=1,shank=2x6/6");
    form.set("corner", "0.5");
    form.set("flute", "12");
    form.set_holder("28x50", {});
    EXPECT_EQ(form.spec(), "bull:0.25in,corner=0.5,shank=2x6/6,flute=12,stickout=31.75,holder=28x50");
    EXPECT_EQ(tooling::parse_cutter(form.spec()).holder.front().bottom, 31.75);
}

} // namespace
} // namespace dexcut::app
