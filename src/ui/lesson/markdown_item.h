#pragma once

#include "paint/markdown.h"

#include <QQuickPaintedItem>

namespace kanbanflow {

/// Markdown in the largest type, up to a size, that fits the item.
class MarkdownItem : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QString text MEMBER text_ NOTIFY changed)
    Q_PROPERTY(QColor color MEMBER color_ NOTIFY changed)
    Q_PROPERTY(int pixelSize MEMBER pixelSize_ NOTIFY changed)
    Q_PROPERTY(bool centred MEMBER centred_ NOTIFY changed)
    Q_PROPERTY(QString plainText READ plainText NOTIFY fitted)
    Q_PROPERTY(int fittedSize MEMBER fittedSize_ NOTIFY fitted)

public:
    explicit MarkdownItem(QQuickItem* parent = nullptr);

    QString plainText() const { return markdown_.toPlainText(); }
    void paint(QPainter* painter) override;

signals:
    void changed();
    void fitted();

private:
    void updatePolish() override;

    QString text_;
    QColor color_;
    int pixelSize_ = 16;
    bool centred_ = false;
    int fittedSize_ = 0;
    Markdown markdown_;
};

} // namespace kanbanflow
