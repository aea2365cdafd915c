#pragma once

#include "scenario/node_or_link.h"

#include <QAbstractListModel>
#include <QQmlEngine>

namespace kanbanflow {

/// The sliders of one node or link.
class SliderGroup : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Sliders makes it")
    Q_PROPERTY(QString title MEMBER title CONSTANT)
    Q_PROPERTY(QVariantList sliders READ sliders CONSTANT)
    /// It is the bottleneck.
    Q_PROPERTY(bool limits MEMBER limits NOTIFY changed)

public:
    using QObject::QObject;

    QVariantList sliders() const;

    QString title;
    NodeOrLink element;
    bool limits = false;

signals:
    void changed();
};

/// The groups of sliders that the side panel lists. Of a large flow they are those of the whole,
/// the selection and the bottleneck. A group that stays is left alone, since it may be in use.
class ShownGroups : public QAbstractListModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Sliders makes it")
    Q_PROPERTY(bool large READ isLarge NOTIFY changed)
    Q_PROPERTY(bool all MEMBER showsAll_ NOTIFY changed)

public:
    explicit ShownGroups(QObject* parent);

    int rowCount(const QModelIndex& /*parent*/) const override {
        return static_cast<int>(shown_.size());
    }
    QVariant data(const QModelIndex& index, int /*role*/) const override {
        return QVariant::fromValue(shown_.value(index.row()));
    }
    QHash<int, QByteArray> roleNames() const override { return {{Qt::UserRole, "modelData"}}; }

    void reset(const QList<SliderGroup*>& groups);
    bool isLarge() const;
    void setBottleneck(const std::vector<NodeOrLink>& elements);
    /// A group that the user has moved a slider in stays, though it may cease to be the bottleneck.
    void keep(SliderGroup* group) { inUse_ = group; }
    /// Returns the row of its group.
    Q_INVOKABLE int select(int node, int link);

signals:
    void changed();

private:
    void update();

    QList<SliderGroup*> groups_;
    QList<SliderGroup*> shown_;
    NodeOrLink selected_;
    SliderGroup* inUse_ = nullptr;
    bool showsAll_ = false;
};

} // namespace kanbanflow
