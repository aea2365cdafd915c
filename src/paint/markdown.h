#pragma once

#include "paint/palette.h"

#include <QPainter>
#include <QTextDocument>

namespace kanbanflow {

/// Markdown that shows this text as it is.
QString asMarkdown(QString text);

/// Markdown, set to fit a box. It shows no HTML, image or link, and never loads anything.
class Markdown final : private QTextDocument {
public:
    Markdown();

    void setSource(const QString& markdown);
    /// Sets it in the largest type up to `pixels` that fits, and returns that size.
    int fit(QSizeF box, int pixels);
    void paint(QPainter& painter, const QColor& color) const;
    /// With no styles, for a page that has its own.
    QString toBareHtml() const;

    using QTextDocument::size;
    using QTextDocument::toPlainText;

private:
    QVariant loadResource(int /*type*/, const QUrl& /*name*/) override { return {}; }
    void setType(int pixels);
};

} // namespace kanbanflow
