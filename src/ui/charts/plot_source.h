#pragma once

#include "app/workspace.h"
#include "plot/plot.h"

#include <QVariant>
#include <QtQml/qqmlregistration.h>

namespace kanbanflow {

/// A chart's data, for an item to draw and for the user to export.
class PlotSource : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("A view makes it")
    Q_PROPERTY(QString title READ title NOTIFY changed)
    Q_PROPERTY(QString tip READ tip NOTIFY changed)

public:
    using QObject::QObject;

    const Plot& plot() const { return plot_; }
    void show(Plot plot);
    QString title() const { return plot_.title; }
    QString tip() const { return plot_.tip; }

    /// Asks for a file, and writes the chart as it is now.
    Q_INVOKABLE void exportAs(kanbanflow::Workspace* workspace, bool dark) const;

    /// Its numbers as they are now, each row as a list of texts. The first row is the header.
    Q_INVOKABLE QVariantList rows() const;

signals:
    void changed();
    /// In the plot's own numbers.
    void clicked(QPointF point);

private:
    Plot plot_;
};

} // namespace kanbanflow
