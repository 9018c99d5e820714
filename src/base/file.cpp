#include "base/file.hpp"

#include "base/error.hpp"
#include "base/input_files.hpp"
#include "base/large_array.hpp"
#include "base/text.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>
#include <system_error>

namespace dexcut {
namespace {

struct Closer {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};

using File = std::unique_ptr<std::FILE, Closer>;

std::string reason(int error) { return std::generic_category().message(error); }

[[noreturn]] void fail_to_write(const std::string& path, int error) {
    const std::string message = fmt::format("{}: cannot be written: {}", path, reason(error));
    if (error == ENOSPC || error == EDQUOT || error == EIO || error == EFBIG) {
        throw ResourceError(message);
    }
    throw InputError(message);
}

/// Returns the path with its symbolic links resolved, including a link whose target does not exist yet. Writing to the
/// result replaces the link's target, and leaves the link itself in place.
std::filesystem::path resolved(const std::string& path) {
    constexpr int most_links = 40;
    std::filesystem::path target = path;
    std::error_code error;
    for (int links = 0; is_symlink(std::filesystem::symlink_status(target, error)); ++links) {
        if (links == most_links) {
            fail_to_write(path, ELOOP);
        }
        target = target.parent_path() / std::filesystem::read_symlink(target, error);
    }
    const std::filesystem::path real =
        std::filesystem::weakly_canonical(std::filesystem::absolute(target, error), error);
    return error ? target : real;
}

/// Returns a temporary name in the file's folder. It does not include the file's own name, which may already be as long
/// as a name can be.
std::string temporary_beside(std::filesystem::path file) {
    std::random_device random;
    return file.replace_filename(fmt::format(".dexcut-{:08x}{:08x}.tmp", random(), random()));
}

} // namespace

std::string read_file(const std::string& path, const std::function<void(std::string_view, std::size_t)>& vet) {
    std::error_code unknown;
    const std::filesystem::file_status status = std::filesystem::status(path, unknown);
    if (is_character_file(status) || is_block_file(status)) {
        throw InputError(path, "is a device, and not a file");
    }
    const File file(std::fopen(path.c_str(), "rb"));
    if (!file) {
        throw InputError(path, "cannot be opened: " + reason(errno));
    }
    InputFiles::current().add(path);
    const std::uintmax_t size = std::filesystem::file_size(path, unknown);
    std::string bytes;
    std::array<char, 1 << 16> block{};
    // NOLINTNEXTLINE(clang-analyzer-unix.Stream): reading past the end only returns 0.
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        if (bytes.empty() && !unknown) {
            if (vet) {
                vet({block.data(), count}, size);
            }
            try {
                bytes.reserve(size);
                prefer_huge_pages(bytes.data(), size);
            } catch (const std::bad_alloc&) {
                throw ResourceError(fmt::format("{}: out of memory: it is {} MB long", path, size / 1'000'000));
            }
        }
        bytes.append(block.data(), count);
    }
    if (std::ferror(file.get()) != 0) {
        throw InputError(path, "cannot be read: " + reason(errno));
    }
    if (bytes.empty()) {
        throw InputError(path, "is empty");
    }
    return bytes;
}

bool same_file(const std::string& a, const std::string& b) {
    std::error_code ignored;
    return std::filesystem::equivalent(a, b, ignored) || resolved(a) == resolved(b);
}

void check_writable(const std::string& path, const std::string& updated_input) {
    const std::filesystem::path target = resolved(path);
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(target, ignored);
    if (exists(status) && !is_regular_file(status)) {
        throw InputError(path, "cannot be written: it is not a plain file");
    }
    if (const std::optional<std::string> input = InputFiles::current().find(target);
        input && (updated_input.empty() || !same_file(target, updated_input))) {
        throw InputError(path,
                         fmt::format("is an input too{}, and would be overwritten; choose another name",
                                     std::filesystem::path(*input).filename() == std::filesystem::path(path).filename()
                                         ? ""
                                         : ", as " + *input));
    }
    if (access(target.has_parent_path() ? target.parent_path().c_str() : ".", W_OK) != 0 ||
        (exists(status) && access(target.c_str(), W_OK) != 0)) {
        fail_to_write(path, errno);
    }
}

OutputFile::OutputFile(const std::string& path, const std::string& updated_input)
    : path_(path), target_(resolved(path)), temporary_(temporary_beside(target_)), unfinished_(temporary_) {
    check_writable(path, updated_input);
    pending_.reserve(block_size);
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ < 0) {
        fail_to_write(path_, errno);
    }
    // The new file gets the old one's permissions, so that a private file stays private. A failure is ignored, because
    // some file systems have no permissions.
    if (struct stat old{}; stat(target_.c_str(), &old) == 0) {
        fchmod(descriptor_, old.st_mode & 0777U);
    }
}

OutputFile::~OutputFile() {
    close(descriptor_);
    if (!committed_) {
        unlink(temporary_.c_str());
    }
}

void OutputFile::write(std::string_view bytes) {
    if (pending_.size() + bytes.size() > block_size) {
        send(pending_);
        pending_.clear();
    }
    if (bytes.size() > block_size) {
        send(bytes);
    } else {
        pending_.append(bytes);
    }
}

void OutputFile::commit() {
    send(pending_);
    if (fsync(descriptor_) != 0 || std::rename(temporary_.c_str(), target_.c_str()) != 0) {
        fail_to_write(path_, errno);
    }
    committed_ = true;
}

void OutputFile::send(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
        if (count >= 0) {
            bytes.remove_prefix(count);
        } else if (errno != EINTR) {
            fail_to_write(path_, errno);
        }
    }
    // The disk starts on these bytes now, so that `commit` has less to wait for. That reports any failure.
    sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE);
}

void write_file(const std::string& path, std::string_view bytes, const std::string& updated_input) {
    OutputFile file(path, updated_input);
    file.write(bytes);
    file.commit();
}

std::string extension_of(const std::string& path) {
    return lower_case(std::filesystem::path(path).extension().string());
}

} // namespace dexcut
