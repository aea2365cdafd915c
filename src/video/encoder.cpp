#include "video/encoder.h"

#include "base/files.h"

#include "engine/text.h"
#include "platform/process.h"

#include <QRegularExpression>

namespace kanbanflow {
namespace {

[[noreturn]] void throwFfmpegNotFound() {
    throw std::runtime_error(say("ffmpeg was not found. Videos and GIFs need it; on Debian, "
                                 "install the package \"ffmpeg\"."));
}

/// The first of `names` that this build of ffmpeg has. Throws std::runtime_error if it has none.
QString findEncoder(const QStringList& names, const VideoOptions& options) {
    QProcess ffmpeg;
    ffmpeg.start(QStringLiteral("ffmpeg"),
                 {QStringLiteral("-nostdin"), QStringLiteral("-encoders")});
    if (!ffmpeg.waitForStarted()) {
        throwFfmpegNotFound();
    }
    ffmpeg.waitForFinished();
    const QString listing = QString::fromUtf8(ffmpeg.readAllStandardOutput());
    for (const QString& name : names) {
        // An ffmpeg that lists nothing is broken, and reports why when it is to encode.
        if (listing.isEmpty() || listing.contains(u' ' + name + u' ')) {
            return name;
        }
    }
    throw std::runtime_error(say("%1 cannot be written: this ffmpeg lacks the encoder %2. Install "
                                 "a build that has it, or choose another format.",
                                 options.file,
                                 names.join(QString::fromStdString(say(" or "))).toStdString()));
}

QString getCodecArguments(const VideoOptions& options) {
    if (options.format() == VideoFormat::gif) {
        return QStringLiteral("-loop 0 -final_delay %1 -f gif").arg(100 / options.fps);
    }
    if (options.format() == VideoFormat::webm) {
        return "-c:v " + findEncoder({"libvpx-vp9"}, options) +
               " -deadline realtime -cpu-used 8 -row-mt 1 -crf 26 -b:v 0 -pix_fmt yuv420p -f webm";
    }
    const QString encoder = findEncoder({"libx264", "libopenh264"}, options);
    // OpenH264 has no constant-quality mode, so it gets a bit rate for each pixel.
    const double bitsPerPixel = options.favoursSize ? 0.03 : 0.1;
    const QString quality =
        encoder == u"libopenh264"
            ? QStringLiteral("-profile:v high -b:v %1")
                  .arg(qRound64(bitsPerPixel * options.width * options.height * options.fps))
        : options.favoursSize ? QStringLiteral("-preset veryfast -crf 24")
                              : QStringLiteral("-preset superfast -crf 19");
    return "-c:v " + encoder + u' ' + quality + " -pix_fmt yuv420p -movflags +faststart -f mp4";
}

QStringList argumentsFor(const VideoOptions& options) {
    const bool isGif = options.format() == VideoFormat::gif;
    const QString colors = QStringLiteral(
        "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709 ");
    // From version 7, ffmpeg converts the colours unless the input is described as well.
    return QStringLiteral("-y -nostdin -loglevel level+error -xerror -f rawvideo -pixel_format %1 "
                          "-video_size %2x%3 -framerate %4 %5-i pipe:0 -fflags +bitexact %5%6")
        .arg(isGif ? "pal8" : "yuv420p")
        .arg(options.width)
        .arg(options.height)
        .arg(options.fps)
        .arg(isGif ? QString() : colors)
        .arg(getCodecArguments(options))
        .split(u' ');
}

} // namespace

Encoder::Encoder(const VideoOptions& options, const std::filesystem::path& draft)
    : file_(options.file) {
    process_.setStandardOutputFile(QProcess::nullDevice());
    // Left to itself, it would write the draft again after this program has removed it.
    // With the default pipe of 64 kB, the two would take turns fifty times for each frame.
    process_.setChildProcessModifier([] { configurePipedChild(1 << 20); });
    // With "file:", no name can pass for an option or a protocol.
    process_.start(QStringLiteral("ffmpeg"),
                   argumentsFor(options) << QString::fromStdString("file:" + nameOf(draft)));
    if (!process_.waitForStarted(-1)) {
        throwFfmpegNotFound();
    }
}

Encoder::~Encoder() {
    process_.kill();
    process_.waitForFinished(-1);
}

void Encoder::add(QByteArrayView frame) {
    if (process_.state() != QProcess::Running) {
        fail();
    }
    // Qt would copy a plain pointer's bytes.
    process_.write(QByteArray::fromRawData(frame.data(), frame.size()));
    while (process_.bytesToWrite() > 0) {
        if (!process_.waitForBytesWritten(-1)) {
            fail();
        }
    }
}

void Encoder::finish() {
    process_.closeWriteChannel();
    process_.waitForFinished(-1);
    process_.setReadChannel(QProcess::StandardError);
    // It can report a full disk and still exit with 0. Whatever else it says does no harm.
    static const QRegularExpression notWritten(
        QStringLiteral(R"(\[(error|fatal)\].*(Error (writing|closing|muxing)|write_frame))"));
    if (process_.exitStatus() != QProcess::NormalExit || process_.exitCode() != 0 ||
        QString::fromUtf8(process_.peek(process_.bytesAvailable())).contains(notWritten)) {
        fail();
    }
}

void Encoder::fail() {
    process_.closeWriteChannel();
    process_.waitForFinished(-1);
    // Its first error ends with the cause, after the names of its own parts.
    static const QRegularExpression error(QStringLiteral(R"(\[(?:error|fatal)\] (.*))"));
    const QString said = QString::fromUtf8(process_.readAllStandardError());
    const QRegularExpressionMatch first = error.match(said);
    const QString cause = (first.hasMatch() ? first.captured(1) : said.section(u'\n', 0, 0))
                              .section(QStringLiteral(": "), -1)
                              .trimmed();
    throw std::runtime_error(
        say("%1 cannot be written: %2", file_,
            cause.isEmpty() ? say("ffmpeg was stopped") : cause.toStdString()));
}

} // namespace kanbanflow
