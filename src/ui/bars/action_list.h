#pragma once

#include "app/actions.h"
#include "engine/text.h"

#include <QObject>
#include <QVariant>
#include <QtQml/qqmlregistration.h>

namespace kanbanflow {

/// The table of actions, for QML.
class Actions : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_SINGLETON

public:
    using QObject::QObject;

    Q_INVOKABLE static QVariantList keysOf(const QString& name) {
        return QVariant(QString::fromUtf8(named(name).keys).split(u' ', Qt::SkipEmptyParts))
            .toList();
    }
    Q_INVOKABLE static QString labelOf(const QString& name) {
        return name.isEmpty() ? name : QString::fromStdString(say(named(name).label));
    }
    /// For each group its title, and for each of its actions the keys, a tab and the label.
    Q_INVOKABLE static QStringList listing() {
        QStringList lines;
        for (const ActionGroup& group : allActions()) {
            lines << QString::fromStdString(say(group.title));
            for (const Action& action : group.actions) {
                if (!action.keys.empty()) {
                    lines << QString::fromStdString(shownKeys(action) + '\t' + say(action.label));
                }
            }
        }
        return lines;
    }

private:
    static Action named(const QString& name) {
        if (name.isEmpty()) {
            return {};
        }
        if (const Action* action = findAction(name.toStdString())) {
            return *action;
        }
        qWarning("There is no action \"%s\".", qPrintable(name));
        return {};
    }
};

} // namespace kanbanflow
