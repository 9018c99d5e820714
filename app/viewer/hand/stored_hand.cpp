#include "app/viewer/hand/stored_hand.hpp"

#include "tools/deposit.hpp"

#include <map>
#include <utility>

namespace dexcut::app {
namespace {

class StrokeLoader {
  public:
    void append(std::span<const Stroke> strokes, std::vector<HandMove>& moves, Warnings& warnings) {
        for (const Stroke& stroke : strokes) {
            const LoadedPath path = load_strokes({&stroke, 1}, tools_, warnings);
            const SharedTool& tool = path.tools.front().tool;
            const Mounted mounted{stroke.adds ? deposits_.try_emplace(tool, deposit_of(tool->shape)).first->second
                                              : tool->shape,
                                  0, stroke.adds};
            for (std::size_t i = 1; i < path.waypoints.size(); ++i) {
                HandMove& move =
                    moves.emplace_back(HandMove{path.waypoints[i - 1].pose, path.waypoints[i], mounted, 0, tool});
                move.to.line = 0;
                move.starts_step = i == 1 && !stroke.joins_last;
            }
        }
    }

  private:
    std::map<std::string, SharedTool> tools_;
    std::map<SharedTool, ToolShape> deposits_;
};

std::vector<Stroke> strokes_of(std::span<const HandMove> moves) {
    std::vector<Stroke> strokes;
    std::map<SharedTool, ToolSpec> specs;
    for (const HandMove* last = nullptr; const HandMove& move : moves) {
        const bool starts = last == nullptr || move.starts_step || move.named_tool != last->named_tool ||
                            move.tool.adds != last->tool.adds;
        if (starts) {
            strokes.push_back({specs.try_emplace(move.named_tool, move.named_tool->spec).first->second,
                               {},
                               move.tool.adds,
                               !move.starts_step});
        }
        if (starts || move.from != last->to.pose) {
            strokes.back().moves.push_back({public_pose(move.from), false});
        }
        strokes.back().moves.push_back({public_pose(move.to.pose), move.to.cut});
        last = &move;
    }
    return strokes;
}

} // namespace

std::shared_ptr<const StoredHand> take_stored_hand(JobFile& job, Warnings& warnings) {
    auto stored = std::make_shared<StoredHand>();
    StrokeLoader loader;
    loader.append(std::exchange(job.setup.strokes, {}), stored->moves, warnings);
    stored->standing = stored->moves.size();
    loader.append(std::exchange(job.hand.undone, {}), stored->moves, warnings);
    stored->state = std::move(job.hand);
    return stored;
}

void store_moves(const HandMoves& moves, JobFile& job) {
    job.setup.strokes = strokes_of(moves.wanted());
    job.hand.undone = strokes_of(moves.all().subspan(moves.wanted().size()));
}

} // namespace dexcut::app
