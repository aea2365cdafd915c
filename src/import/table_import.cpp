#include "import/table_import.h"

#include "base/quantity.h"
#include "engine/text.h"
#include "import/model_check.h"
#include "import/record_flow.h"
#include "import/record_tables.h"
#include "import/stage_flow.h"
#include "import/trace_files.h"
#include "scenario/samples.h"
#include "scenario/scenario_writer.h"

#include <boost/locale/encoding_utf.hpp>
#include <filesystem>
#include <simdjson.h>

namespace kanbanflow {

namespace {

/// Without a byte order mark.
std::string_view checkedText(std::string_view text, const std::string& origin) {
    if (text.size() > largestTable) {
        throw InputError(origin, say("larger than 256 MiB, which is the limit for a table"));
    }
    if (!simdjson::validate_utf8(text) || text.contains('\0')) {
        const std::string valid =
            boost::locale::conv::utf_to_utf<char>(text.data(), text.data() + text.size());
        const auto line =
            std::count(text.begin(), std::ranges::mismatch(text, valid).in1, '\n') + 1;
        throw InputError(
            say("%1: row %2", origin, line),
            say("this is not UTF-8 text; save it as \"CSV UTF-8\", or paste the cells"));
    }
    return text.substr(text.starts_with("\ufeff") ? 3 : 0);
}

ImportedFlow flowIn(std::string_view text, const ImportRequest& request,
                    std::optional<double> arrivalsPerSecond, Assumptions& assumptions) {
    if (looksLikeJson(text)) {
        if (!request.columns.empty()) {
            throw InputError(request.origin, say("a trace in JSON has no columns to choose"));
        }
        return flowOf(readTraces(text, request, assumptions), request, arrivalsPerSecond,
                      assumptions);
    }
    if (trimmed(text.substr(0, 100)).starts_with("<?xml")) {
        throw InputError(request.origin,
                         say("XML is not read; have the tool save its records as CSV"));
    }
    TableCells cells(text, request, assumptions);
    return cells.columns().areRecords()
               ? flowOf(readRecords(cells), request, arrivalsPerSecond, assumptions)
               : flowOf(readStages(cells), cells.columns().format == TableFormat::loadTest,
                        arrivalsPerSecond, assumptions);
}

} // namespace

Import importTable(std::string_view text, const ImportRequest& request) {
    const auto arrivalsPerSecond =
        parseRate(request.arrivals).or_else([&] { return parseNumber(request.arrivals); });
    if (!trimmed(request.arrivals).empty() &&
        !(arrivalsPerSecond >= 1e-7 && arrivalsPerSecond <= 1e9)) {
        throw InputError(request.origin,
                         say("the arrivals must be a rate such as 50/s or 6/h, from "
                             "0.0000001/s to 1000000000/s"));
    }
    Assumptions assumptions;
    auto [scenario, comparison] =
        flowIn(checkedText(text, request.origin), request, arrivalsPerSecond, assumptions);
    if (std::ranges::any_of(scenario.models, [](const WorkModel& model) {
            return model.samples.size() > fewestThinnedSamples;
        })) {
        assumptions.add(say("Many samples are summed up in fewer, with the same mean and the same "
                            "share of long ones."));
    }
    Import import{{}, std::move(comparison), std::move(assumptions.all)};
    scenario.title = std::filesystem::path(request.origin).stem().string();
    std::vector<std::string> sentences = import.comparison;
    sentences.append_range(import.assumptions);
    scenario.description = joinWith(sentences, " ");
    import.toml = tomlOf(scenario, request.origin);
    return import;
}

std::vector<std::pair<std::string, std::string>> columnsOf(std::string_view text,
                                                           const ImportRequest& request) {
    const auto checked = attempt([&] { return checkedText(text, request.origin); });
    return !checked || looksLikeJson(*checked)
               ? std::vector<std::pair<std::string, std::string>>{}
               : likeliestHeaderOf(*checked, request.columns).columns.meanings();
}

} // namespace kanbanflow
