#include "ui/panel/shown_groups.h"

#include "ui/workspace_view.h"

namespace kanbanflow {

namespace {

constexpr std::ptrdiff_t mostNodesListed = 4;
constexpr std::size_t mostBottlenecksListed = 3;

} // namespace

QVariantList SliderGroup::sliders() const { return asModel(children()); }

ShownGroups::ShownGroups(QObject* parent) : QAbstractListModel(parent) {
    connect(this, &ShownGroups::changed, this, [this] {
        beginResetModel();
        shown_ = showsAll_ || !isLarge() ? groups_ : QList<SliderGroup*>();
        endResetModel();
        update();
    });
}

void ShownGroups::reset(const QList<SliderGroup*>& groups) {
    groups_ = groups;
    selected_ = {};
    inUse_ = nullptr;
    emit changed();
}

bool ShownGroups::isLarge() const {
    return std::ranges::count_if(groups_, [](const SliderGroup* group) {
               return group->element.node != none;
           }) > mostNodesListed;
}

void ShownGroups::setBottleneck(const std::vector<NodeOrLink>& elements) {
    const auto first = elements | std::views::take(mostBottlenecksListed);
    for (SliderGroup* group : std::as_const(groups_)) {
        if (const bool limits = std::ranges::contains(first, group->element);
            std::exchange(group->limits, limits) != limits) {
            emit group->changed();
        }
    }
    update();
}

int ShownGroups::select(int node, int link) {
    selected_ = {node, link};
    inUse_ = nullptr;
    update();
    return static_cast<int>(std::ranges::find(shown_, selected_, &SliderGroup::element) -
                            shown_.begin());
}

void ShownGroups::update() {
    const auto leads = [&](const SliderGroup* group) {
        return group->element == NodeOrLink{} || group->element == selected_;
    };
    const auto isWanted = [&](const SliderGroup* group) {
        return leads(group) || group->limits || group == inUse_;
    };
    if (showsAll_ || !isLarge()) {
        return;
    }
    for (int row = rowCount({}) - 1; row >= 0; --row) {
        if (!isWanted(shown_[row])) {
            beginRemoveRows({}, row, row);
            shown_.removeAt(row);
            endRemoveRows();
        }
    }
    for (SliderGroup* group : std::as_const(groups_)) {
        if (isWanted(group) && !shown_.contains(group)) {
            const auto row = static_cast<int>(
                leads(group) ? std::ranges::find_if_not(shown_, leads) - shown_.begin()
                             : shown_.size());
            beginInsertRows({}, row, row);
            shown_.insert(row, group);
            endInsertRows();
        }
    }
}

} // namespace kanbanflow
