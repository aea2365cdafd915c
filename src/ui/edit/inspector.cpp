#include "ui/edit/inspector.h"

#include "document/edits.h"
#include "plot/work_time_plot.h"
#include "scenario/reader.h"
#include "scenario/setting_address.h"
#include "scenario/setting_text.h"

#include "base/quantity.h"
#include "document/typed_text.h"
#include "engine/text.h"

namespace kanbanflow {
namespace {

/// A name for a usual choice of `cv` and `work`.
struct Timing {
    const char* name;
    double cv;
    bool arrives;
};
constexpr std::array timings{
    Timing{sayLater("fixed"), 0, false}, Timing{sayLater("varying a little"), 0.3, false},
    Timing{sayLater("exponential"), 1, false}, Timing{sayLater("steady arrivals"), 0, true},
    Timing{sayLater("random arrivals"), 1, true}};
constexpr const char* otherTiming = sayLater("as set below");

const char* timingOf(const Scenario& scenario, NodeId id) {
    const WorkModel& model = scenario.models[id];
    const auto* found = std::ranges::find_if(timings, [&](const Timing& timing) {
        return timing.cv == model.cv &&
               timing.arrives == (scenario.graph.nodes[id].work == Work::arrival) &&
               model.samples.empty() &&
               (model.cv == 0 || model.distribution == Distribution::gamma);
    });
    return found == timings.end() ? otherTiming : found->name;
}

constexpr std::array poolKeys{"size", "cost"};

QString placeholderFor(const Key& key, const Scenario& scenario, std::int32_t id, bool idle) {
    if (key.knob) {
        return idle ? QString()
                    : QString::fromStdString(
                          formatValue(*key.knob, scenario.valueOf({*key.knob, id})));
    }
    if (key.name == "name" && key.scope == Scope::link) {
        return oneLine(scenario.graph.links[id].name);
    }
    return QString::fromStdString(
        key.name == "policy"
            ? std::string(key.choices[static_cast<int>(scenario.graph.links[id].policy)])
        : key.choices.empty() && key.type != ValueType::flag ? say(key.fallback)
                                                             : key.fallback);
}

} // namespace

Inspector::Inspector(QObject* parent)
    : QObject(parent),
      timing_(new KeyField(
          "timing", [this](const std::string& name) { return setTiming(name); }, this)) {
    timing_->label = tr("Timing");
    timing_->tip =
        tr("How the times vary. With exponential times, most jobs are short and a few are long. "
           "Random arrivals come from outside, each by chance, as calls or customers do.");
    for (const Timing& timing : timings) {
        timing_->choices << QString::fromStdString(say(timing.name));
        timing_->choiceValues << timing.name;
    }
    timing_->choices << QString::fromStdString(say(otherTiming));

    for (const Key& key : allKeys()) {
        auto* field = new KeyField(
            key.name, [this, &key](const std::string& typed) { return set(key, typed); }, this,
            [this, &key](const std::string& typed) {
                editor_->workspace().getFiles()->setPendingEdit(createEdit(key, typed));
            });
        std::ranges::transform(wordsOf(key), std::back_inserter(field->choices),
                               [](std::string_view word) { return QString::fromUtf8(word); });
        field->label = QString::fromStdString(labelOf(key));
        fields_.emplace_back(&key, field);
    }
    // The name first, and then what is changed most. The pools follow their key.
    std::ranges::stable_sort(fields_, {}, [](const auto& entry) {
        const Key& key = *entry.first;
        return key.name == "name" || key.name == "title" ? 0
               : key.knob                                ? 1
               : key.name != "uses"                      ? 2
                                                         : 3;
    });
    connect(this, &Inspector::subjectChanged, this, [this] {
        if (editor_ != nullptr) {
            connect(editor_, &Editor::selectionChanged, this, &Inspector::refresh,
                    Qt::UniqueConnection);
            refresh();
        }
    });
}

QVariantList Inspector::fields() const {
    QObjectList shown;
    for (const auto& [key, field] : fields_) {
        if (key->scope == scope_) {
            shown << field;
        }
        if (key->scope == scope_ && key->knob == Knob::time) {
            shown << timing_;
        }
    }
    return asModel(shown);
}

std::vector<std::int32_t> Inspector::ids() const {
    return scope_ == Scope::node   ? editor_->selectedNodes()
           : scope_ == Scope::link ? editor_->selectedLinks()
                                   : std::vector{none};
}

QString Inspector::set(const Key& key, const std::string& typed) {
    // A field that loses the focus as the selection changes may speak of something else.
    if (key.scope != scope_) {
        return {};
    }
    return editor_->workspace().getSession()->edit(
        tr("Changed %1").arg(QString::fromUtf8(key.name)), createEdit(key, typed));
}

Document::Edit Inspector::createEdit(const Key& key, const std::string& typed) const {
    const KeyField& field =
        *std::ranges::find(fields_, &key, &std::pair<const Key*, KeyField*>::first)->second;
    const std::string shown =
        (field.value.isEmpty() ? field.placeholder : field.value).toStdString();
    return [&key, ids = ids(), value = withShownUnit(key, typed, shown)](std::string text) {
        for (const std::int32_t id : ids) {
            text = setTyped(text, key.scope, id, key.name, value);
        }
        return text;
    };
}

QString Inspector::setTiming(const std::string& name) {
    const auto* timing = std::ranges::find(timings, name, &Timing::name);
    if (timing == timings.end() || scope_ != Scope::node) {
        return {};
    }
    const Scenario scenario = editor_->document().scenario();
    return editor_->workspace().getSession()->edit(tr("Changed the timing"), [&](std::string text) {
        for (const NodeId id : ids()) {
            const auto set = [&](const char* key, const std::string& typed) {
                text = setTyped(text, Scope::node, id, key, typed);
            };
            set("samples", "");
            set("distribution", "");
            set("cv", timing->cv == 0 ? "" : exactNumber(timing->cv));
            if (timing->arrives != (scenario.graph.nodes[id].work == Work::arrival)) {
                set("work", timing->arrives ? "arrival" : "");
            }
        }
        return text;
    });
}

void Inspector::refreshPools(const Scenario& scenario, std::vector<PoolId> pools) {
    const bool areOthers = pools_ != pools;
    pools_ = std::move(pools);
    if (areOthers) {
        std::ranges::for_each(std::exchange(poolFields_, {}), &QObject::deleteLater);
    }
    for (const auto& [at, entry] :
         std::views::enumerate(std::views::cartesian_product(pools_, poolKeys))) {
        const PoolId id = std::get<0>(entry);
        const Key& key = *findKey(Scope::pool, std::get<1>(entry));
        const auto take = [this, id, &key](const std::string& typed) {
            return editor_->workspace().getSession()->edit(
                tr("Changed %1").arg(QString::fromUtf8(key.name)), [&](const std::string& text) {
                    return setTyped(text, Scope::pool, id, key.name, typed);
                });
        };
        if (areOthers) {
            poolFields_ << new KeyField("pool " + std::string(key.name), take, this);
        }
        KeyField& field = *poolFields_[at];
        field.label = tr("%1: %2").arg(oneLine(scenario.graph.pools[id].name),
                                       key.knob ? tr("size") : tr("cost"));
        field.value = QString::fromStdString(typedValuesOf(editor_->document().version().fullText(),
                                                           Scope::pool, id)[std::string(key.name)]);
        field.placeholder = QString::fromUtf8(key.fallback);
        field.tip = field.label + u'\n' + QString::fromStdString(say(key.help));
        emit field.changed();
    }
    if (areOthers) {
        emit poolFieldsChanged();
    }
}

void Inspector::refresh() {
    if (!active_ || !editor_->document().isEditable()) {
        return;
    }
    const Scope scope = editor_->selectedNodeCount() > 0   ? Scope::node
                        : editor_->selectedLinkCount() > 0 ? Scope::link
                                                           : Scope::flow;
    const bool scopeChanged = std::exchange(scope_, scope) != scope;
    const Document& document = editor_->document();
    const Scenario scenario = document.scenario();
    const std::int32_t id = ids().back();
    auto values = typedValuesOf(document.version().fullText(), scope, id);
    const auto topology =
        std::ranges::all_of(scenario.graph.links, hasBothEnds) && scope != Scope::flow
            ? std::make_unique<Topology>(scenario.graph)
            : nullptr;
    for (const auto& [key, field] : fields_) {
        if (key->scope == scope) {
            field->value = QString::fromStdString(values[std::string(key->name)]);
            // A capacity makes its link a bounded one.
            field->idle =
                topology && key->name != "capacity" && !key->appliesTo({scenario, *topology, id});
            field->placeholder = placeholderFor(
                *key, scenario, id, topology && !key->appliesTo({scenario, *topology, id}));
            field->tip = QString::fromStdString(
                field->idle ? noEffect(*key, {scenario, *topology, id})
                            : say("%1\nIn the file: %2", say(key->help), key->name));
            emit field->changed();
        }
    }
    if (scope == Scope::node) {
        workTime_.show(workTimePlot(scenario, id));
        timing_->value = QString::fromStdString(say(timingOf(scenario, id)));
        emit timing_->changed();
    }
    refreshPools(scenario, scope == Scope::node ? mapped(scenario.graph.nodes[id].uses, &Use::pool)
                           : scope == Scope::flow ? idsIn(Scope::pool, scenario.graph)
                                                  : std::vector<PoolId>{});
    if (scopeChanged) {
        emit fieldsChanged();
    }
}

} // namespace kanbanflow
