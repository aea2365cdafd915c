// Runs the real program with no display, and decodes what it writes.

#include "paint/palette.h"
#include "support/program.h"
#include "support/suite.h"
#include "support/video.h"

#include <QDir>
#include <QStandardPaths>
#include <QTemporaryDir>

using namespace kanbanflow;

namespace {

const QSize small(854, 480);

/// Returns the messages.
QString record(const QString& flow, const QString& file, const QString& options,
               const QStringList& variables = {}) {
    const CommandResult result =
        Program(QStringList{"record", flow, "-o", file} + options.split(u' ', Qt::SkipEmptyParts),
                variables)
            .result();
    if (result.status != 0) {
        QTest::qFail(qPrintable(result.err), __FILE__, __LINE__);
    }
    return result.err;
}

/// Returns a PATH variable under which ffmpeg first runs the shell command `prefix`.
QString wrapFfmpeg(const QByteArray& prefix) {
    const QString script =
        fileWith("#!/bin/sh\n" + prefix + "\nexec '" +
                     QStandardPaths::findExecutable("ffmpeg").toUtf8() + "' \"$@\"\n",
                 "ffmpeg");
    QFile::setPermissions(script, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    return "PATH=" + QFileInfo(script).path();
}

/// The same for an ffmpeg that says that it has only this encoder.
QString limitEncoders(const QByteArray& encoder) {
    return wrapFfmpeg("[ \"$2\" = -encoders ] && echo ' V....D " + encoder + " ' && exit");
}

QStringList filesHere() { return QDir().entryList(QDir::Files | QDir::Hidden); }

QImage captionBand(const QImage& frame) {
    return frame.copy(0, frame.height() * 91 / 100, frame.width(), frame.height() * 9 / 100);
}

} // namespace

class RecordTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QDir::setCurrent(folder_.emplace().path()); }
    void cleanup() { QDir::setCurrent(QDir::tempPath()); }

    void eachFormatHasItsFramesAndMoves_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<int>("fps");
        QTest::addColumn<QString>("codec");
        QTest::newRow("mp4") << "a.mp4" << 60 << "h264";
        QTest::newRow("webm") << "a.WebM" << 24 << "vp9";
        QTest::newRow("gif") << "a.gif" << 25 << "gif";
    }
    void eachFormatHasItsFramesAndMoves() {
        QFETCH(QString, file);
        QFETCH(int, fps);
        QFETCH(QString, codec);
        record("kanban-3-3-6", file, QString("--duration 2s --size 854x480 --fps %1").arg(fps));
        QCOMPARE(probe(file, "stream=codec_name,width,height"), QStringList({codec, "854", "480"}));
        QCOMPARE(probe(file, "format=duration").value(0).toDouble(), 2.0);
        const QList<QImage> frames = framesOf(file, small);
        QCOMPARE(frames.size(), 2 * fps);
        for (qsizetype at = 3; at < frames.size(); at += 3) {
            QVERIFY2(pixelsThatDiffer(frames[at - 3], frames[at]) > 20,
                     qPrintable(QString::number(at)));
        }
        QCOMPARE(filesHere(), {file});
    }

    void anMp4PlaysAnywhereInItsTrueColours() {
        record("one-to-one", "a.mp4", "--duration 0.2s --title-card");
        QCOMPARE(probe("a.mp4", "stream=width,height,pix_fmt,color_range,color_space,color_"
                                "transfer,color_primaries"),
                 QStringList({"1920", "1080", "yuv420p", "tv", "bt709", "bt709", "bt709"}));
        const QByteArray bytes = contentOf("a.mp4");
        QVERIFY(bytes.indexOf("moov") < bytes.indexOf("mdat"));
        // Taken for BT.601, this blue would be 8 off in green.
        const QColor card = framesOf("a.mp4", {1920, 1080}).value(0).pixelColor(20, 20);
        const QColor accent = Palette::light().accent;
        QVERIFY2(std::abs(card.red() - accent.red()) <= 3 &&
                     std::abs(card.green() - accent.green()) <= 3 &&
                     std::abs(card.blue() - accent.blue()) <= 3,
                 qPrintable(card.name()));
    }

    void aCueShowsOnItsExactFrameWhateverTheSpeed() {
        // Flow time 2 s is video time 1 s, and 0.4 s of flow time later is frame 42 of 30 a second.
        const QString flow = fileWith(
            (chain({"time=1", "time=1"}, "wip=2") +
             "cue=[{at=0, speed=2, caption='Before'}, {at=2, speed=1}, "
             "{at=2.4, set={wip=9}, caption='之后 <b>$(ls)</b>: a,b'}, {at=2.9, caption=''}]")
                .toUtf8());
        record(flow, "a.mp4", "--duration 2s --size 854x480");
        const QList<QImage> frames = framesOf("a.mp4", small);
        const auto slider = [](const QImage& frame) { return frame.copy(16, 320, 186, 90); };
        for (qsizetype at = 1; at < frames.size(); ++at) {
            QCOMPARE(pixelsThatDiffer(captionBand(frames[at - 1]), captionBand(frames[at])) > 100,
                     at == 42 || at == 57);
            QVERIFY(at >= 42 || pixelsThatDiffer(slider(frames[at - 1]), slider(frames[at])) < 10);
        }
        QVERIFY(pixelsThatDiffer(slider(frames[41]), slider(frames[42])) > 30);
        QVERIFY(pixelsThatDiffer(slider(frames[43]), slider(frames[50])) > 30);
        QCOMPARE(QString::fromUtf8(contentOf("a.srt")).remove(u'\u2060'),
                 "1\n00:00:00,000 --> 00:00:01,400\nBefore\n\n2\n00:00:01,400 --> "
                 "00:00:01,900\n之后 <b>$(ls)</b>: a,b\n\n");
    }

    void theSameFileAndSeedGiveTheSameFrames() {
        record("six-stages", "a.png", "--at 9s");
        record("six-stages", "b.png", "--at 9s", {"QT_SCALE_FACTOR=2", "QT_FONT_DPI=192"});
        record("six-stages", "c.png", "--at 9s --seed 2");
        QCOMPARE(QImage("a.png").size(), QSize(1920, 1080));
        QCOMPARE(QImage("a.png"), QImage("b.png"));
        QVERIFY(QImage("a.png") != QImage("c.png"));

        // A still draws everything anew, and a video only what has changed.
        record("demo-3-3-6", "a.mp4", "--at 7s --duration 3s --size 854x480");
        record("demo-3-3-6", "d.png", "--at 9.9s --size 854x480");
        QVERIFY(pixelsThatDiffer(framesOf("a.mp4", small).value(87), QImage("d.png"), 70) < 40);
    }

    void theDefaultLengthCoversTheLastCue() {
        const auto secondsOf = [](const QString& flow, const QString& options = {}) {
            record(flow, "a.mp4", "--size 214x120 --fps 2 " + options);
            return probe("a.mp4", "format=duration").value(0).toDouble();
        };
        QCOMPARE(secondsOf("chain"), 30);
        QCOMPARE(secondsOf("demo-3-3-6"), 30);
        QCOMPARE(secondsOf("demo-3-3-6", "--title-card"), 33);
        // 88 s, then 80 at 5 times, 88 more, 340 at 10 times, 13 more, and 5 after the last cue.
        QCOMPARE(secondsOf("tour"), 88 + 16 + 88 + 34 + 13 + 5);
        // Seven steps of 20 s and one of 10, with two slides and two changes to watch, of 12 s
        // each.
        QCOMPARE(secondsOf("lesson-2"), 198);
        QCOMPARE(contentOf("a.srt").count("-->"), 12);
    }

    void aGifOfFixedTimesLoops_data() {
        QTest::addColumn<QString>("flow");
        QTest::addColumn<QString>("options");
        QTest::addColumn<double>("period");
        // A period is the time in which each card comes round. The first two play at half speed.
        QTest::newRow("two trays") << "one-to-one" << "" << 4.0;
        QTest::newRow("a queue") << "slow-consumer" << "--set wip=3" << 12.0;
        QTest::newRow("3-3-6") << "kanban-3-3-6" << "--set cv=0 --fps 30" << 4.0;
    }
    void aGifOfFixedTimesLoops() {
        QFETCH(QString, flow);
        QFETCH(QString, options);
        QFETCH(double, period);
        VERIFY_CONTAINS(record(flow, "a.gif", options + " --size 854x480"), "loops without a jump");
        QStringList delays = probe("a.gif", "packet=duration_time");
        QCOMPARE(delays.size(), 25 * period);
        delays.removeDuplicates();
        QCOMPARE(delays, {"0.040000"});

        // The step from the last frame to the first is one that the loop also has within it.
        const QList<QImage> frames = framesOf("a.gif", small);
        const auto stepTo = [&](qsizetype at) {
            return pixelsThatDiffer(frames[(at + frames.size() - 1) % frames.size()], frames[at]);
        };
        int likeStep = 0;
        for (qsizetype at = 1; at < frames.size(); ++at) {
            likeStep = std::max(likeStep, at % 25 == 0 ? stepTo(at) : 0);
            QCOMPARE(frames[at].pixelColor(3, 200), Palette::light().background);
        }
        QVERIFY2(stepTo(0) <= (1.1 * likeStep) + 50,
                 qPrintable(QString("%1 against %2").arg(stepTo(0)).arg(likeStep)));
    }

    void aGifSaysIfThereIsNoShortPeriod() {
        VERIFY_CONTAINS(record("uncoordinated", "a.gif", "--size 214x120 --fps 2"), "no period");
    }

    void oddSizesAndNamesJustWork() {
        const QString name = "-a b;$(ls)%d:'文'.mp4";
        const CommandResult result = Program({"record", "chain", "--output=" + name, "--duration",
                                              "0.1", "--size", "641x361"})
                                         .result();
        VERIFY_CONTAINS(result.err, "640x360");
        QCOMPARE(filesHere(), {name});
        QCOMPARE(probe("file:" + name, "stream=width,height"), QStringList({"640", "360"}));
    }

    void aFailureSaysWhyAndHarmsNothing_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QStringList>("variables");
        QTest::addColumn<QStringList>("launcher");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        using L = QStringList;
        QTest::newRow("no ffmpeg")
            << L{"-o", "old.mp4"} << L{"PATH=/nowhere"} << L{} << 1 << "ffmpeg was not found";
        // A limit on the size of files fails a write just as a full disk does.
        QTest::newRow("no room") << L{"-o", "old.mp4", "--duration", "3"} << L{}
                                 << L{"sh", "-c", "trap '' XFSZ; ulimit -f 20; exec \"$@\"", "sh"}
                                 << 1 << "old.mp4 cannot be written: ";
        QTest::newRow("no folder") << L{"-o", "gone/a.mp4"} << L{} << L{} << 1
                                   << "gone/a.mp4 cannot be written: No such file";
        QTest::newRow("suffix") << L{"-o", "old.avi"} << L{} << L{} << 2
                                << ".mp4, .webm, .gif, .png or .svg";
        QTest::newRow("size") << L{"-o", "old.mp4", "--size", "99999x5"} << L{} << L{} << 2
                              << "limit of 4096";
        QTest::newRow("rate") << L{"-o", "old.mp4", "--fps", "0"} << L{} << L{} << 2
                              << "from 1 to the limit of 60";
        QTest::newRow("length") << L{"-o", "old.mp4", "--duration", "5h"} << L{} << L{} << 2
                                << "limit of 4 h";
    }
    void aFailureSaysWhyAndHarmsNothing() {
        QFETCH(QStringList, arguments);
        QFETCH(QStringList, variables);
        QFETCH(QStringList, launcher);
        QFETCH(int, status);
        QFETCH(QString, message);
        QFile::copy(fileWith("precious"), "old.mp4");
        const CommandResult result =
            Program(QStringList{"record", "demo-3-3-6"} + arguments, variables, launcher).result();
        VERIFY_CONTAINS(result.err, message);
        QCOMPARE(result.status, status);
        QCOMPARE(filesHere(), {"old.mp4"});
        QCOMPARE(contentOf("old.mp4"), "precious");
    }

    void captionsNeverReplaceSomebodyElses() {
        QFile::copy(fileWith("mine"), "a.srt");
        VERIFY_CONTAINS(record("demo-3-3-6", "a.mp4", "--duration 0.2 --size 320x180"), "a.2.srt");
        QCOMPARE(contentOf("a.srt"), "mine");
        QVERIFY(contentOf("a.2.srt").contains("-->"));

        record("demo-3-3-6", "b.mp4", "--duration 0.2 --size 320x180");
        QFile corrected("b.srt");
        QVERIFY(corrected.open(QIODevice::Append) && corrected.write("corrected") > 0);
        corrected.close();
        record("demo-3-3-6", "b.mp4", "--duration 0.4 --size 320x180");
        QVERIFY(contentOf("b.srt").endsWith("corrected"));
    }

    void aWarningOfFfmpegDoesNoHarm() {
        record("chain", "a.mp4", "--duration 0.2 --size 320x180",
               {wrapFfmpeg("echo 'libva: no driver' >&2")});
        QCOMPARE(probe("a.mp4", "stream=nb_frames"), {"6"});
    }

    void aMissingEncoderIsReplacedOrNamed() {
        const CommandResult result =
            Program({"record", "chain", "-o", "a.mp4"}, {limitEncoders("gif")}).result();
        VERIFY_CONTAINS(result.err, "lacks the encoder libx264 or libopenh264");
        QCOMPARE(filesHere(), QStringList());
        if (!outputOf("ffmpeg", {"-encoders"}).contains("libopenh264")) {
            QSKIP("This ffmpeg has no second H.264 encoder.");
        }
        record("chain", "a.mp4", "--duration 0.2 --size 320x180", {limitEncoders("libopenh264")});
        QCOMPARE(probe("a.mp4", "stream=codec_name,nb_frames"), (QStringList{"h264", "6"}));
        // libx264 signs its output.
        QVERIFY(!contentOf("a.mp4").contains("x264"));
    }

    void aHangUpLeavesNoDraft() {
        Program program({"record", "tour", "-o", "a.mp4", "--duration", "3h"}, {},
                        {"env", "--default-signal"});
        program.interruptAfter("left", SIGHUP);
        QCOMPARE(program.result().status, -1);
        QVERIFY(filesHere().empty());
    }

    void anInterruptionHarmsNothing() {
        QFile::copy(fileWith("precious"), "old.mp4");
        Program program({"record", "tour", "-o", "old.mp4", "--duration", "3h"});
        program.interruptAfter("left");
        VERIFY_CONTAINS(program.result().err, "Interrupted");
        QCOMPARE(filesHere(), {"old.mp4"});
        QCOMPARE(contentOf("old.mp4"), "precious");
    }

private:
    std::optional<QTemporaryDir> folder_;
};

TEST_SUITE(RecordTest)
#include "record_test.moc"
