// STL, binary and text. Stored normals are passed over: the order of the corners says which side is out.
#include "core/error.hpp"
#include "io/bytes.hpp"
#include "io/encoding.hpp"
#include "io/mesh_formats.hpp"
#include "io/text.hpp"
#include "mesh/polygon.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace dexcut {
namespace {

constexpr std::size_t header_size = 84;
constexpr std::size_t record_size = 50;

std::size_t promised_triangles(std::string_view bytes) {
    return load_bytes<std::uint32_t>(&bytes[header_size - 4], std::endian::little);
}

Mesh parse_binary(std::string_view bytes, const std::string& name) {
    if (bytes.size() < header_size) {
        throw InputError(name, "is not an STL mesh: it does not start with 'solid', and is too short for a binary one");
    }
    const std::size_t room = (bytes.size() - header_size) / record_size;
    // A writer that streams may never go back to fill in the count.
    const std::size_t count = promised_triangles(bytes) == 0 ? room : promised_triangles(bytes);
    if (count > room) {
        throw InputError(name,
                         fmt::format("is cut off or not an STL mesh: its header promises {} triangles, and there is "
                                     "room for {}",
                                     count, room));
    }
    if (count > max_triangles) {
        throw InputError(name, too_many_triangles(count));
    }
    Mesh mesh;
    mesh.vertices.reserve(3 * count);
    mesh.triangles.reserve(count);
    for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
        const char* record = &bytes[header_size + triangle * record_size];
        const auto number = [&](std::size_t i) {
            return double{load_bytes<float>(record + 4 * i, std::endian::little)};
        };
        for (std::size_t i = 3; i < 12; i += 3) {
            mesh.vertices.push_back({number(i), number(i + 1), number(i + 2)});
            if (!std::isfinite(length(mesh.vertices.back()))) {
                throw InputError(name, fmt::format("triangle {} has a coordinate that is not a number", triangle + 1));
            }
        }
        mesh.triangles.push_back({3 * triangle, 3 * triangle + 1, 3 * triangle + 2});
    }
    return mesh;
}

class TextParser {
  public:
    TextParser(std::string_view text, const std::string& name) : lines_(text), name_(name) {}

    Mesh parse() {
        for (std::string_view line; lines_.next(line);) {
            parse_line(line);
        }
        if (!corners_.empty()) {
            fail("the file ends in the middle of a facet");
        }
        return std::move(mesh_);
    }

  private:
    [[noreturn]] void fail(const std::string& cause) const { throw InputError(name_, lines_.number(), cause); }

    void parse_line(std::string_view line) {
        for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
            if (same_word(word, "vertex")) {
                corners_.push_back(static_cast<std::uint32_t>(mesh_.vertices.size()));
                mesh_.vertices.push_back(take_vertex(line, name_, lines_.number()));
            } else if (same_word(word, "endloop")) {
                end_loop();
            } else if (same_word(word, "normal")) {
                for (int part = 0; part < 3; ++part) {
                    take_word(line);
                }
            } else if (same_word(word, "solid") || same_word(word, "endsolid")) {
                begun_ = true;
                // The rest is a name, unless the whole file is on one line.
                line.remove_prefix(std::min(lower_case(line).find(" facet normal "), line.size()));
            } else if (same_word(word, "color") || word.starts_with('#') || (!begun_ && !is_filler(word))) {
                return;
            } else if (!is_filler(word)) {
                fail(quote(word) + " does not belong in an STL file");
            }
        }
    }

    static bool is_filler(std::string_view word) {
        constexpr std::array<std::string_view, 5> words{"facet", "outer", "loop", "endfacet", "end"};
        return std::any_of(words.begin(), words.end(), [&](std::string_view known) { return same_word(word, known); });
    }

    void end_loop() {
        if (corners_.size() < 3) {
            fail("a facet needs three vertices");
        }
        add_polygon(mesh_, corners_);
        corners_.clear();
    }

    Lines lines_;
    const std::string& name_;
    Mesh mesh_;
    bool begun_ = false; ///< Any other words before "solid" are a title.
    std::vector<std::uint32_t> corners_;
};

/// A binary header may start with "solid" too, but zeros soon follow it.
bool looks_like_text(std::string_view bytes) {
    const std::string start = decode_text(std::string(bytes.substr(0, 512)));
    return start.find('\0') == std::string::npos && lower_case(start).find("solid") != std::string::npos;
}

} // namespace

std::optional<std::size_t> binary_stl_count(std::string_view head, std::size_t size) {
    const bool fits = head.size() >= header_size && size == header_size + promised_triangles(head) * record_size;
    return fits ? std::optional(promised_triangles(head)) : std::nullopt;
}

Mesh parse_stl(std::string bytes, const std::string& name) {
    if (is_binary_stl(bytes) || !looks_like_text(bytes)) {
        return parse_binary(bytes, name);
    }
    return TextParser(decode_text(std::move(bytes)), name).parse();
}

} // namespace dexcut
