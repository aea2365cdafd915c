#pragma once

#include "scenario/examples.h"
#include "ui/workspace_view.h"

namespace kanbanflow {

class ExampleEntry : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("ExampleList makes it")
    Q_PROPERTY(QString title READ objectName CONSTANT)
    Q_PROPERTY(bool isLesson READ isLesson CONSTANT)
    /// Its place in the course that is being chosen, from 1; or 0.
    Q_PROPERTY(int place MEMBER place NOTIFY placeChanged)

public:
    ExampleEntry(QString pathOrName, const Example* builtIn, Workspace& workspace, QObject* parent)
        : QObject(parent), name(std::move(pathOrName)), builtIn_(builtIn), workspace_(workspace) {}

    bool isLesson() const { return builtIn_ == nullptr || builtIn_->loader == nullptr; }
    SourceFile source() const {
        return builtIn_ != nullptr ? builtIn_->source() : sourceNamed(name.toStdString());
    }
    Q_INVOKABLE void open() {
        workspace_.getFiles()->open([&] { return source(); });
    }

    const QString name;
    int place = 0;

signals:
    void placeChanged();
    /// It is to be put into the course, or taken out.
    void toggled();

private:
    const Example* builtIn_;
    Workspace& workspace_;
};

class ExampleGroup : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("ExampleList makes it")
    Q_PROPERTY(QString title READ objectName CONSTANT)
    Q_PROPERTY(QVariantList entries READ entries CONSTANT)

public:
    using QObject::QObject;

    QVariantList entries() const { return asModel(children()); }
};

/// The built-in examples, or the built-in lessons and the user's own, under their headings.
class ExampleList : public kanbanflow::WorkspaceView {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QVariantList groups READ groups NOTIFY groupsChanged)
    Q_PROPERTY(QStringList course MEMBER course_ NOTIFY courseChanged)

public:
    using WorkspaceView::WorkspaceView;

    /// Not before a menu opens, since it reads them all.
    Q_INVOKABLE void load(bool lessons);
    QVariantList groups() const { return asModel(children()); }
    Q_INVOKABLE void playCourse() { workspace().getLessonSession()->playCourse(course_); }

signals:
    void groupsChanged();
    void courseChanged();

private:
    void attach(Workspace& /*workspace*/) override {}
    static QString headingOf(std::string_view group);
    void add(const QString& heading, const QString& name, const Example* builtIn);
    void numberCourse();

    QStringList course_;
};

} // namespace kanbanflow
