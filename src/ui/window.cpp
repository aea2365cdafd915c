#include "ui/window.h"

#include "paint/canvas.h"
#include "platform/process.h"
#include "ui/file_dialogs.h"
#include "ui/translation.h"

#include <QApplication>
#include <QIcon>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QPalette>
#include <QQuickStyle>
#include <QRegularExpression>
#include <QScreen>
#include <QSettings>

namespace kanbanflow {
namespace {

constexpr const char* darkKey = "dark";
constexpr const char* motionKey = "motion";
constexpr const char* touredKey = "toured";

bool hasGpu() {
    QOpenGLContext context;
    QOffscreenSurface surface;
    surface.create();
    if (!context.create() || !context.makeCurrent(&surface)) {
        return false;
    }
    static const QRegularExpression emulated(
        QStringLiteral("llvmpipe|softpipe|swrast|software|basic render"),
        QRegularExpression::CaseInsensitiveOption);
    return !QString::fromLatin1(
                reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER)))
                .contains(emulated);
}

void prepareApplication() {
    // With no GPU, Qt Quick's own software renderer is twice as fast as emulated OpenGL.
    if (qEnvironmentVariableIsEmpty("QT_QUICK_BACKEND") &&
        qEnvironmentVariableIsEmpty("QSG_RHI_BACKEND") && !hasGpu()) {
        QQuickWindow::setGraphicsApi(QSGRendererInterface::Software);
    }
    QQuickStyle::setStyle(QStringLiteral("Basic"));
    QCoreApplication::setOrganizationName(QStringLiteral("KanbanFlow"));
    QCoreApplication::setApplicationName(QStringLiteral("KanbanFlow"));
    chooseTypeface();
    installTranslation();
    QApplication::setWindowIcon(QIcon(QStringLiteral(":/icons/kanbanflow.svg")));
}

/// The size of the frame is not known until the window is shown, so it gets room for a large one.
QRectF roomOnScreen() {
    return QGuiApplication::primaryScreen()->availableGeometry() - QMargins(8, 40, 8, 8);
}

bool isDark(const QString& theme) {
    if (!theme.isEmpty()) {
        return theme == u"dark";
    }
    return QSettings()
        .value(darkKey, QApplication::palette().window().color().lightnessF() < 0.5F)
        .toBool();
}

} // namespace

MainWindow::MainWindow(LoadedFile loaded, const QString& theme, bool present,
                       std::function<double()> clock)
    : workspace_(
          [&] {
              // The settings are kept under the application's name.
              static std::once_flag prepared;
              std::call_once(prepared, prepareApplication);
              return std::move(loaded);
          }(),
          std::move(clock), {askForFileToOpen, askForFileToSave}),
      openedDark_(isDark(theme)) {
    workspace_.getPlaybackController()->setMotion(QSettings().value(motionKey, true).toBool());
    workspace_.setPresenting(present);
    // A class starts at the beginning, wherever the teacher had got to.
    if (const LessonPlayer& player = workspace_.getLessonPlayer(); present && player.index() > 0) {
        workspace_.getScriptedSession()->moveBySteps(-player.index());
    }
    QQmlEngine::setObjectOwnership(&workspace_, QQmlEngine::CppOwnership);
    engine_.addImportPath(QStringLiteral(":/qt/qml"));
    engine_.setInitialProperties(
        {{darkKey, openedDark_}, {QStringLiteral("room"), roomOnScreen()}});
    engine_.load(QUrl(QStringLiteral("qrc:/qt/qml/KanbanFlow/Main.qml")));
    window_ = qobject_cast<QQuickWindow*>(engine_.rootObjects().value(0));
    if (window_ == nullptr) {
        throw std::runtime_error(
            "the window could not be loaded; a Qt Quick module may be missing");
    }
}

MainWindow::~MainWindow() {
    QSettings().setValue(motionKey, workspace_.getPlaybackController()->hasMotion());
    if (const bool dark = window_->property(darkKey).toBool(); dark != openedDark_) {
        QSettings().setValue(darkKey, dark);
    }
}

void MainWindow::tourIfFirstStart() {
    if (QSettings settings; !settings.value(touredKey).toBool()) {
        settings.setValue(touredKey, true);
        window_->setProperty("touring", true);
    }
}

int runWindow(LoadedFile loaded, const std::string& theme, bool present, bool mayTour,
              const std::shared_ptr<WatchedProgram>& program) {
    if (!hasDisplay()) {
        throw std::runtime_error(
            "there is no display to open the window on; \"kanbanflow run FILE\" needs none");
    }
    std::string name = "kanbanflow";
    std::array<char*, 2> arguments{name.data(), nullptr};
    int argumentCount = 1;
    const QApplication application(argumentCount, arguments.data());
    MainWindow window(std::move(loaded), QString::fromStdString(theme), present);
    if (program) {
        window.workspace().getWatchSession()->open(program);
    }
    if (mayTour) {
        window.tourIfFirstStart();
    }
    return QApplication::exec();
}

} // namespace kanbanflow
