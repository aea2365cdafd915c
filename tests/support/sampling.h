#pragma once

#include <QTest>

#include <map>
#include <string>
#include <vector>

// `packaging/dev validate` sets KANBANFLOW_VALIDATE, and runs each long test in full. The default
// tests run a fixed sample of it.

inline bool isValidating() { return qEnvironmentVariableIsSet("KANBANFLOW_VALIDATE"); }

template <class T>
T chooseSize(T full, T sample) {
    return isValidating() ? full : sample;
}

/// Counts the calls within the current test function, over all its data rows.
inline int countSamplingCalls() {
    static std::map<std::string, int> counts;
    return counts[QTest::currentTestFunction()]++;
}

/// Every `stride`-th element. Each call within one test function starts one element later, so its
/// data rows cover different ones.
template <class Range>
auto sampleEvery(int stride, const Range& range) {
    std::vector<std::ranges::range_value_t<Range>> sample;
    for (int index = countSamplingCalls(); const auto& element : range) {
        if (isValidating() || index++ % stride == 0) {
            sample.push_back(element);
        }
    }
    return sample;
}

/// For a test that is one long run, where other tests of its suite are the sample.
#define SKIP_UNLESS_VALIDATING()                                                                   \
    if (!isValidating()) {                                                                         \
        QSKIP("It runs in `packaging/dev validate`.");                                             \
    }

// A sample simulates a sixteenth of the items. The standard error of a mean is then four times as
// large, and so is its tolerance.

inline QString limitItems(int itemCount) {
    return "--items " + QString::number(chooseSize(itemCount, itemCount / 16));
}

inline double scaleTolerance(double fraction) { return chooseSize(fraction, 4 * fraction); }
