#include "ui/explore/theory_view.h"

#include "analysis/theory.h"
#include "plot/limit_plot.h"

namespace kanbanflow {

void TheoryView::attach(Workspace& workspace) {
    connect(this, &TheoryView::activeChanged, this, &TheoryView::refresh);
    connect(workspace.getPlaybackController(), &PlaybackController::metricsChanged, this,
            &TheoryView::refresh);
}

void TheoryView::refresh() {
    const Moment moment = playback().moment();
    if (!active_ || moment.verdict == nullptr) {
        return;
    }
    std::vector<TheoryNote> notes = theoryOf(playback().ahead(), moment.verdict->estimate);
    notes.insert(notes.begin(),
                 littlesLaw(moment.scenario, moment.figures, moment.verdict->estimate.unstable));
    std::ranges::stable_partition(notes, &TheoryNote::applies);
    QStringList paragraphs;
    for (const TheoryNote& note : notes) {
        paragraphs << (note.applies ? tr("<b>%1.</b> %2")
                                    : tr("<b>%1</b> <i>(does not apply).</i> %2"))
                          .arg(QString::fromStdString(note.title),
                               QString::fromStdString(note.text).toHtmlEscaped());
    }
    text_ = paragraphs.join(QStringLiteral("<br><br>"));
    limits_.show(limitPlot(playback().ahead(), *moment.verdict));
    emit changed();
}

} // namespace kanbanflow
