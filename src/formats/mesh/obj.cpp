// Reads the vertices and faces of Wavefront OBJ files.
//
// A face may count its vertices back from the latest, and an error names its line. So the parts of a long file are
// first surveyed for their lines and vertices, and then parsed, both in parallel.
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/large_array.hpp"
#include "base/text.hpp"
#include "formats/mesh/mesh_formats.hpp"
#include "formats/mesh/text_parts.hpp"
#include "formats/mesh/truncation.hpp"
#include "geometry/polygon.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace dexcut {
namespace {

std::string_view without_comment(std::string_view line) { return trim(line.substr(0, line.find('#'))); }

bool is_keyword(std::string_view word, char letter) { return word.size() == 1 && (word[0] | ' ') == letter; }

/// Reads the statements of an OBJ text. A vertex or a face goes on in the next line if its line ends with a backslash.
class ObjStatements {
  public:
    ObjStatements(std::string_view text, std::size_t lines_before) : lines_(text, lines_before) {}

    /// Calls `comment(text)` for each comment on the way to the next statement. Returns false at the end.
    template <class Comment> bool next(std::string_view& statement, Comment comment) {
        joined_.clear();
        for (std::string_view line; lines_.next(line);) {
            first_line_ = joined_.empty() ? lines_.number() : first_line_;
            const std::size_t mark = line.find('#');
            has_comment_ = mark != std::string_view::npos;
            if (has_comment_) {
                comment(line.substr(mark + 1));
            }
            line = trim(line.substr(0, mark));
            if (!line.ends_with('\\') || (joined_.empty() && !is_geometry(line))) {
                statement = joined_.empty() ? line : joined_.append(line);
                return true;
            }
            joined_.append(line.substr(0, line.size() - 1)).append(" ");
        }
        return false;
    }

    std::size_t first_line() const { return first_line_; }
    std::size_t last_line() const { return lines_.number(); }
    /// Returns true if nothing follows the statement, not even a comment.
    bool ends_text() const { return lines_.rest().empty() && !has_comment_; }
    /// After the end, this returns true if the last line was to be continued.
    bool is_unfinished() const { return !joined_.empty(); }

  private:
    static bool is_geometry(std::string_view line) {
        const std::string_view keyword = take_word(line);
        return is_keyword(keyword, 'v') || is_keyword(keyword, 'f');
    }

    Lines lines_;
    std::string joined_;
    std::size_t first_line_ = 0;
    bool has_comment_ = false;
};

struct ObjCounts {
    std::size_t lines = 0;
    std::size_t vertices = 0;
    std::size_t faces = 0;
};

ObjCounts count_statements(std::string_view text) {
    ObjCounts counts;
    ObjStatements statements(text, 0);
    for (std::string_view statement; statements.next(statement, [](std::string_view) {});) {
        const std::string_view keyword = take_word(statement);
        counts.vertices += is_keyword(keyword, 'v') ? 1 : 0;
        counts.faces += is_keyword(keyword, 'f') ? 1 : 0;
    }
    counts.lines = statements.last_line();
    return counts;
}

/// What one part of a file holds besides its vertices.
struct ObjPart {
    std::vector<std::uint32_t> corners;
    std::vector<std::uint32_t> sizes; ///< The number of corners of each face.
    ObjEnding ending;
    bool object_begun = false; ///< An object or a group was named after the latest face.
    std::int64_t highest = 0;  ///< The highest vertex that a face uses.
    std::size_t highest_line = 0;
};

class ObjParser {
  public:
    /// `before` counts what the earlier parts hold. The vertices are written to their places in `vertices`.
    ObjParser(const std::string& name, ObjCounts before, std::span<Double3> vertices, ObjPart& part)
        : name_(name), lines_before_(before.lines), vertex_count_(static_cast<std::int64_t>(before.vertices)),
          vertices_(vertices), part_(part), ending_(part.ending) {}

    /// `abrupt` says whether the text stops within a line.
    void parse(std::string_view text, bool abrupt) {
        ObjStatements statements(text, lines_before_);
        const auto comment = [&](std::string_view words) { read_stated_faces(words); };
        for (std::string_view statement; statements.next(statement, comment);) {
            line_ = statements.first_line();
            at_abrupt_end_ = abrupt && statements.ends_text();
            add(statement);
        }
        ending_.last_line = statements.last_line();
        if (statements.is_unfinished()) {
            throw InputError(name_, ending_.last_line, "is cut off: its last line ends with a backslash");
        }
    }

  private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw InputError(name_, line_, at_abrupt_end_ ? "seems to be cut off: " + cause : cause);
    }

    // Records the number of faces from a comment such as "# Faces: 12", which helps to detect a truncated file.
    void read_stated_faces(std::string_view comment) {
        if (vertex_count_ == 0 && same_word(take_word(comment), "faces:") && !ending_.stated_faces) {
            if (const std::int64_t count = parse_integer(trim(comment)).value_or(0); count > 0) {
                ending_.stated_faces = static_cast<std::size_t>(count);
            }
        }
    }

    void add(std::string_view line) {
        const std::string_view keyword = take_word(line);
        if (is_keyword(keyword, 'v')) {
            add_vertex(line);
        } else if (is_keyword(keyword, 'f')) {
            add_face(line);
        } else if (same_word(keyword, "o") || same_word(keyword, "g")) {
            part_.object_begun = true;
        } else if (same_word(keyword, "surf")) {
            throw InputError(name_, line_, "free-form surfaces cannot be read; export the model as polygons");
        } else if (same_word(keyword, "l") || same_word(keyword, "p") || same_word(keyword, "curv")) {
            for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
                ending_.other_vertices.push_back(index_of(word));
            }
        }
    }

    /// Returns the vertex number in a word, counted from 1. The result is 0 or less if the word names no vertex.
    std::int64_t index_of(std::string_view word) const {
        const std::int64_t given = parse_integer(word.substr(0, word.find('/'))).value_or(0);
        return given < 0 ? vertex_count_ + 1 + given : given;
    }

    /// Checks and records the last corner of a face that ends the file without a newline. All corners of a face have
    /// the same form, such as v/vt/vn, so a last corner with fewer parts has been cut off.
    void note_last_face(std::string_view line) {
        const std::string_view first = take_word(line);
        const std::string_view last = line.substr(line.find_last_of(" \t") + 1);
        if (std::ranges::count(last, '/') < std::ranges::count(first, '/') ||
            (!is_digit(last.back()) && last.back() != first.back())) {
            fail("its last corner, " + quote(last) + ", is incomplete");
        }
        ending_.last_corner = last;
    }

    void add_vertex(std::string_view line) {
        if (std::string_view words = line; at_abrupt_end_ && line.find(',') == std::string_view::npos) {
            take_word(words);
            take_word(words);
            if (!parse_number(take_word(words))) {
                fail("its last vertex is incomplete");
            }
        }
        vertices_[static_cast<std::size_t>(vertex_count_++)] = take_vertex(line, name_, line_);
        ending_.last_object_lacks_faces = part_.object_begun;
    }

    void add_face(std::string_view line) {
        std::size_t corners = 0;
        std::string_view rest = line;
        for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest), ++corners) {
            const std::int64_t index = index_of(word);
            if (index <= 0) {
                fail(quote(word) + " is not the number of a vertex");
            }
            if (index > part_.highest) {
                part_.highest = index;
                part_.highest_line = line_;
            }
            part_.corners.push_back(static_cast<std::uint32_t>(index - 1));
        }
        if (corners < 3) {
            fail("a face needs at least three vertices");
        }
        if (at_abrupt_end_) {
            note_last_face(line);
        } else {
            ending_.fewest_corners = std::min(ending_.fewest_corners, corners);
        }
        ++ending_.faces;
        part_.object_begun = ending_.last_object_lacks_faces = false;
        part_.sizes.push_back(static_cast<std::uint32_t>(corners));
    }

    const std::string& name_;
    std::size_t lines_before_;
    std::int64_t vertex_count_;
    std::span<Double3> vertices_;
    ObjPart& part_;
    ObjEnding& ending_;
    bool at_abrupt_end_ = false; ///< The current line is the last and has no newline.
    std::size_t line_ = 0;
};

/// Adds what a later part says about the file as a whole to `whole`.
void take_over(ObjPart& whole, const ObjPart& part, bool has_vertices) {
    ObjEnding& ending = whole.ending;
    const bool goes_on = part.ending.faces == 0;
    ending.last_object_lacks_faces = part.ending.last_object_lacks_faces ||
                                     (goes_on && (has_vertices ? whole.object_begun : ending.last_object_lacks_faces));
    whole.object_begun = part.object_begun || (goes_on && whole.object_begun);
    ending.last_line = part.ending.last_line;
    ending.last_corner = part.ending.last_corner;
    ending.faces += part.ending.faces;
    ending.stated_faces = ending.stated_faces ? ending.stated_faces : part.ending.stated_faces;
    ending.fewest_corners = std::min(ending.fewest_corners, part.ending.fewest_corners);
    ending.other_vertices.insert(ending.other_vertices.end(), part.ending.other_vertices.begin(),
                                 part.ending.other_vertices.end());
    whole.highest_line = part.highest > whole.highest ? part.highest_line : whole.highest_line;
    whole.highest = std::max(whole.highest, part.highest);
}

} // namespace

Mesh parse_obj(std::string bytes, const std::string& name) {
    const std::string text = decode_text(std::move(bytes));
    const std::vector<std::string_view> texts = text_parts(
        text, [](std::string_view before, std::string_view) { return !without_comment(before).ends_with('\\'); });
    std::vector<ObjCounts> before(texts.size() + 1);
    for_each_part(texts.size(), [&](std::size_t i) { before[i + 1] = count_statements(texts[i]); });
    for (std::size_t i = 1; i < before.size(); ++i) {
        before[i] = {before[i - 1].lines + before[i].lines, before[i - 1].vertices + before[i].vertices,
                     before[i - 1].faces + before[i].faces};
    }

    Mesh mesh;
    reserve_large(mesh.vertices, before.back().vertices);
    mesh.vertices.resize(before.back().vertices);
    std::vector<ObjPart> parts(texts.size());
    for_each_part(texts.size(), [&](std::size_t i) {
        ObjPart part;
        part.sizes.reserve(before[i + 1].faces - before[i].faces);
        part.corners.reserve(3 * part.sizes.capacity());
        ObjParser(name, before[i], mesh.vertices, part)
            .parse(texts[i], i + 1 == texts.size() && stops_within_line(text));
        parts[i] = std::move(part);
    });
    ObjPart whole;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        take_over(whole, parts[i], before[i + 1].vertices > before[i].vertices);
    }
    if (whole.highest > std::ssize(mesh.vertices)) {
        throw InputError(
            name, whole.highest_line,
            fmt::format("a face uses vertex {}, and the file has {}", whole.highest, mesh.vertices.size()));
    }
    if (whole.ending.faces == 0) {
        throw InputError(name, !mesh.vertices.empty() ? "has vertices but no faces"
                                                      : "is not an OBJ mesh: it has no 'v' or 'f' lines");
    }

    reserve_large(mesh.triangles, whole.ending.faces);
    std::span<const std::uint32_t> face;
    for (const ObjPart& part : parts) {
        std::size_t first = 0;
        for (const std::uint32_t size : part.sizes) {
            face = std::span(part.corners).subspan(std::exchange(first, first + size), size);
            add_polygon(mesh, face);
        }
    }
    if (const std::optional<std::string> sign = sign_of_truncation(mesh, face, whole.ending)) {
        throw InputError(name, whole.ending.last_line, "is cut off: " + *sign);
    }
    return mesh;
}

} // namespace dexcut
