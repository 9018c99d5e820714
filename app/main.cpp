#include "app/commands.hpp"
#include "core/error.hpp"

#include <csignal>
#include <cstdio>
#include <new>

namespace {

constexpr int bad_input = 2;
constexpr int out_of_resources = 3;

void dispatch(const dexcut::app::Options& options) {
    using dexcut::app::Command;
    switch (options.command) {
    case Command::view:
        return view_command(options);
    case Command::run:
        return run_command(options);
    case Command::moves:
        return moves_command(options);
    case Command::bench:
        return bench_command(options);
    case Command::info:
        return dexcut::app::info_command();
    }
}

int fail(const char* message, int status) {
    static_cast<void>(std::fprintf(stderr, "%s\n", message));
    return status;
}

} // namespace

int main(int argc, char** argv) {
    // A write past a limit on file size then fails as on a full disk, and its temporary file is removed.
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    try {
        if (const auto options = dexcut::app::parse_options({argv + 1, argv + argc})) {
            dispatch(*options);
        }
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
            return fail("the result could not be written to standard output", out_of_resources);
        }
        return 0;
    } catch (const dexcut::InputError& error) {
        return fail(error.what(), bad_input);
    } catch (const std::bad_alloc&) {
        return fail("out of memory", out_of_resources);
    } catch (const std::exception& error) {
        return fail(error.what(), out_of_resources);
    }
}
