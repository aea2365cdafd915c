#include "import/table_numbers.h"

#include "base/quantity.h"

#include <boost/algorithm/string.hpp>

namespace kanbanflow {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// Some languages set off thousands by an apostrophe, or by one of several spaces.
std::string withPlainSpaces(std::string_view written) {
    std::string cell(written);
    if (cell.find_first_of("'\xc2\xe2") != nowhere) {
        for (const char* gap : {"'", "’", "\u00a0", "\u2009", "\u202f"}) {
            boost::replace_all(cell, gap, " ");
        }
    }
    return cell;
}

struct Marks {
    /// The decimal mark, if the digits leave no doubt; 0 if they have none.
    std::optional<char> decimal;
    char last = 0;
};

Marks marksIn(std::string_view cell) {
    const std::size_t end = cell.find_first_not_of("0123456789.,+- ");
    const std::string_view number = trimmed(cell.substr(0, end));
    const std::size_t last = number.find_last_of(".,");
    if (last == nowhere) {
        return {'\0'};
    }
    const char mark = number[last];
    const char other = mark == '.' ? ',' : '.';
    const bool hasExponent = end != nowhere && (cell[end] == 'e' || cell[end] == 'E');
    const bool couldGroup = number.size() - last == 4 && last >= 1 && number.front() != '0' &&
                            number.find(mark) <= 3 && !hasExponent;
    if (!couldGroup || number.contains(other) || number.contains(' ')) {
        return {mark, mark};
    }
    return {number.find(mark) < last ? std::optional(other) : std::nullopt, mark};
}

} // namespace

void NumberStyle::learn(std::string_view cell) {
    if (cell.empty()) {
        return;
    }
    const Marks marks = marksIn(withPlainSpaces(cell));
    sawDecimalPoint_ = sawDecimalPoint_ || marks.decimal == '.';
    sawDecimalComma_ = sawDecimalComma_ || marks.decimal == ',';
    sawWholeNumber_ = sawWholeNumber_ || (marks.decimal == '\0' && parseNumber(cell) > 0);
}

std::optional<std::string> NumberStyle::plain(std::string_view written) const {
    const std::string cell = withPlainSpaces(written);
    Marks marks = marksIn(cell);
    if (!marks.decimal && sawDecimalPoint_ != sawDecimalComma_) {
        marks.decimal = sawDecimalPoint_ ? '.' : ',';
    } else if (!marks.decimal && marks.last == '.' && pointIsUsual_ && !sawDecimalComma_) {
        // A program that writes 800 would write 1.2, not 1.200.
        const bool isPadded =
            sawWholeNumber_ &&
            cell[cell.rfind('.', cell.find_first_not_of("0123456789.")) + 3] == '0';
        marks.decimal = isPadded ? std::nullopt : std::optional('.');
    }
    if (!marks.decimal) {
        return {};
    }
    const auto isDigit = [&](std::size_t place) {
        return place < cell.size() && cell[place] >= '0' && cell[place] <= '9';
    };
    std::string text;
    for (std::size_t at = 0; at < cell.size(); ++at) {
        const bool groups = std::string_view("., ").contains(cell[at]) && at > 0 &&
                            isDigit(at - 1) && isDigit(at + 1) && isDigit(at + 2) &&
                            isDigit(at + 3) && !isDigit(at + 4);
        if (cell[at] == marks.decimal) {
            text += '.';
        } else if (!groups) {
            text += cell[at];
        }
    }
    return text;
}

std::optional<double> parseClockTime(std::string_view cell) {
    const std::size_t colon = cell.find_first_not_of("0123456789");
    if (colon == nowhere || cell.size() < colon + 6 || cell[colon] != ':' ||
        cell[colon + 3] != ':' || cell.find_first_not_of("0123456789:.,") != nowhere) {
        return {};
    }
    const auto hours = parseNumber(cell.substr(0, colon));
    const auto minutes = parseNumber(cell.substr(colon + 1, 2));
    const auto seconds =
        parseNumber(boost::replace_all_copy(std::string(cell.substr(colon + 4)), ",", "."));
    if (!hours || !minutes || !seconds || *minutes >= 60 || *seconds >= 60) {
        return {};
    }
    return ((*hours * 3600) + (*minutes * 60) + *seconds) * oneSecond;
}

} // namespace kanbanflow
