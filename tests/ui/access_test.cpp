// The window without a mouse, without sight, without motion, and in another language.

#include "support/fixtures.h"
#include "support/suite.h"
#include "support/window_driver.h"

#include <QAccessible>
#include <QClipboard>
#include <QGuiApplication>
#include <QProcess>
#include <QTranslator>
#include <QXmlStreamReader>

#include <mutex>
#include <set>

using namespace kanbanflow;

namespace {

using Strings = std::set<std::pair<QString, QString>>;

QString nameOf(QObject* item, QAccessible::Text text = QAccessible::Name) {
    const QAccessibleInterface* accessible = QAccessible::queryAccessibleInterface(item);
    return accessible != nullptr ? accessible->text(text) : QString();
}

/// Notes every string that is asked for, and marks its translation.
class Listener : public QTranslator {
public:
    bool isEmpty() const override { return false; }
    QString translate(const char* context, const char* source, const char* /*comment*/,
                      int /*count*/) const override {
        const std::scoped_lock lock(mutex_);
        // Qt's own strings come with Qt's translations.
        if (context[0] == 'Q') {
            return {};
        }
        asked.emplace(context, source);
        return QString::fromUtf8(source) + u'°';
    }

    mutable Strings asked;

private:
    mutable std::mutex mutex_;
};

Strings extractedStrings() {
    const QString path = fileWith("", "strings.ts");
    QFile::remove(path);
    QProcess::execute(PROJECT_ROOT "/packaging/extract-strings", {path});
    QFile file(path);
    Strings strings;
    QString context;
    for (QXmlStreamReader xml(file.open(QIODevice::ReadOnly) ? file.readAll() : ""); !xml.atEnd();
         xml.readNext()) {
        if (xml.isStartElement() && xml.name() == u"name") {
            context = xml.readElementText();
        } else if (xml.isStartElement() && xml.name() == u"source") {
            strings.emplace(context, xml.readElementText());
        }
    }
    return strings;
}

} // namespace

class AccessTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { WindowDriver::prepare(); }
    void init() { QTest::failOnWarning(QRegularExpression(".*")); }

    void tabReachesEveryControlAndEachHasANameAndShowsItsFocus() {
        WindowDriver ui("one-to-one");
        ui.press(Qt::Key_Space);
        std::set<QQuickItem*> reached;
        for (ui.press(Qt::Key_Tab); reached.insert(ui.window().activeFocusItem()).second;
             ui.press(Qt::Key_Tab)) {
            QQuickItem* focused = ui.window().activeFocusItem();
            QVERIFY2(!nameOf(focused).isEmpty(), focused->metaObject()->className());
            const auto rings =
                ui.items([](QQuickItem* item) { return item->objectName() == "focus ring"; });
            QVERIFY2(rings.size() == 1 || focused->inherits("QQuickTextField"),
                     qPrintable(nameOf(focused)));
        }
        for (QQuickItem* control : ui.items([](QQuickItem* item) {
                 return item->isEnabled() &&
                        (item->inherits("QQuickSlider") || item->inherits("QQuickButton"));
             })) {
            QVERIFY2(reached.contains(control), qPrintable(control->objectName()));
        }
    }

    void theStageIsWorkedByKeyboard() {
        WindowDriver ui("one-to-one");
        while (nameOf(ui.window().activeFocusItem()) != "Node Producer") {
            ui.press(Qt::Key_Tab);
        }
        ui.press(Qt::Key_Right);
        QCOMPARE(nameOf(ui.window().activeFocusItem()), "Link Producer-Consumer");
        VERIFY_CONTAINS(nameOf(ui.window().activeFocusItem(), QAccessible::Description), "WIP 2");
        ui.press(Qt::Key_Right);
        ui.press(Qt::Key_Down);
        VERIFY_CONTAINS(ui.text("fork title"), "Fork 1 of Consumer");
        ui.press(Qt::Key_Tab);
        ui.press(Qt::Key_Return);
        WAIT_UNTIL(ui.rules().node(1).stalled == 1);
        ui.press(Qt::Key_F1);
        QCOMPARE(ui.text("shortcut sheet"), "Keyboard shortcuts");
    }

    void aChartShowsAsATable() {
        WindowDriver ui("one-to-one");
        ui.press(Qt::Key_S);
        ui.press(Qt::Key_Space);
        ui.click("table Throughput, items/s");
        ui.item("table row");
        const auto rows = ui.item("table").property("model").toList();
        QCOMPARE(rows.front().toStringList(),
                 QStringList({"series", "time_s", "Throughput, items/s"}));
        QCOMPARE(rows.back().toStringList().back(), "1");
    }

    void withReducedMotionNoTrayGlides() {
        WindowDriver ui("chain");
        ui.choose("Reduce motion");
        bool glided = false;
        connect(ui.workspace().getPlaybackController(), &PlaybackController::ticked,
                [&] { glided = glided || ui.stage().isMoving(); });
        ui.workspace().getPlaybackController()->setSpeed(4);
        WAIT_UNTIL(ui.rules().counts().completed > 1);
        QVERIFY(!glided);
        ui.press(Qt::Key_M, Qt::ControlModifier);
        WAIT_UNTIL(glided);
    }

    void theCodeFollowsTheSlidersAndTheLogTheTrays() {
        WindowDriver ui("one-to-one");
        ui.press(Qt::Key_K);
        WAIT_UNTIL(ui.text("log").contains("[0:1]\n0:1\n[1:2]") ||
                   ui.text("log").contains("[0:1]\n[1:2]\n0:1"));
        ui.dragSlider("Producer-Consumer.wip", 5);
        ui.click("copy code");
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(),
                        "flow.link(producer, consumer, {.wip = 5});");
    }

    void everyStringThatIsShownCanBeTranslated() {
        Listener listener;
        QCoreApplication::installTranslator(&listener);
        for (const char* file : {"faulted-documents", "loop-deadlock", "lesson-3"}) {
            WindowDriver ui(file);
            ui.press(Qt::Key_S);
            ui.press(Qt::Key_2, Qt::ControlModifier);
            WAIT_UNTIL(ui.text("verdict").contains(u'°'));
            for (const char* page : {"Theory°", "Sweep°", "Cumulative°", "Lead times°", "States°",
                                     "Forks°", "Follow°"}) {
                ui.click(page);
            }
            for (QQuickItem* button :
                 ui.items([](QQuickItem* item) { return item->inherits("QQuickButton"); })) {
                QVERIFY2(nameOf(button).contains(u'°') || button->objectName() == "examples",
                         qPrintable(nameOf(button)));
            }
        }
        QCoreApplication::removeTranslator(&listener);
        const Strings extracted = extractedStrings();
        QVERIFY(listener.asked.size() > 200);
        for (const auto& [context, source] : listener.asked) {
            QVERIFY2(extracted.contains({context, source}), qPrintable(context + ": " + source));
        }
    }
};

TEST_SUITE(AccessTest)
#include "access_test.moc"
