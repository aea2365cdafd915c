#include "ui/edit/editor.h"

#include "document/edits.h"
#include "stage/captions.h"

namespace kanbanflow {
namespace {

/// From the centre of a card to that of the next, with a link between them.
constexpr QPointF pitch(600, 280);

Position positionAt(QPointF point) { return {point.x(), point.y()}; }

template <class Specs>
QStringList namesIn(const Specs& specs) {
    return mapped<QStringList>(specs, [](const auto& spec) { return oneLine(spec.name); });
}

std::vector<std::int32_t> selectedIds(const std::vector<NodeOrLink>& elements,
                                      std::int32_t NodeOrLink::* member) {
    auto ids = mapped(elements, member);
    std::erase(ids, none);
    return ids;
}

} // namespace

void Editor::attach(Workspace& workspace) {
    connect(workspace.getDocumentController(), &DocumentController::replaced, this,
            &Editor::selectNone);
    connect(workspace.getDocumentController(), &DocumentController::changed, this, [this] {
        std::erase_if(selection_, [&](NodeOrLink element) {
            return element.node >= graph().nodeCount() || element.link >= graph().linkCount();
        });
        emit selectionChanged();
    });
    emit selectionChanged();
}

std::vector<NodeId> Editor::selectedNodes() const {
    return selectedIds(selection_, &NodeOrLink::node);
}

std::vector<LinkId> Editor::selectedLinks() const {
    return selectedIds(selection_, &NodeOrLink::link);
}

QString Editor::selectionName() const {
    if (selection_.size() != 1) {
        return selection_.empty() ? tr("Whole flow") : tr("%1 selected").arg(selection_.size());
    }
    return Captions::nameOf(selection_.front(), graph());
}

QStringList Editor::nodeNames() const { return namesIn(graph().nodes); }

QStringList Editor::linkNames() const { return namesIn(graph().links); }

QString Editor::problem() const {
    const auto& problem = document().draft().problem;
    if (!problem) {
        return {};
    }
    QString message = QString::fromStdString(problem->message);
    return graph().nodes.empty() && !problem->repairs.empty()
               ? tr("There is nothing here yet. Double-click, or press A, to add a node.")
               : message.replace(0, 1, message.left(1).toUpper());
}

QStringList Editor::repairs() const {
    return mapped<QStringList>(document().draft().problem.value_or(Problem{}).repairs,
                               [](const Repair& repair) { return oneLine(repair.label); });
}

void Editor::select(std::vector<NodeOrLink> elements) {
    selection_ = std::move(elements);
    emit selectionChanged();
}

void Editor::toggle(NodeOrLink element) {
    if (std::erase(selection_, element) == 0) {
        selection_.push_back(element);
    }
    emit selectionChanged();
}

void Editor::selectAll() {
    if (stage() != nullptr) {
        select(stage()->elements());
    }
}

void Editor::selectNext(int offset, bool extend) {
    if (stage() == nullptr) {
        return;
    }
    const std::vector<NodeOrLink> elements = stage()->elements();
    const auto from = selection_.empty()
                          ? std::min(0, -offset)
                          : std::ranges::find(elements, selection_.back()) - elements.begin();
    const NodeOrLink next = elements[(from + offset + std::ssize(elements)) % std::ssize(elements)];
    std::erase_if(selection_, [&](NodeOrLink element) { return !extend || element == next; });
    toggle(next);
}

bool Editor::edit(const QString& mark, const Document::Edit& change, bool continues) {
    const QString refusal = workspace().getSession()->edit(mark, change, continues);
    workspace().getPrompts()->showError(refusal);
    return refusal.isEmpty();
}

bool Editor::isPlacedByHand() const {
    return kanbanflow::isPlacedByHand(document().draft().scenario.positions());
}

QPointF Editor::inFile(QPointF onStage) const {
    const QSizeF spread = stage() != nullptr ? stage()->layout().level->spread : QSizeF(1, 1);
    return {onStage.x() / spread.width(), onStage.y() / spread.height()};
}

QPointF Editor::centreOf(NodeId id) const {
    return inFile(stage()->layout().nodes[id].rect.center());
}

std::map<NodeId, Position> Editor::positions() const {
    std::map<NodeId, Position> all;
    for (NodeId id = 0; id < graph().nodeCount(); ++id) {
        all[id] = positionAt(centreOf(id));
    }
    return all;
}

std::map<NodeId, Position> Editor::positionsWithRoom(NodeId node, LinkId link) const {
    std::map<NodeId, Position> all = positions();
    const QPointF lane = inFile(stage()->areaOf({none, link}).center());
    for (auto& [id, position] : all) {
        position.x += position.x > lane.x() ? pitch.x() : 0;
    }
    all[node] = {lane.x() + (pitch.x() / 2), lane.y()};
    return all;
}

void Editor::addNode() {
    const NodeOrLink only = selection_.size() == 1 ? selection_.front() : NodeOrLink{};
    add(only.node, only.link, {});
}

void Editor::addNodeAt(QPointF centre, NodeId after) { add(after, none, inFile(centre)); }

void Editor::add(NodeId after, LinkId into, std::optional<QPointF> centre) {
    const NodeId id = graph().nodeCount();
    const std::string name = freeName(document().draft(), tr("Stage").toStdString());
    // A flow stays laid out by the program, unless a node is put down where no link tells it to go.
    std::map<NodeId, Position> placed;
    if (isPlacedByHand() && into != none) {
        placed = positionsWithRoom(id, into);
    } else if (isPlacedByHand() || (centre && after == none && id > 0)) {
        placed = positions();
        QPointF element =
            centre.value_or(after != none ? centreOf(after) + QPointF(pitch.x(), 0) : centreOf(0));
        const auto isTaken = [&](const auto& entry) {
            return std::abs(entry.second.x - element.x()) < pitch.x() / 2 &&
                   std::abs(entry.second.y - element.y()) < pitch.y();
        };
        while (std::ranges::any_of(placed, isTaken)) {
            element.ry() += pitch.y();
        }
        placed[id] = positionAt(element);
    }
    if (edit(tr("Added %1").arg(oneLine(name)), [&](const std::string& text) {
            const std::string added = moveNodes(kanbanflow::addNode(text, name), placed);
            return into != none    ? insertOnLink(added, id, into)
                   : after != none ? link(added, after, id)
                                   : added;
        })) {
        select({{id}});
    }
}

void Editor::linkTo(int node) {
    const std::vector<NodeId> producers = selectedNodes();
    if (!producers.empty() &&
        edit(tr("Linked to %1").arg(nodeNames().value(node)), [&](std::string text) {
            for (const NodeId producer : producers) {
                text = link(text, producer, node);
            }
            return text;
        })) {
        select({{none, graph().linkCount() - 1}});
    }
}

void Editor::insertInto(int link) {
    const std::vector<NodeId> nodes = selectedNodes();
    if (nodes.size() == 1 && link >= 0 && link < graph().linkCount()) {
        const auto placed = isPlacedByHand() ? positionsWithRoom(nodes.front(), link)
                                             : std::map<NodeId, Position>{};
        edit(tr("Inserted %1").arg(nodeNames().value(nodes.front())), [&](const std::string& text) {
            return insertOnLink(moveNodes(text, placed), nodes.front(), link);
        });
    }
}

void Editor::moveBy(QPointF offset, bool continues) {
    if (selectedNodeCount() > 0) {
        std::map<NodeId, Position> placed = positions();
        for (const NodeId id : selectedNodes()) {
            placed[id] = positionAt(centreOf(id) + inFile(offset));
        }
        edit({}, [&](const std::string& text) { return moveNodes(text, placed); }, continues);
    }
}

void Editor::duplicate() {
    const NodeId first = graph().nodeCount();
    const std::vector<NodeId> nodes = selectedNodes();
    if (!nodes.empty() && edit(tr("Duplicated"), [&](const std::string& text) {
            return duplicateNodes(text, nodes);
        })) {
        std::vector<NodeOrLink> copies;
        for (NodeId id = first; id < graph().nodeCount(); ++id) {
            copies.push_back({id});
        }
        select(std::move(copies));
    }
}

void Editor::erase() {
    const std::vector<NodeId> nodes = selectedNodes();
    const std::vector<LinkId> links = selectedLinks();
    if (!selection_.empty() && edit(tr("Deleted"), [&](const std::string& text) {
            return kanbanflow::erase(text, nodes, links);
        })) {
        selectNone();
    }
}

void Editor::tidy() { edit({}, kanbanflow::tidy); }

void Editor::repair(int index) {
    if (const auto all = document().draft().problem.value_or(Problem{}).repairs;
        index >= 0 && index < std::ssize(all)) {
        edit(oneLine(all[index].label), all[index].apply);
    }
}

} // namespace kanbanflow
