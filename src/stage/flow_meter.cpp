#include "stage/flow_meter.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace kanbanflow {

namespace {

// In products for the time of one trip.
constexpr double mostOnTheirWay = 5;
/// So that the meter soon follows when a fast flow is slowed down.
constexpr double highestReading = 8;

constexpr double memorySeconds = 1;

} // namespace

void FlowMeter::measure(double seconds, std::int64_t sent, double tripTime, bool lags) {
    if (seconds <= 0) {
        return;
    }
    const auto count = static_cast<double>(sent - std::exchange(sent_, sent));
    const double kept = std::exp(-seconds / memorySeconds);
    quietFor_ = count > 0 ? 0 : quietFor_ + seconds;
    perSecond_ = tripTime > 0 ? std::min(std::lerp(count / seconds, perSecond_, kept),
                                         highestReading / tripTime)
                              : 0;
    laggingShare_ = std::lerp(lags ? 1.0 : 0.0, laggingShare_, kept);
    // The gap keeps a random flow from switching to and fro.
    if (perSecond_ < stopsBelow_) {
        stopsBelow_ = 0;
    } else if (!isOverrun() && (perSecond_ * tripTime > mostOnTheirWay || laggingShare_ > 0.8)) {
        stopsBelow_ = perSecond_ / 2;
    }
}

} // namespace kanbanflow
