#pragma once

#include <cstdint>
#include <limits>

namespace kanbanflow {

/// Tells when products pass a link too fast to be followed one by one. Times are screen seconds.
class FlowMeter {
public:
    FlowMeter() = default;
    /// `sent` counts the link's products so far.
    explicit FlowMeter(std::int64_t sent) : sent_(sent) {}

    /// `lags` says that the trays are well behind the engine.
    void measure(double seconds, std::int64_t sent, double tripTime, bool lags);

    bool isOverrun() const { return stopsBelow_ > 0; }
    bool hasTraffic() const { return quietFor_ < 0.6; }

private:
    std::int64_t sent_ = 0;
    double perSecond_ = 0;
    double laggingShare_ = 0;
    double stopsBelow_ = 0;
    double quietFor_ = std::numeric_limits<double>::infinity();
};

} // namespace kanbanflow
