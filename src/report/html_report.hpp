// Writes the HTML report: one self-contained page with pictures, findings and a set-up sheet for each operation.
#pragma once

#include "picture/camera.hpp"
#include "report/results.hpp"

#include <string>

namespace dexcut {

/// Returns true if the file's extension is .html or .htm.
bool is_report_file(const std::string& file);

/// What a report is made from. The moves must have been cut with the checks on and their volumes measured.
struct ReportSource {
    Simulation& simulation;
    const LoadedJob& job;
    const JobMoves& moves;
    const CutResults& cut;
    const Results& results;
};

/// Writes the report. Its first picture is taken through `camera`.
WrittenFile write_html_report(const std::string& file, const ReportSource& report, const Camera& camera, Style style);

} // namespace dexcut
