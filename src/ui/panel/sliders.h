#pragma once

#include "playback/slider_specs.h"
#include "ui/panel/shown_groups.h"
#include "ui/workspace_view.h"

namespace kanbanflow {

/// One slider with its typed value.
class SliderModel : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Sliders makes it")
    Q_PROPERTY(QString name READ name CONSTANT)
    Q_PROPERTY(QString label READ label CONSTANT)
    Q_PROPERTY(QString tip READ tip CONSTANT)
    Q_PROPERTY(int lastStop READ lastStop CONSTANT)
    Q_PROPERTY(int stop MEMBER stop_ NOTIFY changed)
    Q_PROPERTY(QString text MEMBER text_ NOTIFY changed)

public:
    SliderModel(SliderSpec control, Workspace& workspace, QObject* parent);

    QString name() const { return QString::fromStdString(control_.name); }
    QString label() const { return oneLine(control_.label); }
    QString tip() const { return QString::fromStdString(control_.tip); }
    int lastStop() const { return static_cast<int>(control_.stops.size()) - 1; }

    /// All moves between a press and its release are one drag, as are key presses in a quick run.
    Q_INVOKABLE void hold(bool held);
    Q_INVOKABLE void moveTo(int stop);
    /// Returns what is wrong with the text, or nothing if it has taken effect.
    Q_INVOKABLE QString enter(const QString& typed);

    /// Its flow has been closed, though QML may still hold it for a moment.
    void retire() { workspace_ = nullptr; }
    void refresh();

signals:
    void changed();
    void used();

private:
    SliderSpec control_;
    Workspace* workspace_;
    bool held_ = false;
    /// In screen time.
    std::optional<double> lastMove_;
    int stop_ = 0;
    QString text_;
};

/// All the sliders of the open flow.
class Sliders : public kanbanflow::WorkspaceView {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QVariantList groups READ groups NOTIFY groupsChanged)
    Q_PROPERTY(kanbanflow::ShownGroups* shown READ shown CONSTANT)
    /// Only the sliders of these settings, in one group; all of them if it is not `selective`.
    Q_PROPERTY(QStringList names MEMBER names_ NOTIFY namesChanged)
    Q_PROPERTY(bool selective MEMBER selective_ NOTIFY namesChanged)

public:
    using WorkspaceView::WorkspaceView;

    QVariantList groups() const { return asModel(groups_); }
    ShownGroups* shown() { return &shown_; }

signals:
    void groupsChanged();
    void namesChanged();

private:
    void attach(Workspace& workspace) override;
    void rebuild();
    void showBottleneck();

    QStringList names_;
    bool selective_ = false;
    QList<SliderGroup*> groups_;
    ShownGroups shown_{this};
    std::vector<SliderModel*> models_;
};

} // namespace kanbanflow
