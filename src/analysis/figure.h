#pragma once

#include "analysis/estimate.h"
#include "history/run_snapshot.h"
#include "scenario/keys.h"

#include <expected>

namespace kanbanflow {

/// One row of the table of figures, which lessons, the side panel, videos and the manual all read.
struct FigureKind {
    enum class Unit : std::uint8_t { count, rate, time, share, bytes };
    using Value = std::optional<double>;

    std::string_view name;
    Scope scope = Scope::flow;
    Unit unit = Unit::count;
    /// In English, to be passed to `say`.
    const char* label = "";
    const char* help = "";
    /// A figure is a mean over a time, or else a count at one moment.
    Value (*mean)(const Figures& figures, std::int32_t id) = nullptr;
    Value (*count)(const RunSnapshot& snapshot, std::int32_t id) = nullptr;
    /// Where the long run has something better than its mean.
    Value (*longRun)(const Estimate& estimate) = nullptr;
    /// It has a place beside the picture.
    bool inPanel = false;
};

std::span<const FigureKind> allFigureKinds();

/// A number about a flow that can be named, such as `throughput`, `Consumer.starved` or `wip`.
struct Figure {
    bool hasLongRun() const { return kind == nullptr || kind->count == nullptr; }
    bool is(FigureKind::Unit unit) const;
    /// As it stands on the stage. `longRun` is null while there is none.
    std::optional<double> now(const RunSnapshot& snapshot, const Figures& present,
                              const Estimate* longRun) const;
    std::optional<double> inLongRun(const Estimate& estimate, const Scenario& scenario) const;
    /// With its unit, or "–". A time has the unit of `beside`, if that is given.
    std::string format(std::optional<double> value, const Scenario& scenario,
                       std::optional<double> beside = {}) const;
    /// Reads what `format` writes, such as "1.5/s", "4 s" or "50%".
    std::optional<double> parse(std::string_view text) const;

    /// Null for a setting.
    const FigureKind* kind = nullptr;
    /// Also names the node or link of a figure that is no setting.
    Setting setting;
};

/// Or why there is no such figure.
std::expected<Figure, std::string> figureNamed(const std::string& name, const Scenario& scenario);

/// The one run by which a lesson's numbers are judged, in the window and by `check` alike.
Estimate longRunOf(const Scenario& scenario, const std::stop_token& stop = {});

} // namespace kanbanflow
