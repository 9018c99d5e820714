// The changed surface in the device's memory, and rays cast at the surface as it was.
#include "dexcut/workpiece.hpp"
#include "surface/live/surface_caster.hpp"
#include "surface/live/surface_feed.hpp"
#include "tests/support/stock.hpp"

#include <cstring>
#include <map>

namespace dexcut::test {
namespace {

DEXCUT_SUITE_ON_EACH_BACKEND(LiveSurface);

TEST_P(LiveSurface, ABlockFullOfThinPlatesLosesNoTriangle) {
    Mesh plates;
    for (int i = 0; i < 12; ++i) {
        append(plates, placed(box({0, 0, 0.3 * i}, {4, 4, 0.3 * i + 0.16}), {3, 4, 0}));
    }
    const auto simulation = make(plates, 0.1);
    const std::vector<SurfaceVertex> vertices = SurfaceFeed(simulation->stream(), simulation->stock()).take().vertices;
    const auto at = [&](std::size_t i) {
        return Double3{vertices[i].position[0], vertices[i].position[1], vertices[i].position[2]};
    };
    double volume = 0;
    Double3 area;
    for (std::size_t i = 0; i < vertices.size(); i += 3) {
        volume += dot(at(i), cross(at(i + 1), at(i + 2))) / 6;
        area = area + cross(at(i + 1) - at(i), at(i + 2) - at(i));
    }
    EXPECT_NEAR(volume, 12 * 16 * 0.16, 0.02);
    EXPECT_LT(length(area), 1e-9);
}

TEST_P(LiveSurface, ASmallBufferGetsTheCpusVerticesInSeveralCalls) {
    const auto own = make(ball(5), 0.2);
    const auto reference = simulate({BackendKind::cpu, 0, {}}, ball(5), {0.2, {}});
    SurfaceFeed feed(own->stream(), own->stock());
    SurfaceFeed host_feed(reference->stream(), reference->stock());
    const Buffer<ShadedVertex> buffer(own->stream(), 9000);
    EXPECT_THROW(feed.take(buffer.data(), 2), InputError);
    Random random(4);
    for (int round = 0; round < 3; ++round) {
        const Mesh tool = random.tool();
        const std::vector<Pose> poses{at(5, round - 1, 3), at(4, round, 4, {10, 0, 0})};
        cut(*own, tool, poses);
        cut(*reference, tool, poses);

        std::map<std::uint64_t, std::vector<ShadedVertex>> all;
        int calls = 0;
        for (bool is_complete = false; !is_complete; ++calls) {
            const SurfaceChanges changes = feed.take(buffer.data(), buffer.size());
            EXPECT_EQ(changes.starts_over, round == 0 && calls == 0);
            const std::vector<ShadedVertex> some = buffer.download(buffer.size());
            for (const MeshPatch& patch : changes.patches) {
                all[patch.id].assign(some.data() + patch.first, some.data() + patch.first + patch.count);
            }
            is_complete = changes.is_complete;
        }
        EXPECT_GT(calls, 2);
        const SurfaceChanges wanted = host_feed.take();
        ASSERT_EQ(all.size(), wanted.patches.size());
        for (const auto& [id, first, count] : wanted.patches) {
            ASSERT_EQ(all[id].size(), count);
            // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the very bits must agree.
            EXPECT_TRUE(count == 0 ||
                        std::memcmp(all[id].data(), &wanted.vertices[first], count * sizeof(ShadedVertex)) == 0);
        }
    }
}

TEST_P(LiveSurface, TheApiWritesToACallersCudaMemory) {
    const bool is_cuda = GetParam() == BackendKind::cuda;
    const OpenedStream own = open_stream(options());
    const Buffer<SurfaceVertex> memory(*own.stream, 100'000);
    Workpiece part("box:0,0,0,4,3,2", {0.25, is_cuda ? Device::cuda : Device::cpu});
    if (!is_cuda) {
        EXPECT_THROW(part.cuda_buffer(memory.data(), memory.size()), Error);
        return;
    }
    const SurfaceChanges changes = part.changed_surface(part.cuda_buffer(memory.data(), memory.size()));
    EXPECT_TRUE(changes.is_complete && changes.vertices.empty());
    const std::vector<SurfaceVertex> vertices = memory.download(memory.size());
    const auto at = [&](std::size_t i) {
        return Double3{vertices[i].position[0], vertices[i].position[1], vertices[i].position[2]};
    };
    double volume = 0;
    for (const MeshPatch& patch : changes.patches) {
        for (std::size_t i = patch.first; i < patch.first + patch.count; i += 3) {
            volume += dot(at(i), cross(at(i + 1), at(i + 2))) / 6;
        }
    }
    EXPECT_NEAR(volume, 24, 0.01);
}

TEST_P(LiveSurface, TheChangesAddUpToTheWholeSurfaceBitForBit) {
    using Patches = std::map<std::uint64_t, std::string>;
    const auto take = [](SurfaceFeed& feed, Patches& all) {
        const SurfaceChanges changes = feed.take();
        for (const auto& [id, first, count] : changes.patches) {
            all[id].resize(count * sizeof(SurfaceVertex));
            std::copy_n(reinterpret_cast<const char*>(changes.vertices.data() + first), all[id].size(), all[id].data());
        }
        std::erase_if(all, [](const auto& patch) { return patch.second.empty(); });
    };
    // With one field, most crossings are inferred from ends that may lie in another block.
    for (const std::optional<Double3> direction : {std::optional<Double3>(), std::optional(Double3{0, 0, 1})}) {
        Random random(5);
        const auto simulation = make(ball(5), 0.1, direction);
        SurfaceFeed feed(simulation->stream(), simulation->stock());
        Patches followed;
        for (int round = 0; round < cases(24); ++round) {
            cut(*simulation, box({}, {0.4, 0.5, 0.3}), {{normalized(random.point(1)) * 4.8, {}}});
            take(feed, followed);
        }
        SurfaceFeed fresh(simulation->stream(), simulation->stock());
        Patches whole;
        take(fresh, whole);
        EXPECT_TRUE(followed == whole);
    }
}

TEST_P(LiveSurface, AHeldSurfaceStaysAsItWasUntilTheCasterFollows) {
    const auto simulation = make(box({-10, -10, -5}, {10, 10, 0}), 0.1);
    for (const int level : {0, 2}) {
        SurfaceCaster caster(simulation->stream(), simulation->stock(), level);
        const double x = 4.0 * level - 4;
        const std::array ray{CastRay{{x, 1, 5}, {0, 0, -1}}};
        caster.follow();
        caster.hold({x, -3, 0}, {x, 3, 0}, 2);
        cut(*simulation, box({-1, -1, -1}, {1, 1, 1}), {at(x, -3, 0), at(x, 3, 0)});
        EXPECT_NEAR(caster.cast(ray)[0].value().distance, 5, 1e-5);
        caster.follow();
        EXPECT_NEAR(caster.cast(ray)[0].value().distance, 6, 1e-5);
    }
}

TEST_P(LiveSurface, EachBackEndFindsTheSameOverlap) {
    Random random(9);
    const auto own = make(ball(5), 0.1);
    const auto reference = simulate({BackendKind::cpu, 0, {}}, ball(5), {0.1, {}});
    for (int round = 0; round < cases(12); ++round) {
        const Mesh mesh = random.tool();
        const ToolShape tool = ToolShape::of(Solid(mesh, "tool"));
        const Pose pose = {random.point(4), Rotation::from_degrees(random.point(180))};
        const Overlap found = own->overlap(tool, ToolPart::flutes, pose, pose);
        const Overlap wanted = reference->overlap(tool, ToolPart::flutes, pose, pose);
        EXPECT_EQ(std::tie(found.volume, found.depth, found.centroid, found.normal),
                  std::tie(wanted.volume, wanted.depth, wanted.centroid, wanted.normal));
        cut(*reference, mesh, {pose});
        EXPECT_NEAR(cut(*own, mesh, {pose}), found.volume, 0.02);
    }
}

} // namespace
} // namespace dexcut::test
