#pragma once

#include <kanbanflow/flow.h>

#include <QString>

#include <algorithm>
#include <numeric>

using Numbers = std::vector<int>;

inline int number(int item) { return item; }

inline Numbers oneTo(int last) {
    Numbers numbers(last);
    std::ranges::iota(numbers, 1);
    return numbers;
}

inline Numbers sorted(Numbers numbers) {
    std::ranges::sort(numbers);
    return numbers;
}

/// A sink with one fork, so that it needs no lock.
inline auto collectInto(kanbanflow::Flow& flow, Numbers& seen, const std::string& name = "sink") {
    return flow.node(name, [&seen](int product) { seen.push_back(product); });
}

template <class Exception, class Action>
QString messageOf(Action action) {
    try {
        action();
    } catch (const Exception& error) {
        return error.what();
    }
    return "nothing was thrown";
}
