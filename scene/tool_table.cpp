#include "scene/tool_table.hpp"

#include "core/error.hpp"
#include "tooling/blades.hpp"
#include "tooling/insert_spec.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace dexcut {
namespace {

/// From its text.
ToolEntry with_insert(ToolEntry entry) {
    tooling::LatheTool tool = tooling::parse_insert(entry.spec);
    entry.shape = ToolShape::of(Solid(std::move(tool.shown), entry.spec));
    entry.shape.insert = std::make_shared<Insert>(std::move(tool.insert));
    entry.nose = tool.nose;
    return entry;
}

} // namespace

std::optional<double> ToolEntry::radius() const {
    if (nose) {
        return nose->radius;
    }
    if (!shape.solid) {
        return shape.cutter ? std::optional(shape.cutter->radius()) : std::nullopt;
    }
    double most = 0;
    for (const Double3& vertex : shape.solid->mesh().vertices) {
        most = std::max(most, std::hypot(vertex.x, vertex.y));
    }
    return most;
}

ToolTable::ToolTable(const std::vector<ToolOption>& given, Warnings& warnings) {
    for (const ToolOption& option : given) {
        ToolEntry entry{{}, option.spec, "", option.source, "", ""};
        if (tooling::is_insert_spec(option.spec)) {
            entry = with_insert(entry);
        } else {
            entry.shape = option.shape ? option.shape : load_tool(option.spec, warnings);
        }
        if (option.number) {
            entries_[*option.number] = entry;
        } else {
            fallback_ = entry;
        }
    }
}

void ToolTable::add(const tooling::Library& library, bool named_by_user, Warnings& warnings) {
    std::set<std::string> particular{library.stock ? library.stock->warning : ""};
    for (const auto& [number, listed] : library.tools) {
        particular.insert(listed.warning);
        if (fallback_ && (!named_by_user || !listed.has_shape())) {
            continue;
        }
        const auto [place, is_new] = entries_.try_emplace(has_turret_ ? gcode::turret_station(number) : number);
        if (is_new || (!place->second.shape && listed.has_shape())) {
            place->second = {listed.cutter ? ToolShape::of(*listed.cutter) : ToolShape{},
                             listed.spec,
                             listed.name,
                             listed.source,
                             listed.problem,
                             listed.warning};
            place->second = listed.is_insert ? with_insert(place->second) : place->second;
        }
    }
    std::copy_if(library.warnings.begin(), library.warnings.end(), std::back_inserter(warnings),
                 [&](const std::string& warning) { return !particular.contains(warning); });
}

void ToolTable::use_turret() {
    has_turret_ = true;
    for (auto& [number, entry] : std::exchange(entries_, {})) {
        entries_.try_emplace(gcode::turret_station(number), std::move(entry));
    }
}

ToolEntry ToolTable::find(int number) const {
    const auto found = entries_.find(number);
    return found != entries_.end() ? found->second : fallback_.value_or(ToolEntry{});
}

ToolEntry fitted(ToolEntry tool, bool on_lathe) {
    ToolShape& shape = tool.shape;
    if (!on_lathe && shape.insert) {
        throw InputError(tool.spec, "is a lathe tool, and the program is read as a mill's; use --machine lathe");
    }
    if (on_lathe && shape && !shape.insert) {
        shape.insert = std::make_shared<Insert>(shape.cutter ? tooling::section_of(shape.cutter->flutes, tool.spec)
                                                             : tooling::silhouette_of(shape.solid->mesh(), tool.spec));
    }
    return tool;
}

} // namespace dexcut
