#pragma once

#include "analysis/estimate.h"
#include "base/csv.h"

#include <functional>

namespace kanbanflow {

/// One setting, and the values to give it.
struct SweepAxis {
    struct Value {
        /// As `--set` takes it.
        std::string text;
        /// Absent for a word. Times are in nanoseconds.
        std::optional<double> number;
    };

    std::string setting;
    std::vector<Value> values;
    bool isTime = false;
};

/// Reads "wip=1..12", "cv=0..1:0.25" or "a.time=1s,2s". Throws InputError.
SweepAxis parseSweepAxis(const std::string& text, const Scenario& scenario);

struct SweepPoint {
    /// Absent if the run passed a limit of the program.
    std::optional<Measured> throughput;
    LeadTimeFigures leadTime;
    /// Why a figure is absent.
    std::string note;
    /// Where theory knows the throughput.
    std::optional<double> exact;
    std::optional<double> failedShare;
    std::vector<std::optional<double>> poolsBusy;
    std::vector<std::optional<double>> waits;
    bool isMeasured = false;
};

/// A scenario's long-run figures for every combination of some settings' values.
class Sweep {
public:
    /// Throws InputError if a value does not fit, or there are too many points.
    Sweep(Scenario scenario, std::vector<SweepAxis> axes);

    /// Measures every point anew, on all cores. `onPoint` is called from any of them after each.
    void measure(const Effort& effort, const std::function<void()>& onPoint = [] {});

    const Scenario& scenario() const { return scenario_; }
    const std::vector<SweepAxis>& axes() const { return axes_; }
    /// The last axis changes fastest.
    const std::vector<SweepPoint>& points() const { return points_; }
    const SweepAxis::Value& valueAt(std::size_t point, std::size_t axis) const;
    /// Half the widest interval, as a share of its throughput.
    double precision() const;
    /// Has a row for each point that has been measured.
    Table table() const;

private:
    Scenario scenarioAt(std::size_t point) const;

    Scenario scenario_;
    std::vector<SweepAxis> axes_;
    std::vector<SweepPoint> points_;
};

} // namespace kanbanflow
