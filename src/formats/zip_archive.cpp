#include "formats/zip_archive.hpp"

#include "base/error.hpp"

#include <fmt/core.h>
#include <zip.h>

#include <array>
#include <utility>

namespace dexcut {
namespace {

[[noreturn]] void refuse_archive(const std::string& name, std::string_view cause) {
    throw InputError(name, fmt::format("is a damaged or unreadable ZIP archive: {}", cause));
}

} // namespace

bool is_zip(std::string_view bytes) { return bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6"); }

ZipArchive::ZipArchive(std::string_view bytes, std::string name)
    : name_(std::move(name)), archive_(nullptr, zip_discard) {
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
    archive_.reset(source == nullptr ? nullptr : zip_open_from_source(source, ZIP_RDONLY, &error));
    const std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    if (!archive_) {
        zip_source_free(source); // The archive takes ownership of the source only if it opens.
        refuse_archive(name_, cause);
    }
}

std::vector<std::string> ZipArchive::names() const {
    std::vector<std::string> names;
    for (zip_int64_t i = 0; i < zip_get_num_entries(archive_.get(), 0); ++i) {
        const char* name = zip_get_name(archive_.get(), i, 0);
        names.emplace_back(name == nullptr ? "" : name);
    }
    return names;
}

void ZipArchive::read(std::size_t index, const std::function<void(std::string_view)>& take) const {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive_.get(), index, 0),
                                                                  zip_fclose);
    if (!file) {
        refuse_archive(name_, zip_strerror(archive_.get()));
    }
    std::array<char, 1 << 16> block{};
    while (const zip_int64_t count = zip_fread(file.get(), block.data(), block.size())) {
        if (count < 0) {
            refuse_archive(name_, zip_file_strerror(file.get()));
        }
        take({block.data(), static_cast<std::size_t>(count)});
    }
}

std::string ZipArchive::read(std::size_t index, std::size_t most_mebibytes) const {
    // The size that the archive states may be false, so the limit applies to the bytes that are actually unpacked.
    std::string bytes;
    read(index, [&](std::string_view block) {
        if (bytes.size() + block.size() > most_mebibytes << 20U) {
            throw InputError(name_, fmt::format("unpacks to more than the limit of {} MiB", most_mebibytes));
        }
        bytes += block;
    });
    return bytes;
}

} // namespace dexcut
