#include "tests/support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <optional>
#include <utility>

namespace dexcut::test {
namespace {

std::string contents(const std::string& path) {
    std::ifstream in(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(in), {}};
}

/// Keeps the tests, and all that they start, away from the user's configuration.
class OwnConfiguration : public testing::Environment {
  public:
    void SetUp() override {
        setenv("XDG_CONFIG_HOME", scratch_.emplace().path("config").c_str(), 1);
        setenv("XDG_STATE_HOME", scratch_->path("state").c_str(), 1);
        unsetenv("XDG_CURRENT_DESKTOP");
    }
    void TearDown() override { scratch_.reset(); }

  private:
    std::optional<Scratch> scratch_;
};

[[maybe_unused]] const testing::Environment* const own_configuration =
    testing::AddGlobalTestEnvironment(new OwnConfiguration);

} // namespace

Process::Process(Arguments arguments) {
    std::vector<char*> pointers;
    for (std::string& argument : arguments) {
        pointers.push_back(argument.data());
    }
    pointers.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, scratch_.path("out").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, 2, scratch_.path("err").c_str(), O_WRONLY | O_CREAT, 0600);
    // A shell ignores Ctrl-C in what it starts in the background, and that would be inherited.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    const int error = posix_spawnp(&id_, pointers[0], &actions, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw std::runtime_error("cannot start " + arguments[0]);
    }
}

Process::~Process() {
    if (id_ != 0) {
        send(SIGTERM);
        waitpid(id_, nullptr, 0);
    }
}

void Process::send(int signal) const { kill(id_, signal); }

Outcome Process::wait() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(), err()};
}

std::string Process::out() const { return contents(scratch_.path("out")); }
std::string Process::err() const { return contents(scratch_.path("err")); }

Outcome run(const Arguments& arguments) { return Process(arguments).wait(); }

bool on_path(const std::string& program) { return run({"sh", "-c", "command -v " + program}).status == 0; }

std::string program() { return std::filesystem::read_symlink("/proc/self/exe").replace_filename("dexcut"); }

Outcome run_dexcut(Arguments arguments) {
    arguments.insert(arguments.begin(), program());
    return run(arguments);
}

} // namespace dexcut::test
