#pragma once

#include <QObject>
#include <QStringList>

#include <functional>

namespace kanbanflow {

/// The file dialogs, which the window supplies. Each returns at once, and calls `onChosen` later,
/// unless the user cancels or `owner` is destroyed.
struct FileChooser {
    using Dialog =
        std::function<void(QObject& owner, const QString& title, const QStringList& filters,
                           const std::function<void(const QString&)>& onChosen)>;

    Dialog chooseFileToOpen;
    Dialog chooseFileToSave;
};

} // namespace kanbanflow
