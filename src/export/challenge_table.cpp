#include "export/challenge_table.h"

#include "analysis/parallel.h"
#include "engine/text.h"
#include "lesson/answers.h"
#include "lesson/judge.h"
#include "playback/slider_specs.h"
#include "scenario/setting_text.h"

#include <QJsonArray>

#include <thread>

namespace kanbanflow {
namespace {

constexpr double mostCombinations = 300;

/// The stops that the page offers for one slider.
class OfferedStops {
public:
    OfferedStops(const SliderSpec& slider, const Scenario& start, const Scenario& solved)
        : slider_(slider), start_(slider.valueIn(start)), solution_(slider.valueIn(solved)),
          stops_(slider.stops.begin(), slider.stops.end()) {
        stops_.insert(stops_.end(), {start_, solution_});
        std::ranges::sort(stops_);
        stops_.erase(std::ranges::unique(stops_).begin(), stops_.end());
    }

    std::size_t size() const { return stops_.size(); }
    int startIndex() const { return indexOf(start_); }
    int solutionIndex() const { return indexOf(solution_); }

    /// Never the start or the solution, so there must be more than two.
    void dropFarthest() {
        const auto distance = [&](int index) {
            return std::min(std::abs(index - startIndex()), std::abs(index - solutionIndex()));
        };
        const auto fromTop = std::views::iota(0, static_cast<int>(size())) | std::views::reverse;
        stops_.erase(stops_.begin() + std::ranges::max(fromTop, {}, distance));
    }

    std::vector<Setting> settingsAt(std::size_t index, const Scenario& scenario) const {
        const auto& stop = stops_[index];
        return stop ? slider_.settingsFor(*stop, scenario) : std::vector<Setting>{};
    }

    QJsonObject toJson() const {
        QJsonArray labels;
        for (const auto& stop : stops_) {
            labels << QString::fromStdString(stop ? formatValue(slider_.knob, *stop)
                                                  : say("mixed"));
        }
        return {{"label", QString::fromStdString(slider_.label)},
                {"stops", labels},
                {"start", startIndex()}};
    }

private:
    int indexOf(std::optional<double> stop) const {
        return static_cast<int>(std::ranges::find(stops_, stop) - stops_.begin());
    }

    SliderSpec slider_;
    /// A stop with no value leaves targets that differ as they are.
    std::optional<double> start_;
    std::optional<double> solution_;
    std::vector<std::optional<double>> stops_;
};

/// Returns the number of combinations that are left.
std::size_t thinOut(std::vector<OfferedStops>& sliders, const Challenge& challenge) {
    while (true) {
        const double count = std::ranges::fold_left(
            mapped(sliders, &OfferedStops::size), 1.0,
            [](double product, std::size_t size) { return product * static_cast<double>(size); });
        if (count <= mostCombinations) {
            return static_cast<std::size_t>(count);
        }
        OfferedStops& longest = *std::ranges::max_element(sliders, {}, &OfferedStops::size);
        if (longest.size() <= 2) {
            throw InputError(challenge.place,
                             say("a challenge in a web page can have up to 8 sliders"));
        }
        longest.dropFarthest();
    }
}

QJsonObject outcomeOf(const Step& step, const Challenge& challenge, const Scenario& scenario) {
    QJsonObject settings;
    for (const auto& [name, value] : attemptIn(scenario, challenge)) {
        settings[QString::fromStdString(name)] = QString::fromStdString(value);
    }
    const Judgement judgement = judge(step, scenario);
    return {{"sliders", settings},
            {"sentence", QString::fromStdString(judgement.sentence)},
            {"isSolved", judgement.grade == Judgement::Grade::solved}};
}

} // namespace

QJsonObject challengeTable(const Step& step, const Challenge& challenge, bool withSolution,
                           const std::function<void()>& goOn) {
    const Scenario start = step.present();
    const Scenario solved = with(start, challenge.solution);
    auto sliders =
        mapped(slidersNamed(step.panels.sliders, start).controls,
               [&](const SliderSpec& slider) { return OfferedStops(slider, start, solved); });
    std::vector<QJsonObject> outcomes(thinOut(sliders, challenge));
    const auto simulate = [&](std::size_t index) {
        Scenario scenario = start;
        std::size_t stride = outcomes.size();
        for (const OfferedStops& slider : sliders) {
            stride /= slider.size();
            scenario = with(scenario, slider.settingsAt(index / stride % slider.size(), scenario));
        }
        outcomes[index] = outcomeOf(step, challenge, scenario);
    };
    const std::size_t atOnce = std::size_t{4} * std::max(1U, std::thread::hardware_concurrency());
    for (std::size_t first = 0; first < outcomes.size(); first += atOnce) {
        goOn();
        forEachInParallel(std::min(atOnce, outcomes.size() - first),
                          [&](std::size_t offset) { simulate(first + offset); });
    }
    QJsonArray described;
    QJsonArray solution;
    QJsonArray all;
    for (const OfferedStops& slider : sliders) {
        described << slider.toJson();
        solution << slider.solutionIndex();
    }
    std::ranges::copy(outcomes, std::back_inserter(all));
    return {{"sliders", described},
            {"outcomes", all},
            {"solution", withSolution ? solution : QJsonValue()}};
}

} // namespace kanbanflow
