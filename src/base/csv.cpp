#include "base/csv.h"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <format>

namespace kanbanflow {
namespace {

std::string fieldFor(std::string text) {
    const std::size_t first = text.find_first_not_of(' ');
    if (first != std::string::npos && std::string_view("=+-@\t\r").contains(text[first])) {
        text.insert(0, "'");
    }
    // A spreadsheet that splits at semicolons must not find a new cell inside this one.
    if (text.find_first_of(",;\"\t\r\n") == std::string::npos) {
        return text;
    }
    return '"' + boost::replace_all_copy(text, "\"", "\"\"") + '"';
}

/// Reads CSV as RFC 4180 defines it. It also accepts what people type: any line ending, blanks
/// around a field, and a quote that is not doubled.
class CsvReader {
public:
    CsvReader(std::string_view text, char delimiter)
        : rest_(text), delimiter_(delimiter), terminators_{delimiter, '\r', '\n'},
          blanks_(delimiter == '\t'  ? " "
                  : delimiter == ' ' ? "\t"
                                     : " \t") {}

    bool hasRow() const { return rest_.find_first_not_of(blanks_) != std::string_view::npos; }

    /// A blank line has no fields. Returns false if a quoted field is never closed.
    bool readRow(std::vector<std::string>& fields) {
        fields.clear();
        skipBlanks();
        for (bool hasField = !rest_.starts_with('\r') && !rest_.starts_with('\n'); hasField;
             hasField = skip({&delimiter_, 1})) {
            // Further fields join the last, so that an endless row cannot fill the memory.
            std::string& field =
                fields.size() < maxFieldCount ? fields.emplace_back() : fields.back();
            skipBlanks();
            if (!skip("\"")) {
                const std::string_view text = takeUntil(terminators_);
                field += text.substr(0, text.find_last_not_of(blanks_) + 1);
            } else if (!readQuoted(field)) {
                return false;
            }
        }
        skip("\r");
        skip("\n");
        return true;
    }

private:
    /// The limit of a spreadsheet.
    static constexpr std::size_t maxFieldCount = 16'384;

    bool readQuoted(std::string& field) {
        for (field += takeUntil("\""); skip("\""); field += takeUntil("\"")) {
            const std::size_t next = rest_.find_first_not_of(blanks_);
            if (next == std::string_view::npos || terminators_.contains(rest_[next])) {
                skipBlanks();
                return true;
            }
            field += '"';
            skip("\"");
        }
        return false;
    }

    std::string_view takeUntil(std::string_view stops) {
        const std::string_view text(rest_.begin(), std::ranges::find_first_of(rest_, stops));
        rest_.remove_prefix(text.size());
        return text;
    }
    bool skip(std::string_view prefix) {
        const bool isPresent = rest_.starts_with(prefix);
        rest_.remove_prefix(isPresent ? prefix.size() : 0);
        return isPresent;
    }
    void skipBlanks() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(blanks_), rest_.size()));
    }

    std::string_view rest_;
    char delimiter_;
    std::string terminators_;
    std::string_view blanks_;
};

} // namespace

std::string toCsv(const Table& table) {
    std::string text;
    for (const auto& row : table) {
        for (const Cell& cell : row) {
            const auto* number = std::get_if<double>(&cell);
            text += (&cell == row.data() ? "" : ",") +
                    (number != nullptr ? std::format("{:.10g}", *number)
                                       : fieldFor(std::get<std::string>(cell)));
        }
        text += '\n';
    }
    return text;
}

std::optional<std::size_t>
forEachCsvRow(std::string_view text, char delimiter,
              const std::function<bool(const std::vector<std::string>&, std::size_t)>& takeRow) {
    CsvReader reader(text, delimiter);
    std::vector<std::string> fields;
    for (std::size_t rowNumber = 1; reader.hasRow(); ++rowNumber) {
        if (!reader.readRow(fields)) {
            return rowNumber;
        }
        if (!takeRow(fields, rowNumber)) {
            break;
        }
    }
    return {};
}

} // namespace kanbanflow
