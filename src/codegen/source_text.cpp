#include "codegen/source_text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <set>

namespace kanbanflow::code {
namespace {

constexpr std::size_t longestVariable = 24;

/// Keywords, macros in lower case, and the program's own names. No stem has an underscore.
constexpr std::string_view reservedWords =
    " alignas alignof and asm auto bitand bitor bool break case catch char class compl concept"
    " const consteval constexpr constinit continue decltype default delete do double else enum"
    " explicit export extern false float for friend goto if import inline int long module mutable"
    " namespace new noexcept not nullptr operator or private protected public register requires"
    " return short signed sizeof static struct switch template this throw true try typedef typeid"
    " typename typeof union unsigned using virtual void volatile while xor"
    " assert errno i386 linux stderr stdin stdout unix"
    " chance dice failure flow item kanbanflow main pick reply run std stuck"
    " work workLognormal workOneOf workUniform ";

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    while (!text.empty()) {
        pieces.push_back(text.substr(0, text.find(separator)));
        text.remove_prefix(std::min(text.size(), pieces.back().size() + 1));
    }
    return pieces;
}

bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }

/// In lower case and without accents, with a space for all that is no Latin letter or digit.
std::string plainWords(std::string_view name) {
    constexpr std::string_view fromC0 =
        "aaaaaaaceeeeiiiidnooooo ouuuuytsaaaaaaaceeeeiiiidnooooo ouuuuyty";
    std::string plain;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const auto lower = static_cast<char>(name[at] | 0x20);
        if (name[at] == '\xc3' && at + 1 < name.size()) {
            plain += fromC0[name[++at] & 0x3f];
        } else if (lower >= 'a' && lower <= 'z') {
            const bool isHump = at > 0 && name[at] != lower && plain.ends_with(name[at - 1]);
            plain += isHump ? std::string{' ', lower} : std::string{lower};
        } else {
            plain += isDigit(name[at]) ? name[at] : ' ';
        }
    }
    return plain;
}

std::string camelCase(std::string_view name) {
    const std::string words = plainWords(name);
    std::string joined;
    for (const std::string_view word : split(words, ' ')) {
        const std::size_t start = joined.size();
        if (start > 0 && start + word.size() > longestVariable) {
            break;
        }
        joined += word.substr(0, longestVariable);
        if (start > 0 && !word.empty() && !isDigit(word.front())) {
            joined[start] = static_cast<char>(word.front() - 'a' + 'A');
        }
    }
    return joined;
}

/// The code point at the start, if it breaks a line or turns its direction; otherwise 0.
int layoutMarkAt(std::string_view text) {
    if (text.size() < 3 || text[0] != '\xe2') {
        return 0;
    }
    const int point = 0x2000 | ((text[1] & 0x3f) << 6) | (text[2] & 0x3f);
    return (point >= 0x2028 && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069) ? point : 0;
}

} // namespace

std::string stringLiteral(std::string_view text, std::string_view suffix) {
    std::string literal = "\"";
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        const auto byte = static_cast<unsigned char>(letter);
        const bool mayBeTrigraph = letter == '?' && literal.back() == '?';
        if (const int mark = layoutMarkAt(text.substr(at))) {
            literal += std::format("\\u{:x}", mark);
            at += 2;
        } else if (letter == '"' || letter == '\\' || mayBeTrigraph) {
            literal += {'\\', letter};
        } else if (letter == '\n') {
            literal += "\\n";
        } else if (byte < 0x20 || byte == 0x7f) {
            literal += std::format("\\{:03o}", byte);
        } else {
            literal += letter;
        }
    }
    return std::format("{}\"{}", literal, !text.contains('\0') ? "" : suffix);
}

std::string durationLiteral(double nanos) {
    constexpr auto units = std::to_array<std::pair<const char*, double>>(
        {{"h", 3600e9}, {"min", 60e9}, {"s", 1e9}, {"ms", 1e6}, {"us", 1e3}});
    if (nanos < 0.5) {
        return "0s";
    }
    for (const auto& [name, size] : units) {
        const double count = nanos / size;
        if (std::abs(count - std::round(count)) <= count * 1e-4) {
            return std::format("{}{}", std::llround(count), name);
        }
    }
    return std::format("{}ns", std::llround(nanos));
}

std::string numberLiteral(double value) { return std::format("{:.4g}", value); }

std::vector<std::string> variablesFor(const std::vector<std::string>& names) {
    std::vector<std::string> variables;
    std::set<std::string> taken;
    for (const std::string& name : names) {
        std::string stem = camelCase(name);
        if (stem.empty()) {
            stem = std::format("node{}", variables.size() + 1);
        } else if (isDigit(stem.front())) {
            stem.insert(0, "node");
        } else if (reservedWords.contains(' ' + stem + ' ')) {
            stem += "Node";
        }
        std::string variable = stem;
        for (int number = 2; !taken.insert(variable).second; ++number) {
            variable = std::format("{}_{}", stem, number);
        }
        variables.push_back(variable);
    }
    return variables;
}

std::vector<std::string_view> linesOf(std::string_view text) { return split(text, '\n'); }

std::string indented(std::string_view text) {
    std::string result;
    for (const std::string_view line : linesOf(text)) {
        result += std::format("{}{}\n", line.empty() ? "" : "    ", line);
    }
    return result;
}

std::string laidOut(std::string_view text) {
    std::string result;
    for (const std::string_view line : linesOf(text)) {
        // The rest of a line that opens a block must stand out from the block.
        const std::size_t hang = line.find_first_not_of(' ') + (line.ends_with('{') ? 8 : 4);
        std::string row;
        for (const std::string_view piece : split(line, '\t')) {
            if (!row.empty() && row.size() + 1 + piece.size() > columns) {
                result += row + '\n';
                row.assign(hang, ' ');
            } else if (!row.empty()) {
                row += ' ';
            }
            row += piece;
        }
        result += row + '\n';
    }
    return result;
}

} // namespace kanbanflow::code
