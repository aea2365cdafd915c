#pragma once

#include "stage/camera.h"
#include "ui/colors.h"
#include "ui/workspace_view.h"

#include <QPointer>
#include <QQuickPaintedItem>

namespace kanbanflow {

/// Shows the flow, and answers for what lies under the pointer.
class StageItem : public QQuickPaintedItem {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(kanbanflow::Colors* colors MEMBER colors_ NOTIFY lookChanged REQUIRED)
    Q_PROPERTY(double largestFit MEMBER largestFit_ NOTIFY lookChanged)
    /// In pixels. Detail gives way before text gets smaller than this.
    Q_PROPERTY(double smallestText MEMBER smallestText_ NOTIFY lookChanged)
    /// Shows the variant of a comparison, which can only be watched.
    Q_PROPERTY(bool showsRival MEMBER showsRival_ NOTIFY lookChanged)
    Q_PROPERTY(bool editing MEMBER editing_ NOTIFY lookChanged)
    Q_PROPERTY(QPointF pointer MEMBER pointer_ NOTIFY pointerChanged)
    Q_PROPERTY(QString tip READ tip NOTIFY tipChanged)
    Q_PROPERTY(bool overControl READ isOverControl NOTIFY tipChanged)
    Q_PROPERTY(bool fits READ fits NOTIFY cameraChanged)
    Q_PROPERTY(bool moving MEMBER moving_ NOTIFY movingChanged)
    /// Of the fork that was clicked. The title is empty if there is none.
    Q_PROPERTY(QString forkTitle READ forkTitle NOTIFY forkChanged)
    Q_PROPERTY(QString forkText READ forkText NOTIFY forkChanged)
    Q_PROPERTY(bool forkStalled READ isForkStalled NOTIFY forkChanged)
    Q_PROPERTY(QRectF forkRect READ forkRect NOTIFY forkChanged)

public:
    explicit StageItem(QQuickItem* parent = nullptr);

    void paint(QPainter* painter) override;

    bool fits() const { return camera_.fits(); }
    /// Up to date with the flow; null while there is none to show.
    const Stage* stage() const;
    Q_INVOKABLE void fit();
    Q_INVOKABLE void zoomBy(double factor, QPointF about);
    Q_INVOKABLE void panBy(QPointF pixels);
    QTransform stageTransform() const { return camera_.transform(); }

    void setOverlay(Overlay overlay) { overlay_ = std::move(overlay); }

    QString tip() const { return hitAt(pointer_).tip; }
    bool isOverControl() const;
    /// Changes the WIP or maxForks at this point by one, if it has − and +, and says whether it
    /// has.
    Q_INVOKABLE bool stepAt(QPointF point, int step);
    /// The same for what is selected, or else for the first link.
    Q_INVOKABLE void stepSelected(int step);
    /// Where there is an example of "tray", "card", "WIP" or "maxForks" now.
    Q_INVOKABLE QRectF placeOf(const QString& term) const;
    /// As it is drawn now, whole.
    Frame frame() const { return stage()->frame(moment()); }
    Q_INVOKABLE void click(QPointF point);
    Q_INVOKABLE void deselect();
    void select(const Hit& hit);
    const Hit& selected() const { return selected_; }
    /// Pans to it if it is out of sight.
    void reveal(NodeOrLink element);
    Q_INVOKABLE void toggleStall();

    QString forkTitle() const;
    QString forkText() const;
    bool isForkStalled() const;
    QRectF forkRect() const;

signals:

    void lookChanged();
    void cameraChanged();
    void movingChanged();
    void pointerChanged();
    void tipChanged();
    void forkChanged();
    /// A node or a link was clicked; the other is -1.
    void picked(int node, int link);

private:
    void geometryChange(const QRectF& newGeometry, const QRectF& oldGeometry) override;
    /// Null while there is no rival to show.
    const Playback* playback() const;
    void classBegin() override;
    Moment moment() const;
    void refit();
    void frameStage();
    void follow(double seconds);
    void cameraMoved();
    void userMovedCamera();
    Hit hitAt(QPointF point) const;
    const ForkView* selectedFork() const;
    bool isAdjustable(NodeOrLink element) const;
    void step(NodeOrLink element, int step);
    void stepAndHold(const Hit& hit, QPointF point, int step);

    Workspace* workspace_ = nullptr;
    mutable Stage stage_;
    Colors* colors_ = nullptr;
    Camera camera_;
    double largestFit_ = 1.5;
    double smallestText_ = 11;
    bool showsRival_ = false;
    bool editing_ = false;
    bool moving_ = false;
    Overlay overlay_;
    QPointF pointer_;
    Hit selected_;
    NodeOrLink hovered_;
    /// The − or + that was used last, and where the pointer was.
    Hit stepped_;
    QPointF steppedAt_;
    Closeup cued_;
};

} // namespace kanbanflow
