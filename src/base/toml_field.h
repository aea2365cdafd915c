#pragma once

#include "base/diagnostic.h"

#include <toml++/toml.h>

#include <functional>
#include <vector>

namespace kanbanflow {

inline constexpr double longestDuration = 10'000 * 3600e9;

/// Parses TOML. `origin` names the text in messages. Throws InputError.
toml::table parseToml(std::string_view text, const std::string& origin);

/// A value that a user wrote, with its key and its place. Whatever does not fit throws InputError.
class TomlField {
public:
    using Code = Diagnostic::Code;
    /// Where the text came from. A command-line argument has no lines to point at.
    struct Origin {
        std::string name;
        bool hasLines = true;
        /// Where `report` and `tryTo` collect errors. With none, they throw.
        std::vector<Diagnostic>* errors = nullptr;
    };

    TomlField(const Origin& origin, std::string key, const toml::node& value,
              toml::source_position keyAt)
        : origin_(&origin), key_(std::move(key)), value_(&value), keyAt_(keyAt) {}

    const std::string& key() const { return key_; }
    bool isTable() const { return value_->is_table(); }
    bool isEmptyList() const { return value_->is_array() && value_->as_array()->empty(); }
    /// As a message gives it.
    std::string place() const { return placeAt(value_->source().begin).text(); }
    bool is(std::string_view word) const { return value_->value<std::string_view>() == word; }

    /// A table's keys, in the order in which they were written.
    std::vector<TomlField> entries() const;
    std::optional<TomlField> entry(std::string_view key) const;
    /// The members of a list, or else the one value.
    std::vector<TomlField> elements() const;
    /// The tables written as `[[key]]`.
    std::vector<TomlField> tables() const;

    std::string text() const;
    bool flag() const;
    double number(double least, double most) const;
    std::int64_t whole(std::int64_t least, std::int64_t most) const;
    /// In nanoseconds.
    double duration() const;
    /// The same, but it may also be a rate such as "6/h".
    double workTime() const;
    double bytes() const;
    /// The index of the word that was written.
    std::size_t oneOf(const std::vector<std::string_view>& words) const;

    [[noreturn]] void fail(const std::string& cause, Code code = Code::badValue) const;
    [[noreturn]] void failAtKey(const std::string& cause, Code code = Code::badValue) const;
    /// Runs `read`, and returns whether it went well. If errors are being collected, its own do not
    /// end the reading.
    bool tryTo(const std::function<void()>& read) const;
    void report(const std::string& cause, Code code) const {
        tryTo([&] { fail(cause, code); });
    }
    void reportAtKey(const std::string& cause, Code code) const {
        tryTo([&] { failAtKey(cause, code); });
    }
    bool hasTooManyErrors() const {
        return origin_->errors != nullptr && origin_->errors->size() >= InputError::mostListed;
    }

private:
    using Parser = std::optional<double> (*)(std::string_view);

    std::optional<double> quantity(Parser parse, double bareUnit) const;
    double checkedTime(double nanos) const;
    Place placeAt(toml::source_position at) const;
    [[noreturn]] void expected(const std::string& what) const;

    const Origin* origin_;
    std::string key_;
    const toml::node* value_;
    toml::source_position keyAt_;
};

} // namespace kanbanflow
