#include "lesson/lesson_keys.h"

#include "engine/text.h"

#include <algorithm>
#include <array>
#include <utility>

namespace kanbanflow {
namespace {

// NOLINTNEXTLINE(readability-function-size): it is one table.
consteval auto createLessonKeys() {
    using enum LessonValueType;
    return std::to_array<LessonKeySpec>({
        {LessonKey::format, LessonScope::lesson, "format", number},
        {LessonKey::lessonTitle, LessonScope::lesson, "title", text},
        {LessonKey::description, LessonScope::lesson, "description", text},
        {LessonKey::step, LessonScope::lesson, "step", table},
        {LessonKey::title, LessonScope::step, "title", text},
        {LessonKey::text, LessonScope::step, "text", prose},
        {LessonKey::slide, LessonScope::step, "slide", flag},
        {LessonKey::predict, LessonScope::step, "predict", table},
        {.key = LessonKey::figure,
         .scope = LessonScope::predict,
         .name = "figure",
         .type = choice,
         .affectsAnswer = true,
         .label = sayLater("Asks for"),
         .help = sayLater(
             "What the class is to predict. The answer for a figure is worked out for you.")},
        {.key = LessonKey::choices,
         .scope = LessonScope::predict,
         .name = "choices",
         .type = phrases,
         .affectsAnswer = true,
         .label = sayLater("Choices"),
         .help = sayLater("Up to six, with a semicolon between each and the next. With none, the "
                          "class types an estimate.")},
        {.key = LessonKey::answer,
         .scope = LessonScope::predict,
         .name = "answer",
         .type = choice,
         .label = sayLater("Answer"),
         .help = sayLater("The choice that is right. It cannot be checked for you.")},
        {LessonKey::predictSet, LessonScope::predict, "set", settings},
        {LessonKey::predictSkip, LessonScope::predict, "skip", duration},
        {LessonKey::predictSpeed, LessonScope::predict, "speed", number},
        {LessonKey::watch, LessonScope::predict, "watch", prose},
        {LessonKey::reveal, LessonScope::predict, "reveal", prose},
        {LessonKey::challenge, LessonScope::step, "challenge", table},
        {.key = LessonKey::goal,
         .scope = LessonScope::challenge,
         .name = "goal",
         .type = phrases,
         .affectsAnswer = true,
         .label = sayLater("Goal"),
         .help = sayLater(
             "As in throughput >= 90%; lead_time <= 5 s. The solution is worked out for you.")},
        {.key = LessonKey::fewest,
         .scope = LessonScope::challenge,
         .name = "fewest",
         .type = list,
         .affectsAnswer = true,
         .label = sayLater("Fewest"),
         .help = sayLater("The settings whose sum is to be as small as it can.")},
        {LessonKey::solution, LessonScope::challenge, "solution", settings},
        {.key = LessonKey::sliders,
         .scope = LessonScope::step,
         .name = "sliders",
         .type = list,
         .inheritedDefault = "[]",
         .refersToFlow = true,
         .label = sayLater("Sliders"),
         .help = sayLater("Those that the class sees under the picture.")},
        {.key = LessonKey::charts,
         .scope = LessonScope::step,
         .name = "charts",
         .type = list,
         .inheritedDefault = R"(["throughput"])",
         .label = sayLater("Charts"),
         .help = sayLater("Those under the picture.")},
        {.key = LessonKey::figures,
         .scope = LessonScope::step,
         .name = "figures",
         .type = list,
         .inheritedDefault = R"(["throughput", "lead_time"])",
         .label = sayLater("Figures"),
         .help = sayLater("The numbers beside the charts.")},
        {.key = LessonKey::speed,
         .scope = LessonScope::step,
         .name = "speed",
         .type = number,
         .inheritedDefault = "1"},
        {.key = LessonKey::beside,
         .scope = LessonScope::step,
         .name = "beside",
         .type = text,
         .inheritedDefault = R"("")"},
        {.key = LessonKey::highlight,
         .scope = LessonScope::step,
         .name = "highlight",
         .type = list,
         .refersToFlow = true,
         .label = sayLater("Highlight"),
         .help = sayLater("The nodes and links to point out.")},
        {.key = LessonKey::show,
         .scope = LessonScope::step,
         .name = "show",
         .type = list,
         .label = sayLater("Also show"),
         .help = sayLater("The verdict names the bottleneck, so it can give an answer away.")},
        {.key = LessonKey::skip,
         .scope = LessonScope::step,
         .name = "skip",
         .type = duration,
         .label = sayLater("Skip"),
         .help = sayLater("Flow time that passes before the step shows: a time such as 5 min, or "
                          "the word settled.")},
        {.key = LessonKey::paused,
         .scope = LessonScope::step,
         .name = "paused",
         .type = flag,
         .label = sayLater("Paused"),
         .help = sayLater("Whether the step begins with the flow standing still.")},
        {.key = LessonKey::scenario,
         .scope = LessonScope::step,
         .name = "scenario",
         .type = choice,
         .label = sayLater("Flow"),
         .help = sayLater(
             "Starts this step on another flow. \"this\" is the one in the lesson's own file.")},
        {.key = LessonKey::cues,
         .scope = LessonScope::step,
         .name = "cues",
         .type = flag,
         .refersToFlow = true},
        {.key = LessonKey::set,
         .scope = LessonScope::step,
         .name = "set",
         .type = settings,
         .refersToFlow = true},
        {.key = LessonKey::zoom,
         .scope = LessonScope::step,
         .name = "zoom",
         .type = number,
         .refersToFlow = true},
        {.key = LessonKey::focus,
         .scope = LessonScope::step,
         .name = "focus",
         .type = text,
         .refersToFlow = true},
        {.key = LessonKey::notes,
         .scope = LessonScope::step,
         .name = "notes",
         .type = prose,
         .appliesToSlide = true,
         .label = sayLater("Notes"),
         .help = sayLater("For the teacher's screen.")},
        {.key = LessonKey::lasts,
         .scope = LessonScope::step,
         .name = "lasts",
         .type = duration,
         .appliesToSlide = true,
         .label = sayLater("Lasts"),
         .help = sayLater(
             "How long the step runs in a video, and before the next step takes its flow over.")},
        {.key = LessonKey::homework,
         .scope = LessonScope::lesson,
         .name = "homework",
         .type = flag,
         .appliesToSlide = true,
         .label = sayLater("Homework"),
         .help = sayLater("For the whole lesson: students see no notes or solutions, and hand "
                          "their answers in.")},
    });
}

constexpr auto lessonKeys = createLessonKeys();
static_assert(
    std::ranges::equal(lessonKeys, std::views::iota(std::size_t{0}, lessonKeys.size()), {},
                       [](const LessonKeySpec& spec) { return std::to_underlying(spec.key); }),
    "the rows must be in the order of LessonKey");

} // namespace

std::span<const LessonKeySpec> getLessonKeys() { return lessonKeys; }

const LessonKeySpec& getKeySpec(LessonKey key) { return lessonKeys.at(std::to_underlying(key)); }

std::vector<std::string_view> getKeyNames(LessonScope scope) {
    std::vector<std::string_view> names;
    for (const LessonKeySpec& spec : lessonKeys) {
        if (spec.scope == scope) {
            names.emplace_back(spec.name);
        }
    }
    return names;
}

} // namespace kanbanflow
