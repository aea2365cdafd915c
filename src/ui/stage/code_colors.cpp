#include "ui/stage/code_colors.h"

#include <QRegularExpression>

namespace kanbanflow {

QString CodeColors::styled(const QString& code, bool dark) {
    // A comment, a string, a keyword or a number.
    static const QRegularExpression token(
        QStringLiteral(
            R"re((//.*|^#.*)|("(?:[^"\\\n]|\\.)*")|)re"
            R"(\b(auto|catch|co_await|co_return|const|else|for|if|int|namespace|return|struct|throw|try|using|void)\b|)"
            R"(\b(\d[\w.']*))"),
        QRegularExpression::MultilineOption);
    const Palette& palette = dark ? Palette::dark() : Palette::light();
    const std::array colors{palette.mutedText, palette.working, palette.accent, palette.blocked};
    const auto escaped = [](const QString& text) {
        return text.toHtmlEscaped()
            .replace(u' ', QStringLiteral("&nbsp;"))
            .replace(u'\n', QStringLiteral("<br>"));
    };
    QString text;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : token.globalMatch(code)) {
        text +=
            escaped(code.mid(done, match.capturedStart() - done)) +
            QStringLiteral("<font color=\"%1\">%2</font>")
                .arg(colors.at(match.lastCapturedIndex() - 1).name(), escaped(match.captured()));
        done = match.capturedEnd();
    }
    return text + escaped(code.mid(done));
}

} // namespace kanbanflow
