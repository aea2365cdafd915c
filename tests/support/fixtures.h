#pragma once

#include <QJsonArray>
#include <QJsonObject>
#include <QTest>

/// What the program did with a command line.
struct CommandResult {
    int status = 0;
    QString out;
    QString err;
};

/// Writes a file that lasts until the test ends, and returns its path.
QString fileWith(const QByteArray& content, const QString& name = QStringLiteral("flow.toml"));

/// Empty if there is no such file.
QByteArray contentOf(const QString& name);

/// Nodes a, b, c and so on with these keys, each linked to the next by a link with `link`'s keys.
QString chain(const QStringList& nodes, const QString& link = {}, const QString& top = {});

/// Nodes as "name keys" and links as "from to keys"; several ends are joined by "+".
QString graph(const QStringList& nodes, const QStringList& links, const QString& top = {});

/// Six services whose slowest is not the limit.
extern const QByteArray servicePipeline;

/// The member of a report's "nodes" or "links" that has this name.
QJsonValue named(const QJsonObject& report, const QString& name);

/// Within a share of the expected value.
#define COMPARE_WITHIN(actual, expected, share)                                                    \
    QVERIFY2(                                                                                      \
        std::abs((actual) - (expected)) <= (share) * std::abs(expected),                           \
        qPrintable(QStringLiteral("%1 is %2, not %3").arg(#actual).arg(actual).arg(expected)))

#define VERIFY_CONTAINS(text, part) QVERIFY2(QString(text).contains(part), qPrintable(text))
