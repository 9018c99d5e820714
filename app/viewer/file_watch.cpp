#include "app/viewer/file_watch.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

namespace dexcut::app {

FileWatch::Stamp FileWatch::stamp(const std::string& file) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(file, error)) {
        return {};
    }
    const Stamp found{std::filesystem::last_write_time(file, error).time_since_epoch().count(),
                      std::filesystem::file_size(file, error)};
    return error ? Stamp{} : found;
}

void FileWatch::watch(const std::vector<std::string>& files) {
    std::vector<Entry> entries;
    for (const std::string& file : files) {
        const auto old =
            std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) { return entry.file == file; });
        entries.push_back(old != entries_.end() ? *old : Entry{file, stamp(file), stamp(file)});
    }
    entries_ = std::move(entries);
}

void FileWatch::take_as_known(const std::string& file) {
    for (Entry& entry : entries_) {
        entry = entry.file == file ? Entry{file, stamp(file), stamp(file)} : entry;
    }
}

bool FileWatch::changed() {
    bool any = false;
    for (Entry& entry : entries_) {
        const Stamp before = std::exchange(entry.seen, stamp(entry.file));
        if (entry.seen == before && entry.seen != entry.known && entry.seen.size != 0) {
            entry.known = entry.seen;
            any = true;
        }
    }
    return any;
}

} // namespace dexcut::app
