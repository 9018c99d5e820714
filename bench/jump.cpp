#include "bench/jump.hpp"

#include "app/viewer/session.hpp"
#include "base/error.hpp"
#include "bench/inputs.hpp"
#include "bench/timing.hpp"

#include <array>

namespace dexcut::app {
namespace {

Scene finishing_scene(const BackendOptions& options) {
    Warnings ignored;
    Scene scene;
    scene.setup.stock = parse_shape(box_spec(bench::block));
    scene.setup.grid.rays = 2048;
    scene.load(ignored);
    scene.tool = load_hand_tool(ToolSpec("ball:6"), ignored);
    scene.backend = options;
    LoadedProgram loaded;
    nc::Program program = bench::make_relief(1000, 1000);
    program.units = {1};
    loaded.program = std::make_shared<nc::Program>(std::move(program));
    loaded.stop = loaded.program->moves.size();
    loaded.inputs = loaded.program->files;
    loaded.tools[0].shape = scene.tool.named->shape;
    scene.job.operations = {
        LoadedOperation(std::make_shared<const Machining>(std::move(loaded), scene.stock(), ignored))};
    scene.job.operations.front().stock = scene.job.stock.body;
    scene.job.operations.front().name = "relief";
    scene.operation().programs = {"relief"};
    return scene;
}

bench::Result jump(const BackendOptions& options) {
    // As parts of the program: the longest jumps there are, and long and short ones each way.
    constexpr std::array<double, 16> goals{0.999, 0,    0.987, 0.013, 0.503, 0.481, 0.759, 0.247,
                                           0.271, 0.91, 0.123, 0.637, 0.389, 0.853, 0,     1};
    Session session(finishing_scene(options), {});
    session.simulation()->stream().set_timing(false);
    session.finish();
    const std::uint64_t hash = session.measurement().hash;
    const auto moves = static_cast<double>(session.timeline().last_place().moves);
    bench::Result result = bench::time_steps(
        goals.size(), [](int) {},
        [&](int step) {
            session.timeline().seek({static_cast<std::size_t>(goals[step - 1] * moves), 0});
            session.finish();
        });
    if (moves == 0 || session.measurement().hash != hash) {
        throw ResourceError("jump: nothing was cut, or the stock differs on coming back to the end");
    }
    result.ms = result.most_ms;
    result.memory_bytes = session.simulation()->stream().peak_bytes();
    result.volume = session.stock_volume() - session.measurement().volume;
    result.hash = hash;
    result.traffic = {.changed_ends = bench::ends_made(session.simulation()->stock())}; // Of the longest jump.
    return result;
}

} // namespace

bench::Workload jump_workload() { return {"jump", "the slowest of 16 jumps to and fro in finish", jump}; }

} // namespace dexcut::app
