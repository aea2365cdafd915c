#include "import/trace_spans.h"

#include <map>

namespace kanbanflow {

namespace {

constexpr Nanos microsecond = 1'000;

struct Slice {
    std::string_view name;
    std::string item;
    std::optional<Nanos> start;
    std::optional<Nanos> end;
};

/// The format has no cases, but programs often name one among an event's arguments.
std::string itemIn(const JsonValue& arguments) {
    for (const char* key : {"item", "case", "request_id", "requestId", "trace_id", "traceId"}) {
        if (const JsonValue value = arguments[key]) {
            return value.written();
        }
    }
    return {};
}

class ChromeReader {
public:
    void take(const JsonValue& event) {
        const std::string_view phase = event["ph"].text();
        const std::string process = event["pid"].written();
        if (phase == "M" && event["name"].text() == "process_name") {
            processNames_[process] = event["args"]["name"].text();
        }
        const bool isAsync = phase == "b" || phase == "e";
        if ((phase != "X" && phase != "B" && phase != "E" && !isAsync) ||
            event["cat"].text() == "blocked") {
            return;
        }
        const std::string operation = isAsync ? event["id"].written() + event["id2"].written() : "";
        Track& track =
            tracks_[{process, isAsync ? std::string(event["cat"].text()) + ' ' + operation
                                      : event["tid"].written()}];
        track.isThread = !isAsync;
        const auto time = event["ts"].time(microsecond);
        if (phase == "E" || phase == "e") {
            if (!track.open.empty()) {
                track.slices[track.open.back()].end = time;
                track.open.pop_back();
            }
            return;
        }
        const auto length = event["dur"].time(microsecond);
        if (phase != "X") {
            track.open.push_back(track.slices.size());
        }
        const bool isOwn =
            event["cat"].text() == "working" && event["name"].text().starts_with("item ");
        // KanbanFlow's own traces have a process for each node, and give an arrival no item yet.
        if (!isOwn || phase != "X" || event["name"].text() != "item 0") {
            track.slices.push_back({isOwn ? "" : event["name"].text(), itemIn(event["args"]), time,
                                    phase == "X" && time && length
                                        ? std::optional(*time + std::min(*length, never - *time))
                                        : std::nullopt});
        }
    }

    void addTo(TraceSpans& spans) {
        std::size_t lastId = 0;
        for (auto& [place, track] : tracks_) {
            const std::string thread = track.isThread ? place.first + '/' + place.second : "";
            std::ranges::stable_sort(track.slices, {}, [](const Slice& slice) {
                return std::pair(slice.start, -slice.end.value_or(0));
            });
            std::vector<std::pair<const Slice*, std::size_t>> around;
            for (Slice& slice : track.slices) {
                while (!around.empty() && around.back().first->end <= slice.start) {
                    around.pop_back();
                }
                ++lastId;
                if (!around.empty()) {
                    slice.item = around.back().first->item;
                } else if (slice.item.empty()) {
                    slice.item = '\0' + std::to_string(lastId);
                }
                const std::string_view process = processNames_[place.first];
                spans.add({slice.item, slice.name.empty() ? "" : process,
                           slice.name.empty() ? process : slice.name, lastId,
                           around.empty() ? 0 : around.back().second, slice.start, slice.end, false,
                           thread});
                around.emplace_back(&slice, lastId);
            }
        }
    }

private:
    struct Track {
        std::vector<Slice> slices;
        std::vector<std::size_t> open;
        bool isThread = true;
    };

    /// By process, and by thread or async operation.
    std::map<std::pair<std::string, std::string>, Track> tracks_;
    std::map<std::string, std::string_view> processNames_;
};

} // namespace

void readChromeEvents(const JsonValue& events, TraceSpans& spans) {
    ChromeReader reader;
    events.forEach([&](const JsonValue& event) { reader.take(event); });
    reader.addTo(spans);
}

} // namespace kanbanflow
