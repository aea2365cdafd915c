#pragma once

#include "app/document_controller.h"
#include "app/file_chooser.h"
#include "app/playback_controller.h"

namespace kanbanflow {

/// The baseline that runs beside the flow: a variant of it, another file, or in a "what if" the
/// future that the flow had.
class ComparisonController : public QObject {
    Q_OBJECT
    Q_PROPERTY(bool active READ isActive NOTIFY changed)
    Q_PROPERTY(bool branched READ isBranched NOTIFY changed)
    Q_PROPERTY(bool canBranch READ canBranch NOTIFY changed)
    Q_PROPERTY(Baseline baseline READ getBaseline NOTIFY changed)
    Q_PROPERTY(QString baselineName READ getBaselineName NOTIFY changed)
    Q_PROPERTY(QString ownName READ getOwnName NOTIFY changed)
    /// The last change was a fix, so the baseline `Before` is the flow without it.
    Q_PROPERTY(bool followsFix READ followsFix NOTIFY changed)
    /// The settings in which the flow differs from the baseline `Before`.
    Q_PROPERTY(QString difference READ describeDifference NOTIFY differenceChanged)

public:
    /// The last three are in the order of `Policy`.
    // NOLINTNEXTLINE(performance-enum-size): QML passes enumerations as int.
    enum Baseline { Before, File, Kanban, Queues, Push };
    Q_ENUM(Baseline)

    ComparisonController(Transactions& transactions, Prompts& prompts, PlaybackController& playback,
                         DocumentController& documents, const FileChooser& fileChooser);

    Q_INVOKABLE void compareWith(kanbanflow::ComparisonController::Baseline baseline);
    /// Goes on from the time that is shown, beside the future that the flow had.
    Q_INVOKABLE void branch();
    /// Returns to that future.
    Q_INVOKABLE void dropBranch();
    Q_INVOKABLE void end();
    /// The document has just been changed by a fix, and was `before`.
    void recordFix(Scenario before);

    bool isActive() const { return getPair().getBaseline() != nullptr; }
    bool isBranched() const { return getPair().isBranched(); }
    bool canBranch() const { return getPair().canBranch(); }
    Baseline getBaseline() const { return baseline_; }
    QString getBaselineName() const;
    QString getOwnName() const;
    bool followsFix() const { return fixedVersion_ == documents_.getDocument().version().number; }
    QString describeDifference() const;

    void publishChanges();

signals:
    void changed();
    void differenceChanged();

private:
    const PlaybackPair& getPair() const { return playback_.getPair(); }
    void compareWithFile(const QString& file);
    void start(Baseline baseline, ComparisonSetup setup);

    Transactions& transactions_;
    Prompts& prompts_;
    PlaybackController& playback_;
    DocumentController& documents_;
    const FileChooser& fileChooser_;
    Baseline baseline_ = Before;
    Scenario beforeFix_;
    /// The number of the document's version after the latest fix.
    std::int64_t fixedVersion_ = none;
    ChangeDetector<std::int64_t, bool, bool, bool> published_;
};

} // namespace kanbanflow
