#include "ui/bars/example_list.h"

#include "app/sessions/own_lessons.h"

#include <QFileInfo>

namespace kanbanflow {

QString ExampleList::headingOf(std::string_view group) {
    const std::map<std::string_view, QString> headings{
        {"pattern", tr("The pattern")},
        {"queues", tr("Queues and branches")},
        {"threads", tr("Threads, failures and loops")},
        {"real", tr("Shops, teams and services")},
        {"lessons", tr("Lessons")}};
    return headings.at(group);
}

void ExampleList::add(const QString& heading, const QString& name, const Example* builtIn) {
    if (children().empty() || children().back()->objectName() != heading) {
        (new ExampleGroup(this))->setObjectName(heading);
    }
    QObject* group = children().back();
    auto* entry = new ExampleEntry(name, builtIn, workspace(), group);
    const auto title =
        attempt([&] {
            const LoadedFile loaded(entry->source());
            return oneLine(loaded.lesson ? loaded.lesson->title : loaded.scenario.title);
        }).value_or(QFileInfo(name).fileName());
    entry->setObjectName(builtIn != nullptr && entry->isLesson()
                             ? tr("%1. %2").arg(group->children().size()).arg(title)
                             : title);
    connect(entry, &ExampleEntry::toggled, this, [this, name] {
        if (!course_.removeOne(name)) {
            course_ << name;
        }
        numberCourse();
    });
}

void ExampleList::numberCourse() {
    const auto entries = findChildren<ExampleEntry*>();
    course_.removeIf([&](const QString& name) {
        return !std::ranges::contains(entries, name, &ExampleEntry::name);
    });
    for (ExampleEntry* entry : entries) {
        entry->place = static_cast<int>(course_.indexOf(entry->name)) + 1;
        emit entry->placeChanged();
    }
    emit courseChanged();
}

void ExampleList::load(bool lessons) {
    const QString ownHeading = tr("Your lessons");
    if (children().empty()) {
        for (const Example& example : lessons ? builtInLessons() : builtInExamples()) {
            add(headingOf(example.group), QString::fromUtf8(example.name), &example);
        }
    } else if (QObject* own = children().back(); own->objectName() == ownHeading) {
        own->setParent(nullptr);
        own->deleteLater();
    }
    if (lessons) {
        for (const QString& file : ownLessons()) {
            add(ownHeading, file, nullptr);
        }
        course_ = lastCourse();
        numberCourse();
    }
    emit groupsChanged();
}

} // namespace kanbanflow
