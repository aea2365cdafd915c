#include "plot/sweep_plots.h"

#include "base/quantity.h"
#include "paint/canvas.h"
#include "scenario/setting_text.h"

#include <QCoreApplication>

#include <ranges>

namespace kanbanflow {
namespace {

constexpr std::size_t mostDots = 40;

/// One of a point's figures, in the unit that it is shown in.
using Figure = std::function<std::optional<double>(const SweepPoint&)>;

class SweepPlots {
    Q_DECLARE_TR_FUNCTIONS(SweepPlots)

public:
    SweepPlots(const Sweep& sweep, QStringList titles, std::vector<std::optional<double>> now)
        : sweep_(sweep), axes_(sweep.axes()), points_(sweep.points()), titles_(std::move(titles)),
          now_(std::move(now)) {
        now_.resize(axes_.size());
    }

    std::vector<Plot> make() const {
        const Unit rateUnit = rateUnitFor(sweep_.scenario().rateBasis());
        const double perUnit = rateUnit.size / oneSecond;
        const Unit timeUnit = timeUnitFor(
            std::ranges::max(points_ | std::views::transform([](const SweepPoint& point) {
                                 return partOf(point.leadTime.mean).value_or(0);
                             })));
        const auto rate = [&](double Measured::* part) -> Figure {
            return [=](const SweepPoint& point) {
                return partOf(point.throughput, part).transform([=](double value) {
                    return value * perUnit;
                });
            };
        };
        const auto time = [&](std::optional<Measured> LeadTimeFigures::* figure,
                              double Measured::* part) -> Figure {
            return [=](const SweepPoint& point) {
                return partOf(point.leadTime.*figure, part).transform([=](double nanos) {
                    return nanos / timeUnit.size;
                });
            };
        };
        const Figure throughput = rate(&Measured::value);
        const Figure leadTime = time(&LeadTimeFigures::mean, &Measured::value);

        const Figure longest = time(&LeadTimeFigures::mean, &Measured::high);

        Plot rates = axes_.size() == 1 ? curve(throughput, {})
                                       : heatMap(throughput, rate(&Measured::high), 0);
        Plot times =
            axes_.size() == 1 ? curve(leadTime, tr("mean")) : heatMap(leadTime, longest, 2);
        if (axes_.size() == 1) {
            addBand(rates, rate(&Measured::low), rate(&Measured::high));
            addBand(times, time(&LeadTimeFigures::mean, &Measured::low), longest);
            addDashed(rates, tr("exact (M/M/c/K)"), [&](const SweepPoint& point) {
                return point.exact ? std::optional(*point.exact * perUnit) : std::nullopt;
            });
            addDashed(times, tr("p95"), time(&LeadTimeFigures::p95, &Measured::value));
        }
        rates.title =
            tr("Throughput, %1/%2")
                .arg(oneLine(sweep_.scenario().itemWord(true)), QString::fromUtf8(rateUnit.name));
        rates.tip = tr("Long-run throughput, from simulations on the same random numbers. Around a "
                       "curve lies its 95% interval.");
        times.title = tr("Lead time, %1").arg(QString::fromUtf8(timeUnit.name));
        times.tip = tr("Long-run lead time, with its 95% interval. There is none where the flow "
                       "stands still, piles up without end, or varies too much to be measured.");
        rates.table = times.table = sweep_.table();
        return {rates, times};
    }

private:
    bool isNumeric() const {
        return std::ranges::all_of(axes_.front().values, [](const SweepAxis::Value& value) {
            return value.number.has_value();
        });
    }

    Unit unitOfX() const {
        return axes_.front().isTime ? timeUnitFor(std::ranges::max(axes_.front().values, {},
                                                                   &SweepAxis::Value::number)
                                                      .number.value_or(0))
                                    : Unit{};
    }

    QStringList labelsOf(const SweepAxis& axis) const {
        QStringList labels;
        for (const SweepAxis::Value& value : axis.values) {
            labels << QString::fromStdString(
                value.number ? formatValue(axis.isTime ? Knob::time : Knob::trays, *value.number)
                             : value.text);
        }
        return labels;
    }

    Plot::Line lineOf(const Figure& figure) const {
        Plot::Line line{.dotted = points_.size() <= mostDots};
        const bool numeric = isNumeric();
        const double unit = unitOfX().size;
        for (std::size_t at = 0; at < points_.size(); ++at) {
            if (const auto value = figure(points_[at])) {
                line.points.emplaceBack(numeric ? sweep_.valueAt(at, 0).number.value_or(0) / unit
                                                : static_cast<double>(at) + 0.5,
                                        *value);
            }
        }
        std::ranges::stable_sort(line.points, {}, &QPointF::x);
        return line;
    }

    Plot curve(const Figure& figure, const QString& name) const {
        Plot plot{.lines = {lineOf(figure)}};
        plot.lines.front().name = name;
        plot.y = Axis::upTo(plot.highest());
        plot.x = Axis::ofLabels(labelsOf(axes_.front()), titles_.front());
        if (isNumeric()) {
            const Unit unit = unitOfX();
            const auto [least, most] =
                std::ranges::minmax(axes_.front().values, {}, &SweepAxis::Value::number);
            plot.x = Axis::between(least.number.value_or(0) / unit.size,
                                   most.number.value_or(0) / unit.size,
                                   unit.name.empty() ? titles_.front()
                                                     : titles_.front() + QStringLiteral(", ") +
                                                           QString::fromUtf8(unit.name));
            for (const QPointF& point : std::as_const(plot.lines.front().points)) {
                if (point.x() == now_.front().value_or(-1) / unit.size) {
                    plot.marks.push_back({point.x(), tr("now"), point.y()});
                }
            }
        }
        return plot;
    }

    void addBand(Plot& plot, const Figure& low, const Figure& high) const {
        const QList<QPointF> top = lineOf(high).points;
        plot.lines.front().band = lineOf(low).points + QList(top.rbegin(), top.rend());
    }

    void addDashed(Plot& plot, const QString& name, const Figure& figure) const {
        if (const Plot::Line line = lineOf(figure); line.points.size() > 1) {
            plot.lines.push_back({name, 1, line.points, Qt::DashLine});
            plot.y = Axis::upTo(plot.highest());
        }
    }

    Plot heatMap(const Figure& figure, const Figure& high, Ink ink) const {
        Plot plot{.x = Axis::ofLabels(labelsOf(axes_[0]), titles_[0]),
                  .y = Axis::ofLabels(labelsOf(axes_[1]), titles_[1])};
        const double most =
            std::max(1e-300, figure(std::ranges::max(points_, {}, figure)).value_or(0));
        for (std::size_t at = 0; at < points_.size(); ++at) {
            const auto value = figure(points_[at]);
            const auto [column, row] =
                std::div(static_cast<int>(at), static_cast<int>(axes_[1].values.size()));
            const bool isNow = now_[0] && now_[1] && sweep_.valueAt(at, 0).number == now_[0] &&
                               sweep_.valueAt(at, 1).number == now_[1];
            plot.blocks.push_back(
                {QRectF(column, row, 1, 1), ink, 0.05 + (0.95 * value.value_or(0) / most),
                 value ? shortNumber(roundedBy(high(points_[at]).value_or(0) - *value, *value))
                       : QStringLiteral("–"),
                 isNow});
        }
        return plot;
    }

    const Sweep& sweep_;
    const std::vector<SweepAxis>& axes_;
    const std::vector<SweepPoint>& points_;
    QStringList titles_;
    std::vector<std::optional<double>> now_;
};

} // namespace

std::vector<Plot> plotsOf(const Sweep& sweep, const QStringList& titles,
                          const std::vector<std::optional<double>>& now) {
    return SweepPlots(sweep, titles, now).make();
}

} // namespace kanbanflow
