// A long random session in the viewer's workspace. $DEXCUT_SOAK_ROUNDS makes it longer.
#include "app/viewer/workspace.hpp"
#include "report/outputs.hpp"
#include "tests/support/files.hpp"
#include "tests/support/stock.hpp"

#include <malloc.h>

namespace dexcut::test {
namespace {

DEXCUT_SUITE_ON_EACH_BACKEND(Soak);

void do_something(app::Workspace& workspace, Random& random, const std::string& program) {
    app::Timeline& timeline = workspace.session.timeline();
    switch (random.below(12)) {
    case 0:
        return timeline.undo();
    case 1:
        return timeline.redo();
    case 2:
        return workspace.edit(app::edits::set_grid({{}, 24 + random.below(80), {}}));
    case 3:
        return workspace.edit(app::edits::open_tool(random.below(2) == 0 ? "ball:3" : "box:-1,-1,0,1,1,3"));
    case 4:
        return workspace.edit(workspace.session.scene().machining() ? app::edits::reload_program()
                                                                    : app::edits::open_program(program));
    case 5:
        workspace.view.camera.size = {16 + random.below(200), 16 + random.below(200)};
        return;
    case 6:
        return workspace.transport(random.below(2) == 0 ? app::Transport::back : app::Transport::end);
    default:
        workspace.hand.set_mode(random.below(6) == 0 ? app::HandMode::add : app::HandMode::cut);
        for (int step = 0; step < 4; ++step) {
            workspace.hand.move_tool({random.point(8), {}}, false, step > 0);
        }
    }
}

std::size_t heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

TEST_P(Soak, DragsUndosReloadsAndResizesLeakNothing) {
    const Scratch scratch;
    const std::string program =
        scratch.write("part.nc", "(dexcut --tool flat:2)\nM3 G0 X0 Y0 Z12\nG1 Z5 F99\nX8\nY8\n");
    const char* asked = std::getenv("DEXCUT_SOAK_ROUNDS");
    const int rounds = asked != nullptr ? std::stoi(asked) : 6;
    const std::size_t held_before = Stream::held_by_all();
    Warnings ignored;
    app::Scene scene;
    scene.setup.stock = parse_shape("box:-10,-10,-10,10,10,10");
    scene.tool = app::load_hand_tool(ToolSpec("ball:3"), ignored);
    scene.setup.grid.rays = 64;
    scene.backend = options();
    scene.load(ignored);
    std::vector<std::size_t> held;
    std::vector<std::size_t> heap;
    {
        app::Workspace workspace(scene, {});
        workspace.view.camera.size = {64, 64};
        Random random(8);
        const auto frame = [&] {
            workspace.answer(true);
            workspace.settle();
            workspace.session.finish();
            take_picture(*workspace.session.simulation(), workspace.view.camera, {});
        };
        for (int round = 0; round < rounds; ++round) {
            for (int action = 0; action < 25; ++action) {
                do_something(workspace, random, program);
                frame();
            }
            // Back to the same scene, which must take the same memory.
            workspace.view.camera.size = {64, 64};
            workspace.edit(app::edits::close_job());
            workspace.answer(true);
            workspace.edit(app::edits::open_stock("box:-10,-10,-10,10,10,10"));
            workspace.answer(true);
            workspace.edit(app::edits::open_tool("ball:3"));
            workspace.edit(app::edits::set_grid({{}, 64, {}}));
            frame();
            held.push_back(Stream::held_by_all());
            heap.push_back(heap_bytes());
        }
        for (const app::Notice& notice : workspace.notices.shown) {
            EXPECT_NE(notice.kind, app::Notice::Kind::error) << notice.text;
        }
    }
    EXPECT_EQ(held.back(), held.front());
    EXPECT_EQ(Stream::held_by_all(), held_before);
    // The allocator, the threads and the driver keep some of their own. One leaked stock would be several times this.
    EXPECT_LE(heap.back(), heap[heap.size() / 2] + 500'000);
}

} // namespace
} // namespace dexcut::test
