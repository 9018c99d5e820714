#include "app/viewer/notices.hpp"

#include "app/viewer/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <new>
#include <span>
#include <utility>

namespace dexcut::app {
namespace {

constexpr std::size_t most_notices = 5; ///< One action adds at most this many notices.

std::vector<Fix> fixes_of(std::span<const Diagnostic> diagnostics) {
    std::vector<Fix> fixes;
    for (const Diagnostic& diagnostic : diagnostics) {
        std::ranges::copy_if(diagnostic.fixes, std::back_inserter(fixes), [&](const Fix& fix) {
            return fix.setting != Setting::guess && std::ranges::count(fixes, fix) == 0; // The viewer always guesses.
        });
    }
    return fixes;
}

} // namespace

void Notices::add(Notice notice, const std::string& terminal_text) {
    const bool repeated = std::erase_if(shown, [&](const Notice& old) { return old.text == notice.text; }) > 0;
    if (notice.kind == Notice::Kind::error) {
        ++error_count;
        last_error = notice.text;
    }
    if (notice.kind == Notice::Kind::error && !repeated) {
        fmt::print(stderr, "{}\n", terminal_text);
    }
    if (shown.size() >= most_notices) {
        const auto lesser =
            std::ranges::find_if(shown, [](const Notice& old) { return old.kind != Notice::Kind::error; });
        shown.erase(lesser != shown.end() ? lesser : shown.begin());
    }
    shown.push_back(std::move(notice));
}

void Notices::notify(Notice::Kind kind, const std::string& text) { add({kind, text}, text); }

void Notices::log(const Warnings& more) {
    for (const Diagnostic& warning : more) {
        fmt::print(stderr, "warning: {}\n", to_string(warning, terminal_wording));
    }
    warnings.insert(warnings.end(), more.begin(), more.end());
}

void Notices::warn(const Warnings& more) {
    log(more);
    // If there are too many warnings, the first ones are shown, since they are the likeliest causes of the rest.
    const std::size_t count = more.size() <= most_notices ? more.size() : most_notices - 1;
    for (std::size_t i = 0; i < count; ++i) {
        add({Notice::Kind::warning, sentence_of(more[i]), {}, fixes_of({&more[i], 1})}, "");
    }
    if (count < more.size()) {
        notify(Notice::Kind::warning, fmt::format("And {} more.", more.size() - count));
    }
}

void Notices::refuse(const Error& error, const Edit* edit) {
    // A program may have dozens of mistakes. The notice shows the first few, and the terminal gets them all.
    const std::span<const Diagnostic> all = error.diagnostics();
    const std::span<const Diagnostic> first = all.first(std::min(all.size(), most_notices));
    std::string text;
    for (const Diagnostic& diagnostic : first) {
        text.append(text.empty() ? "" : "\n").append(sentence_of(diagnostic));
    }
    text += first.size() < all.size() ? fmt::format("\nAnd {} more.", all.size() - first.size()) : "";
    add({Notice::Kind::error, text, {}, fixes_of(first), edit != nullptr ? *edit : Edit{}, all.front().file},
        to_string(error, terminal_wording));
}

bool Notices::attempt(const std::function<void()>& action, const Edit* edit) {
    try {
        action();
        return true;
    } catch (const std::bad_alloc&) {
        notify(Notice::Kind::error, "out of memory");
    } catch (const DeviceLostError& error) {
        device_errors.emplace_back(error.what());
        notify(Notice::Kind::error, error.what());
    } catch (const Error& error) {
        refuse(error, edit);
    } catch (const std::exception& error) {
        notify(Notice::Kind::error, error.what());
    }
    return false;
}

} // namespace dexcut::app
