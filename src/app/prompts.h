#pragma once

#include "app/change_detector.h"
#include "app/transactions.h"

#include <QStringList>

#include <deque>
#include <vector>

namespace kanbanflow {

/// The error that is shown, and the questions that wait for the user, oldest first.
class Prompts : public QObject {
    Q_OBJECT
    Q_PROPERTY(QString error READ getError NOTIFY errorChanged)
    Q_PROPERTY(bool canRepair READ canRepair NOTIFY errorChanged)
    Q_PROPERTY(QString question READ getQuestion NOTIFY questionChanged)
    Q_PROPERTY(QStringList answers READ getAnswers NOTIFY questionChanged)

public:
    using Callback = std::function<void()>;
    struct Answer {
        QString label;
        Callback action;
    };

    explicit Prompts(Transactions& transactions) : transactions_(transactions) {}

    /// An empty `error` dismisses the one that is shown.
    Q_INVOKABLE void showError(const QString& error) { showRepairableError(error, {}); }
    void showRepairableError(const QString& error, Callback repair);
    Q_INVOKABLE void repair();
    /// The first answer is the default. A question that already waits is not queued again.
    void ask(const QString& question, std::vector<Answer> answers);
    /// An `index` that names no answer dismisses the question.
    Q_INVOKABLE void answer(int index);

    QString getError() const { return error_; }
    bool canRepair() const { return repair_ != nullptr; }
    QString getQuestion() const { return questions_.empty() ? QString() : questions_.front().text; }
    QStringList getAnswers() const;

    void publishChanges();

signals:
    void errorChanged();
    void questionChanged();

private:
    struct Question {
        QString text;
        std::vector<Answer> answers;
    };

    Transactions& transactions_;
    QString error_;
    Callback repair_;
    std::deque<Question> questions_;
    ChangeDetector<QString, bool> publishedError_;
    ChangeDetector<QString> publishedQuestion_;
};

} // namespace kanbanflow
