#include "import/trace_spans.h"

#include "base/toml_field.h"
#include "engine/text.h"

#include <charconv>
#include <cmath>
#include <map>

namespace kanbanflow {

std::optional<Nanos> JsonValue::time(Nanos unit) const {
    constexpr double latest = 5.6e18;
    std::int64_t whole = 0;
    const std::string_view digits = text();
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), whole);
    const bool isWhole = (error == std::errc{} && end == digits.end()) ||
                         (element_ && element_->get(whole) == simdjson::SUCCESS);
    auto number = static_cast<double>(whole);
    if ((!isWhole && !(element_ && element_->get(number) == simdjson::SUCCESS)) || number < 0 ||
        number * static_cast<double>(unit) > latest) {
        return {};
    }
    return isWhole ? whole * unit : std::llround(number * static_cast<double>(unit));
}

void TraceSpans::add(const Entry& entry) {
    if (!entry.start || !entry.end || *entry.end < *entry.start ||
        static_cast<double>(*entry.end - *entry.start) > longestDuration) {
        ++leftOut_;
        return;
    }
    key_.assign(entry.service).append(1, '\0').append(entry.name);
    spans_.push_back({{items_.idOf(entry.item), stages_.idOf(key_),
                       entry.worker.empty() ? none : workers_.idOf(entry.worker), entry.failed,
                       *entry.start, *entry.end, *entry.end - *entry.start},
                      entry.id,
                      entry.parent});
    if (constexpr std::size_t reportEvery = 32'768; spans_.size() % reportEvery == 0) {
        // How many there are is not known yet.
        request_.progress(0.8 - (0.6 * 1e6 / (1e6 + (3 * static_cast<double>(spans_.size())))));
    }
}

void TraceSpans::takeOutChildren(std::span<Nested> item) {
    struct Parent {
        std::size_t id;
        Span* span;
        Nanos coveredTo;
    };
    std::vector<Parent> parents;
    for (Nested& nested : item) {
        parents.push_back({nested.id, &nested.span, nested.span.start});
    }
    std::ranges::stable_sort(parents, {}, &Parent::id);
    bool hasFailed = false;
    for (Nested& child : item) {
        // In Zipkin, a call's two sides may share an id, and the later one is the parent.
        auto found = std::ranges::equal_range(parents, child.parent, {}, &Parent::id);
        const auto twins = std::ranges::equal_range(parents, child.id, {}, &Parent::id);
        if (child.id != 0 && twins.front().span != &child.span) {
            found = {twins.begin(), twins.begin() + 1};
        }
        const bool isRoot =
            found.empty() || found.back().id == 0 || found.back().span == &child.span;
        hasFailed = std::exchange(child.span.failed, false) && isRoot ? true : hasFailed;
        if (!isRoot) {
            Parent& parent = found.back();
            const Nanos to = std::min(child.span.end, parent.span->end);
            parent.span->work -=
                std::max<Nanos>(0, to - std::max(child.span.start, parent.coveredTo));
            parent.coveredTo = std::max(parent.coveredTo, to);
        }
    }
    item.back().span.failed = hasFailed;
}

Records TraceSpans::finish(Assumptions& assumptions) {
    // With no thread named, a span may have waited for one, or for a lock.
    Records records{.includesWaiting = workers_.size() == 0};
    records.workers = std::move(workers_);
    std::ranges::stable_sort(spans_, {}, [](const Nested& nested) {
        return std::tuple(nested.span.item, nested.span.start, -nested.span.end);
    });
    for (const auto item : spans_ | std::views::chunk_by([](const Nested& one, const Nested& next) {
                               return one.span.item == next.span.item;
                           })) {
        takeOutChildren(item);
    }
    const auto partsOf = [&](std::int32_t id) {
        const std::size_t gap = stages_[id].find('\0');
        return std::pair(stages_[id].substr(0, gap), stages_[id].substr(gap + 1));
    };
    std::map<std::string, int> services;
    for (std::int32_t id = 0; id < stages_.size(); ++id) {
        ++services[partsOf(id).second];
    }
    const auto stageIds = mapped(std::views::iota(0, stages_.size()), [&](std::int32_t id) {
        const auto [service, name] = partsOf(id);
        return records.stages.idOf(services[name] > 1 || name.empty() ? service + ": " + name
                                                                      : name);
    });
    records.spans = mapped(spans_, [&](const Nested& nested) {
        Span span = nested.span;
        span.stage = stageIds[span.stage];
        return span;
    });
    if (std::ranges::any_of(records.spans,
                            [](const Span& span) { return span.work < span.end - span.start; })) {
        assumptions.add(say("A span's time is its own, without that of the spans within it, which "
                            "follow it as stages."));
    }
    if (std::ranges::any_of(records.spans, &Span::failed)) {
        assumptions.add(say("A trace has failed if its outermost span has. All its work was done, "
                            "so the flow has it fail at its last stage."));
    }
    if (leftOut_ > 0) {
        assumptions.add(say("Spans that lack a start or an end are left out: %1.", leftOut_));
    }
    return records;
}

} // namespace kanbanflow
