#include "import/table_columns.h"

#include "base/quantity.h"
#include "base/suggestion.h"

#include "engine/text.h"

#include <boost/algorithm/string.hpp>

#include <regex>

namespace kanbanflow {
namespace {

constexpr std::size_t longestHeader = 80;

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::contains(words, word);
}

std::optional<Role> roleOf(const std::string& words) {
    static const std::string time =
        "(service|work|process|processing|cycle|response)?(time|duration|latency)";
    const auto percentile = [](const std::string& digits, const std::string& other = "") {
        return std::regex("(" + time + ")?(p" + digits + "|" + digits +
                          "(th)?(percentile|pct|pctl)|percentile" + digits + other + ")(" + time +
                          ")?");
    };
    static const std::vector<std::pair<std::regex, Role>> roles{
        {std::regex("name|stage|step|node|service|task|operation|station|rowlabels"), Role::name},
        {std::regex("(mean|avg|average)(" + time + ")?|" + time +
                    "(mean|avg|average|batch)?|elapsed"),
         Role::mean},
        {percentile("50", "|median"), Role::p50},
        {percentile("75"), Role::p75},
        {percentile("90"), Role::p90},
        {percentile("95"), Role::p95},
        {percentile("99"), Role::p99},
        {percentile("999"), Role::p999},
        {std::regex("(" + time + ")?(cv|variability|coefficientvariation)(" + time + ")?%?"),
         Role::cv},
        {std::regex("scv|squaredcv|cvsquared|squaredcoefficientvariation|c[ves]?(\\^?2|²)"),
         Role::scv},
        {std::regex("(" + time + ")?(sd|stdev|stddev|std|standarddeviation|sigma)(" + time + ")?"),
         Role::deviation},
        {std::regex("(time)?units?"), Role::unit},
        {std::regex("(max)?(workers?|forks?|threads?|concurrency|parallelism|replicas|instances|"
                    "servers|pods|operators|machines|people|staff|agents)"),
         Role::workers},
        {std::regex("wip(limit)?|trays"), Role::wip},
        {std::regex("(queue|buffer)(capacity|length|limit)?|capacity"), Role::capacity},
        {std::regex("(machine)?(uptime|availability|oee)%?"), Role::uptime},
        {std::regex("%?(scrap|defects?|rejects?|errors?|failures?)(rate%?|%)|scrap"),
         Role::failing},
        {std::regex("(firstpass)?yield%?"), Role::yield},
        {std::regex("batch|lot"), Role::batch}};
    const auto found = std::ranges::find_if(
        roles, [&](const auto& role) { return std::regex_match(words, role.first); });
    return found == roles.end() ? std::nullopt : std::optional(found->second);
}

/// Words that other columns have too. Of several for one role, the first in this list wins, and all
/// give way to those of `roleOf`.
std::span<const std::pair<std::regex, Role>> looseWords() {
    static const std::string when = "(timestamp|time|date|datetime|at|on|ts)";
    static const std::vector<std::pair<std::regex, Role>> words{
        {std::regex("activity|concept|processstep"), Role::name},
        {std::regex("process|event|label|action"), Role::name},
        {std::regex("ct|cpert"), Role::mean},
        {std::regex("case(id|concept|key)?"), Role::item},
        {std::regex("(trace|request|order|ticket|issue|patient|job|work|customer)(id|key)|order|"
                    "ticket|item"),
         Role::item},
        {std::regex(when + "?(start|started|begin)" + when + "?"), Role::start},
        {std::regex(when + "?(end|ended|finish|finished|complete|completed|completion|stop)" +
                    when + "?"),
         Role::end},
        {std::regex("(time)?timestamp|datetime|eventtime"), Role::end},
        {std::regex("date|day"), Role::day},
        {std::regex("lifecycle(transition)?|transition"), Role::transition},
        {std::regex("(org)?resource(id)?|pool"), Role::resource},
        {std::regex("performer|assignee|employee|user|workerid"), Role::resource},
        {std::regex("outcome|result|status|success"), Role::outcome},
        {std::regex("changeover(time)?|setup(time)?|cpero"), Role::changeover},
        {std::regex("(hourly)?cost(worker|operator|machine)?[$€£]?"), Role::cost}};
    return words;
}

/// As a user chooses them.
constexpr auto roleWords =
    std::to_array<std::pair<std::string_view, Role>>({{"stage", Role::name},
                                                      {"time", Role::mean},
                                                      {"case", Role::item},
                                                      {"start", Role::start},
                                                      {"end", Role::end},
                                                      {"date", Role::day},
                                                      {"resource", Role::resource},
                                                      {"outcome", Role::outcome},
                                                      {"transition", Role::transition},
                                                      {"stage date", Role::stageDate},
                                                      {"workers", Role::workers},
                                                      {"cv", Role::cv},
                                                      {"scv", Role::scv},
                                                      {"std dev", Role::deviation},
                                                      {"p50", Role::p50},
                                                      {"p75", Role::p75},
                                                      {"p90", Role::p90},
                                                      {"p95", Role::p95},
                                                      {"p99", Role::p99},
                                                      {"p999", Role::p999},
                                                      {"unit", Role::unit},
                                                      {"wip", Role::wip},
                                                      {"queue", Role::capacity},
                                                      {"capacity", Role::rate},
                                                      {"uptime", Role::uptime},
                                                      {"error rate", Role::failing},
                                                      {"yield", Role::yield},
                                                      {"batch", Role::batch},
                                                      {"changeover", Role::changeover},
                                                      {"cost", Role::cost},
                                                      {"count", Role::count},
                                                      {"failures", Role::failures},
                                                      {"request rate", Role::requestRate}});
constexpr std::string_view unusedWord = "unused";
/// For a column that only a known format has.
constexpr std::string_view ownWord = "automatic";

struct KnownFormat {
    TableFormat format;
    /// The first three tell the format, and must be there.
    std::vector<std::pair<std::string_view, Role>> columns;
};

std::span<const KnownFormat> knownFormats() {
    using enum Role;
    static const std::vector<KnownFormat> formats{{TableFormat::loadTest,
                                                   {{"Name", name},
                                                    {"Request Count", count},
                                                    {"Failure Count", failures},
                                                    {"Type", method},
                                                    {"Average Response Time", mean},
                                                    {"Median Response Time", p50},
                                                    {"Requests/s", requestRate},
                                                    {"75%", p75},
                                                    {"90%", p90},
                                                    {"95%", p95},
                                                    {"99%", p99}}},
                                                  {TableFormat::loadTest,
                                                   {{"Name", name},
                                                    {"# requests", count},
                                                    {"# failures", failures},
                                                    {"Method", method},
                                                    {"Average response time", mean},
                                                    {"Median response time", p50},
                                                    {"Requests/s", requestRate}}},
                                                  {TableFormat::loadTest,
                                                   {{"Label", name},
                                                    {"# Samples", count},
                                                    {"Average", mean},
                                                    {"Median", p50},
                                                    {"90% Line", p90},
                                                    {"95% Line", p95},
                                                    {"99% Line", p99},
                                                    {"Std. Dev.", deviation},
                                                    {"Error %", failing},
                                                    {"Throughput", requestRate}}},
                                                  {TableFormat::jmeterSamples,
                                                   {{"timeStamp", start},
                                                    {"elapsed", mean},
                                                    {"label", name},
                                                    {"success", outcome},
                                                    {"responseMessage", remark}}},
                                                  {TableFormat::nextflow,
                                                   {{"name", name},
                                                    {"realtime", mean},
                                                    {"status", outcome},
                                                    {"submit", start},
                                                    {"duration", turnaround},
                                                    {"complete", end}}},
                                                  {TableFormat::nextflow,
                                                   {{"process", name},
                                                    {"realtime", mean},
                                                    {"status", outcome},
                                                    {"tag", item},
                                                    {"submit", start},
                                                    {"duration", turnaround},
                                                    {"complete", end}}}};
    return formats;
}

/// A header taken apart.
struct Heading {
    explicit Heading(const std::string& header) {
        // A capital in the middle of a word starts another, as in "durationMs".
        static const std::regex hump("([a-z]{2}|[0-9])([A-Z])");
        std::string text = std::regex_replace(header.substr(0, longestHeader), hump, "$1 $2");
        boost::to_lower(text, std::locale::classic());
        for (const auto& [odd, plain] : {std::pair{"（", "("},
                                         {"）", ")"},
                                         {"\u00a0", " "},
                                         {"\u202f", " "},
                                         {"\u3000", " "},
                                         {"/", " per "}}) {
            boost::replace_all(text, odd, plain);
        }
        boost::split(words, text, boost::is_any_of(" _-.,:()[]#*\r\n"), boost::token_compress_on);
        std::erase(words, "");

        for (std::size_t at = 0; at < words.size(); ++at) {
            const std::string& word = words[at];
            if (at > 0 && parseTimeUnit(word)) {
                units.push_back(word);
                isPerUnit = isPerUnit || words[at - 1] == "per";
            } else if (words.size() > 1 &&
                       isOneOf(word, {"no", "num", "number", "count", "size"})) {
                counts = true;
            } else if (words.size() == 1 ||
                       !isOneOf(word, {"of", "in", "per", "item", "the", "name"})) {
                meaning += word;
            }
        }
        static const std::regex plainlyMinutes(R"(([(\[]|\bin|\bper)\s*min\b)");
        hasBareMin =
            std::ranges::contains(units, "min") && !std::regex_search(text, plainlyMinutes);
    }

    bool has(std::initializer_list<std::string_view> any) const {
        return std::ranges::any_of(words,
                                   [&](const std::string& word) { return isOneOf(word, any); });
    }

    std::optional<Role> role() const {
        if (has({"capacity"}) && isPerUnit) {
            return Role::rate;
        }
        const auto role = roleOf(meaning);
        if (!role || std::ranges::contains(timeRoles, *role)) {
            // "Count of Duration" is a count, and "duration_ms_min" a minimum. "Time/s" is how
            // physicists write a unit.
            return counts || units.size() > 1 ? std::nullopt : role;
        }
        const bool isPivotCount = words.size() > 2 && words[0] == "count" && words[1] == "of";
        return isPivotCount || (!units.empty() && role != Role::cv) ||
                       (role == Role::name && has({"count"}))
                   ? std::nullopt
                   : role;
    }

    /// Whether it names a time and no statistic, but for a "min" that may be one.
    bool mayBeMinimum() const {
        return hasBareMin && !has({"mean", "avg", "average"}) && role() == Role::mean;
    }

    /// In lower case.
    std::vector<std::string> words;
    /// The words that say what the column holds, run together.
    std::string meaning;
    std::vector<std::string> units;
    bool isPerUnit = false;
    bool counts = false;
    bool hasBareMin = false;
};

} // namespace

std::vector<std::string> columnMeanings() {
    std::vector<std::string> words{std::string(unusedWord)};
    for (const auto& [word, role] : roleWords) {
        words.emplace_back(word);
        for (const char* unit : {"ms", "s", "min", "h", "d"}) {
            words.insert(words.end(), role == Role::mean ? 1 : 0,
                         std::string(word) + " (" + unit + ')');
        }
    }
    return words;
}

Columns::Columns(const std::vector<std::string>& row, const ColumnChoices& choices)
    : headers(mapped(row, [](const std::string& cell) { return std::string(trimmed(cell)); })) {
    std::vector<bool> isTaken(row.size());
    takeChoices(choices, isTaken);
    takeKnownFormat(isTaken);
    guess(isTaken);
    if (format == TableFormat::any && (*this)[Role::count] && (*this)[Role::name]) {
        format = TableFormat::loadTest;
    }
}

void Columns::takeChoices(const ColumnChoices& choices, std::vector<bool>& isTaken) {
    for (std::size_t index = 0; index < headers.size(); ++index) {
        const auto choice = std::ranges::find_if(
            choices, [&](const auto& any) { return sameWord(trimmed(any.first), headers[index]); });
        if (choice == choices.end()) {
            continue;
        }
        const std::string_view word =
            trimmed(std::string_view(choice->second).substr(0, choice->second.find('(')));
        const auto* role = std::ranges::find_if(
            roleWords, [&](const auto& any) { return sameWord(any.first, word); });
        isTaken[index] = !sameWord(word, ownWord);
        if (role == roleWords.end()) {
            if (isTaken[index] && !sameWord(word, unusedWord)) {
                throw InputError("--column", say("%1 is no meaning of a column; these are: %2",
                                                 inQuotes(word), joinWith(columnMeanings(), ", ")));
            }
            continue;
        }
        std::vector<std::string> units = Heading(choice->second).units;
        units.append_range(Heading(headers[index]).units);
        const Column column{index, headers[index], units.empty() ? "" : units.front()};
        if (role->second == Role::stageDate) {
            stageDates.push_back(column);
        } else if (const auto other = std::exchange((*this)[role->second], column)) {
            doubt = Doubt{index, say("%1 and %2 are both chosen as %3", inQuotes(other->header),
                                     inQuotes(column.header), inQuotes(word))};
        }
    }
}

void Columns::takeKnownFormat(std::vector<bool>& isTaken) {
    const auto indexOf = [&](std::string_view header) {
        return static_cast<std::size_t>(
            std::ranges::find_if(headers,
                                 [&](const std::string& any) { return sameWord(any, header); }) -
            headers.begin());
    };
    const auto known = std::ranges::find_if(knownFormats(), [&](const KnownFormat& any) {
        return std::ranges::all_of(any.columns | std::views::take(3), [&](const auto& column) {
            return indexOf(column.first) < headers.size();
        });
    });
    if (known == knownFormats().end()) {
        return;
    }
    format = known->format;
    for (const auto& [header, role] : known->columns) {
        if (const std::size_t index = indexOf(header);
            index < headers.size() && !isTaken[index] && !(*this)[role]) {
            // All these tools count in milliseconds.
            (*this)[role] = Column{index, headers[index], role == Role::requestRate ? "s" : "ms"};
        }
    }
    isTaken.assign(headers.size(), true);
}

void Columns::guess(const std::vector<bool>& isTaken) {
    const auto chosen = byRole;
    const auto headings = mapped(headers, [](const std::string& cell) { return Heading(cell); });
    const bool hasMaximum = std::ranges::any_of(headings, [](const Heading& heading) {
        return heading.has({"max", "maximum"}) &&
               heading.has({"time", "duration", "latency", "elapsed"});
    });
    const auto times = std::ranges::count_if(headings, [](const Heading& heading) {
        return heading.role() == Role::mean || heading.role() == Role::p50;
    });
    const auto columnAt = [&](std::size_t index) {
        return Column{index, headers[index],
                      headings[index].units.empty() ? "" : headings[index].units.front()};
    };
    std::vector<std::size_t> unknown;
    for (std::size_t index = 0; index < headers.size(); ++index) {
        const Heading& heading = headings[index];
        const auto ask = [&](const std::string& question) {
            doubt = doubt.value_or(Doubt{index, question});
        };
        const std::string name = inQuotes(headers[index]);
        const auto role = heading.mayBeMinimum() && hasMaximum ? std::nullopt : heading.role();
        if (isTaken[index] || (role && chosen.at(std::to_underlying(*role)))) {
            continue;
        }
        if (role && heading.mayBeMinimum() && times > 1) {
            ask(say("in %1, \"min\" could be minutes or the minimum; write \"(min)\" for minutes, "
                    "or remove the column",
                    name));
        }
        if (!role) {
            unknown.push_back(index);
            if (heading.has(
                    {"uptime", "availability", "oee", "scrap", "yield", "variance", "capacity"}) ||
                heading.meaning == "var") {
                ask(say("%1 would change the flow, but the import cannot use it; work it into the "
                        "times and remove the column",
                        name));
            }
        } else if (auto& place = (*this)[*role]; place) {
            ask(say("%1 and %2 mean the same; remove or rename one", name,
                    inQuotes(place->header)));
        } else {
            place = columnAt(index);
        }
    }
    for (const auto& [pattern, role] : looseWords()) {
        const auto found = std::ranges::find_if(unknown, [&](std::size_t index) {
            return std::regex_match(headings[index].meaning, pattern);
        });
        // In a log, "Name" is that of the case or the worker.
        const bool givesWay =
            role == Role::name && &pattern == &looseWords().front().first && (*this)[role] &&
            sameWord((*this)[role].value_or(Column{}).header, "name") && !(*this)[Role::mean];
        if (found != unknown.end() && (!(*this)[role] || givesWay)) {
            (*this)[role] = columnAt(*found);
        }
    }
    // One "worker" is a name, where "workers" are a number.
    if (auto& workers = (*this)[Role::workers]; areRecords() && workers &&
                                                !chosen.at(std::to_underlying(Role::workers)) &&
                                                !(*this)[Role::resource]) {
        std::swap(workers, (*this)[Role::resource]);
    }
}

bool Columns::areRecords() const {
    const auto has = [&](Role role) { return (*this)[role].has_value(); };
    return format != TableFormat::loadTest &&
           (format != TableFormat::any || stageDates.size() > 1 ||
            (has(Role::item) && !has(Role::p50) && !has(Role::rate)) ||
            (!has(Role::mean) && !has(Role::p50) && !has(Role::rate)));
}

std::vector<std::string> Columns::headersBut(std::span<const Role> used) const {
    std::vector<std::string> others = headers;
    for (const Role role : used) {
        if (const auto& column = (*this)[role]) {
            others[column->index].clear();
        }
    }
    std::ranges::for_each(stageDates, [&](const Column& column) { others[column.index].clear(); });
    std::erase(others, "");
    return others;
}

std::vector<std::pair<std::string, std::string>> Columns::meanings() const {
    auto all = mapped(headers, [](const std::string& header) {
        return std::pair{header, std::string(unusedWord)};
    });
    for (const auto& column :
         byRole | std::views::filter([](const auto& any) { return any.has_value(); })) {
        all[column.value_or(Column{}).index].second = ownWord;
    }
    for (const auto& [word, role] : roleWords) {
        for (const Column& column : role == Role::stageDate ? stageDates
                                    : (*this)[role] ? std::vector{(*this)[role].value_or(Column{})}
                                                    : std::vector<Column>{}) {
            all[column.index].second =
                std::string(word) +
                (role == Role::mean && !column.unit.empty() ? " (" + column.unit + ')' : "");
        }
    }
    std::erase_if(all, [](const auto& column) { return column.first.empty(); });
    return all;
}

} // namespace kanbanflow
