#include "ui/translation.h"

#include "engine/text.h"

#include <QCoreApplication>
#include <QLocale>
#include <QStandardPaths>
#include <QTranslator>

namespace kanbanflow {

void installTranslation() {
    auto* translator = new QTranslator(QCoreApplication::instance());
    const QStringList folders = QStandardPaths::locateAll(QStandardPaths::GenericDataLocation,
                                                          QStringLiteral("kanbanflow/translations"),
                                                          QStandardPaths::LocateDirectory);
    if (std::ranges::any_of(folders, [&](const QString& folder) {
            return translator->load(QLocale(), QStringLiteral("kanbanflow"), QStringLiteral("_"),
                                    folder);
        })) {
        QCoreApplication::installTranslator(translator);
    }
    setTranslator([](const char* english) {
        return QCoreApplication::translate("say", english).toStdString();
    });
}

} // namespace kanbanflow
