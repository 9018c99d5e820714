// Saved stocks that are cut off, damaged or made up.
#include "base/bytes.hpp"
#include "base/crc32.hpp"
#include "base/file.hpp"
#include "formats/saved_stock/stock_file.hpp"
#include "stock/saving.hpp"
#include "surface/surface.hpp"
#include "tests/support/files.hpp"
#include "tests/support/stock.hpp"

namespace dexcut::test {
namespace {

class BadStockFile : public testing::Test {
  protected:
    static SavedStock parse(const std::string& bytes) { return parse_stock(bytes, "a.dexcut", 100'000'000); }
    static std::string refusal(const std::string& bytes) {
        return error_of([&] { parse(bytes); });
    }

    /// With the checksum that suits it.
    static std::string signed_anew(std::string bytes) {
        const std::size_t summed = bytes.size() - 4;
        store_bytes(bytes.data() + summed, crc32_of(bytes.substr(0, summed)), std::endian::little);
        return bytes;
    }

    template <class T> std::string with(std::size_t offset, T value) const {
        std::string bytes = good;
        store_bytes(bytes.data() + offset, value, std::endian::little);
        return signed_anew(bytes);
    }

    std::string good = read_file(DEXCUT_SOURCE_FOLDER "/tests/saving/version1.dexcut");
};

TEST(Crc32, GivesThePublishedCheckValue) { EXPECT_EQ(crc32_of("123456789"), 0xCBF43926U); }

TEST_F(BadStockFile, CutOffAtAnyByteItIsRefusedByName) {
    for (std::size_t size = 0; size < good.size(); ++size) {
        ASSERT_TRUE(contains(refusal(good.substr(0, size)), "a.dexcut: is cut off")) << size;
    }
    EXPECT_TRUE(contains(refusal(good + '\n'), "a.dexcut: is damaged"));
}

TEST_F(BadStockFile, WithAnyBitFlippedItIsRefusedByName) {
    for (std::size_t bit = 0; bit < 8 * good.size(); ++bit) {
        std::string bytes = good;
        bytes[bit / 8] = static_cast<char>(bytes[bit / 8] ^ 1 << bit % 8);
        ASSERT_TRUE(contains(refusal(bytes), "a.dexcut: is ")) << bit;
    }
}

TEST_F(BadStockFile, DamageUnderAValidChecksumIsRefusedOrHarmless) {
    Random random(1);
    std::size_t refused = 0;
    for (std::size_t at = 0; at < good.size() - 4; ++at) {
        std::string bytes = good;
        bytes[at] = static_cast<char>(bytes[at] ^ (1 + random.below(255)));
        bytes = signed_anew(bytes);
        if (refusal(bytes).starts_with("a.dexcut: ")) {
            ++refused;
            continue;
        }
        const auto stock = std::make_shared<SavedStock>(parse(bytes));
        Simulation simulation(open_stream({BackendKind::cpu, 1, {}}).stream, stock);
        ASSERT_TRUE(save_stock(simulation.stream(), simulation.stock()).fields == stock->fields) << at;
        EXPECT_FALSE(extract_surface(simulation.stream(), simulation.stock(), 0, 1).triangles.empty());
    }
    EXPECT_GT(refused, good.size() / 2);
}

TEST_F(BadStockFile, AHeaderThatCannotBeIsNamed) {
    EXPECT_TRUE(contains(refusal("solid part\n"), "is not a saved stock"));
    EXPECT_TRUE(contains(refusal(with(8, 3U)), "is of format version 3"));
    EXPECT_TRUE(contains(refusal(with(20, 2U)), "neither one field nor three"));
    EXPECT_TRUE(contains(refusal(with(24, 65537U)), "more than 65,536"));
    EXPECT_TRUE(contains(refusal(with(24, 65536U)), "bounds do not suit"));
    EXPECT_TRUE(contains(refusal(with(36, std::nan(""))), "pitch"));
    EXPECT_TRUE(contains(refusal(with(44, Box::far)), "coordinate"));
    EXPECT_TRUE(contains(refusal(with(68, -1.0)), "axes"));
    EXPECT_TRUE(contains(refusal(with(188, 0U)), "not of the size"));
    EXPECT_TRUE(contains(refusal(with(192, 1U << 28U)), "not of the size"));
    EXPECT_TRUE(contains(refusal(with(196, ~0U)), "ends before its contents"));
}

TEST_F(BadStockFile, RaysThatCannotBeAreNamed) {
    const auto changed = [&](auto change) {
        SavedStock stock = parse(good);
        change(stock.fields[2]);
        return refusal(format_stock(stock));
    };
    EXPECT_TRUE(contains(changed([](SavedField& field) { ++field.starts[1]; }), "never leaves"));
    EXPECT_TRUE(contains(changed([](SavedField& field) { field.ends[1].depth = 0; }), "out of order"));
    EXPECT_TRUE(contains(changed([](SavedField& field) { field.ends[0].depth = -1; }), "outside the lattice"));
    EXPECT_TRUE(contains(changed([](SavedField& field) { field.ends[1].depth = 48003; }), "outside the lattice"));
    EXPECT_TRUE(contains(changed([](SavedField& field) { field.ends[0].normal = 0x8000; }), "normal"));
}

TEST_F(BadStockFile, OneThatWouldNotFitIsRefusedBeforeItIsExpanded) {
    EXPECT_TRUE(contains(error_of<ResourceError>([&] { parse_stock(good, "a.dexcut", 1000); }), "a.dexcut: needs"));
    EXPECT_TRUE(contains(error_of<ResourceError>([&] { plan_pages(parse(good), 1000); }), "a.dexcut: needs"));
}

} // namespace
} // namespace dexcut::test
