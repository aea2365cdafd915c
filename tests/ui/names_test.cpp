// Names that look like markup or formulas stay text, in the window and in what it writes.

#include "support/command.h"
#include "support/odd_names.h"
#include "support/suite.h"

#include <QJsonDocument>
#include <QXmlStreamReader>

using namespace kanbanflow;

namespace {

QString newFile(const QString& name) {
    const QString file = fileWith("", name);
    QFile::remove(file);
    return file;
}

void verifyAllAreText(WindowDriver& ui) {
    ui.waitForFrames(2);
    QCOMPARE(labelsWithOddNames(ui, false), QStringList());
    QVERIFY(!labelsWithOddNames(ui, true).empty());
}

} // namespace

class NamesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        WindowDriver::prepare();
        flow_ = fileWith(flowOfOddNames, "<u>odd.toml");
    }
    void init() { QTest::failOnWarning(QRegularExpression(".*")); }

    void inEveryMode() {
        WindowDriver ui(flow_.toStdString());
        WAIT_UNTIL(ui.text("verdict").contains("=1+1 &lt;u&gt;&amp;lt;"));
        for (const Qt::Key mode : {Qt::Key_1, Qt::Key_2, Qt::Key_3, Qt::Key_5, Qt::Key_4}) {
            ui.press(mode, Qt::ControlModifier);
            verifyAllAreText(ui);
        }
        for (const NodeOrLink element : {NodeOrLink{0}, NodeOrLink{1}, NodeOrLink{none, 0}}) {
            const QRectF area = ui.stage().areaOf(element);
            ui.clickAt(ui.onStage(area.center()));
            VERIFY_CONTAINS(ui.text("selection"), element.node != none ? "Node" : "Link");
            verifyAllAreText(ui);
        }
        ui.typeInto("key to", "<u>nowhere");
        verifyAllAreText(ui);
        ui.typeInto("key wip", "7");
        ui.choose("New");
        VERIFY_CONTAINS(ui.text("question"), "<u>R&D</u>");
        verifyAllAreText(ui);
    }

    void inADiagram() {
        WindowDriver ui(flow_.toStdString());
        const QString file = newFile("diagram.svg");
        ui.choose("Export the diagram…");
        WindowDriver::chooseFile(file);
        QStringList texts;
        QXmlStreamReader svg(contentOf(file));
        while (!svg.atEnd()) {
            if (svg.readNext() == QXmlStreamReader::StartElement && svg.name() == u"text") {
                texts << svg.readElementText();
            }
        }
        QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
        QVERIFY2(texts.contains("<u>a</u>"), qPrintable(texts.join(u'|')));
    }

    void inATableAndATrace() {
        const QString name = "=1+1 <u>&lt;";
        const QString table =
            command({"sweep", flow_, "--vary", name + ".max_forks=1,2", "--items", "100"}).out;
        QVERIFY2(table.startsWith("\"'" + name + ".max_forks\","), qPrintable(table));

        const QString file = newFile("trace.json");
        command({"run", flow_, "--items", "2", "--trace", file});
        QStringList names;
        for (const auto& event :
             QJsonDocument::fromJson(contentOf(file))["traceEvents"].toArray()) {
            names << event.toObject()["args"].toObject()["name"].toString();
        }
        QVERIFY(names.contains(name) && names.contains("<u>%1 %2\"'"));
    }

private:
    QString flow_;
};

TEST_SUITE(NamesTest)
#include "names_test.moc"
