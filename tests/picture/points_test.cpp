#include "tests/support/stock.hpp"

#include <cstring>

namespace dexcut::test {
namespace {

DEXCUT_SUITE_ON_EACH_BACKEND(Points);

/// Brings `points` up to date as the viewer does through the host, and returns the number of pages copied.
std::size_t update(SteppedSimulation& stock, std::vector<Point>& points, bool everything, int level = 0) {
    const std::size_t run = points_per_page(level);
    points.resize(stock.points().page_extent() * run);
    stock.points().list_changes(everything);
    const PointSource::Changes changes = stock.points().copy(level);
    for (std::size_t i = 0; i < changes.pages.size(); ++i) {
        std::copy_n(&changes.points[i * run], run, &points[changes.pages[i] * run]);
    }
    return changes.pages.size();
}

std::uint32_t colour_of(const Point& point) { return point.look >> point_colour_shift & tool_colours; }

/// Of one colour, or of any.
std::size_t count(const std::vector<Point>& points, std::optional<std::uint32_t> colour = {}) {
    return std::count_if(points.begin(), points.end(), [&](const Point& point) {
        return point.look != 0 && colour_of(point) == colour.value_or(colour_of(point));
    });
}

bool same(const std::vector<Point>& a, const std::vector<Point>& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](const Point& p, const Point& q) { return p.position == q.position && p.look == q.look; });
}

TEST_P(Points, CoverTheSurfaceAndTellCutFacesApart) {
    const auto stock = make(box({}, {32, 32, 32}), 1);
    cut(*stock, box({}, {4, 6, 10}), {at(10, 10, 30)});
    std::vector<Point> points;
    update(*stock, points, false);
    EXPECT_EQ(count(points), 6 * 32 * 32 + 2 * (4 + 6) * 2);
    EXPECT_EQ(count(points, 1), 4 * 6 + 2 * (4 + 6) * 2);
    for (const Point& point : points) {
        if (colour_of(point) != 0) {
            ASSERT_FLOAT_EQ(std::min({point.position.x - 10, 14 - point.position.x, point.position.y - 10,
                                      16 - point.position.y, point.position.z - 30}),
                            0);
        }
    }
}

TEST_P(Points, OnlyChangedPagesAreRewrittenAndTheResultIsTheSame) {
    const auto stock = make(box({-10, -10, -10}, {10, 10, 10}), 0.125);
    std::vector<Point> points;
    const std::size_t all = update(*stock, points, false);
    EXPECT_EQ(update(*stock, points, false), 0);
    cut(*stock, ball(0.5, 16), {at(1, 1, 10)});
    EXPECT_LT(update(*stock, points, false), all / 50);

    Random random(5);
    for (int i = 0; i < 4; ++i) {
        const Mesh tool = random.tool();
        cut(*stock, tool, random.poses(2));
        update(*stock, points, false);
    }
    std::vector<Point> fresh;
    update(*stock, fresh, true);
    EXPECT_TRUE(same(points, fresh));
}

TEST_P(Points, WritingInPlaceEqualsCopying) {
    const auto stock = make(ball(5), 0.1);
    std::vector<Point> copied;
    update(*stock, copied, true);
    const Buffer<Point> buffer(stock->stream(), copied.size());
    stock->points().list_changes(true);
    stock->points().write(buffer.data(), 0);
    EXPECT_TRUE(same(buffer.download(buffer.size()), copied));
}

TEST_P(Points, ThinningKeepsEveryOtherRay) {
    const auto stock = make(box({}, {32, 32, 32}), 1);
    std::vector<Point> points;
    update(*stock, points, true, 1);
    EXPECT_EQ(count(points), 6 * 16 * 16);
    for (const Point& point : points) {
        const Float3 across = to_field(point.position, static_cast<int>(point.look >> point_axis_shift) - 1);
        ASSERT_EQ(std::fmod(across.x, 2.0F), 0.5F);
        ASSERT_EQ(std::fmod(across.y, 2.0F), 0.5F);
    }
}

TEST_P(Points, SliversAreKeptButNeitherDrawnNorProbed) {
    // At 16 the sliver lies across two bricks.
    for (const double level : {8.0, 16.0}) {
        const auto stock = make(box({}, {16, 16, 32}), 1);
        const double step = stock->lattice().step();
        cut(*stock, box({-1, -1, -1}, {17, 17, level - step}), {{}});
        cut(*stock, box({-1, -1, level + step}, {17, 17, 33}), {{}});
        EXPECT_EQ(stock->measure().ends, 2 * 16 * 16);
        std::vector<Point> points;
        update(*stock, points, false);
        EXPECT_EQ(count(points), 0);
        EXPECT_TRUE(stock->probe(8, 8).spans.empty());
    }
}

TEST_P(Points, HaveTheColourOfTheToolThatCutThem) {
    const auto stock = make(box({}, {32, 32, 32}), 1);
    const ToolShape tool = ToolShape::of(Solid(box({}, {2, 2, 10}), "tool"));
    for (const int turn : {0, 1, 2, 3}) {
        stock->set_tool(tool, turn == 3 ? 7 : turn);
        stock->move_to({at(4 + 6 * turn, 10, 30)});
    }
    stock->flush();
    std::vector<Point> points;
    update(*stock, points, false);
    constexpr std::size_t pocket = 2 * 2 + 4 * 2 * 2;
    EXPECT_EQ(count(points, 1), 2 * pocket);
    EXPECT_EQ(count(points, 2), pocket);
    EXPECT_EQ(count(points, 3), pocket);
}

} // namespace
} // namespace dexcut::test
