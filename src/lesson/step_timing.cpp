#include "lesson/step_timing.h"

#include "engine/simulator.h"
#include "history/live_figures.h"
#include "scenario/timed_work.h"

#include <cmath>

namespace kanbanflow {

namespace {

/// In screen seconds.
constexpr double classWatches = 12;
constexpr int mostQuickening = 4;

bool isMean(const Figure& figure) { return figure.kind != nullptr && figure.kind->mean != nullptr; }

/// Only the means, since the picture has no other figure that could differ from a long run's.
std::vector<QuotedFigure> statementsOf(const Step& step) {
    std::vector<QuotedFigure> quotes = step.text.quotes;
    std::erase_if(quotes, [](const QuotedFigure& quote) {
        return quote.stated.empty() || !isMean(quote.figure);
    });
    return quotes;
}

std::vector<QuotedFigure> answerOf(const std::optional<Prediction>& prediction) {
    if (prediction && prediction->figure && isMean(*prediction->figure)) {
        return {{*prediction->figure, prediction->answer}};
    }
    return {};
}

/// Plays a step's flow with the figures that the picture would have.
class Rehearsal {
public:
    explicit Rehearsal(const Step& step)
        : live_(step.scenario->graph, step.present().typicalTime()),
          run_(makeRun(step.script(), &live_)), margin_(isRandom(step.present()) ? 0.1 : 0.05) {}

    /// At a time that is no earlier than the last. Absent if it would take long to find out.
    std::optional<std::vector<Discrepancy>>
    discrepanciesAt(Nanos time, const std::vector<QuotedFigure>& quotes) {
        constexpr std::int64_t mostRounds = 100'000;
        if (!Simulator(*run_).playUntil(time, mostRounds)) {
            return {};
        }
        const Figures figures = live_.at(run_->rules().done() ? run_->now() : time);
        std::vector<Discrepancy> found;
        for (const QuotedFigure& quote : quotes) {
            const Figure& figure = quote.figure;
            const double stated = figure.parse(quote.stated).value_or(0);
            const double least = figure.is(FigureKind::Unit::share)   ? 0.02
                                 : figure.is(FigureKind::Unit::count) ? 0.05
                                                                      : 0;
            const auto shown = figure.kind->mean(figures, figure.setting.target);
            if (!shown || std::abs(*shown - stated) > std::max(margin_ * stated, least)) {
                found.push_back({quote, shown});
            }
        }
        return found;
    }

private:
    LiveFigures live_;
    std::unique_ptr<Run> run_;
    double margin_;
};

} // namespace

Nanos settlingTimeOf(const Step& step) {
    const Scenario present = step.present();
    // The figures cover the later half of the time since a change.
    return flowTimeAfter(
        0, 2 * asValue(LiveFigures(present.graph, present.typicalTime()).longestPeriod()));
}

std::vector<Discrepancy> discrepanciesIn(const Step& step) {
    const auto quotes = statementsOf(step);
    if (step.isSlide || quotes.empty()) {
        return {};
    }
    return Rehearsal(step).discrepanciesAt(step.start, quotes).value_or(std::vector<Discrepancy>{});
}

std::optional<double> shownInsteadOf(double value, const Figure& figure, const Step& step) {
    const auto found = isMean(figure)
                           ? Rehearsal(step).discrepanciesAt(
                                 step.start, {{figure, figure.format(value, *step.scenario)}})
                           : std::nullopt;
    return found && !found->empty() ? found->front().shown : std::nullopt;
}

Nanos typicalMomentFor(const Step& step) {
    constexpr int mostTries = 100;
    auto quotes = statementsOf(step);
    quotes.append_range(
        answerOf(step.isAt(Prediction::Beat::answered) ? step.prediction : std::nullopt));
    if (quotes.empty() || !isRandom(step.present())) {
        return step.start;
    }
    Rehearsal rehearsal(step);
    const double gap = asValue(settlingTimeOf(step)) / 8;
    for (int tries = 0; tries < mostTries; ++tries) {
        const Nanos time = flowTimeAfter(step.start, tries * gap);
        const auto found = rehearsal.discrepanciesAt(time, quotes);
        if (!found || found->empty()) {
            return found ? time : step.start;
        }
    }
    return step.start;
}

double speedForWatching(const Step& step, const Prediction& prediction) {
    const auto answer = answerOf(prediction);
    Rehearsal rehearsal(step);
    const auto isTooSlow = [&](double speed) {
        const auto found = rehearsal.discrepanciesAt(
            flowTimeAfter(step.start,
                          classWatches * speed * step.scenario->timeScale() * oneSecond),
            answer);
        return found && !found->empty();
    };
    double speed = step.panels.speed;
    while (!answer.empty() && 2 * speed <= mostQuickening && isTooSlow(speed)) {
        speed *= 2;
    }
    return speed;
}

} // namespace kanbanflow
