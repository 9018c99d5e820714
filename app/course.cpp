#include "app/course.hpp"

#include <algorithm>

namespace dexcut::app {

std::string Course::block_text(std::size_t move) const {
    if (machining == nullptr || move >= moves()) {
        return {};
    }
    std::string_view text = machining->loaded.texts[program()->state_of(move).file];
    for (std::uint32_t line = 1; line < program()->moves[move].line; ++line) {
        text.remove_prefix(text.find('\n') + 1);
    }
    return std::string(text.substr(0, std::min<std::size_t>(text.find('\n'), 200)));
}

void cut_course(Simulation& simulation, const Course& course, const Progress& progress) {
    const std::size_t moves = course.moves();
    if (course.machining == nullptr && moves > 0) {
        simulation.set_tool(course.tool);
    }
    machine::BatchSizer sizer;
    for (machine::Cursor cursor; cursor.move < moves;) {
        const Stopwatch watch;
        const std::size_t most = progress ? sizer.size() : machine::Allowance{}.chords;
        std::size_t count = 0;
        if (course.machining != nullptr) {
            count = machine::play(simulation, course.machining->path, course.machining->magazine, cursor, moves,
                                  {most, {}});
        } else {
            for (; count < most && cursor.move < moves; ++count) {
                simulation.move_to(course.path[cursor.move++]);
            }
        }
        simulation.flush();
        sizer.learn(count, watch.elapsed(), 500);
        if (progress) {
            progress((static_cast<double>(cursor.move) + cursor.part) / static_cast<double>(moves));
        }
    }
}

} // namespace dexcut::app
