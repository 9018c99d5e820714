// Notices when files change.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace dexcut::app {

class FileWatch {
  public:
    /// Replaces the list of watched files. A file that was already watched keeps its last known state, so a change that
    /// was made while the file was being read is not missed.
    void watch(const std::vector<std::string>& files);

    /// Returns true once for each change of a file. A change counts only when two calls in a row find the same size and
    /// time, since a post-processor takes a while to write. A missing or empty file is ignored.
    bool changed();
    /// Takes note of a change that the viewer has made itself, so that `changed` passes over it.
    void take_as_known(const std::string& file);

  private:
    struct Stamp {
        std::int64_t time = 0;
        std::uintmax_t size = 0; ///< The size in bytes, or 0 if the file is missing.

        friend bool operator==(const Stamp&, const Stamp&) = default;
    };

    struct Entry {
        std::string file;
        Stamp known;
        Stamp seen;
    };

    static Stamp stamp(const std::string& file);

    std::vector<Entry> entries_;
};

} // namespace dexcut::app
