#include "base/suggestion.h"

#include "engine/text.h"

#include <boost/algorithm/string/case_conv.hpp>

#include <algorithm>
#include <numeric>

namespace kanbanflow {
namespace {

constexpr std::size_t longestShown = 80;

/// Without what people most often get wrong: letter case and separators.
std::string folded(std::string_view word) {
    std::string text =
        boost::to_lower_copy(std::string(word.substr(0, longestShown)), std::locale::classic());
    std::erase_if(text,
                  [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
    return text;
}

std::size_t editDistance(const std::string& from, const std::string& to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::ranges::iota(row, 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t at = 1; at < row.size(); ++at) {
            const std::size_t replaced = diagonal + (letter == to[at - 1] ? 0 : 1);
            diagonal = row[at];
            row[at] = std::min({replaced, row[at] + 1, row[at - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string didYouMean(std::string_view written, const std::vector<std::string_view>& known) {
    const std::string word = folded(written);
    std::size_t closest = std::clamp<std::size_t>(word.size() / 2, 0, 2) + 1;
    std::string hint;
    for (const std::string_view candidate : known) {
        const std::string other = folded(candidate);
        // Letters in the wrong order count as one slip.
        const std::size_t distance = std::min(
            editDistance(word, other), std::ranges::is_permutation(word, other) ? 1 : closest);
        if (distance < closest) {
            closest = distance;
            hint = "; " + say("did you mean %1?", inQuotes(candidate));
        }
    }
    return hint;
}

std::string capitalised(std::string text) {
    text[0] = std::toupper(text[0], std::locale::classic());
    return text;
}

std::string inQuotes(std::string_view text) {
    if (text.size() <= longestShown) {
        return '"' + std::string(text) + '"';
    }
    std::size_t end = longestShown;
    const auto continuesLetter = [](char byte) {
        return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U;
    };
    while (end > 0 && continuesLetter(text[end])) {
        --end;
    }
    return '"' + std::string(text.substr(0, end)) + "…\"";
}

} // namespace kanbanflow
