#pragma once

#include "support/fixtures.h"

/// A chain of nodes that take a second, with three trays for each fork.
inline QString chainFile(std::int64_t nodes, std::int64_t forks, double cv) {
    QString toml;
    for (std::int64_t node = 0; node < nodes; ++node) {
        toml += QString("[[node]]\nname = 'n%1'\ncv = %2\nmax_forks = %3\n")
                    .arg(node)
                    .arg(cv)
                    .arg(forks);
        if (node > 0) {
            toml += QString("[[link]]\nfrom = 'n%1'\nto = 'n%2'\nwip = %3\n")
                        .arg(node - 1)
                        .arg(node)
                        .arg(3 * forks);
        }
    }
    return fileWith(toml.toUtf8());
}
