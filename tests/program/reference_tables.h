#pragma once

#include <QList>
#include <QString>

/// A table of the manual that is made from one of the program's. It follows a line <!-- mark -->.
struct ReferenceTable {
    QString page;
    QString mark;
    QString markdown;
};

QList<ReferenceTable> referenceTables();
