// The tools of a program, gathered from the options, a library and the program's comments.
#pragma once

#include "scene/shapes.hpp"
#include "tooling/library.hpp"

#include <map>
#include <optional>
#include <string>

namespace dexcut {

struct ToolEntry {
    ToolShape shape; ///< Empty where none is known.
    std::string spec;
    std::string name;
    std::string source;
    std::string problem;               ///< Why a listed tool has no shape.
    std::string warning;               ///< What was assumed.
    std::optional<gcode::Nose> nose{}; ///< Of an insert or a blade.

    /// Seen from above; on a lathe tool, of its nose.
    std::optional<double> radius() const;
};

/// Each source only fills in what those before it left open.
class ToolTable {
  public:
    /// Throws InputError for a tool that cannot be read.
    ToolTable(const std::vector<ToolOption>& given, Warnings& warnings);

    /// One that the user named outranks a `--tool` with no number, which is then for the tools that it lacks.
    /// Adds to `warnings` those that are not about one tool or the stock.
    void add(const tooling::Library& library, bool named_by_user, Warnings& warnings);

    /// From now on T0102 is tool 1.
    void use_turret();

    /// By its own number.
    bool lists(int number) const { return entries_.contains(number); }
    ToolEntry find(int number) const;

  private:
    std::map<int, ToolEntry> entries_;
    std::optional<ToolEntry> fallback_;
    bool has_turret_ = false;
};

/// Gives a tool the outline that it cuts with on a lathe, if it has a shape. Throws InputError for one that does not
/// suit the machine.
ToolEntry fitted(ToolEntry tool, bool on_lathe);

} // namespace dexcut
