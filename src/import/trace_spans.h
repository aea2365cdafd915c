#pragma once

#include "import/assumptions.h"
#include "import/records.h"
#include "import/table_import.h"

#include <simdjson.h>
#include <span>

namespace kanbanflow {

/// A value of a JSON text, or the lack of one. Asking for what is not there gives nothing.
class JsonValue {
public:
    JsonValue() = default;
    explicit JsonValue(simdjson::dom::element element) : element_(element) {}

    explicit operator bool() const { return element_ && !element_->is_null(); }
    JsonValue operator[](std::string_view key) const {
        simdjson::dom::element member;
        return element_ && element_->at_key(key).get(member) == simdjson::SUCCESS
                   ? JsonValue(member)
                   : JsonValue();
    }
    bool isArray() const { return element_ && element_->is_array(); }
    /// With the members of an array.
    template <class Visit>
    void forEach(const Visit& visit) const {
        if (simdjson::dom::array members; element_ && element_->get(members) == simdjson::SUCCESS) {
            for (const simdjson::dom::element member : members) {
                visit(JsonValue(member));
            }
        }
    }
    /// Of a string.
    std::string_view text() const {
        std::string_view string;
        return element_ && element_->get(string) == simdjson::SUCCESS ? string : std::string_view();
    }
    /// Of a string, a number or a flag.
    std::string written() const {
        return !*this ? ""
               : element_.value_or(simdjson::dom::element()).is_string()
                   ? std::string(text())
                   : simdjson::minify(element_.value_or(simdjson::dom::element()));
    }
    /// Of a number in this unit, which may stand in quotes.
    std::optional<Nanos> time(Nanos unit) const;

private:
    std::optional<simdjson::dom::element> element_;
};

/// Collects spans that lie within each other, and gives each only the time that is its own.
class TraceSpans {
public:
    struct Entry {
        std::string_view item;
        std::string_view service;
        std::string_view name;
        /// Unique within the item. 0 stands for no parent.
        std::size_t id = 0;
        std::size_t parent = 0;
        std::optional<Nanos> start;
        std::optional<Nanos> end;
        bool failed = false;
        std::string_view worker;
    };

    explicit TraceSpans(const ImportRequest& request) : request_(request) {}

    static std::size_t idOf(std::string_view written) {
        return written.empty() ? 0 : std::hash<std::string_view>()(written);
    }
    void add(const Entry& entry);
    Records finish(Assumptions& assumptions);

private:
    struct Nested {
        Span span;
        std::size_t id;
        std::size_t parent;
    };

    static void takeOutChildren(std::span<Nested> item);

    const ImportRequest& request_;
    std::vector<Nested> spans_;
    NameTable items_;
    /// Each is a service, a 0 byte and a name.
    NameTable stages_;
    NameTable workers_;
    std::string key_;
    std::int64_t leftOut_ = 0;
};

void readChromeEvents(const JsonValue& events, TraceSpans& spans);

} // namespace kanbanflow
