// Wavefront OBJ, through tinyobjloader.
//
// That library reads a bad number as 0, knows no line numbers, and trips over byte order marks, trailing
// comments and continued lines. So it is given only the vertices and faces, checked and plainly spelled.
#include "core/error.hpp"
#include "io/encoding.hpp"
#include "io/mesh_formats.hpp"
#include "io/text.hpp"
#include "mesh/polygon.hpp"

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <sstream>
#include <utility>

namespace dexcut {
namespace {

/// Makes the library's input: all vertices first, then all faces with indices counted from the start.
class Preparer {
  public:
    explicit Preparer(const std::string& name) : name_(name) {}

    std::string prepare(std::string_view text) {
        Lines lines(text);
        std::string joined;
        for (std::string_view line; lines.next(line);) {
            line_ = joined.empty() ? lines.number() : line_;
            line = trim(line.substr(0, line.find('#')));
            if (line.ends_with('\\') && (!joined.empty() || is_geometry(line))) {
                joined.append(line.substr(0, line.size() - 1)).append(" ");
            } else if (joined.empty()) {
                add(line);
            } else {
                add(std::exchange(joined, {}).append(line));
            }
        }
        add(joined);
        if (highest_ > vertex_count_) {
            throw InputError(name_, highest_line_,
                             fmt::format("a face uses vertex {}, and the file has {}", highest_, vertex_count_));
        }
        if (faces_.empty()) {
            throw InputError(name_, vertex_count_ > 0 ? "has vertices but no faces"
                                                      : "is not an OBJ mesh: it has no 'v' or 'f' lines");
        }
        return std::move(vertices_.append(faces_));
    }

  private:
    static bool is_geometry(std::string_view line) {
        const std::string_view keyword = take_word(line);
        return same_word(keyword, "v") || same_word(keyword, "f");
    }

    void add(std::string_view line) {
        const std::string_view keyword = take_word(line);
        if (same_word(keyword, "v")) {
            add_vertex(line);
        } else if (same_word(keyword, "f")) {
            add_face(line);
        } else if (same_word(keyword, "surf")) {
            throw InputError(name_, line_, "free-form surfaces cannot be read; export the model as polygons");
        }
    }

    void add_vertex(std::string_view line) {
        std::string_view rest = line;
        take_vertex(rest, name_, line_);
        std::string plain(line.substr(0, line.size() - rest.size()));
        const bool is_listed = trim(plain).find_first_of(" \t\v\f") == std::string_view::npos;
        for (std::size_t i = plain.find(','); i != std::string::npos; i = plain.find(',', i)) {
            plain[i] = is_listed || i + 1 == plain.size() || is_blank(plain[i + 1]) ? ' ' : '.';
        }
        std::replace_if(
            plain.begin(), plain.end(), [](char c) { return c < ' '; }, ' ');
        vertices_.append("v").append(plain).append("\n");
        ++vertex_count_;
    }

    void add_face(std::string_view line) {
        faces_ += 'f';
        int corners = 0;
        for (std::string_view word = take_word(line); !word.empty(); word = take_word(line), ++corners) {
            const std::int64_t given = parse_integer(word.substr(0, word.find('/'))).value_or(0);
            const std::int64_t index = given < 0 ? vertex_count_ + 1 + given : given;
            if (index <= 0) {
                throw InputError(name_, line_, quote(word) + " is not the number of a vertex");
            }
            if (index > highest_) {
                highest_ = index;
                highest_line_ = line_;
            }
            faces_.append(" ").append(std::to_string(index));
        }
        if (corners < 3) {
            throw InputError(name_, line_, "a face needs at least three vertices");
        }
        faces_ += '\n';
    }

    const std::string& name_;
    std::string vertices_;
    std::string faces_;
    std::int64_t vertex_count_ = 0;
    std::int64_t highest_ = 0;
    std::size_t highest_line_ = 0;
    std::size_t line_ = 0;
};

struct Builder {
    Mesh mesh;
    std::vector<std::uint32_t> corners;
};

} // namespace

Mesh parse_obj(std::string bytes, const std::string& name) {
    std::istringstream prepared(Preparer(name).prepare(decode_text(std::move(bytes))));
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void* user, double x, double y, double z, double /*w*/) {
        static_cast<Builder*>(user)->mesh.vertices.push_back({x, y, z});
    };
    callbacks.index_cb = [](void* user, tinyobj::index_t* indices, int count) {
        Builder& builder = *static_cast<Builder*>(user);
        builder.corners.clear();
        for (int i = 0; i < count; ++i) {
            builder.corners.push_back(static_cast<std::uint32_t>(indices[i].vertex_index - 1));
        }
        add_polygon(builder.mesh, builder.corners);
    };
    Builder builder;
    std::string error;
    if (!tinyobj::LoadObjWithCallback(prepared, callbacks, &builder, nullptr, nullptr, &error)) {
        throw InputError(name, error);
    }
    return std::move(builder.mesh);
}

} // namespace dexcut
