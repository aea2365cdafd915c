#include "ui/lesson/markdown_item.h"

namespace kanbanflow {

MarkdownItem::MarkdownItem(QQuickItem* parent) : QQuickPaintedItem(parent) {
    connect(this, &MarkdownItem::changed, this, &QQuickItem::polish);
    connect(this, &QQuickItem::widthChanged, this, &QQuickItem::polish);
    connect(this, &QQuickItem::heightChanged, this, &QQuickItem::polish);
}

void MarkdownItem::updatePolish() {
    markdown_.setSource(text_);
    fittedSize_ = markdown_.fit(size(), pixelSize_);
    emit fitted();
    update();
}

void MarkdownItem::paint(QPainter* painter) {
    if (centred_) {
        painter->translate(0, std::round(std::max(0.0, height() - markdown_.size().height()) / 2));
    }
    markdown_.paint(*painter, color_);
}

} // namespace kanbanflow
