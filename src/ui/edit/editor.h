#pragma once

#include "ui/workspace_view.h"

#include "ui/stage/stage_item.h"

namespace kanbanflow {

/// What is selected on the stage, and the commands that change the flow's shape.
class Editor : public kanbanflow::WorkspaceView {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(int nodeCount READ selectedNodeCount NOTIFY selectionChanged)
    Q_PROPERTY(int linkCount READ selectedLinkCount NOTIFY selectionChanged)
    Q_PROPERTY(QString selectionName READ selectionName NOTIFY selectionChanged)
    Q_PROPERTY(QStringList nodeNames READ nodeNames NOTIFY selectionChanged)
    Q_PROPERTY(QStringList linkNames READ linkNames NOTIFY selectionChanged)
    /// Empty if the flow can run.
    Q_PROPERTY(QString problem READ problem NOTIFY selectionChanged)
    Q_PROPERTY(QStringList repairs READ repairs NOTIFY selectionChanged)

public:
    using WorkspaceView::WorkspaceView;

    void setStage(StageItem* stage) { stage_ = stage; }
    const Graph& graph() const { return document().draft().scenario.graph; }
    const std::vector<NodeOrLink>& selection() const { return selection_; }
    std::vector<NodeId> selectedNodes() const;
    std::vector<LinkId> selectedLinks() const;
    int selectedNodeCount() const { return static_cast<int>(selectedNodes().size()); }
    int selectedLinkCount() const { return static_cast<int>(selectedLinks().size()); }
    QString selectionName() const;
    QStringList nodeNames() const;
    QStringList linkNames() const;
    QString problem() const;
    QStringList repairs() const;

    void select(std::vector<NodeOrLink> elements);
    void toggle(NodeOrLink element);
    Q_INVOKABLE void selectAll();
    Q_INVOKABLE void selectNone() { select({}); }
    /// In the order of the flow.
    Q_INVOKABLE void selectNext(int offset, bool extend);

    /// After the selected node, or into the selected link, or else on its own.
    Q_INVOKABLE void addNode();
    /// `after` may be none.
    void addNodeAt(QPointF centre, NodeId after);
    /// From each selected node.
    Q_INVOKABLE void linkTo(int node);
    Q_INVOKABLE void insertInto(int link);
    /// In the stage's units.
    Q_INVOKABLE void moveBy(QPointF offset, bool continues);
    Q_INVOKABLE void duplicate();
    Q_INVOKABLE void erase();
    Q_INVOKABLE void tidy();
    Q_INVOKABLE void repair(int index);

signals:
    void selectionChanged();
    void renameRequested();

private:
    const Stage* stage() const { return stage_ != nullptr ? stage_->stage() : nullptr; }
    void attach(Workspace& workspace) override;
    bool edit(const QString& mark, const Document::Edit& change, bool continues = false);
    void add(NodeId after, LinkId into, std::optional<QPointF> centre);
    bool isPlacedByHand() const;
    /// A file's positions are those of close cards, whatever the detail shown.
    QPointF inFile(QPointF onStage) const;
    QPointF centreOf(NodeId id) const;
    /// Where every node is now, so that none moves when one is placed by hand.
    std::map<NodeId, Position> positions() const;
    /// The positions with room for `node` after the link's producer.
    std::map<NodeId, Position> positionsWithRoom(NodeId node, LinkId link) const;

    QPointer<StageItem> stage_;
    std::vector<NodeOrLink> selection_;
};

} // namespace kanbanflow
