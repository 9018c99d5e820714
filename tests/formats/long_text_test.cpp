// Text meshes so long that several threads parse them read as short ones do.
#include "formats/mesh/mesh_file.hpp"
#include "tests/support/files.hpp"

#include <fmt/core.h>

namespace dexcut::test {
namespace {

constexpr std::uint32_t long_text_triangles = 60'000;

/// Triangle i has the corners (i, 0, 0), (i, 1, 0) and (i, 0, 1).
void expect_row_of_triangles(const Mesh& mesh) {
    ASSERT_EQ(mesh.triangles.size(), long_text_triangles);
    for (std::uint32_t i = 0; i < long_text_triangles; ++i) {
        const auto [a, b, c] = mesh.triangles[i];
        const double x = i;
        ASSERT_TRUE(mesh.vertices[a] == (Double3{x, 0, 0}) && mesh.vertices[b] == (Double3{x, 1, 0}) &&
                    mesh.vertices[c] == (Double3{x, 0, 1}))
            << i;
    }
}

TEST(LongText, AnObjMayCountBackAndContinueItsLinesAcrossParts) {
    for (const char* end : {"\n", "\r\n"}) {
        std::string text;
        for (std::uint32_t i = 0; i < long_text_triangles; ++i) {
            text += fmt::format(R"(v {0} 0 0{1}v {0} 1 0{1}v {0} \{1}0 1{1}f {2} \{1}-2 \{1}-1{1})", i, end, 3 * i + 1);
        }
        ASSERT_GT(text.size(), 3 << 20);
        expect_row_of_triangles(parse_mesh(text, "row.obj"));
        EXPECT_TRUE(contains(error_of([&] { parse_mesh(text + "v 1 x 3\n", "row.obj"); }), "row.obj:420001"));
    }
}

TEST(LongText, AnStlNamesTheLineOfItsFirstFault) {
    std::string text = "solid row\n";
    for (std::uint32_t i = 0; i < long_text_triangles; ++i) {
        text += fmt::format(
            "facet normal 1 0 0\nouter loop\nvertex {0} 0 0\nvertex {0} 1 0\nvertex {0} 0 1\nendloop\nendfacet\n", i);
    }
    text += "endsolid row\n";
    expect_row_of_triangles(parse_mesh(text, "row.stl"));
    for (const char* vertex : {"vertex 50000 1", "vertex 30000 1"}) {
        text[text.find(vertex) + 13] = '?';
    }
    EXPECT_TRUE(contains(error_of([&] { parse_mesh(text, "row.stl"); }), "row.stl:210005"));
}

} // namespace
} // namespace dexcut::test
