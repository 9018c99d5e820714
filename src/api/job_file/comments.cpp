#include "api/job_file/comments.hpp"

#include "base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

namespace dexcut {
namespace {

/// A line that has a key or a header, with the comments that belong to it.
struct CommentedLine {
    std::string code;
    std::string key; ///< This also says which table it is in.
    std::string above;
    std::string beside;
};

/// Returns where the line's comment starts, or its length.
std::size_t comment_start(std::string_view line) {
    char open = 0;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (open == 0 && line[i] == '#') {
            return i;
        }
        if (open == '"' && line[i] == '\\') {
            ++i;
        } else if (open == 0 ? line[i] == '"' || line[i] == '\'' : line[i] == open) {
            open = open == 0 ? line[i] : '\0';
        }
    }
    return line.size();
}

/// The last item has the comments that no key follows.
std::vector<CommentedLine> commented_lines(std::string_view text) {
    std::vector<CommentedLine> all(1);
    std::string table;
    int operations = 0;
    Lines lines(text);
    for (std::string_view line; lines.next(line);) {
        const std::string_view code = trim(line.substr(0, comment_start(line)));
        const std::string_view comment = trim(line.substr(comment_start(line)));
        if (code.empty()) {
            all.back().above += comment.empty() ? "" : fmt::format("{}\n", comment);
            continue;
        }
        if (code.starts_with('[')) {
            operations += code.starts_with("[[") ? 1 : 0;
            table = fmt::format("{}{}", code, code.find("operation") != std::string_view::npos ? operations : 0);
        }
        const std::string_view key = code.starts_with('[') ? "" : trim(code.substr(0, code.find('=')));
        all.back() = {std::string(code), table + std::string(key), all.back().above, std::string(comment)};
        all.emplace_back();
    }
    return all;
}

} // namespace

std::string with_comments_of(std::string_view old_text, std::string_view text) {
    std::vector<CommentedLine> old_lines = commented_lines(old_text);
    std::string result;
    for (const CommentedLine& line : commented_lines(text)) {
        if (line.code.empty()) {
            continue;
        }
        const auto old = std::ranges::find(old_lines, line.key, &CommentedLine::key);
        const CommentedLine own = old != old_lines.end() ? std::exchange(*old, {}) : CommentedLine{};
        result += fmt::format("{}{}{}{}{}\n", line.code.starts_with('[') ? "\n" : "", own.above, line.code,
                              own.beside.empty() ? "" : " ", own.beside);
    }
    std::string left;
    for (const CommentedLine& old : old_lines) {
        left += old.above + (old.beside.empty() ? "" : old.beside + "\n");
    }
    return left.empty() ? result : result + "\n" + left;
}

} // namespace dexcut
