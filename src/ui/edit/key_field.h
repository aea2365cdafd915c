#pragma once

#include <QObject>
#include <QtQml/qqmlregistration.h>

#include <functional>

namespace kanbanflow {

/// One key of the file, as a field to type in or a choice of words.
class KeyField : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("An inspector makes it")
    Q_PROPERTY(QString key READ objectName CONSTANT)
    Q_PROPERTY(QString label MEMBER label NOTIFY changed)
    Q_PROPERTY(QStringList choices MEMBER choices NOTIFY changed)
    /// The index of the choice that holds, or -1.
    Q_PROPERTY(int chosen READ chosen NOTIFY changed)
    Q_PROPERTY(QString value MEMBER value NOTIFY changed)
    /// What holds while the value is empty.
    Q_PROPERTY(QString placeholder MEMBER placeholder NOTIFY changed)
    Q_PROPERTY(QString tip MEMBER tip NOTIFY changed)
    /// The key would have no effect here.
    Q_PROPERTY(bool idle MEMBER idle NOTIFY changed)

public:
    /// `take` returns why the input was rejected, or an empty string. `stage` gets input that is
    /// still being typed, and may be null.
    KeyField(std::string_view key, std::function<QString(const std::string&)> take, QObject* parent,
             std::function<void(const std::string&)> stage = {})
        : QObject(parent), take_(std::move(take)), stage_(std::move(stage)) {
        setObjectName(QString::fromUtf8(key));
    }

    // These return why the input was rejected, or an empty string.
    Q_INVOKABLE QString enter(const QString& typed) { return take_(typed.toStdString()); }
    Q_INVOKABLE QString choose(int index) {
        return enter(choiceValues.value(index, choices.value(index)));
    }
    Q_INVOKABLE void stage(const QString& typed) const {
        if (stage_) {
            stage_(typed.toStdString());
        }
    }

    int chosen() const {
        return static_cast<int>(choices.indexOf(value.isEmpty() ? placeholder : value));
    }

    QString label;
    QStringList choices;
    /// The input that each choice stands for; empty if that is its label.
    QStringList choiceValues;
    QString value;
    QString placeholder;
    QString tip;
    bool idle = false;

signals:
    void changed();

private:
    std::function<QString(const std::string&)> take_;
    std::function<void(const std::string&)> stage_;
};

} // namespace kanbanflow
