#pragma once

#include "background/background_job.h"
#include "import/table_import.h"
#include "ui/workspace_view.h"

namespace kanbanflow {

/// A table on its way to becoming the open flow.
class Importer : public kanbanflow::WorkspaceView {
    Q_OBJECT
    QML_ELEMENT
    /// The preview, row after row with the header first.
    Q_PROPERTY(QStringList cells MEMBER cells_ NOTIFY changed)
    Q_PROPERTY(int columns READ columns CONSTANT)
    /// What was assumed, or what is wrong.
    Q_PROPERTY(QString message MEMBER message_ NOTIFY changed)
    /// The model's figures beside the file's.
    Q_PROPERTY(QString comparison MEMBER comparison_ NOTIFY changed)
    /// A choice for each column of the table, of what it holds.
    Q_PROPERTY(QVariantList headers MEMBER headers_ NOTIFY headersChanged)
    Q_PROPERTY(bool reading MEMBER reading_ NOTIFY changed)
    Q_PROPERTY(bool failed MEMBER failed_ NOTIFY changed)
    Q_PROPERTY(bool ready READ isReady NOTIFY changed)
    /// A rate as typed; empty for a first stage that always has work.
    Q_PROPERTY(QString arrivals MEMBER arrivals_ NOTIFY arrivalsChanged)

public:
    using WorkspaceView::WorkspaceView;

    static int columns() { return 5; }
    bool isReady() const { return scenario_.has_value(); }
    Q_INVOKABLE void paste();
    Q_INVOKABLE void openTable(const QString& file) { receive(file, nullptr); }
    /// Waits for the table, if it is still being read.
    Q_INVOKABLE void run();
    Q_INVOKABLE void cancel();

signals:
    void changed();
    void arrivalsChanged();
    void headersChanged();
    /// A table has been pasted, dropped or chosen.
    void received();

private:
    void attach(Workspace& workspace) override;
    void receive(const QString& origin, std::shared_ptr<const std::string> text);
    void read();
    void showHeaders(const std::vector<std::pair<std::string, std::string>>& meanings);
    void show(std::optional<Scenario> scenario, const QString& message, bool isReading = false);

    QString origin_;
    /// Null for a file, which is read off the window's thread.
    std::shared_ptr<const std::string> pasted_;
    QString arrivals_;
    std::optional<Scenario> scenario_;
    std::string toml_;
    QStringList cells_;
    QString message_;
    QString comparison_;
    ColumnChoices choices_;
    QVariantList headers_;
    bool reading_ = false;
    bool failed_ = false;
    bool runsOnceRead_ = false;
    BackgroundJob background_;
};

} // namespace kanbanflow
