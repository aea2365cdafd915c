#pragma once

#include "app/playback_pair.h"
#include "app/prompts.h"

#include <QTimer>

namespace kanbanflow {

/// Time in the running flow: playing, seeking and the choice of clock; and what the views follow.
class PlaybackController : public QObject {
    Q_OBJECT
    /// The stage shows a flow that cannot run.
    Q_PROPERTY(bool sketching READ isSketching NOTIFY transportChanged)
    Q_PROPERTY(bool paused READ isPaused WRITE setPaused NOTIFY transportChanged)
    Q_PROPERTY(bool running READ isRunning NOTIFY transportChanged)
    Q_PROPERTY(bool over READ isOver NOTIFY transportChanged)
    Q_PROPERTY(bool rewound READ isRewound NOTIFY transportChanged)
    Q_PROPERTY(double speed READ getSpeed WRITE setSpeed NOTIFY speedChanged)
    Q_PROPERTY(bool motion READ hasMotion WRITE setMotion NOTIFY motionChanged)
    Q_PROPERTY(bool onThreads READ isOnThreads NOTIFY clockChanged)
    Q_PROPERTY(bool wantsThreads READ wantsThreads WRITE setWantsThreads NOTIFY clockChanged)
    Q_PROPERTY(QString virtualClockReason READ getVirtualClockReason NOTIFY clockChanged)

public:
    PlaybackController(Transactions& transactions, Prompts& prompts);

    const PlaybackPair& getPair() const { return pair_; }
    const Playback& getPlayback() const { return pair_.playback(); }
    /// Only within a transaction.
    PlaybackPair& editPair() { return pair_; }

    Q_INVOKABLE void tick() { transactions_.tick(); }
    Q_INVOKABLE void step();
    Q_INVOKABLE void stepBack();
    /// Past the end of the history, it simulates up to `time`.
    void seek(Nanos time);
    Q_INVOKABLE void skipToSteadyState();
    void setPaused(bool paused);
    void setSpeed(double speed);
    void setMotion(bool motion);
    void setWantsThreads(bool wantsThreads);
    void setVerdict(const Verdict& verdict);
    void follow(Followed followed);
    /// Makes the views read the metrics again, although the playback has no new ones.
    void invalidateMetrics();

    bool isSketching() const { return pair_.isSketching(); }
    bool isPaused() const { return getPlayback().isPaused(); }
    /// These two cover the baseline too.
    bool isRunning() const;
    bool isOver() const;
    bool isRewound() const { return getPlayback().isRewound(); }
    double getSpeed() const { return getPlayback().speed(); }
    bool hasMotion() const { return motion_; }
    bool isOnThreads() const { return getPlayback().isOnThreads(); }
    bool wantsThreads() const { return pair_.wantsThreads(); }
    QString getVirtualClockReason() const {
        return QString::fromStdString(getPlayback().whyVirtual());
    }
    const Followed& getFollowed() const { return followed_; }

    /// Before all other signals of a transaction, so that views drop the ids of the old flow first.
    void publishRunChanges();
    /// After all others.
    void publishChanges(double seconds);

signals:
    /// The flow has started anew, perhaps with other nodes and links.
    void started();
    /// The same flow times now belong to another run.
    void runReplaced();
    void transportChanged();
    void speedChanged();
    void motionChanged();
    void clockChanged();
    void settingsChanged();
    void metricsChanged();
    void ticked(double seconds);
    /// Within the transaction in which the user has set the speed.
    void speedRequested();

private:
    Transactions& transactions_;
    Prompts& prompts_;
    PlaybackPair pair_;
    bool motion_ = true;
    Followed followed_;
    std::int64_t invalidationCount_ = 0;
    /// Keeps up with the engine while no frames are drawn.
    QTimer heartbeat_;

    ChangeDetector<std::int64_t> publishedStart_;
    ChangeDetector<std::int64_t> publishedRun_;
    ChangeDetector<bool, bool, bool, bool, bool> publishedTransport_;
    ChangeDetector<double> publishedSpeed_;
    ChangeDetector<bool> publishedMotion_;
    ChangeDetector<bool, bool, std::string> publishedClock_;
    ChangeDetector<std::int64_t, std::int64_t> publishedSettings_;
    ChangeDetector<std::int64_t, std::int64_t, std::int64_t, bool> publishedMetrics_;
};

} // namespace kanbanflow
