#include "app/cli/commands.hpp"
#include "app/cli/progress.hpp"
#include "dexcut/job.hpp"

#include <fmt/compile.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <iterator>
#include <utility>

namespace dexcut::cli {
namespace {

/// Rounds to nine decimal places, which hides the floating-point error that adding offsets leaves.
double tidy(double value) { return std::abs(value) < 1e6 ? std::round(value * 1e9) / 1e9 + 0.0 : value; }

void append_triple(std::string& out, const char* key, const ProgramMove::Axes& axes) {
    fmt::format_to(std::back_inserter(out), FMT_COMPILE(R"(,"{}":)"), key);
    char separator = '[';
    for (const std::optional<double>& value : axes) {
        out += std::exchange(separator, ',');
        if (value) {
            fmt::format_to(std::back_inserter(out), FMT_COMPILE("{}"), tidy(*value));
        } else {
            out += "null";
        }
    }
    out += ']';
}

void append_point(std::string& out, const char* key, const Vector3& point) {
    append_triple(out, key, {point[0], point[1], point[2]});
}

/// Appends the move as one line of JSON. `file` is the name of the move's file, already quoted as a JSON string.
void append_move(std::string& out, const ProgramMove& move, const std::string& file) {
    constexpr std::array<const char*, 4> kinds{"rapid", "feed", "arc", "probe"};
    constexpr std::array<const char*, 3> planes{"yz", "xz", "xy"};
    const auto end = std::back_inserter(out);
    fmt::format_to(end, FMT_COMPILE(R"({{"file":{},"line":{},"kind":"{}")"), file, move.line,
                   kinds[static_cast<std::size_t>(move.kind)]);
    append_triple(out, "to", move.to);
    append_triple(out, "angles", move.angles);
    if (move.on_part) {
        append_triple(out, "on_part", *move.on_part);
    }
    fmt::format_to(end, FMT_COMPILE(R"(,"feed":{},"tool":{})"), tidy(move.feed), move.tool);
    if (const std::optional<ProgramMove::Arc>& arc = move.arc) {
        append_point(out, "centre", arc->centre);
        if (arc->normal_axis) {
            fmt::format_to(end, FMT_COMPILE(R"(,"plane":"{}")"), planes[static_cast<std::size_t>(*arc->normal_axis)]);
        } else {
            out += R"(,"plane":null)";
            append_point(out, "normal", arc->normal);
        }
        fmt::format_to(end, FMT_COMPILE(R"(,"turns":{})"), arc->turns);
    }
    out += "}\n";
}

} // namespace

void moves_command(const Options& options) {
    const Setup setup = job_of(options).setup;
    if (std::ranges::all_of(setup.operations, [](const Operation& operation) { return operation.programs.empty(); })) {
        throw Error(Error::Kind::input, "moves needs a G-code program, such as: dexcut moves part.nc");
    }
    std::string file;
    std::string quoted_file;
    std::string line;
    const auto print = [&](const ProgramMove& move) {
        if (move.file != file) {
            file = move.file;
            quoted_file = nlohmann::json(file).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
        }
        line.clear();
        append_move(line, move, quoted_file);
        // If the write fails, the listing stops, and `main` reports that standard output could not be written.
        return std::fwrite(line.data(), 1, line.size(), stdout) == line.size();
    };
    const std::vector<Diagnostic> warnings = list_moves(setup, print, ProgressBar().callback());
    print_warnings(warnings);
}

} // namespace dexcut::cli
