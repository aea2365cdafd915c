#include "base/toml_field.h"

#include "base/quantity.h"
#include "base/suggestion.h"
#include "base/syntax_hint.h"

#include "engine/text.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <sstream>

namespace kanbanflow {
namespace {

constexpr double largestSize = 1e15;
constexpr int mostDotsInKey = 32;

Place placeOf(const std::string& origin, std::size_t line, std::size_t column) {
    return {origin, std::max(static_cast<int>(line), 1), std::max(static_cast<int>(column), 1)};
}

/// The index just past the string that starts at `at`.
std::size_t endOfString(std::string_view text, std::size_t at) {
    const char quote = text[at];
    const std::string triple(3, quote);
    const std::string_view closing =
        text.substr(at).starts_with(triple) ? triple : text.substr(at, 1);
    for (at += closing.size(); at < text.size() && !text.substr(at).starts_with(closing); ++at) {
        at += quote == '"' && text[at] == '\\' ? 1 : 0;
    }
    at += closing.size();
    // A multi-line string may end in quotes of its own.
    return closing.size() == 1 ? at : std::min(text.find_first_not_of(quote, at), text.size());
}

/// toml++ recurses once for each part of a dotted key, so a very long one would overflow the stack.
void refuseDeepKeys(std::string_view text, const std::string& origin) {
    int dots = 0;
    for (std::size_t at = 0; at < text.size();) {
        const char letter = text[at];
        if (letter == '"' || letter == '\'') {
            at = endOfString(text, at);
            continue;
        }
        if (letter == '#') {
            at = text.find('\n', at);
            continue;
        }
        dots =
            letter == '\n' || letter == ',' || letter == '=' ? 0 : dots + (letter == '.' ? 1 : 0);
        if (dots > mostDotsInKey) {
            throw InputError(
                {{.place = placeOf(origin, std::ranges::count(text.substr(0, at), '\n') + 1, 1),
                  .message =
                      say("a key has more than %1 dots, which is the limit", mostDotsInKey)}});
        }
        ++at;
    }
}

} // namespace

toml::table parseToml(std::string_view text, const std::string& origin) {
    refuseDeepKeys(text, origin);
    try {
        return toml::parse(text);
    } catch (const toml::parse_error& error) {
        const toml::source_position at = error.source().begin;
        const std::string hint = syntaxHint(text, at.line, error.description());
        throw InputError(
            {{.place = placeOf(origin, at.line, at.column),
              .message = std::string(error.description()) + (hint.empty() ? "" : "; " + hint)}});
    }
}

std::vector<TomlField> TomlField::entries() const {
    if (!isTable()) {
        expected(say("a table in braces"));
    }
    std::vector<TomlField> fields;
    for (const auto& [key, value] : *value_->as_table()) {
        fields.emplace_back(*origin_, std::string(key.str()), value, key.source().begin);
    }
    std::ranges::stable_sort(
        fields, [](const TomlField& a, const TomlField& b) { return a.keyAt_ < b.keyAt_; });
    return fields;
}

std::optional<TomlField> TomlField::entry(std::string_view key) const {
    if (!isTable()) {
        expected(say("a table in braces"));
    }
    const toml::table& table = *value_->as_table();
    const auto found = table.find(key);
    if (found == table.end()) {
        return {};
    }
    return TomlField(*origin_, std::string(key), found->second, found->first.source().begin);
}

std::vector<TomlField> TomlField::elements() const {
    const toml::array* list = value_->as_array();
    if (list == nullptr) {
        return {*this};
    }
    if (list->empty()) {
        fail(say("%1 is an empty list", inQuotes(key_)));
    }
    std::vector<TomlField> fields;
    for (const toml::node& element : *list) {
        fields.emplace_back(*origin_, key_, element, element.source().begin);
    }
    return fields;
}

std::vector<TomlField> TomlField::tables() const {
    if (isEmptyList()) {
        return {};
    }
    if (!value_->is_array_of_tables()) {
        failAtKey(say("write each %1 under a line [[%1]], with double brackets", key_));
    }
    return elements();
}

std::string TomlField::text() const {
    if (!value_->is_string()) {
        expected(say("text in quotes"));
    }
    return value_->as_string()->get();
}

bool TomlField::flag() const {
    if (!value_->is_boolean()) {
        expected(say("true or false, without quotes"));
    }
    return value_->as_boolean()->get();
}

std::optional<double> TomlField::quantity(Parser parse, double bareUnit) const {
    if (value_->is_string()) {
        return parse(text());
    }
    if (const auto* integer = value_->as_integer()) {
        return static_cast<double>(integer->get()) * bareUnit;
    }
    const auto* real = value_->as_floating_point();
    return real != nullptr && std::isfinite(real->get()) ? std::optional(real->get() * bareUnit)
                                                         : std::nullopt;
}

double TomlField::number(double least, double most) const {
    const auto value = quantity(parseNumber, 1);
    if (!value || *value < least || *value > most) {
        expected(say("a number from %1 to %2", exactNumber(least), exactNumber(most)));
    }
    return *value;
}

std::int64_t TomlField::whole(std::int64_t least, std::int64_t most) const {
    if (const auto exact = value_->value_exact<std::int64_t>();
        exact && *exact >= least && *exact <= most) {
        return *exact;
    }
    // In quotes, "1.000" may mean one or a thousand.
    const bool ambiguous = value_->is_string() && text().contains('.');
    const auto value = quantity(parseNumber, 1);
    if (!value || ambiguous || *value != std::floor(*value) ||
        *value < static_cast<double>(least) ||
        *value > std::min(static_cast<double>(most), 0x1p53)) {
        expected(say("a whole number from %1 to the limit of %2", least, most));
    }
    return static_cast<std::int64_t>(*value);
}

double TomlField::duration() const {
    const auto nanos = quantity(parseDuration, 1e9);
    if (!nanos) {
        expected(say(R"(a time such as "200ms" or "1m 30s" (units: ns, us, ms, s, min, h, d))"));
    }
    return checkedTime(*nanos);
}

double TomlField::workTime() const {
    const auto nanos = quantity(parseWorkTime, 1e9);
    if (!nanos) {
        expected(say(
            R"(a time such as "200ms" or "1m 30s", or a rate such as "6/h" (units: ns, us, ms, s, min, h, d))"));
    }
    return checkedTime(*nanos);
}

double TomlField::checkedTime(double nanos) const {
    if (nanos < 0 || nanos > longestDuration) {
        expected(say("a time from 0 to the limit of 10000 h"));
    }
    if (nanos > 0 && nanos < 0.999) {
        expected(say("0 or at least 1 ns"));
    }
    return std::round(nanos);
}

double TomlField::bytes() const {
    const auto size = quantity(parseSize, 1);
    if (!size || *size < 0 || *size > largestSize) {
        expected(
            say(R"(a size such as "2MB" (units: B, kB, MB, GB, KiB, MiB, GiB), up to 1000 TB)"));
    }
    return std::round(*size);
}

std::size_t TomlField::oneOf(const std::vector<std::string_view>& words) const {
    const auto found = std::ranges::find_if(words, [&](std::string_view word) { return is(word); });
    if (found == words.end()) {
        expected(say("one of %1", std::format("\"{}\"", joinWith(words, "\", \""))));
    }
    return static_cast<std::size_t>(found - words.begin());
}

void TomlField::expected(const std::string& what) const {
    std::ostringstream written;
    if (value_->is_string()) {
        written << inQuotes(value_->as_string()->get());
    } else if (const auto* real = value_->as_floating_point()) {
        written << exactNumber(real->get());
    } else if (value_->is_value()) {
        value_->visit([&](const auto& value) { written << value; });
    } else {
        written << (isTable() ? say("a table") : say("a list"));
    }
    fail(say("%1 must be %2, not %3", inQuotes(key_), what, written.str()));
}

void TomlField::fail(const std::string& cause, Code code) const {
    throw InputError({{code, placeAt(value_->source().begin), cause}});
}

void TomlField::failAtKey(const std::string& cause, Code code) const {
    throw InputError({{code, placeAt(keyAt_), cause}});
}

bool TomlField::tryTo(const std::function<void()>& read) const {
    const auto result = attempt(read);
    if (!result && origin_->errors == nullptr) {
        throw InputError(result.error());
    }
    if (!result && !hasTooManyErrors()) {
        origin_->errors->append_range(result.error().diagnostics());
    }
    return result.has_value();
}

Place TomlField::placeAt(toml::source_position at) const {
    return origin_->hasLines ? placeOf(origin_->name, at.line, at.column) : Place{origin_->name};
}

} // namespace kanbanflow
