#include "app/outputs.hpp"

#include "app/html_report.hpp"
#include "app/progress.hpp"
#include "app/removal_file.hpp"
#include "core/error.hpp"
#include "engine/saving.hpp"
#include "engine/surface.hpp"
#include "io/file.hpp"
#include "io/mesh_file.hpp"
#include "io/mesh_writer.hpp"
#include "io/png.hpp"
#include "io/stock_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

namespace dexcut::app {

OutputKind output_kind(const std::string& file, bool one_field) {
    if (extension_of(file) == ".png") {
        return OutputKind::picture;
    }
    if (is_stock_file(file)) {
        return OutputKind::stock;
    }
    if (is_removal_file(file)) {
        return OutputKind::removal;
    }
    if (is_report_file(file)) {
        return OutputKind::report;
    }
    if (!is_mesh_file(file)) {
        throw InputError(file, "the name must end in .stl, .obj or .ply for the surface, .dexcut for the stock, .png "
                               "for a picture, .html for "
                               "a report, or .csv for each move's removal");
    }
    return one_field && extension_of(file) == ".ply" ? OutputKind::points : OutputKind::mesh;
}

void check_outputs(const Options& options, Warnings& warnings) {
    std::vector<std::string> inputs = options.check.fixtures;
    inputs.insert(inputs.end(),
                  {options.stock.value_or(""), options.path.value_or(""), options.check.target.value_or("")});
    for (const ToolOption& tool : options.program.tools) {
        inputs.push_back(tool.spec);
    }
    const bool one_field = options.grid.direction.has_value();
    for (const std::string& file : options.output.files) {
        if (output_kind(file, one_field) == OutputKind::mesh && one_field) {
            warnings.push_back(file + ": one field knows the walls along its rays only to half the pitch; leave out "
                                      "--direction for exact ones, or write its points as .ply");
        }
        if ((is_removal_file(file) || is_report_file(file)) && options.command == Command::view) {
            throw InputError(file, "is written by run and check, and not by view");
        }
        check_writable(file);
        // A run reads the stock whole, and replaces it in one step with what became of it. The viewer may have moved
        // on to another by the time it closes.
        if (options.command == Command::run && is_stock_file(file)) {
            continue;
        }
        for (const std::string& input : inputs) {
            std::error_code ignored;
            // A comma may start the placing, or be part of the name.
            if (std::filesystem::equivalent(file, input, ignored) ||
                std::filesystem::equivalent(file, input.substr(0, input.find(',')), ignored)) {
                throw InputError(file, "is an input too, and would be overwritten; give --out another name");
            }
        }
    }
}

double simplify_for(const OutputOptions& options, const Lattice& lattice) {
    return options.simplify.value_or(default_simplify(lattice));
}

WrittenFile write_picture(const std::string& file, Simulation& simulation, const render::Camera& camera,
                          const Style& style) {
    const std::vector<std::uint32_t> colours = take_picture(simulation, camera, style);
    const int width = static_cast<int>(camera.size.x);
    write_png(file, width, static_cast<int>(camera.size.y), colours);
    return {file, "pixels", colours.size(), static_cast<std::size_t>(width)};
}

SavedStock stock_to_save(Simulation& simulation, const Box& used) {
    SavedStock stock = save_stock(simulation.backend(), simulation.stock());
    if (!used.empty() && used != stock.bounds) {
        return trimmed(stock, used);
    }
    return stock;
}

WrittenFile write_stock(const std::string& file, const SavedStock& stock) {
    write_file(file, format_stock(stock));
    return {file, "ends", stock.end_count()};
}

std::vector<WrittenFile> write_outputs(Simulation& simulation, const Options& options, const render::Camera& camera,
                                       const Style& style,
                                       const std::function<WrittenFile(const std::string& file)>& write_other,
                                       const Box& used) {
    std::vector<WrittenFile> written;
    std::optional<Mesh> mesh;
    std::vector<std::string> files = options.output.files;
    std::stable_partition(files.begin(), files.end(), [](const std::string& file) { return !is_stock_file(file); });
    for (const std::string& file : files) {
        const OutputKind kind = output_kind(file, simulation.lattice().grid.fields() == 1);
        if (kind == OutputKind::picture) {
            written.push_back(write_picture(file, simulation, camera, style));
        } else if (kind == OutputKind::stock) {
            written.push_back(write_stock(file, stock_to_save(simulation, used)));
        } else if (kind == OutputKind::points) {
            const SurfacePoints points = surface_points(simulation.stock());
            write_points(file, points.places, points.normals);
            written.push_back({file, "points", points.places.size()});
        } else if (kind != OutputKind::mesh) {
            written.push_back(write_other(file));
        } else {
            if (!mesh) {
                mesh = extract_surface(simulation.backend(), simulation.stock(),
                                       simplify_for(options.output, simulation.lattice()), options.backend.threads,
                                       ProgressBar("Meshing").callback());
            }
            write_mesh(file, *mesh);
            written.push_back({file, "triangles", mesh->triangles.size()});
        }
    }
    return written;
}

} // namespace dexcut::app
