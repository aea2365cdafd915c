#include "import/outcomes.h"

#include "base/suggestion.h"
#include "engine/text.h"

#include <regex>

namespace kanbanflow {

bool Outcomes::isFailure(std::string_view word) {
    constexpr std::size_t longestWord = 40;
    static const std::regex failure(
        ".*(fail|time[d _-]*out|abort|cancel|reject|exception|crash).*|(?!no "
        "?).*error.*|false|ko|nok|not ok|[45][0-9][0-9]",
        std::regex::icase);
    if (word.empty()) {
        return false;
    }
    const std::int32_t id = words_.idOf(word);
    if (id == std::ssize(failures_)) {
        failures_.push_back(word.size() <= longestWord && std::regex_match(words_[id], failure));
    }
    return failures_[id];
}

std::string Outcomes::note() const {
    constexpr std::size_t mostNamed = 8;
    std::vector<std::string> sentences;
    for (const bool failed : {true, false}) {
        std::vector<std::string> words;
        for (std::int32_t id = 0; id < words_.size() && words.size() < mostNamed; ++id) {
            if (failures_[id] == failed) {
                words.push_back(inQuotes(words_[id]));
            }
        }
        if (!words.empty()) {
            sentences.push_back(say(failed
                                        ? sayLater("Work has failed where its outcome is %1.")
                                        : sayLater("Work has gone well where its outcome is %1."),
                                    joinWith(words, ", ")));
        }
    }
    return joinWith(sentences, " ");
}

} // namespace kanbanflow
