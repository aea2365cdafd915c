// The example that is a compiled procedure. The window shows the lines between the markers.

#include "examples/translation_procedure.h"

#include "scenario/timed_work.h"

#include <library/procedure_access.h>

namespace kanbanflow {
namespace {

// The steps begin.
struct Document {
    int id = 0;
    bool isSpanish = false;
    std::string text;
};

Document load(int id) {
    // Takes the time of reader.
    return {id, id % 3 == 1, "text " + std::to_string(id)};
}

Document fromSpanish(Document document) {
    // Takes the time of spanish.
    if (document.id % 4 == 0) {
        throw std::runtime_error("unreadable");
    }
    document.text += " from Spanish";
    return document;
}

void fromGerman(Document document, const Reply<Document>& reply) {
    document.text += " from German";
    // Takes the time of german.
    reply.send(document);
}

void save(const Document& /*document*/) {
    // Takes the time of saver.
}

void keep(const Document& /*document*/) {
    // Takes the time of faults.
}
// The steps end.

struct Translation {
    explicit Translation(ProceduralFlow& flow)
        : reader(flow.block("reader")), spanish(flow.block("spanish", {.queue = 2})),
          german(flow.asyncBlock("german", {.queue = 2, .maxForks = 2})),
          saver(flow.block("saver")), faults(flow.block("faults")) {}

    // The listing begins.
    Task<> operator()(int id) const {
        auto doc = co_await reader.run(load, id);
        std::optional<Document> english;
        try {
            if (doc.isSpanish) {
                english = co_await spanish.run(fromSpanish, doc);
            } else {
                english = co_await german.run(fromGerman, doc);
            }
        } catch (const std::exception&) {
            english.reset();
        }
        if (english) {
            co_await saver.run(save, *english);
        } else {
            co_await faults.run(keep, doc);
        }
    }
    // The listing ends.

    Block reader;
    Block spanish;
    AsyncBlock german;
    Block saver;
    Block faults;
};

std::unique_ptr<Workload> makeWorkload() {
    ProceduralFlow flow;
    return ProcedureAccess::workloadOf(flow, std::views::iota(1), Translation(flow));
}

/// The whole lines between two markers.
std::string_view between(std::string_view source, const char* opening, const char* closing) {
    const std::size_t begin = source.find('\n', source.find(opening)) + 1;
    return source.substr(begin, source.rfind('\n', source.find(closing)) - begin);
}

CompiledProcedure withListing(std::string_view source) {
    const auto listing = between(source, "// The listing begins.", "// The listing ends.");
    return {
        makeWorkload, std::string(listing),
        static_cast<int>(std::count(source.begin(), source.begin() + source.find(listing), '\n')) +
            1,
        std::string(between(source, "// The steps begin.", "// The steps end."))};
}

} // namespace

Scenario translationProcedure(std::string_view source) {
    ProceduralFlow flow;
    const Translation blocks(flow);
    Scenario scenario{
        .title = "Translation as one function",
        .description =
            "The C++ function below is what runs. Each line shows the items that are at it; "
            "a full queue holds up the block before it.",
        .graph = ProcedureAccess::graphOf(flow),
        .procedure = withListing(source)};
    scenario.graph.maxInFlight = 100;
    for (const double seconds : {0.0, 1.0, 3.5, 3.0, 1.0, 2.0}) {
        scenario.models.push_back({.time = {seconds * oneSecond, {}}, .cv = seconds > 0 ? 0.2 : 0});
    }
    rehearse(scenario);
    return scenario;
}

} // namespace kanbanflow
