#include "paint/markdown.h"

#include <QAbstractTextDocumentLayout>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextList>

namespace kanbanflow {
namespace {

constexpr int smallestPixels = 9;

QString bareHtmlOf(const QTextFragment& run) {
    const QTextCharFormat format = run.charFormat();
    QString html = run.text().toHtmlEscaped().replace(QChar::LineSeparator, QStringLiteral("<br>"));
    for (const auto& [applies, tag] : {std::pair(format.fontWeight() > QFont::Normal, u"strong"),
                                       {format.fontItalic(), u"em"},
                                       {format.hasProperty(QTextFormat::FontFamilies), u"code"}}) {
        html = applies ? QStringLiteral("<%1>%2</%1>").arg(QStringView(tag), html) : html;
    }
    return html;
}

} // namespace

QString asMarkdown(QString text) {
    static const QRegularExpression punctuation(QStringLiteral("([[:punct:]])"));
    return text.replace(punctuation, QStringLiteral("\\\\1"));
}

Markdown::Markdown() {
    setDocumentMargin(0);
    setUndoRedoEnabled(false);
}

void Markdown::setSource(const QString& markdown) {
    setMarkdown(markdown, MarkdownFeatures(MarkdownDialectCommonMark) | MarkdownNoHTML);
    std::vector<std::pair<QTextCursor, QTextCharFormat>> runs;
    for (QTextBlock block = begin(); block.isValid(); block = block.next()) {
        for (auto run = block.begin(); !run.atEnd(); ++run) {
            QTextCursor cursor(this);
            cursor.setPosition(run.fragment().position());
            cursor.setPosition(cursor.position() + run.fragment().length(),
                               QTextCursor::KeepAnchor);
            runs.emplace_back(cursor, run.fragment().charFormat());
        }
    }
    for (auto& [cursor, format] : runs) {
        // Only emphasis and code are kept, so that all of it follows the one size and colour.
        QTextCharFormat kept;
        kept.setFontWeight(format.fontWeight());
        kept.setFontItalic(format.fontItalic());
        if (format.fontFixedPitch() || format.hasProperty(QTextFormat::FontFamilies)) {
            kept.setFontFamilies({QStringLiteral("DejaVu Sans Mono"), QStringLiteral("monospace")});
        }
        if (format.isImageFormat()) {
            cursor.removeSelectedText();
        } else {
            cursor.setCharFormat(kept);
        }
    }
}

QString Markdown::toBareHtml() const {
    QString html;
    for (QTextBlock block = begin(); block.isValid(); block = block.next()) {
        QString line;
        for (auto run = block.begin(); !run.atEnd(); ++run) {
            line += bareHtmlOf(run.fragment());
        }
        if (const QTextList* list = block.textList()) {
            html += list->format().style() == QTextListFormat::ListDecimal
                        ? QStringLiteral("<ol><li value=\"%1\">%2</li></ol>")
                              .arg(QString::number(list->itemNumber(block) + 1), line)
                        : QStringLiteral("<ul><li>%1</li></ul>").arg(line);
        } else {
            html += (block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage)
                         ? QStringLiteral("<pre>%1</pre>")
                         : QStringLiteral("<p>%1</p>"))
                        .arg(line);
        }
    }
    return html.remove(QStringLiteral("</ul><ul>")).remove(QStringLiteral("</ol><ol>"));
}

void Markdown::setType(int pixels) {
    QFont font;
    font.setPixelSize(pixels);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    setDefaultFont(font);
    setIndentWidth(1.4 * pixels);
    for (QTextBlock block = begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        format.setTopMargin(block == begin() || block.textList() != nullptr ? 0 : 0.35 * pixels);
        format.setBottomMargin(0);
        QTextCursor(block).setBlockFormat(format);
    }
}

int Markdown::fit(QSizeF box, int pixels) {
    setTextWidth(box.width());
    for (setType(pixels); size().height() > box.height() && pixels > smallestPixels;) {
        setType(pixels -= 1 + (pixels / 32));
    }
    return pixels;
}

void Markdown::paint(QPainter& painter, const QColor& color) const {
    QAbstractTextDocumentLayout::PaintContext context;
    context.palette.setColor(QPalette::Text, color);
    documentLayout()->draw(&painter, context);
}

} // namespace kanbanflow
