#pragma once

#include "paint/palette.h"

#include <QObject>
#include <QtQml/qqmlregistration.h>

namespace kanbanflow {

/// The palette of the chosen theme, for QML.
class Colors : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(bool dark MEMBER dark_ NOTIFY changed)
    Q_PROPERTY(QColor background READ background NOTIFY changed)
    Q_PROPERTY(QColor surface READ surface NOTIFY changed)
    Q_PROPERTY(QColor outline READ outline NOTIFY changed)
    Q_PROPERTY(QColor edge READ edge NOTIFY changed)
    Q_PROPERTY(QColor text READ text NOTIFY changed)
    Q_PROPERTY(QColor mutedText READ mutedText NOTIFY changed)
    Q_PROPERTY(QColor accent READ accent NOTIFY changed)
    Q_PROPERTY(QColor accentTint READ accentTint NOTIFY changed)
    Q_PROPERTY(QColor textOnAccent READ textOnAccent NOTIFY changed)
    Q_PROPERTY(QColor good READ good NOTIFY changed)
    Q_PROPERTY(QColor goodTint READ goodTint NOTIFY changed)
    Q_PROPERTY(QColor warning READ warning NOTIFY changed)
    Q_PROPERTY(QColor warningTint READ warningTint NOTIFY changed)
    Q_PROPERTY(QColor danger READ danger NOTIFY changed)
    Q_PROPERTY(QColor dangerTint READ dangerTint NOTIFY changed)
    Q_PROPERTY(QColor highlight READ highlight NOTIFY changed)
    Q_PROPERTY(QList<QColor> series READ series NOTIFY changed)

public:
    using QObject::QObject;

    const Palette& palette() const { return dark_ ? Palette::dark() : Palette::light(); }

    QColor background() const { return palette().background; }
    QColor surface() const { return palette().surface; }
    QColor outline() const { return palette().outline; }
    QColor edge() const { return palette().edge; }
    QColor text() const { return palette().text; }
    QColor mutedText() const { return palette().mutedText; }
    QColor accent() const { return palette().accent; }
    QColor accentTint() const { return palette().accentTint; }
    QColor textOnAccent() const { return palette().onAccent; }
    QColor good() const { return palette().working; }
    QColor goodTint() const { return palette().workingTint; }
    QColor warning() const { return palette().blocked; }
    QColor warningTint() const { return palette().blockedTint; }
    QColor danger() const { return palette().danger; }
    QColor highlight() const { return palette().highlight; }
    QColor dangerTint() const { return palette().dangerTint; }
    QList<QColor> series() const { return {palette().series.begin(), palette().series.end()}; }

signals:
    void changed();

private:
    bool dark_ = false;
};

} // namespace kanbanflow
