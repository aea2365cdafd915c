#include "support/fixtures.h"

#include <QFile>
#include <QTemporaryDir>

QString fileWith(const QByteArray& content, const QString& name) {
    static const QTemporaryDir folder;
    QFile file(folder.filePath(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size()) {
        qFatal("cannot write %s", qPrintable(file.fileName()));
    }
    return file.fileName();
}

QByteArray contentOf(const QString& name) {
    QFile file(name);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QString chain(const QStringList& nodes, const QString& link, const QString& top) {
    const auto name = [](qsizetype index) {
        return index < 26 ? QString(QChar(u'a' + static_cast<int>(index))) : QString::number(index);
    };
    const auto more = [](const QString& keys) { return keys.isEmpty() ? keys : ", " + keys; };
    QStringList nodeTables;
    QStringList linkTables;
    for (qsizetype at = 0; at < nodes.size(); ++at) {
        nodeTables << QStringLiteral("{name='%1'%2}").arg(name(at), more(nodes[at]));
        if (at > 0) {
            linkTables
                << QStringLiteral("{from='%1', to='%2'%3}").arg(name(at - 1), name(at), more(link));
        }
    }
    return QStringLiteral("node=[%1]\nlink=[%2]\n%3\n")
        .arg(nodeTables.join(", "), linkTables.join(", "), top);
}

QString graph(const QStringList& nodes, const QStringList& links, const QString& top) {
    const auto keys = [](const QString& text, int skipped) {
        return text.section(u' ', skipped).replace("; ", "\n");
    };
    const auto ends = [](const QString& names) {
        return "['" + names.split(u'+').join("', '") + "']";
    };
    QString toml = top + u'\n';
    for (const QString& node : nodes) {
        toml += QString("[[node]]\nname='%1'\n%2\n").arg(node.section(u' ', 0, 0), keys(node, 1));
    }
    for (const QString& link : links) {
        toml +=
            QString("[[link]]\nfrom=%1\nto=%2\n%3\n")
                .arg(ends(link.section(u' ', 0, 0)), ends(link.section(u' ', 1, 1)), keys(link, 2));
    }
    return toml;
}

const QByteArray servicePipeline =
    "Stage,Mean "
    "(ms),Workers\ningest,5,1\nauth,12,2\nparse,30,4\nenrich,180,32\nscore,40,4\nstore,18,2\n";

QJsonValue named(const QJsonObject& report, const QString& name) {
    for (const char* list : {"nodes", "links"}) {
        for (const auto& member : report[list].toArray()) {
            if (member.toObject()["name"] == name) {
                return member;
            }
        }
    }
    QTest::qFail(qPrintable("the report has no " + name), __FILE__, __LINE__);
    return {};
}
