#include "import/trace_files.h"

#include "base/quantity.h"
#include "engine/text.h"
#include "import/trace_spans.h"

#include <nlohmann/json.hpp>

namespace kanbanflow {

namespace {

/// From a start and a duration in microseconds.
void setTimes(TraceSpans::Entry& entry, const JsonValue& start, const JsonValue& duration) {
    entry.start = start.time(1'000);
    if (const auto length = duration.time(1'000); entry.start && length) {
        entry.end = *entry.start + std::min(*length, never - *entry.start);
    }
}

/// In a list of {"key": ..., "value": ...}.
JsonValue valueIn(const JsonValue& list, std::string_view key) {
    JsonValue found;
    list.forEach([&](const JsonValue& entry) {
        found = entry["key"].text() == key ? entry["value"] : found;
    });
    return found;
}

void readZipkin(const JsonValue& span, TraceSpans& spans) {
    if (span.isArray()) {
        span.forEach([&](const JsonValue& member) { readZipkin(member, spans); });
        return;
    }
    TraceSpans::Entry entry{span["traceId"].text(), span["localEndpoint"]["serviceName"].text(),
                            span["name"].text(), TraceSpans::idOf(span["id"].text()),
                            TraceSpans::idOf(span["parentId"].text())};
    entry.failed = static_cast<bool>(span["tags"]["error"]);
    setTimes(entry, span["timestamp"], span["duration"]);
    spans.add(entry);
}

void readJaeger(const JsonValue& trace, TraceSpans& spans) {
    const JsonValue processes = trace["processes"];
    trace["spans"].forEach([&](const JsonValue& span) {
        const JsonValue process =
            span["process"] ? span["process"] : processes[span["processID"].text()];
        TraceSpans::Entry entry{span["traceID"].text().empty() ? trace["traceID"].text()
                                                               : span["traceID"].text(),
                                process["serviceName"].text(), span["operationName"].text(),
                                TraceSpans::idOf(span["spanID"].text())};
        span["references"].forEach([&](const JsonValue& reference) {
            entry.parent = reference["refType"].text() == "CHILD_OF"
                               ? TraceSpans::idOf(reference["spanID"].text())
                               : entry.parent;
        });
        entry.failed = valueIn(span["tags"], "error").written() == "true";
        setTimes(entry, span["startTime"], span["duration"]);
        spans.add(entry);
    });
}

void readOpenTelemetry(const JsonValue& resource, TraceSpans& spans) {
    const std::string_view service =
        valueIn(resource["resource"]["attributes"], "service.name")["stringValue"].text();
    for (const char* scopes : {"scopeSpans", "instrumentationLibrarySpans"}) {
        resource[scopes].forEach([&](const JsonValue& scope) {
            scope["spans"].forEach([&](const JsonValue& span) {
                const std::string status = span["status"]["code"].written();
                spans.add({span["traceId"].text(), service, span["name"].text(),
                           TraceSpans::idOf(span["spanId"].text()),
                           TraceSpans::idOf(span["parentSpanId"].text()),
                           span["startTimeUnixNano"].time(1), span["endTimeUnixNano"].time(1),
                           status == "2" || status == "STATUS_CODE_ERROR"});
            });
        });
    }
}

/// Returns whether it is of any known format.
bool readDocument(const JsonValue& document, TraceSpans& spans) {
    bool isChrome = false;
    bool isZipkin = false;
    bool isJaeger = false;
    document.forEach([&](const JsonValue& member) {
        isChrome = isChrome || (!isZipkin && member["ph"]);
        isZipkin = isZipkin || (!isChrome && (member["traceId"] || member.isArray()));
        isJaeger = isJaeger || (!isChrome && !isZipkin && member["spans"]);
    });
    if (isChrome || document["traceEvents"]) {
        readChromeEvents(isChrome ? document : document["traceEvents"], spans);
    } else if (isZipkin || document["traceId"]) {
        readZipkin(document, spans);
    } else if (isJaeger || document["data"].isArray()) {
        (isJaeger ? document : document["data"]).forEach([&](const JsonValue& trace) {
            readJaeger(trace, spans);
        });
    } else if (document["spans"]) {
        readJaeger(document, spans);
    } else if (const JsonValue resources =
                   document["resourceSpans"] ? document["resourceSpans"] : document["batches"]) {
        resources.forEach([&](const JsonValue& resource) { readOpenTelemetry(resource, spans); });
    } else {
        return false;
    }
    return true;
}

/// The quick parser does not say where a text goes wrong.
[[noreturn]] void refuseJson(std::string_view text, std::size_t linesBefore,
                             const std::string& origin) {
    std::size_t place = 0;
    try {
        std::ignore = nlohmann::json::parse(
            text, [](int, nlohmann::json::parse_event_t, nlohmann::json&) { return false; });
    } catch (const nlohmann::json::parse_error& error) {
        place = std::min(error.byte, text.size());
    } catch (const nlohmann::json::exception&) {
        place = 0;
    }
    const std::string_view before = text.substr(0, place);
    const int line = static_cast<int>(linesBefore) +
                     static_cast<int>(std::ranges::count(trimmed(before), '\n')) + 1;
    throw InputError(
        {{.place = {origin, line,
                    static_cast<int>(std::max<std::size_t>(
                        1, trimmed(before).size() - (trimmed(before).rfind('\n') + 1)))},
          .message = place == text.size() ? say("the JSON is cut short here")
                                          : say("this is not valid JSON")}});
}

} // namespace

bool looksLikeJson(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    const std::size_t next = text.find_first_not_of(" \t\r\n[", first + 1);
    return next != std::string_view::npos &&
           (text[first] == '{' ? text[next] == '"' || text[next] == '}'
                               : text[first] == '[' && (text[next] == '{' || text[next] == ']'));
}

Records readTraces(std::string_view text, const ImportRequest& request, Assumptions& assumptions) {
    simdjson::dom::parser parser;
    TraceSpans spans(request);
    const auto read = [&](std::string_view json, std::size_t linesBefore) {
        simdjson::dom::element document;
        if (parser.parse(json.data(), json.size()).get(document) != simdjson::SUCCESS) {
            refuseJson(json, linesBefore, request.origin);
        }
        if (!readDocument(JsonValue(document), spans)) {
            throw InputError(
                request.origin,
                say("this JSON is no trace in the Chrome, OpenTelemetry, Jaeger or Zipkin format"));
        }
    };
    const std::string_view whole = trimmed(text);
    const std::string_view firstLine = whole.substr(0, whole.find('\n'));
    if (firstLine.size() < whole.size() &&
        parser.parse(firstLine.data(), firstLine.size()).error() == simdjson::SUCCESS) {
        // A collector writes a document on each line.
        for (const auto [index, line] : whole | std::views::split('\n') | std::views::enumerate) {
            if (!trimmed(std::string_view(line)).empty()) {
                read(std::string_view(line), index);
            }
        }
    } else if (whole.starts_with('[') && !whole.ends_with(']') &&
               whole.substr(0, 4'096).contains(R"("ph")")) {
        // Chrome's format lets a program that has crashed leave its list open.
        read(std::string(whole.substr(0, whole.size() - (whole.ends_with(',') ? 1 : 0))) + ']', 0);
    } else {
        read(text, 0);
    }
    return spans.finish(assumptions);
}

} // namespace kanbanflow
