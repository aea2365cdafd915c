#include "engine/input_log.h"

#include <utility>

namespace kanbanflow {
namespace {

using enum InputLog::Type;

template <class... T>
std::size_t bytesOf(const std::vector<T>&... lists) {
    return ((lists.capacity() * sizeof(T)) + ...);
}

} // namespace

void InputLog::append(const InputLog& later) {
    inputs.append_range(later.inputs);
    links.append_range(later.links);
    lines.append_range(later.lines);
    settings.append_range(later.settings);
}

void InputLog::cutAt(const Place& place) {
    inputs.resize(place.input);
    links.resize(place.link);
    lines.resize(place.line);
    settings.resize(place.setting);
}

std::size_t InputLog::bytes() const { return bytesOf(inputs, links, lines, settings); }

void InputLogger::started(Nanos now, const Job& job, Nanos duration) {
    unsettled_.inputs.push_back({.at = now, .type = start, .number = job.node, .value = duration});
}

void InputLogger::finished(Nanos now, JobId job, const Outcome& outcome) {
    unsettled_.inputs.push_back({now, finish, outcome.result, !outcome.lines.empty(),
                                 static_cast<int>(outcome.links.size()), job});
    unsettled_.links.append_range(outcome.links);
    unsettled_.lines.append_range(outcome.lines);
}

void InputLogger::changed(Nanos now, const Setting& setting) {
    unsettled_.inputs.push_back({now, change});
    unsettled_.settings.push_back(setting);
}

void InputLogger::rescheduled(Nanos now, JobId job, Nanos deadline) {
    unsettled_.inputs.push_back({.at = now, .type = reschedule, .number = job, .value = deadline});
}

void InputLogger::settled(Nanos now, const Rules& /*rules*/) {
    unsettled_.inputs.push_back({now, settle});
    const std::scoped_lock lock(mutex_);
    settled_.append(unsettled_);
    unsettled_.cutAt({});
}

InputLog InputLogger::collect() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(settled_, {});
}

} // namespace kanbanflow
