#pragma once

#include "engine/input_log.h"
#include "scenario/scenario.h"

namespace kanbanflow {

/// Supplies the inputs of a run that something else drives, and that never waits for its reader.
/// Any thread may call it.
class InputSource {
public:
    struct Batch {
        InputLog log;
        /// The flow time that the run has reached.
        Nanos now = 0;
        /// Why no more inputs will come although the flow is not done; otherwise empty.
        std::string interruption;
    };

    InputSource() = default;
    InputSource(const InputSource&) = delete;
    InputSource& operator=(const InputSource&) = delete;
    virtual ~InputSource() = default;

    /// The flow as it began, with the times and routes that have been observed so far.
    virtual Scenario getInitialScenario() const = 0;
    /// The inputs since the last call, but no more than one frame can replay.
    virtual Batch takeInputs() = 0;
    /// Asks the run to apply a setting. If it does, the setting comes back as an input.
    virtual void requestSetting(const Setting& setting) = 0;
    /// A scenario that simulates the run; null until every node that works has been measured. It is
    /// replaced when the measured times change.
    virtual std::shared_ptr<const Scenario> getModel() const = 0;
};

} // namespace kanbanflow
