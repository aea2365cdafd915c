#pragma once

#include "scenario/keys.h"
#include "ui/charts/plot_source.h"
#include "ui/edit/editor.h"
#include "ui/edit/key_field.h"

#include <QPointer>

namespace kanbanflow {

/// Every key of what the editor has selected, or with nothing selected, of the whole flow.
class Inspector : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(kanbanflow::Editor* editor MEMBER editor_ NOTIFY subjectChanged REQUIRED)
    Q_PROPERTY(bool active MEMBER active_ NOTIFY subjectChanged)
    Q_PROPERTY(QVariantList fields READ fields NOTIFY fieldsChanged)
    /// Those of the pools that the node uses or, for the whole flow, of all.
    Q_PROPERTY(QVariantList poolFields READ poolFields NOTIFY poolFieldsChanged)
    Q_PROPERTY(kanbanflow::PlotSource* workTime READ workTime CONSTANT)

public:
    explicit Inspector(QObject* parent = nullptr);

    QVariantList fields() const;
    QVariantList poolFields() const { return asModel(poolFields_); }
    PlotSource* workTime() { return &workTime_; }

signals:
    void subjectChanged();
    void fieldsChanged();
    void poolFieldsChanged();

private:
    std::vector<std::int32_t> ids() const;
    QString set(const Key& key, const std::string& typed);
    Document::Edit createEdit(const Key& key, const std::string& typed) const;
    QString setTiming(const std::string& name);
    void refresh();
    void refreshPools(const Scenario& scenario, std::vector<PoolId> pools);

    QPointer<Editor> editor_;
    bool active_ = false;
    Scope scope_ = Scope::flow;
    std::vector<std::pair<const Key*, KeyField*>> fields_;
    KeyField* timing_;
    std::vector<PoolId> pools_;
    QList<KeyField*> poolFields_;
    PlotSource workTime_{this};
};

} // namespace kanbanflow
