#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kanbanflow {

/// `; did you mean "max_forks"?` if one of the known words is close, and otherwise nothing.
std::string didYouMean(std::string_view written, const std::vector<std::string_view>& known);

/// A user's text in quotes, cut short if it would drown a message.
std::string inQuotes(std::string_view text);
/// With its first letter as a capital, if that is one of a to z.
std::string capitalised(std::string text);

} // namespace kanbanflow
