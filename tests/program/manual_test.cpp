// Loads the files and runs the commands that the manual shows.

#include "app/actions.h"
#include "base/files.h"
#include "program/reference_tables.h"
#include "support/program.h"
#include "support/suite.h"

#include <QDir>
#include <QTemporaryDir>

#include <QDirIterator>

#include <set>

namespace {

QString textOf(const QString& page) {
    return QString::fromUtf8(contentOf(PROJECT_ROOT "/" + page));
}

} // namespace

class ManualTest : public QObject {
    Q_OBJECT

private slots:
    void itsSamplesWork() {
        const QTemporaryDir folder;
        const QStringList pages = QDir(PROJECT_ROOT "/docs").entryList({"*.md"});
        QVERIFY(QDir::setCurrent(folder.path()));
        int tried = 0;
        for (const QString& page : pages) {
            for (const auto& block :
                 QRegularExpression("```(\\w+)\n([^`]*)```").globalMatch(textOf("docs/" + page))) {
                QList<QStringList> commands;
                if (block.captured(1) == "toml") {
                    commands << QStringList{block.captured(2).contains("[[step]]") ? "check"
                                                                                   : "run",
                                            fileWith(block.captured(2).toUtf8())};
                } else if (block.captured(1) == "csv") {
                    QVERIFY(QFile::copy(fileWith(block.captured(2).toUtf8()), "services.csv"));
                }
                for (const QString& line :
                     block.captured(2).split(u'\n').filter(QRegularExpression("^kanbanflow "))) {
                    commands << QString(line).remove(u'\'').split(u' ').mid(1);
                    // A second of a video shows that its options are right.
                    if (line.contains(QRegularExpression(R"(\.(mp4|webm|gif))"))) {
                        commands.back() << "--duration" << "1s";
                    }
                }
                for (const QStringList& arguments : commands) {
                    const CommandResult result = Program(arguments).result();
                    QVERIFY2(result.status == 0, qPrintable(page + ": " + result.err));
                    ++tried;
                }
            }
        }
        QVERIFY(tried > 5);
        QDir::setCurrent(QDir::tempPath());
    }

    void itsLinksLeadSomewhere() {
        QStringList pages = QDir(PROJECT_ROOT "/docs")
                                .entryList({"*.md"})
                                .replaceInStrings(QRegularExpression("^"), "docs/");
        const QString readme = textOf("README.md");
        for (const QString& page : std::as_const(pages)) {
            VERIFY_CONTAINS(readme, page);
        }
        for (const QString& page : pages << "README.md") {
            for (const auto& link :
                 QRegularExpression(R"(\]\(([\w./-]+)[#)])").globalMatch(textOf(page))) {
                QVERIFY2(QFileInfo(PROJECT_ROOT "/" + page).dir().exists(link.captured(1)),
                         qPrintable(page + ": " + link.captured(1)));
            }
        }
    }

    /// With WRITE_MANUAL set, it puts the tables right first.
    void itsReferenceTablesAreTheProgramsOwn() {
        for (const auto& [page, mark, table] : referenceTables()) {
            QString text = textOf(page);
            const auto match =
                QRegularExpression("<!-- " + mark + R"( -->\n\n((?:\|.*\n)*))").match(text);
            QVERIFY2(match.hasMatch(), qPrintable(page + " has no place for " + mark));
            if (qEnvironmentVariableIsSet("WRITE_MANUAL")) {
                text.replace(match.capturedStart(1), match.capturedLength(1), table);
                kanbanflow::writeFile(PROJECT_ROOT "/" + page.toStdString(),
                                      [&](std::ostream& out) { out << text.toStdString(); });
            } else {
                QCOMPARE(match.captured(1).split(u'\n'), table.split(u'\n'));
            }
        }
    }

    void theWindowBindsEveryActionAndNoOtherKey() {
        QString bindings;
        for (QDirIterator files(PROJECT_ROOT "/qml", {"*.qml"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            const QStringList lines = QString::fromUtf8(contentOf(files.next())).split(u'\n');
            QCOMPARE(lines.filter(QRegularExpression("sequences?: [[\"]")), QStringList());
            bindings += lines.filter(QRegularExpression("(command|actionName): ")).join(u'\n');
        }
        std::set<QString> bound{""};
        for (const auto& name : QRegularExpression("\"([^\"]*)\"").globalMatch(bindings)) {
            bound.insert(name.captured(1));
        }
        std::set<QString> listed;
        for (const kanbanflow::ActionGroup& group : kanbanflow::allActions()) {
            for (const kanbanflow::Action& action : group.actions) {
                listed.insert(QString::fromUtf8(action.name));
            }
        }
        QCOMPARE(QStringList(bound.begin(), bound.end()),
                 QStringList(listed.begin(), listed.end()));
    }
};

TEST_SUITE(ManualTest)
#include "manual_test.moc"
