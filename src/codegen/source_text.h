#pragma once

#include <string>
#include <string_view>
#include <vector>

// Pieces of C++ source. A tab in one is a space at which `laidOut` may break the line.
namespace kanbanflow::code {

inline constexpr std::size_t columns = 80;

/// `suffix` is added only if the text has a NUL, at which a plain literal would end.
std::string stringLiteral(std::string_view text, std::string_view suffix = "s");
/// Always a whole number, as in "1500ms", so that any two have a common type.
std::string durationLiteral(double nanos);
std::string numberLiteral(double value);

/// A different identifier for each name, none of them taken by C++ or the rest of the program.
std::vector<std::string> variablesFor(const std::vector<std::string>& names);

std::vector<std::string_view> linesOf(std::string_view text);
std::string indented(std::string_view text);
/// Breaks the lines that are wider than `columns`.
std::string laidOut(std::string_view text);

} // namespace kanbanflow::code
