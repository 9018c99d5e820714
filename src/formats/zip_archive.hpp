// Reads the files of a ZIP archive that is in memory.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct zip;

namespace dexcut {

bool is_zip(std::string_view bytes);

/// Its functions throw InputError, with a message that starts with the archive's name, if it is damaged.
class ZipArchive {
  public:
    /// The bytes must outlive the archive.
    ZipArchive(std::string_view bytes, std::string name);

    std::vector<std::string> names() const;
    /// Passes a file to `take` a block at a time. `index` is its place among the names.
    void read(std::size_t index, const std::function<void(std::string_view block)>& take) const;
    /// Returns a whole file, and throws if it unpacks to more than the limit.
    std::string read(std::size_t index, std::size_t most_mebibytes) const;

  private:
    std::string name_;
    std::unique_ptr<zip, void (*)(zip*)> archive_;
};

} // namespace dexcut
