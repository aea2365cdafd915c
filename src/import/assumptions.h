#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace kanbanflow {

/// What a file has left open, and what was taken for it: sentences, each once.
struct Assumptions {
    void add(std::string_view sentence) {
        if (!std::ranges::contains(all, sentence)) {
            all.emplace_back(sentence);
        }
    }

    std::vector<std::string> all;
};

} // namespace kanbanflow
