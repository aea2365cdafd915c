#include "lesson/lesson.h"

#include <cmath>
#include <ranges>
#include <utility>

namespace kanbanflow {

std::string LessonText::render(const std::function<std::string(const Figure&)>& liveValue) const {
    std::string text = pieces.empty() ? "" : pieces.front();
    for (const auto [index, quote] : std::views::enumerate(quotes)) {
        for (const char letter : quote.stated.empty() ? liveValue(quote.figure) : quote.stated) {
            // A number stays on one line with its unit.
            text += letter == ' '   ? "\u00a0"
                    : letter == '/' ? "\u2060/\u2060"
                                    : std::string(1, letter);
        }
        text += pieces[index + 1];
    }
    return text;
}

const std::string& Prediction::nearestTo(double value) const {
    return *std::ranges::min_element(choices, {}, [&](const std::string& choice) {
        return std::abs(figure.value_or(Figure{}).parse(choice).value_or(0) - value);
    });
}

bool Prediction::isRight(const std::string& guess) const {
    if (!choices.empty() || !figure) {
        return guess == answer;
    }
    const double right = figure->parse(answer).value_or(0);
    return std::abs(figure->parse(guess).value_or(noLimit) - right) <= estimateMargin * right;
}

Scenario Step::script() const {
    Scenario script = *scenario;
    for (const auto& change : changes) {
        script.cues.push_back(*change);
    }
    std::ranges::stable_sort(script.cues, {}, &Cue::at);
    return script;
}

Scenario Step::present() const {
    Scenario present = script();
    for (const Cue& cue : std::exchange(present.cues, {})) {
        if (cue.at <= start) {
            present = with(std::move(present), cue.settings);
        }
    }
    return present;
}

} // namespace kanbanflow
