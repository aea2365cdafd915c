#include "analysis/analysis.h"

#include "analysis/trial.h"
#include "base/quantity.h"
#include "engine/text.h"

#include <future>

namespace kanbanflow {

Analysis analysisOf(const Scenario& scenario, const std::stop_token& stop) {
    Effort effort = decidingEffort(scenario, stop);
    auto advice = std::async(std::launch::async, adviceOn, std::cref(scenario), effort);
    effort.polishes = true;
    Analysis analysis{verdictOn(scenario, effort)};
    try {
        analysis.advice = advice.get();
    } catch (const Cancelled&) {
        return analysis;
    }
    return analysis;
}

std::vector<FigureText> figureTextsOf(const Estimate& estimate, Nanos rateBasis) {
    std::vector<FigureText> texts;
    const auto add = [&](const char* name, const std::optional<Measured>& figure, auto format) {
        if (figure) {
            const std::string value = format(figure->value, figure->margin());
            // The ends have a digit more, or they could round to the figure itself.
            const std::string low = format(figure->low, figure->margin() / 10);
            const std::string high = format(figure->high, figure->margin() / 10);
            texts.push_back(
                {say(name), low == high ? value : say("%1 (95%: %2 to %3)", value, low, high)});
        }
    };
    add(sayLater("Throughput"), estimate.throughput,
        [&](double value, double margin) { return formatRoughRate(value, margin, rateBasis); });
    add(sayLater("Total time"), estimate.totalTime, formatRoughDuration);
    add(sayLater("Lead time, mean"), estimate.leadTime.mean, formatRoughDuration);
    add(sayLater("Lead time, p95"), estimate.leadTime.p95, formatRoughDuration);
    add(sayLater("Lead time, p99"), estimate.leadTime.p99, formatRoughDuration);
    return texts;
}

std::string whyLeadTimesAreMissing(const Estimate& estimate) {
    const auto& [mean, p95, p99, why, wantsLongerRun] = estimate.leadTime;
    return why.empty()          ? ""
           : mean || p95 || p99 ? say("Some lead times are not given: %1.", why)
                                : say("No lead time is given: %1.", why);
}

} // namespace kanbanflow
