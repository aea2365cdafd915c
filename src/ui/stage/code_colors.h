#pragma once

#include "ui/colors.h"

#include <QString>

namespace kanbanflow {

/// Colours C++ for a Text with styled text.
class CodeColors : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_SINGLETON

public:
    using QObject::QObject;

    /// All of the code stays text, and keeps its spaces.
    Q_INVOKABLE static QString styled(const QString& code, bool dark);
};

} // namespace kanbanflow
