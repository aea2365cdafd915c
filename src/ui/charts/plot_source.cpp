#include "ui/charts/plot_source.h"

#include "paint/canvas.h"
#include "plot/paint_plot.h"
#include "ui/file_dialogs.h"

namespace kanbanflow {

void PlotSource::show(Plot plot) {
    plot_ = std::move(plot);
    emit changed();
}

QVariantList PlotSource::rows() const {
    QVariantList rows;
    for (const std::vector<Cell>& row : plot_.table) {
        QStringList cells;
        for (const Cell& cell : row) {
            const auto* number = std::get_if<double>(&cell);
            cells << (number != nullptr ? QString::number(*number, 'g', 6)
                                        : oneLine(std::get<std::string>(cell)));
        }
        rows << cells;
    }
    return rows;
}

void PlotSource::exportAs(Workspace* workspace, bool dark) const {
    askForFileToExport(*workspace, tr("Export the chart"),
                       {tr("Picture (*.png)"), tr("Numbers (*.csv)")},
                       [dark, plot = plot_](const QString& suffix) {
                           // The byte order mark tells spreadsheets that names are UTF-8.
                           return suffix == u"csv"
                                      ? "\ufeff" + toCsv(plot.table)
                                      : toPng({plot}, dark ? Palette::dark() : Palette::light());
                       });
}

} // namespace kanbanflow
