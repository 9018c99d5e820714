#include "tools/cutter_fields.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "tools/cutter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

namespace dexcut::tooling {
namespace {

bool names_key(std::string_view form, const std::string& key) {
    return form.find("," + key + "=") != std::string_view::npos;
}

} // namespace

CutterFields::CutterFields(std::string_view text, std::string_view fields, std::string_view form,
                           std::string_view common)
    : text_(text), form_(form), common_(common) {
    for (const std::string_view field : split(fields, ',')) {
        const std::size_t equals = field.find('=');
        if (equals == std::string_view::npos) {
            if (!values_.empty()) {
                fail(quote(field) + " has no key (decimals take a point, not a comma)");
            }
            sizes_.push_back(field);
            continue;
        }
        const std::string key = lower_case(trim(field.substr(0, equals)));
        if (!names_key(form, key) && !names_key(common, key)) {
            fail(quote(key + "=") + " is not known");
        }
        if (!values_.emplace(key, trim(field.substr(equals + 1))).second) {
            fail(quote(key + "=") + " is given twice");
        }
    }
}

double CutterFields::diameter() const {
    if (sizes_.empty() || sizes_[0].empty()) {
        fail("the diameter is missing");
    }
    if (sizes_.size() > 1) {
        fail(quote(sizes_[1]) + " has no key (decimals take a point, not a comma)");
    }
    return to_length(sizes_[0], "the diameter", false);
}

double CutterFields::angle(double most) const { return degrees("angle", most) / 180 * std::numbers::pi; }

double CutterFields::degrees(const std::string& key, double most) const {
    const std::optional<double> degrees = parse_number(value(key));
    if (!degrees || *degrees <= 0 || *degrees > most) {
        fail(fmt::format("{}= must be a number of degrees above 0 and up to {}", key, most));
    }
    return *degrees;
}

std::optional<int> CutterFields::choice(const std::string& key, std::initializer_list<std::string_view> words) const {
    if (!has(key)) {
        return std::nullopt;
    }
    const auto* found = std::ranges::find(words, lower_case(value(key)));
    if (found == words.end()) {
        fail(fmt::format("{}= cannot be {}", key, quote(value(key))));
    }
    return static_cast<int>(found - words.begin());
}

std::vector<Step> CutterFields::steps(const std::string& key) const {
    std::vector<Step> steps;
    if (!has(key)) {
        return steps;
    }
    const std::string what = key + "=";
    const std::string text = lower_case(value(key));
    for (const std::string_view step : split(text, '/')) {
        const std::vector<std::string_view> sizes = split(step, 'x');
        const std::vector<std::string_view> diameters = split(sizes[0], ':');
        if (sizes.size() > 2 || diameters.size() > 2 || (sizes.size() == 1 && diameters.size() == 2) ||
            (!steps.empty() && steps.back().length == endless)) {
            fail(what + " takes steps DxL or BOTTOM:TOPxL with '/' between them, and no fractions");
        }
        steps.push_back({to_length(diameters.front(), what, false), to_length(diameters.back(), what, false),
                         sizes.size() == 2 ? to_length(sizes[1], what, false) : endless});
    }
    return steps;
}

double CutterFields::to_length(std::string_view value, std::string_view what, bool may_be_zero) const {
    const std::optional<double> length = parse_length(value);
    if (!length) {
        fail(fmt::format("{} is not a length, such as 6 or 0.25in, for {}", quote(value), what));
    }
    if (may_be_zero && *length == 0) {
        return 0;
    }
    if (*length < shortest_length) {
        fail(fmt::format("{} must be {}at least a nanometre", what, may_be_zero ? "0 or " : "more than 0, and "));
    }
    if (*length > longest_length) {
        fail(fmt::format("{} is over 10 m", what));
    }
    return *length;
}

void CutterFields::fail(const std::string& cause) const {
    std::string wanted = std::string(form_) + std::string(common_);
    if (constexpr std::string_view shank = "[,shank=d]"; names_key(form_, "shank")) {
        wanted.erase(wanted.rfind(shank), shank.size());
    }
    throw InputError(std::string(text_), fmt::format("{}; expected {}", cause, wanted));
}

std::string_view CutterFields::value(const std::string& key) const {
    const auto found = values_.find(key);
    if (found == values_.end()) {
        fail(key + "= is missing");
    }
    return found->second;
}

} // namespace dexcut::tooling
