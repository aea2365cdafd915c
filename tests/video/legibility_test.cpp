// Draws frames as SVG, in which each text can be read with its size.

#include "lesson/loaded_file.h"
#include "scenario/examples.h"
#include "scenario/reader.h"
#include "support/fixtures.h"
#include "support/sampling.h"
#include "support/suite.h"
#include "video/film_renderer.h"

#include <QXmlStreamReader>

using namespace kanbanflow;

namespace {

struct DrawnText {
    QString text;
    double pixels = 0;
    QString family;
};

std::vector<DrawnText> textsAfter(double seconds, const Film& film, QSize size) {
    constexpr int fps = 5;
    FilmRenderer renderer(film, {.width = size.width(), .height = size.height(), .fps = fps});
    for (int frame = 0; frame <= seconds * fps; ++frame) {
        renderer.advance();
    }
    std::vector<DrawnText> texts;
    double scale = 1;
    for (QXmlStreamReader xml(QByteArray::fromStdString(renderer.svg())); !xml.atEnd();) {
        xml.readNext();
        const QXmlStreamAttributes attributes = xml.attributes();
        if (xml.isStartElement() && attributes.hasAttribute("transform")) {
            scale = attributes.value("transform")
                        .toString()
                        .section(u'(', 1)
                        .section(u',', 0, 0)
                        .toDouble();
        } else if (xml.isStartElement() && xml.name() == u"text") {
            texts.push_back({xml.readElementText(),
                             scale * attributes.value("font-size").toDouble(),
                             attributes.value("font-family").toString()});
        }
    }
    return texts;
}

/// Text that is too small or cut short, and names that are missing.
QStringList faultsIn(const Film& film, double seconds, QSize size, double leastPixels) {
    const std::vector<DrawnText> texts = textsAfter(seconds, film, size);
    QStringList faults;
    for (const DrawnText& drawn : texts) {
        if (drawn.pixels < leastPixels - 0.05 || drawn.text.endsWith(u'…')) {
            faults << QString("%1: \"%2\" at %3 px")
                          .arg(QString::fromStdString(film.scenes.front().title), drawn.text)
                          .arg(drawn.pixels);
        }
    }
    const auto playback = film.scenes.front().makePlayback();
    for (const NodeSpec& node : playback->scenario().graph.nodes) {
        // An emoji may stand before it.
        if (!(film.scenes.front().step && film.scenes.front().step->isSlide) &&
            std::ranges::none_of(texts, [&](const DrawnText& drawn) {
                return drawn.text.endsWith(QString::fromStdString(node.name));
            })) {
            faults << QString::fromStdString(film.scenes.front().title + ": no " + node.name);
        }
    }
    return faults.mid(0, 2);
}

} // namespace

class LegibilityTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { chooseTypeface(); }

    void noTextOfAnExampleOrALessonIsSmallOrCropped_data() {
        QTest::addColumn<QSize>("size");
        QTest::addColumn<double>("leastPixels");
        QTest::newRow("1080p") << QSize(1920, 1080) << 18.0;
        QTest::newRow("480p") << QSize(854, 480) << 11.0;
    }

    void noTextOfAnExampleOrALessonIsSmallOrCropped() {
        QFETCH(const QSize, size);
        QFETCH(const double, leastPixels);
        QStringList faults;
        for (const Example& example : sampleEvery(4, builtInExamples())) {
            faults << faultsIn(filmOf(loadScenario(std::string(example.name))), 15, size,
                               leastPixels);
        }
        for (const Example& lesson : sampleEvery(4, builtInLessons())) {
            for (const Scene& scene :
                 filmOf(LoadedFile(lesson.source()).lesson.value_or(Lesson{})).scenes) {
                faults << faultsIn({.scenes = {scene}}, 4, size, leastPixels);
            }
        }
        QVERIFY2(faults.empty(), qPrintable(faults.join(u'\n')));
    }

    void twentyNodesHaveTheirNames() {
        QStringList nodes{"receive", "store"};
        QStringList wide;
        QStringList deep{"receive service1"};
        for (int at = 1; at <= 18; ++at) {
            const QString name = "service" + QString::number(at);
            nodes << name + " max_forks=3";
            wide << "receive " + name << name + " store";
            deep << name + (at == 18 ? " store" : " service" + QString::number(at + 1));
        }
        for (const QStringList& links :
             {wide, deep,
              deep + QStringList{"service2 service7", "service11 service9 loop=true"}}) {
            const Film film = filmOf(readScenario(graph(nodes, links).toStdString(), "test"));
            QCOMPARE(faultsIn(film, 4, {1920, 1080}, 14).join(u'\n'), "");
        }
    }

    void aDrawingHasAFontToFallBackOn() {
        const std::vector<DrawnText> texts =
            textsAfter(1, filmOf(loadScenario("chain")), {1920, 1080});
        QVERIFY(texts.size() > 10);
        for (const DrawnText& drawn : texts) {
            QVERIFY2(drawn.family.endsWith("sans-serif"), qPrintable(drawn.family));
        }
    }
};

TEST_SUITE(LegibilityTest)
#include "legibility_test.moc"
