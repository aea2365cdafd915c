#include "support/command.h"

#include "cli/command_line.h"

#include <QJsonDocument>

#include <sstream>

CommandResult command(const QStringList& arguments) {
    std::vector<std::string> words;
    std::ranges::transform(arguments, std::back_inserter(words), &QString::toStdString);
    std::ostringstream out;
    std::ostringstream err;
    const auto openWindow = [&](const kanbanflow::WindowRequest& request) {
        out << "window on " << request.scenario.file << ' ' << request.theme;
        return 0;
    };
    const int status = kanbanflow::runCommandLine(words, {out, err}, {openWindow, {}});
    return {status, QString::fromStdString(out.str()), QString::fromStdString(err.str())};
}

static QJsonObject reportOf(const QString& verb, const QString& file, const QString& options) {
    const CommandResult result =
        command(QStringList{verb, file, "--json"} + options.split(u' ', Qt::SkipEmptyParts));
    if (result.out.isEmpty()) {
        QTest::qFail(qPrintable(result.err), __FILE__, __LINE__);
    }
    QJsonObject report = QJsonDocument::fromJson(result.out.toUtf8()).object();
    report["status"] = result.status;
    report["messages"] = result.err;
    return report;
}

const QJsonObject runText(const QString& toml,
                          const QString& options) { // NOLINT(*-const-return-type)
    return runFile(fileWith(toml.toUtf8()), options);
}

const QJsonObject runFile(const QString& file,
                          const QString& options) { // NOLINT(*-const-return-type)
    return reportOf("run", file, options);
}

const QJsonObject analyzeText(const QString& toml,
                              const QString& options) { // NOLINT(*-const-return-type)
    return reportOf("analyze", fileWith(toml.toUtf8()), options);
}

QList<QStringList> sweep(const QString& flow, const QString& options) {
    QList<QStringList> rows;
    for (const QString& line :
         command(QStringList{"sweep", fileWith(flow.toUtf8())} + options.split(u' '))
             .out.split(u'\n', Qt::SkipEmptyParts)
             .mid(1)) {
        rows << line.split(u',');
    }
    return rows;
}
