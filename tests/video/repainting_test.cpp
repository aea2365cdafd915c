// A video paints and converts only what has changed. That must come to the same as doing it all.

#include "lesson/loaded_file.h"
#include "scenario/examples.h"
#include "scenario/reader.h"
#include "stage/paint_frame.h"
#include "support/suite.h"
#include "video/film_renderer.h"
#include "video/pixels.h"

using namespace kanbanflow;

namespace {

/// Qt rounds the edges of letters a little differently when it clips them.
bool looksAlike(const QImage& one, const QImage& other) {
    constexpr qsizetype piece = 256;
    for (qsizetype at = 0; at < one.sizeInBytes(); at += piece) {
        const uchar* first = one.constBits() + at;
        const uchar* second = other.constBits() + at;
        if (!std::equal(first, first + piece, second) &&
            !std::equal(first, first + piece, second,
                        [](int a, int b) { return std::abs(a - b) <= 5; })) {
            return false;
        }
    }
    return true;
}

void paintOnto(QImage& image, const Frame& frame, const Layout& layout, const QTransform& toPixels,
               const std::optional<QRegion>& only) {
    QPainter painter(&image);
    painter.setClipRegion(only.value_or(image.rect()));
    painter.fillRect(image.rect(), Palette::light().background);
    painter.setTransform(toPixels);
    Canvas canvas(painter, Palette::light());
    canvas.only = only;
    paintFrame(canvas, frame, layout, {});
}

} // namespace

class RepaintingTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { chooseTypeface(); }

    void noFrameOfAnExampleKeepsAnythingOfTheOneBefore() {
        constexpr int frames = 40;
        int spared = 0;
        for (const auto [index, example] : std::views::enumerate(builtInExamples())) {
            Playback playback(loadScenario(std::string(example.name)), false);
            Stage stage;
            stage.setLevel(static_cast<std::size_t>(index) % levels.size());
            FrameChanges changes;
            QImage patched(800, 400, QImage::Format_RGB32);
            QImage whole = patched.copy();
            for (int at = 0; at < frames; ++at) {
                playback.advance(0.17);
                stage.show(playback);
                const QRectF bounds = stage.layout().bounds;
                const double zoom = std::min(800 / bounds.width(), 400 / bounds.height());
                const auto toPixels =
                    QTransform::fromScale(zoom, zoom).translate(-bounds.left(), -bounds.top());
                const Frame frame = stage.frame(playback.moment());
                const auto changed = changes.upTo(frame, stage, toPixels);
                spared += changed ? 1 : 0;
                paintOnto(patched, frame, stage.layout(), toPixels, changed);
                paintOnto(whole, frame, stage.layout(), toPixels, {});
                QVERIFY2(looksAlike(patched, whole),
                         std::format("{}, frame {}", example.name, at).c_str());
            }
        }
        QVERIFY(spared > frames * std::ssize(builtInExamples()) / 2);
    }

    void aLessonsFramesAreConvertedWholeThroughItsTitleCardAndItsSteps() {
        const Film film =
            filmOf(LoadedFile(builtInLessons().front().source()).lesson.value_or(Lesson{}));
        FilmRenderer renderer(film, {.width = 426, .height = 240, .fps = 5, .titleCard = true});
        YuvFrames patched;
        for (std::int64_t frame = 0; frame < FilmRenderer::frameAt(film.length(), 5); ++frame) {
            renderer.advance();
            const QImage& image = renderer.image();
            QCOMPARE(patched.convert(image, renderer.changed()),
                     YuvFrames().convert(image, image.rect()));
        }
    }
};

TEST_SUITE(RepaintingTest)
#include "repainting_test.moc"
