#pragma once

#include "support/window_driver.h"

/// Everything in it that has a name or a text looks like markup, or like a formula.
inline constexpr auto flowOfOddNames = R"toml(title = "<u>R&D</u>"
description = "<u>about</u>"
node = [{name = "<u>a</u>", kinds = {"<u>x" = 1, "@y" = 1}, time = 0.4},
        {name = "=1+1 <u>&lt;", time = {"<u>x" = 1, "@y" = 2}},
        {name = "<u>%1 %2\"'", time = 0.2, cv = 1}]
link = [{from = "<u>a</u>", to = "=1+1 <u>&lt;"},
        {from = "=1+1 <u>&lt;", to = "<u>%1 %2\"'"}]
cue = [{at = 0, caption = "<u>said</u>"}, {at = 1, set = {"<u>a</u>.max_forks" = 2}}]
)toml";

/// The labels in sight that have a name with "<u>" in it, and either show it as text or may not.
inline QStringList labelsWithOddNames(WindowDriver& ui, bool asText) {
    QStringList labels;
    for (const QQuickItem* label : ui.items([&](QQuickItem* item) {
             const QVariant format = item->property("textFormat");
             return format.isValid() && (format.toInt() == Qt::PlainText) == asText &&
                    item->property("text").toString().contains("<u>");
         })) {
        labels << label->property("text").toString();
    }
    return labels;
}
