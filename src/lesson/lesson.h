#pragma once

#include "analysis/figure.h"
#include "scenario/reader.h"

namespace kanbanflow {

/// A figure in a text: live as in `{throughput}`, or stated as in `{throughput = 0.5/s}`.
struct QuotedFigure {
    Figure figure;
    /// Empty if it is live.
    std::string stated;
};

/// Markdown with a quote between each piece and the next.
struct LessonText {
    std::string render(const std::function<std::string(const Figure&)>& liveValue) const;

    std::vector<std::string> pieces;
    std::vector<QuotedFigure> quotes;
    /// Where it stands in its file.
    std::string place;
};

/// Doubles each brace of `text` that does not belong to a valid figure, so that it can be read as a
/// `LessonText`.
std::string escapeInvalidQuotes(const std::string& text, const Scenario& scenario);

/// A question to the class: with choices, or for an estimate if it has none.
struct Prediction {
    /// Each is a step of its own. With no change to make, there is nothing to watch.
    enum class Beat : std::uint8_t { asked, watched, answered };
    /// An estimate is right if it is off by no more than this share: a tenth, and its rounding.
    static constexpr double estimateMargin = 0.100'000'1;

    /// The choice that lies nearest to this value of the figure.
    const std::string& nearestTo(double value) const;
    bool isRight(const std::string& guess) const;
    /// Whether the guess could be given at all.
    bool allows(const std::string& guess) const {
        return choices.empty() || std::ranges::contains(choices, guess);
    }
    /// What follows the number in the answer, as in " s".
    std::string unit() const {
        return answer.substr(std::min(answer.size(), answer.find_first_not_of("0123456789.")));
    }

    /// Absent if the choices are words.
    std::optional<Figure> figure;
    std::vector<std::string> choices;
    /// One of the choices, if there are any.
    std::string answer;
    Beat beat = Beat::asked;
    std::string place;
};

struct Goal {
    Figure figure;
    std::string name;
    bool atLeast = true;
    double value = 0;
    bool ofCapacity = false;
};

/// To be met with the step's sliders.
struct Challenge {
    static bool canCount(Knob knob) {
        return std::ranges::contains(std::array{Knob::trays, Knob::maxForks, Knob::threads,
                                                Knob::maxInFlight, Knob::poolSize},
                                     knob);
    }

    std::vector<Goal> goals;
    /// The settings whose sum is to be as small as it can.
    std::vector<Setting> counted;
    std::vector<Setting> solution;
    /// What the step's sliders can change.
    std::vector<Setting> allowed;
    std::string place;
};

/// As a file names them.
inline constexpr std::array<std::string_view, 3> chartNames{"throughput", "lead_time", "queues"};

/// Those of Explore, which a step can show as well.
inline constexpr std::array<std::string_view, 8> exploreChartNames{
    "cumulative", "lead_times", "states", "forks", "follow", "limits", "sweep", "heat_map"};

/// The values of the key `show`.
inline constexpr std::array<std::string_view, 3> showNames{"verdict", "code", "log"};

/// What a step shows beside the stage.
struct Panels {
    std::vector<std::string> sliders;
    /// These are the words of the file.
    std::vector<std::string> charts{"throughput"};
    std::vector<std::string> figures{"throughput", "lead_time"};
    double speed = 1;
    std::shared_ptr<const Scenario> beside;
};

struct Step {
    /// The flow with the changes of this step and those before it as cues.
    Scenario script() const;
    /// The flow with the settings that it has as the step begins.
    Scenario present() const;

    bool isAt(Prediction::Beat beat) const { return prediction && prediction->beat == beat; }

    /// Which `[[step]]` of the file it comes from. The beats of a prediction share one.
    int table = 0;
    std::string title;
    LessonText text;
    LessonText notes;

    std::shared_ptr<const Scenario> scenario;
    std::vector<std::shared_ptr<const Cue>> changes;
    /// The flow time at which it begins.
    Nanos start = 0;
    /// Screen seconds, after which the next step takes the flow over.
    double lasts = 0;
    bool paused = false;
    /// Only its words are shown, as for a title or a recap.
    bool isSlide = false;

    Panels panels;
    std::vector<NodeOrLink> highlight;
    /// Any of `showNames`.
    std::vector<std::string> shows;
    std::optional<Prediction> prediction;
    std::optional<Challenge> challenge;
};

struct Lesson {
    /// The steps that one `[[step]]` makes.
    std::span<const Step> beatsOf(int table) const {
        return std::ranges::equal_range(steps, table, {}, &Step::table);
    }
    int tableCount() const { return steps.empty() ? 0 : steps.back().table + 1; }

    std::string title;
    std::vector<Step> steps;
    /// No notes or solutions are shown, and a prediction cannot be changed once it is passed.
    bool isHomework = false;
    /// The scenario files that the steps name, as they were read.
    std::shared_ptr<const LinkedFiles> linkedFiles;
};

/// Nothing if the source is a plain scenario. Throws InputError, also for a lesson with overrides.
std::optional<Lesson> loadLesson(const SourceFile& source,
                                 const std::vector<std::string>& overrides = {});

} // namespace kanbanflow
