#include "ui/monkey.h"

#include "app/actions.h"
#include "background/background_job.h"
#include "support/fixtures.h"
#include "ui/edit/edit_gestures.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>

#include <iostream>

using namespace kanbanflow;

namespace {

/// All that the window knows, but for the one that quits.
const QStringList shortcuts = [] {
    QStringList all = QString("Space Return Return Esc Tab Tab Tab Shift+Tab Home End").split(u' ');
    for (const ActionGroup& group : allActions()) {
        for (const Action& action : group.actions) {
            all += QString::fromUtf8(action.name == "quit" ? "" : action.keys)
                       .split(u' ', Qt::SkipEmptyParts);
        }
    }
    return all;
}();

const QStringList texts =
    QString("0|0|1|2|3|7|40|0.5|1,5|-1|1024|100000|1e308|nan|1ns|20ms|10000h|unlimited|| |x|"
            "<u>a|=1+1|a.b|\"|x = 1, y = 2|1s, 2s|400, 0|2MB|wip = 0|Producer|Consumer|1..4")
        .split(u'|');

QString wordsFor(QPoint point) { return QString(" %1,%2").arg(point.x()).arg(point.y()); }

bool isInPopup(const QQuickItem* item) {
    return item != nullptr && (item->inherits("QQuickPopupItem") || isInPopup(item->parentItem()));
}

} // namespace

void Monkey::tell(const QString& deed) {
    transcript_ << deed;
    std::cout << deed.toStdString() << '\n' << std::flush;
}

void Monkey::settle() {
    ui_.workspace().getFiles()->checkForExternalChanges();
    WAIT_UNTIL(!BackgroundJob::isAnyBusy());
    ui_.waitForFrames(2);
    WAIT_UNTIL(ui_.items([](QQuickItem* item) {
                      return item->inherits("QQuickFlickable") && item->property("moving").toBool();
                  })
                   .empty());
}

void Monkey::act() {
    settle();
    static constexpr std::array deeds{
        &Monkey::useControl, &Monkey::useControl,   &Monkey::useControl, &Monkey::useControl,
        &Monkey::useControl, &Monkey::useStage,     &Monkey::useStage,   &Monkey::useStage,
        &Monkey::pressKey,   &Monkey::pressKey,     &Monkey::pressKey,   &Monkey::pressKey,
        &Monkey::turnWheel,  &Monkey::dragAnywhere, &Monkey::disturb};
    (this->*anyOf(deeds))();
    QCoreApplication::processEvents();
    while (QWidget* dialog = QApplication::activeModalWidget()) {
        answerDialog(*dialog);
    }
    if (QGuiApplication::focusWindow() != &ui_.window()) {
        ui_.activate();
    }
    settle();
    clock_ += anyOf(std::array{0.0, 0.02, 0.02, 0.3, 1.0});
    ui_.workspace().getPlaybackController()->tick();
    transcript_ << QString("mode %1, at %2, version %3")
                       .arg(ui_.workspace().getSession()->getMode())
                       .arg(ui_.playback().now())
                       .arg(ui_.document().version().number);
}

QPoint Monkey::inWindow(QPoint point) {
    // To QtTest, 0,0 means the centre.
    return {std::clamp(point.x(), 1, ui_.window().width() - 1),
            std::clamp(point.y(), 1, ui_.window().height() - 1)};
}

QPoint Monkey::pointIn(const QQuickItem& item) {
    const auto share = [&] { return static_cast<double>(1 + below(99)) / 100; };
    const double x = item.width() * share();
    return inWindow(item.mapToScene({x, item.height() * share()}).toPoint());
}

QPoint Monkey::pointOnStage() {
    const Playback* shown = ui_.workspace().getPlaybackController()->getPair().shown();
    const auto stages = ui_.items([](QQuickItem* item) { return item->objectName() == "stage"; });
    if (shown == nullptr || stages.empty() || below(4) == 0) {
        return pointIn(stages.empty() ? *ui_.window().contentItem() : *stages.first());
    }
    const Graph& graph = shown->scenario().graph;
    const auto id = static_cast<int>(below(graph.nodeCount() + graph.linkCount()));
    const QRectF area = ui_.stage().areaOf(
        id < graph.nodeCount() ? NodeOrLink{id} : NodeOrLink{none, id - graph.nodeCount()});
    return inWindow(ui_.onStage(anyOf(std::array{
        area.center(), QPointF(area.center().x(), area.top() + 16), EditGestures::portOf(area)})));
}

QQuickItem* Monkey::anyControl() {
    auto controls = ui_.items([&](QQuickItem* item) {
        const auto isA = [&](const char* type) { return item->inherits(type); };
        const bool isControl = std::ranges::any_of(
            std::array{"QQuickAbstractButton", "QQuickSlider", "QQuickTextInput", "QQuickComboBox",
                       "QQuickMouseArea", "QQuickListView", "kanbanflow::PlotItem"},
            isA);
        return (isControl || item->activeFocusOnTab()) && item->isEnabled() &&
               QRect({}, ui_.window().size()).contains(WindowDriver::centreOf(*item));
    });
    if (std::ranges::any_of(controls, isInPopup) && below(6) > 0) {
        controls.removeIf(std::not_fn(isInPopup));
    }
    return controls.empty() ? nullptr : anyOf(controls);
}

QString Monkey::anyFile() { return folder_.filePath(anyOf(folder_.entryList(QDir::Files))); }

void Monkey::useControl() {
    const QQuickItem* control = anyControl();
    if (control == nullptr) {
        pressKey();
        return;
    }
    const QPoint point = pointIn(*control);
    const QPoint other = pointIn(*control);
    const bool isField = control->inherits("QQuickTextInput");
    const bool drags = !isField && !control->inherits("QQuickAbstractButton") && below(2) == 0;
    tell((drags ? "drag " : "click ") + control->objectName() + wordsFor(point));
    drags ? ui_.drag(point, other) : ui_.clickAt(point);
    if (isField) {
        typeText();
    }
}

void Monkey::useStage() {
    const QPoint point = pointOnStage();
    const QPoint other = pointOnStage();
    const qsizetype way = below(6);
    tell(QString("stage %1").arg(way) + wordsFor(point) + wordsFor(other));
    if (way == 0) {
        QTest::mouseDClick(&ui_.window(), Qt::LeftButton, {}, point);
    } else if (way <= 2) {
        ui_.drag(point, other);
    } else {
        QTest::mouseClick(&ui_.window(), Qt::LeftButton,
                          way == 3 ? Qt::ShiftModifier : Qt::NoModifier, point);
    }
}

void Monkey::dragAnywhere() {
    const QQuickItem* control = anyControl();
    const QPoint from = control != nullptr && below(2) == 0 ? pointIn(*control) : pointOnStage();
    const QPoint to = pointIn(*ui_.window().contentItem());
    const Qt::MouseButton button =
        anyOf(std::array{Qt::LeftButton, Qt::LeftButton, Qt::RightButton, Qt::MiddleButton});
    tell(QString("hold button %1").arg(button) + wordsFor(from) + wordsFor(to));
    QTest::mousePress(&ui_.window(), button, {}, from);
    QTest::mouseMove(&ui_.window(), (from + to) / 2);
    // The other hand may change what is being dragged.
    pressKey();
    QTest::mouseMove(&ui_.window(), to);
    QTest::mouseRelease(&ui_.window(), button, {}, to);
}

void Monkey::turnWheel() {
    const QPoint point = pointIn(*ui_.window().contentItem());
    const int angle = 120 * static_cast<int>(below(13) - 6);
    tell(QString("wheel %1").arg(angle) + wordsFor(point));
    QTest::mouseMove(&ui_.window(), point);
    QWheelEvent wheel(point, ui_.window().mapToGlobal(point), {}, {0, angle}, {}, {},
                      Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(&ui_.window(), &wheel);
}

void Monkey::pressKey() {
    const QString shortcut = anyOf(shortcuts);
    tell("press " + shortcut);
    const QKeyCombination keys = QKeySequence(shortcut)[0];
    ui_.press(keys.key(), keys.keyboardModifiers());
}

void Monkey::typeText() {
    const QString text = anyOf(texts);
    tell("type " + text);
    if (below(4) > 0) {
        ui_.type(text);
        return;
    }
    for (const QChar letter : text) {
        QTest::keyClick(&ui_.window(), letter.toLatin1());
    }
}

/// What comes from outside the window.
void Monkey::disturb() {
    const QString file = anyFile();
    const qsizetype way = below(6);
    tell(QString("disturb %1 %2").arg(way).arg(folder_.relativeFilePath(file)));
    if (way == 0) {
        ui_.workspace().getFiles()->openUrl(QUrl::fromLocalFile(file));
    } else if (way == 1) {
        const QByteArray content = contentOf(file);
        QFile open(QString::fromStdString(ui_.document().source().name));
        if (open.fileName().startsWith(folder_.path()) && open.open(QIODevice::WriteOnly)) {
            open.write(content);
        }
    } else if (way == 2) {
        QGuiApplication::clipboard()->setText(below(2) == 0 ? servicePipeline : anyOf(texts));
    } else if (way == 3) {
        const auto width = static_cast<int>(900 + below(700));
        ui_.window().resize(width, static_cast<int>(600 + below(340)));
    } else {
        clock_ += 5;
    }
}

void Monkey::answerDialog(QWidget& dialog) {
    auto& files = dynamic_cast<QFileDialog&>(dialog);
    if (below(4) == 0) {
        tell("cancel the dialog");
        files.reject();
        return;
    }
    QString file = anyFile();
    while (files.acceptMode() == QFileDialog::AcceptSave && QFile::exists(file)) {
        const QString suffix =
            anyOf(QStringList{"csv", "png", files.defaultSuffix(), files.defaultSuffix()});
        file = folder_.filePath(QString("%1.%2").arg(random_()).arg(suffix));
    }
    tell("choose " + folder_.relativeFilePath(file));
    WindowDriver::chooseFile(file);
}
