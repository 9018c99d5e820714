#include "app/commands.hpp"
#include "app/embedded.hpp"
#include "app/interrupt.hpp"
#include "app/progress.hpp"
#include "app/report.hpp"
#include "app/tuning/size_file.hpp"
#include "app/viewer/viewer.hpp"
#include "io/file.hpp"
#include "io/mesh_file.hpp"
#include "io/path_file.hpp"

#include <csignal>
#include <cstdio>

namespace dexcut::app {
namespace {

Model sample(std::string_view bytes, const std::string& name, double scale, Warnings& warnings) {
    return make_model(parse_mesh(std::string(bytes), name), {name, {scale, {}, {}}}, warnings);
}

struct Inputs {
    Setup setup;
    Path path;
    Warnings warnings;
};

/// The samples stand in for what the options leave out.
Inputs read_inputs(const Options& options) {
    Inputs in;
    check_outputs(options, in.warnings);
    Setup& setup = in.setup;
    const bool has_program = !options.program.files.empty();
    setup.program = options.program;
    setup.adds = options.add;
    setup.stock_chosen = options.stock.has_value();
    setup.stock_source = options.stock ? "--stock" : "the sample";
    if (options.stock) {
        setup.stock = load_stock_model(*options.stock, in.warnings);
    } else if (!has_program) {
        setup.stock = sample(embedded::sample_stock(), "plaque.obj", 1, in.warnings);
    }
    read_program(setup, in.warnings, ProgressBar("Reading").callback());
    // A user can type a missing tool into the window, and a script cannot.
    if (has_program && (options.json || options.view.frames)) {
        setup.machining->check_tools();
    }
    const std::optional<std::string> tool = has_program ? std::nullopt : options.only_tool();
    const double size = largest(setup.stock.solid().bounds().size());
    setup.tool = tool ? load_tool_model(*tool, in.warnings)
                      : sample(embedded::sample_tool(), "ball-nose.obj", options.path ? 1 : round_figure(size / 100),
                               in.warnings);
    if (options.path) {
        in.path = read_path(*options.path);
    } else if (!options.stock && !tool && !has_program && !options.add) {
        in.path = parse_path(std::string(embedded::sample_path()), "rosette.csv");
    }
    if (options.path && !tool) {
        in.warnings.emplace_back("no --tool was given, so the path is cut with the sample 6 mm ball-nose cutter");
    }
    in.warnings.insert(in.warnings.end(), in.path.warnings.begin(), in.path.warnings.end());
    setup.grid = options.grid;
    setup.backend = with_remembered_sizes(options.backend, in.warnings);
    return in;
}

} // namespace

void view_command(const Options& options) {
    const Stopwatch total;
    const ViewOptions& view = options.view;
    if (view.record) {
        check_writable(*view.record);
    }
    Inputs inputs = read_inputs(options);
    References references = load_references(options.check, inputs.warnings);
    Timings ms;
    ms.read = total.elapsed();

    Window window(view.width, view.height);
    inputs.setup.slow_graphics = Window::draws_in_software();
    Workspace workspace(std::move(inputs.setup), inputs.path.waypoints);
    Session& session = workspace.session;
    workspace.warn(inputs.warnings);
    workspace.output = options.output;
    workspace.checker.adopt(options.check, std::move(references));
    if (!options.path && options.program.files.empty()) {
        session.finish(); // The sample opens engraved, and ready to be dragged.
    }
    workspace.note_saved();
    // A script cannot answer, and these options keep the result.
    workspace.asks_before_discarding = !view.frames && !view.record && !options.json && options.output.files.empty();
    if (view.record) {
        session.timeline().start_recording();
    }
    const auto save_recording = [&] {
        if (view.record) {
            write_file(*view.record, format_path(session.timeline().recorded(), options.add));
        }
    };

    const bool reports = options.json || !options.probes.empty();
    try {
        Viewer viewer(window, workspace, view, options.look);
        defer_interrupt();
        for (int frame = 0; !window.closing() && frame != view.frames; frame += view.frames ? 1 : 0) {
            const int signal = take_interrupt();
            workspace.quitting = signal != 0 && signal != SIGINT; // Nobody is there to ask.
            window.set_closing(signal != 0);
            viewer.frame(!view.frames);
            if (signal != 0) {
                static_cast<void>(std::fputs(
                    workspace.quitting
                        ? "\ninterrupted: closing\n"
                        : "\nThe carving is not saved, and the window asks about that. Another Ctrl-C discards it.\n",
                    stderr));
            }
            if (!workspace.quitting && !workspace.discarding) {
                forgive_interrupt();
            }
        }
        ms.cut = viewer.cut_ms();
        ms.surface = viewer.surface_ms();
        workspace.settle_export();
        if (reports || view.record || !options.output.files.empty()) {
            session.finish();
        }
    } catch (...) {
        save_recording();
        throw;
    }
    save_recording();
    workspace.follow_machine(0);
    workspace.display.style.surface.reset(); // The stock may have been cut since it was made.
    const std::vector<WrittenFile> written = write_outputs(*session.simulation(), options, workspace.picture_camera(),
                                                           workspace.display.style, {}, session.bounds());
    if (reports) {
        ms.voxelize = session.voxelize_ms();
        ms.total = total.elapsed();
        const Setup& setup = session.setup();
        print_report({*session.simulation(), session.stock_volume(), setup.stock.shape.spec.source, setup.stock_source,
                      setup.machining.get(), [&](std::size_t move) { return session.timeline().origin(move); }, ms,
                      workspace.warnings, written},
                     options);
    }
}

} // namespace dexcut::app
