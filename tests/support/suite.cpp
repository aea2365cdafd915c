#include "support/suite.h"

#include <QFileInfo>

#include <QMetaMethod>
#include <utility>

namespace {

const Suite* lastSuite = nullptr;

} // namespace

Suite::Suite(const char* ownFile, Maker maker) noexcept
    : file(ownFile), make(maker), previous(std::exchange(lastSuite, this)) {}

const Suite* Suite::named(const QString& name) {
    const Suite* suite = lastSuite;
    while (suite != nullptr && QFileInfo(suite->file).baseName() != name) {
        suite = suite->previous;
    }
    return suite;
}

int runTests(QObject& tests, const QStringList& arguments) {
    try {
        return QTest::qExec(&tests, arguments);
    } catch (const TestAbandoned& abandoned) {
        // Qt Test lets an exception end the whole run, so it is started again with what is left.
        const QMetaObject& type = *tests.metaObject();
        QStringList rest;
        for (int index = type.indexOfMethod(abandoned.function + "()") + 1;
             index < type.methodCount() && arguments.size() == 1; ++index) {
            rest << type.method(index).name();
        }
        rest.removeIf([](const QString& name) { return name.endsWith("_data"); });
        for (const QString& name : std::as_const(rest)) {
            runTests(tests, arguments + QStringList(name));
        }
        return 1;
    }
}
