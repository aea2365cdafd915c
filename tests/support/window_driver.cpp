#include "support/window_driver.h"

#include "scenario/reader.h"
#include "ui/stage/stage_item.h"

#include <QApplication>
#include <QLineEdit>
#include <QMimeData>
#include <QSettings>
#include <QSignalSpy>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTest>

using namespace kanbanflow;

namespace {

void check(bool holds, const QString& what) {
    if (!holds) {
        QTest::qFail(qPrintable(what), __FILE__, __LINE__);
        throw TestAbandoned{QTest::currentTestFunction()};
    }
}

} // namespace

void WindowDriver::prepare() {
    static const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.filePath("config").toUtf8());
    qputenv("XDG_DATA_HOME", home.filePath("data").toUtf8());
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    // Qt may remark on the desktop as it starts, which is no fault of the window.
    QStandardPaths::writableLocation(QStandardPaths::RuntimeLocation);
}

void WindowDriver::chooseFile(const QString& file) {
    check(QTest::qWaitFor([] { return QApplication::activeModalWidget() != nullptr; },
                          getTimeoutMs()),
          "no dialog opened");
    auto* name = QApplication::activeModalWidget()->findChild<QLineEdit*>("fileNameEdit");
    name->setText(file);
    QTest::keyClick(name, Qt::Key_Return);
    check(QTest::qWaitFor([] { return QApplication::activeModalWidget() == nullptr; },
                          getTimeoutMs()),
          "the dialog stayed open");
}

WindowDriver::WindowDriver(const std::string& fileOrExample, QSize size, bool present,
                           std::function<double()> clock)
    : main_(LoadedFile(sourceNamed(fileOrExample)), "light", present, std::move(clock)) {
    waitForFrames(1);
    window().resize(size);
    activate();
    waitForFrames(3);
}

WindowDriver::~WindowDriver() { QSettings().remove("lessons"); }

QList<QQuickItem*> WindowDriver::items(const std::function<bool(QQuickItem*)>& test) {
    QList<QQuickItem*> all{window().contentItem()};
    for (qsizetype at = 0; at < all.size(); ++at) {
        all += all[at]->childItems();
    }
    all.removeIf([&](QQuickItem* item) { return !item->isVisible() || !test(item); });
    return all;
}

QQuickItem& WindowDriver::item(const QString& name) {
    const auto named = [&] {
        return items([&](QQuickItem* item) { return item->objectName() == name; });
    };
    check(QTest::qWaitFor([&] { return !named().empty(); }, getTimeoutMs()),
          "the window shows no " + name);
    return *named().first();
}

QStringList WindowDriver::cutTexts() {
    // Between frames, a text that has just grown may still have its old width.
    QStringList texts;
    const QObject listener;
    QObject::connect(&window(), &QQuickWindow::frameSwapped, &listener, [&] {
        texts.clear();
        for (const QQuickItem* item :
             items([](QQuickItem* any) { return any->property("truncated").toBool(); })) {
            texts << item->property("text").toString();
        }
    });
    waitForFrames(1);
    return texts;
}

const Stage& WindowDriver::stage() { return *dynamic_cast<StageItem&>(item("stage")).stage(); }

Frame WindowDriver::frame() { return qobject_cast<StageItem*>(&item("stage"))->frame(); }

QPoint WindowDriver::onStage(QPointF point) {
    auto& stage = dynamic_cast<StageItem&>(item("stage"));
    return stage.mapToScene(stage.stageTransform().map(point)).toPoint();
}

void WindowDriver::click(const QString& name) {
    item(name);
    waitForFrames(1);
    clickAt(centreOf(item(name)));
}

void WindowDriver::choose(const QString& entry) {
    click("menu");
    click(entry);
}

void WindowDriver::clickAt(QPoint point) {
    QTest::mouseClick(&window(), Qt::LeftButton, {}, point);
}

void WindowDriver::drag(QPoint from, QPoint to) {
    QTest::mousePress(&window(), Qt::LeftButton, {}, from);
    for (int step = 1; step <= 8; ++step) {
        QTest::mouseMove(&window(), from + ((to - from) * step / 8));
    }
    QTest::mouseRelease(&window(), Qt::LeftButton, {}, to);
}

void WindowDriver::dragSlider(const QString& name, int stop) {
    const QQuickItem& slider = item(name);
    const QQuickItem& handle = *slider.property("handle").value<QQuickItem*>();
    const double x = (handle.width() / 2) +
                     ((slider.width() - handle.width()) * stop / slider.property("to").toDouble());
    drag(centreOf(handle), slider.mapToScene({x, slider.height() / 2}).toPoint());
}

void WindowDriver::typeInto(const QString& name, const QString& text) {
    click(name);
    type(text);
}

void WindowDriver::type(const QString& text) {
    press(Qt::Key_A, Qt::ControlModifier);
    for (const QChar letter : text) {
        QTest::keyClick(&window(), letter.toLatin1());
    }
    press(Qt::Key_Return);
}

void WindowDriver::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    QTest::keyClick(&window(), key, modifiers);
}

void WindowDriver::tabTo(const QString& name) {
    for (int presses = 0; !item(name).hasActiveFocus(); ++presses) {
        check(presses < 100, "Tab never reaches " + name);
        press(Qt::Key_Tab);
    }
}

void WindowDriver::activate() {
    window().requestActivate();
    check(QTest::qWaitFor([&] { return QGuiApplication::focusWindow() == &window(); },
                          getTimeoutMs()),
          "the window never became active");
}

void WindowDriver::drop(const QString& file) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(file)});
    const QPoint point = centreOf(item("stage"));
    QDragEnterEvent enter(point, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&window(), &enter);
    QDropEvent dropped(point, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&window(), &dropped);
}

QString WindowDriver::hoverAt(QPoint point) {
    const auto tips = [&] {
        return items([](QQuickItem* item) { return item->objectName() == "tip"; });
    };
    QTest::mouseMove(&window(), QPoint(window().width() / 2, 2));
    check(QTest::qWaitFor([&] { return tips().empty(); }, getTimeoutMs()), "a tooltip never went");
    QTest::mouseMove(&window(), point + QPoint(1, 0));
    QTest::mouseMove(&window(), point);
    return QTest::qWaitFor([&] { return !tips().empty(); }, getTimeoutMs())
               ? tips().first()->property("text").toString()
               : QString();
}

void WindowDriver::waitForFrames(int count) {
    QSignalSpy frames(&window(), &QQuickWindow::frameSwapped);
    const auto drawn = [&] {
        window().update();
        return frames.count() >= count;
    };
    check(QTest::qWaitFor(drawn, getTimeoutMs()), "no frame was drawn");
}
