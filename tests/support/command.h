#pragma once

#include "support/fixtures.h"

CommandResult command(const QStringList& arguments);

/// The report of `run --json` on a scenario's text. Options are separated by spaces.
const QJsonObject runText(const QString& toml,
                          const QString& options = {}); // NOLINT(*-const-return-type)
/// The same for a file or example. The result is const so that [] only reads.
const QJsonObject runFile(const QString& file,
                          const QString& options = {}); // NOLINT(*-const-return-type)

/// The result of `analyze --json` on a scenario's text.
const QJsonObject analyzeText(const QString& toml,
                              const QString& options = {}); // NOLINT(*-const-return-type)

/// The rows of `sweep` on a scenario's text, without the header.
QList<QStringList> sweep(const QString& flow, const QString& options);
