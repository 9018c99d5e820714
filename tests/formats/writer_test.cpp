#include "base/bytes.hpp"
#include "base/file.hpp"
#include "formats/mesh/float_vertices.hpp"
#include "formats/mesh/mesh_file.hpp"
#include "formats/mesh/mesh_writer.hpp"
#include "formats/png.hpp"
#include "geometry/repair/weld.hpp"
#include "geometry/shapes.hpp"
#include "tests/support/manifold.hpp"
#include "tests/support/process.hpp"

#include <stb_image.h>
#include <sys/resource.h>

#include <csignal>
#include <memory>
#include <random>

namespace dexcut::test {
namespace {

/// Boxes that touch at the origin, and tetrahedra that are specks, needles or nearly lines.
Mesh awkward_shells(unsigned seed) {
    Mesh mesh = make_box({{0, 0, 0}, {30, 30, 30}});
    append(mesh, make_box({{-5, -5, 0}, {-0.0, -0.0, 30}}));
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> unit(-1, 1);
    const auto any = [&](double size) { return Double3{unit(random), unit(random), unit(random)} * size; };
    for (int i = 0; i < 3000; ++i) {
        const Double3 start = any(i % 2 == 0 ? 100 : 0.01);
        const double width = std::pow(10, -5 + 2 * unit(random));
        const Double3 along = any(i % 3 == 0 ? width : 5);
        Mesh shell{{start, start + any(width), start + along * 0.4 + any(width), start + along},
                   {{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}}};
        if (signed_volume(shell) < 0) {
            std::swap(shell.vertices[0], shell.vertices[1]);
        }
        append(mesh, shell);
    }
    return mesh;
}

class MeshWriter : public testing::TestWithParam<const char*> {
  protected:
    std::string path() const { return scratch_.path(std::string("part.") + GetParam()); }

    Mesh written_and_read(const Mesh& mesh) const {
        write_mesh(path(), mesh);
        Mesh back = read_mesh(path());
        for (Double3& vertex : back.vertices) {
            vertex = vertex.as<float>().as<double>();
        }
        weld_equal(back);
        return back;
    }

    std::ptrdiff_t file_count() const {
        return std::distance(std::filesystem::directory_iterator(scratch_.path("")), {});
    }

  private:
    Scratch scratch_;
};

INSTANTIATE_TEST_SUITE_P(Formats, MeshWriter, testing::Values("stl", "obj", "ply", "STL"));

TEST_P(MeshWriter, IsReadBack) {
    const Mesh tube = make_cylinder(1, 20, -3, 4, 8);
    const Mesh back = written_and_read(tube);
    EXPECT_TRUE(is_manifold(back));
    EXPECT_EQ(back.triangles.size(), tube.triangles.size());
    EXPECT_NEAR(signed_volume(back), signed_volume(tube), 1e-3);
    EXPECT_EQ(bounds(back), bounds(tube));
}

TEST_P(MeshWriter, KeepsVerticesApart) {
    const Mesh mesh = awkward_shells(1);
    const Mesh back = written_and_read(mesh);
    EXPECT_TRUE(is_manifold(back));
    EXPECT_EQ(back.vertices.size(), mesh.vertices.size());
}

TEST_P(MeshWriter, RefusesWhatFloatCannotHold) {
    for (const double far : {1e7, 1e300}) {
        const Mesh mesh = make_box({{far, 0, 0}, {far + 10, 10, 10}});
        EXPECT_TRUE(contains(error_of([&] { write_mesh(path(), mesh); }), "nearer to the origin"));
    }
    EXPECT_EQ(file_count(), 0);
    EXPECT_EQ(signed_volume(written_and_read(make_box({{1e5, 0, 0}, {1e5 + 3, 3, 3}}))), 27);
}

TEST_P(MeshWriter, LeavesTheOldFileWhenTheDiskFills) {
    write_file(path(), "old");
    Mesh mesh;
    for (int i = 0; i < 30; ++i) {
        append(mesh, make_cylinder(2, 10, 2 * i, 2 * i + 1));
    }
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit small{1'500'000, before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const std::string message = error_of<ResourceError>([&] { write_mesh(path(), mesh); });
    setrlimit(RLIMIT_FSIZE, &before);
    static_cast<void>(std::signal(SIGXFSZ, handler));
    EXPECT_TRUE(contains(message, path() + ": cannot be written"));
    EXPECT_EQ(read_file(path()), "old");
    EXPECT_EQ(file_count(), 1);
}

TEST(Writers, WriteAMeshWithNoTriangles) {
    const Scratch scratch;
    for (const char* name : {"a.stl", "a.ply", "a.obj"}) {
        write_mesh(scratch.path(name), {});
    }
    EXPECT_EQ(read_file(scratch.path("a.stl")).size(), 84U);
    EXPECT_TRUE(read_mesh(scratch.path("a.stl")).triangles.empty());
    EXPECT_TRUE(read_mesh(scratch.path("a.ply")).triangles.empty());
    EXPECT_EQ(read_file(scratch.path("a.obj")), "# From dexcut, in millimetres\n");
}

TEST(Writers, NameTheFormatsAndTheFile) {
    const Scratch scratch;
    EXPECT_TRUE(contains(error_of([&] { write_mesh(scratch.path("a.step"), {}); }), ".stl, .obj, .ply or .3mf"));
    EXPECT_TRUE(contains(error_of([&] { write_mesh(scratch.path("no/a.stl"), {}); }), "no/a.stl: cannot be written"));
}

TEST(Writers, LeaveAdmeshNothingToFix) {
    if (!on_path("admesh")) {
        GTEST_SKIP() << "admesh is not installed";
    }
    const Scratch scratch;
    for (const Mesh& mesh : {make_box({{0, 0, 0}, {10, 10, 10}}), awkward_shells(1)}) {
        write_mesh(scratch.path("a.stl"), mesh);
        EXPECT_TRUE(passes_admesh(scratch.path("a.stl")));
    }
}

TEST(Writers, NudgeOnlyWhatCoincidesAndKeepItsSide) {
    const float above = std::nextafter(100.0F, 200.0F);
    const float below = std::nextafter(100.0F, 0.0F);
    const std::vector<Double3> vertices{{100 + 2e-6, 70, 70}, {100 + 1e-6, 70, 70}, {above, 70, 70}};
    EXPECT_EQ(distinct_floats(vertices, "a"), (std::vector<Float3>{{100, 70, 70}, {below, 70, 70}, {above, 70, 70}}));
    const std::vector<Double3> crowd(400, {100, 70, 70});
    EXPECT_TRUE(contains(error_of([&] { distinct_floats(crowd, "a"); }), "too coarse"));
}

TEST(Writers, PartEveryClashAmongManyVertices) {
    std::vector<Double3> vertices;
    for (int i = 0; i < 100'000; ++i) {
        const Double3 place = Int3{100 + i % 50, 100 + i / 50 % 50, 100 + i / 2500}.as<double>();
        vertices.insert(vertices.end(), {place, place + Double3{1e-7, 0, 0}});
    }
    const std::vector<Float3> floats = distinct_floats(vertices, "a");
    for (std::size_t i = 0; i < floats.size(); i += 2) {
        ASSERT_EQ(floats[i], vertices[i].as<float>());
        ASSERT_EQ(floats[i + 1], (Float3{std::nextafter(floats[i].x, 1e3F), floats[i].y, floats[i].z}));
    }
}

TEST(Writers, WritePointsWithNormals) {
    const Scratch scratch;
    const std::vector<Double3> points{{1, 2, 3}, {-4, 5.5, 6}};
    write_points(scratch.path("a.ply"), points, std::vector<Float3>{{1, 0, 0}, {0, 0, -1}});
    EXPECT_EQ(read_mesh(scratch.path("a.ply")).vertices, points);
    const std::string bytes = read_file(scratch.path("a.ply"));
    EXPECT_TRUE(contains(bytes, "property float nz\nend_header\n"));
    EXPECT_EQ(load_bytes<float>(&bytes[bytes.size() - 4], std::endian::little), -1);
}

TEST(Writers, WritePngAsRgbFromTheTop) {
    const Scratch scratch;
    const std::string path = scratch.path("a.png");
    write_png(path, 1, 2, std::vector<std::uint32_t>{0x00030201, 0xFF060504});
    Int3 size;
    const std::unique_ptr<stbi_uc, void (*)(void*)> read(stbi_load(path.c_str(), &size.x, &size.y, &size.z, 0),
                                                         stbi_image_free);
    ASSERT_EQ(size, (Int3{1, 2, 3}));
    EXPECT_EQ(std::vector<int>(read.get(), read.get() + 6), (std::vector<int>{1, 2, 3, 4, 5, 6}));
    EXPECT_TRUE(contains(error_of([&] { write_png(path, 0, 5, {}); }), "0 x 5"));
}

} // namespace
} // namespace dexcut::test
