#pragma once

#include <QTest>

#include <memory>

/// A class of tests. Its program runs it when the first argument is its file's name, as in
/// `engine_tests laws_test`; the other arguments are Qt Test's.
struct Suite {
    using Maker = std::unique_ptr<QObject> (*)();

    Suite(const char* ownFile, Maker maker) noexcept;

    static const Suite* named(const QString& name);

    const char* file;
    Maker make;
    const Suite* previous;
};

/// Thrown by a helper that has failed the test and cannot go on. The tests after it still run.
struct TestAbandoned {
    QByteArray function;
};

/// As QTest::qExec.
int runTests(QObject& tests, const QStringList& arguments);

#define TEST_SUITE(Class)                                                                          \
    static const Suite suiteOf##Class(                                                             \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });
