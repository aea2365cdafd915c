#pragma once

#include "ui/edit/key_field.h"
#include "ui/workspace_view.h"
#include "video/film.h"

#include <QPointer>

namespace kanbanflow {

/// The document's cues along the time of its video. Places on it run from 0 to 1.
class CueTrack : public kanbanflow::WorkspaceView {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(bool active MEMBER active_ NOTIFY subjectChanged)
    Q_PROPERTY(QList<qreal> places MEMBER places_ NOTIFY timeChanged)
    Q_PROPERTY(QStringList labels MEMBER labels_ NOTIFY cuesChanged)
    Q_PROPERTY(double playhead MEMBER playhead_ NOTIFY timeChanged)
    Q_PROPERTY(QString timeText MEMBER timeText_ NOTIFY timeChanged)
    /// -1 for none.
    Q_PROPERTY(int selected READ selected WRITE select NOTIFY cuesChanged)
    Q_PROPERTY(QVariantList fields READ fields CONSTANT)

public:
    explicit CueTrack(QObject* parent = nullptr);

    int selected() const { return selected_; }
    void select(int index);
    QVariantList fields() const { return asModel(children()); }

    Q_INVOKABLE void seekTo(double place);
    Q_INVOKABLE void moveTo(double place);
    /// In seconds of video.
    Q_INVOKABLE void moveBy(double seconds);
    Q_INVOKABLE void erase();
    /// At the playhead.
    Q_INVOKABLE void addCaption();

signals:
    void subjectChanged();
    void cuesChanged();
    void timeChanged();

private:
    void attach(Workspace& workspace) override;
    QString set(std::string_view key, const std::string& typed);
    void moveToVideoTime(double nanos);
    void refreshCues();
    void refreshTime();

    bool active_ = false;
    Scene scene_{.paces = {{}}};
    std::vector<Nanos> videoTimes_;
    double span_ = 1;
    QList<qreal> places_;
    QStringList labels_;
    double playhead_ = 0;
    QString timeText_;
    int selected_ = none;
};

} // namespace kanbanflow
