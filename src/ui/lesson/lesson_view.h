#pragma once

#include "background/background_job.h"
#include "lesson/judge.h"
#include "ui/workspace_view.h"

namespace kanbanflow {

/// The words of the lesson's step, and how a prediction or a challenge turns out.
class LessonView : public kanbanflow::WorkspaceView {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(bool open READ isOpen NOTIFY stepChanged)
    Q_PROPERTY(QString lessonTitle READ lessonTitle NOTIFY stepChanged)
    Q_PROPERTY(QString title READ title NOTIFY stepChanged)
    Q_PROPERTY(QString nextTitle READ nextTitle NOTIFY stepChanged)
    Q_PROPERTY(QString nextText READ nextText NOTIFY stepChanged)
    Q_PROPERTY(int index READ index NOTIFY stepChanged)
    Q_PROPERTY(int count READ count NOTIFY stepChanged)
    Q_PROPERTY(bool hasPrevious READ hasPrevious NOTIFY stepChanged)
    Q_PROPERTY(bool hasNext READ hasNext NOTIFY stepChanged)
    Q_PROPERTY(QStringList sliders READ sliders NOTIFY stepChanged)
    Q_PROPERTY(QStringList charts READ charts NOTIFY stepChanged)
    Q_PROPERTY(QStringList figures READ figures NOTIFY stepChanged)
    Q_PROPERTY(bool showsCode READ showsCode NOTIFY stepChanged)
    Q_PROPERTY(bool showsLog READ showsLog NOTIFY stepChanged)
    Q_PROPERTY(bool challenging READ isChallenging NOTIFY stepChanged)
    Q_PROPERTY(QStringList choices READ choices NOTIFY stepChanged)
    Q_PROPERTY(QString crib READ crib NOTIFY stepChanged)
    Q_PROPERTY(bool slide READ isSlide NOTIFY stepChanged)
    Q_PROPERTY(bool homework READ isHomework NOTIFY stepChanged)
    /// The prediction can no longer be changed.
    Q_PROPERTY(bool locked READ isLocked NOTIFY stepChanged)
    /// The step asks for a number, in `unit`.
    Q_PROPERTY(bool estimating READ isEstimating NOTIFY stepChanged)
    Q_PROPERTY(QString unit READ unit NOTIFY stepChanged)
    /// What the button for the next step says.
    Q_PROPERTY(QString nextLabel READ nextLabel NOTIFY stepChanged)
    /// How often each choice has been made.
    Q_PROPERTY(QList<int> votes MEMBER votes_ NOTIFY textChanged)
    // These three are Markdown.
    Q_PROPERTY(QString text MEMBER text_ NOTIFY textChanged)
    Q_PROPERTY(QString notes MEMBER notes_ NOTIFY textChanged)
    Q_PROPERTY(QString outcome MEMBER outcome_ NOTIFY textChanged)
    Q_PROPERTY(Mood mood MEMBER mood_ NOTIFY textChanged)

public:
    // NOLINTNEXTLINE(performance-enum-size): QML passes enumerations as int.
    enum Mood { Neutral, Good, Poor };
    Q_ENUM(Mood)

    using WorkspaceView::WorkspaceView;

    bool isOpen() const { return player().isOpen(); }
    QString lessonTitle() const { return oneLine(player().lesson().title); }
    QString title() const { return oneLine(step().title); }
    QString nextTitle() const;
    QString nextText() const;
    int index() const { return player().index(); }
    int count() const { return player().count(); }
    bool hasPrevious() const { return index() > 0 || !player().neighbour(-1).empty(); }
    bool hasNext() const { return index() + 1 < count() || !player().neighbour(1).empty(); }
    QStringList sliders() const { return listOf(step().panels.sliders); }
    QStringList charts() const { return listOf(step().panels.charts); }
    QStringList figures() const { return listOf(step().panels.figures); }
    bool showsCode() const { return player().shows("code"); }
    bool showsLog() const { return player().shows("log"); }
    bool isChallenging() const { return player().isScripted() && step().challenge; }
    bool isSlide() const { return player().isScripted() && step().isSlide; }
    bool isHomework() const { return player().isHomework(); }
    bool isLocked() const { return isAsking() && player().isPredictionFinal(); }
    bool isEstimating() const { return isAsking() && choices().empty(); }
    QString unit() const { return oneLine(step().prediction.value_or(Prediction{}).unit()); }
    QString nextLabel() const;
    /// Empty unless the step asks for a prediction.
    QStringList choices() const;
    /// For the teacher: the answer, or the solution.
    QString crib() const;

    Q_INVOKABLE QString student() const { return oneLine(player().answers().student); }
    /// In words.
    Q_INVOKABLE QString answerCount() const;
    /// Asks for a file.
    Q_INVOKABLE void saveAnswers(const QString& student);

signals:
    void handInRequested();
    void stepChanged();
    void textChanged();

private:
    static QStringList listOf(const std::vector<std::string>& words);
    const LessonPlayer& player() const { return workspace().getLessonPlayer(); }
    const Step& step() const { return isOpen() ? player().step() : noStep_; }
    void attach(Workspace& workspace) override;
    void assess();
    void refresh();
    void describePredictions(const Prediction& prediction);
    bool isAsking() const { return player().openQuestion() != nullptr; }

    Step noStep_;

    std::optional<Judgement> judgement_;
    QList<int> votes_;
    QString text_;
    QString notes_;
    QString outcome_;
    Mood mood_ = Neutral;
    BackgroundJob background_;
};

} // namespace kanbanflow
