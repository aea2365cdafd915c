#include "ui/file_dialogs.h"

#include "base/files.h"
#include "engine/text.h"

#include <QFileDialog>
#include <QGuiApplication>
#include <QWindow>

namespace kanbanflow {
namespace {

QString suffixOf(const QString& filter) { return filter.section(u'.', -1).chopped(1); }

QFileDialog& makeDialog(QObject& owner, const QString& title, const QStringList& filters,
                        const std::function<void(const QString&)>& chosen) {
    auto* dialog = new QFileDialog(nullptr, title);
    dialog->setNameFilters(filters);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setModal(true);
    dialog->createWinId();
    dialog->windowHandle()->setTransientParent(QGuiApplication::focusWindow());
    QObject::connect(dialog, &QFileDialog::fileSelected, &owner, chosen);
    QObject::connect(&owner, &QObject::destroyed, dialog, [dialog] { delete dialog; });
    return *dialog;
}

} // namespace

void askForFileToOpen(QObject& owner, const QString& title, const QStringList& filters,
                      const std::function<void(const QString&)>& chosen) {
    QFileDialog& dialog = makeDialog(owner, title, filters, chosen);
    dialog.setFileMode(QFileDialog::ExistingFile);
    dialog.show();
}

void askForFileToSave(QObject& owner, const QString& title, const QStringList& filters,
                      const std::function<void(const QString&)>& chosen) {
    QFileDialog& dialog = makeDialog(owner, title, filters, chosen);
    const auto useSuffixOf = [&dialog](const QString& filter) {
        dialog.setDefaultSuffix(suffixOf(filter));
    };
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, useSuffixOf);
    useSuffixOf(filters.front());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.show();
}

void askForFileToExport(Workspace& workspace, const QString& title, const QStringList& filters,
                        const std::function<std::string(const QString& suffix)>& contentFor) {
    askForFileToSave(workspace, title, filters, [=, &workspace](const QString& file) {
        const auto suffixes = mapped<QStringList>(filters, suffixOf);
        const QString suffix = QFileInfo(file).suffix().toLower();
        try {
            if (!suffixes.contains(suffix)) {
                throw std::runtime_error(
                    suffixes.size() == 1
                        ? say("This is saved as a .%1 file.", suffixes.front().toStdString())
                        : say("This is exported as a .%1 or a .%2 file.",
                              suffixes.front().toStdString(), suffixes.back().toStdString()));
            }
            writeFile(file.toStdString(), [&](std::ostream& out) { out << contentFor(suffix); });
        } catch (const std::runtime_error& error) {
            workspace.getPrompts()->showError(QString::fromUtf8(error.what()));
        }
    });
}

} // namespace kanbanflow
