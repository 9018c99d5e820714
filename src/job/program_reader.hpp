// Interprets a program as often as it takes to settle how it is to be read. Each reading may show a tool's radius, or
// something about the machine, that changes the next.
#pragma once

#include "dexcut/setup.hpp"
#include "job/guess/heights.hpp"
#include "job/program_files.hpp"

#include <memory>
#include <string>
#include <vector>

namespace dexcut {

class ProgramReader {
  public:
    /// `given` must outlive the reader.
    ProgramReader(const std::vector<std::string>& names, const ControllerSettings& given, EditedTexts edited = {});
    ProgramReader(const ProgramReader&) = delete;
    ProgramReader& operator=(const ProgramReader&) = delete;

    nc::Options options; ///< These start as `given` says. The caller adds what it knows about tools and stock.
    ProgramFiles files;

    /// Reads the whole program, and takes up wear compensation if the program shows that. A program with mistakes comes
    /// back with its `errors`. Mistakes after `Options::until` do not count.
    std::shared_ptr<nc::Program> read();
    /// Works like `read`, but changes no option.
    std::shared_ptr<nc::Program> read_once() const { return std::make_shared<nc::Program>(read_past_stop()); }
    /// Reads the program again for each thing that its moves show about the machine. `stock` may be null.
    /// `heights` must be the program's, and is kept so.
    void settle_setup(std::shared_ptr<nc::Program>& program, Heights& heights, const Box* stock);
    /// Reads the program up to `Options::until`.
    nc::Program read_to_stop() const { return nc::interpret(sources_, options); }

    /// Returns what the readings have assumed, besides the program's own `assumptions`.
    const std::vector<Assumption>& assumptions() const { return assumptions_; }

  private:
    nc::Program read_past_stop() const;
    /// Returns why the program seems to be for wear compensation, or an empty string.
    std::string sign_of_wear(const nc::Program& program) const;

    const ControllerSettings& given_;
    std::vector<nc::Source> sources_;
    std::vector<Assumption> assumptions_;
};

} // namespace dexcut
