#pragma once

#include "app/workspace.h"

#include <QObject>
#include <QStringList>

#include <functional>

namespace kanbanflow {

// These return at once, so that the flow runs on. `chosen` is called only while `owner` lives.

void askForFileToOpen(QObject& owner, const QString& title, const QStringList& filters,
                      const std::function<void(const QString&)>& chosen);
/// A name with no suffix gets that of the chosen filter.
void askForFileToSave(QObject& owner, const QString& title, const QStringList& filters,
                      const std::function<void(const QString&)>& chosen);

/// Writes what `contentFor` makes of the suffix, which is one of the filters'. Any failure is
/// shown.
void askForFileToExport(Workspace& workspace, const QString& title, const QStringList& filters,
                        const std::function<std::string(const QString& suffix)>& contentFor);

} // namespace kanbanflow
