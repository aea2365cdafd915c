#pragma once

#include "app/workspace.h"
#include "document/edits.h"
#include "support/fixtures.h"

#include <QTemporaryDir>

/// A workspace with no window, on a clock that only `advanceClock` moves.
class HeadlessWorkspace : public kanbanflow::Workspace {
public:
    explicit HeadlessWorkspace(const QString& fileOrExample)
        : HeadlessWorkspace(fileOrExample, std::make_shared<double>()) {}

    /// Keeps the tests apart from the user's settings and crash copies.
    static void isolateSettings() {
        static const QTemporaryDir home;
        qputenv("XDG_CONFIG_HOME", home.path().toUtf8());
        qputenv("XDG_DATA_HOME", home.path().toUtf8());
    }

    void advanceClock(double seconds) {
        *clock_ += seconds;
        getTransactions()->tick();
    }
    void open(const QString& fileOrExample) {
        getFiles()->open([&] { return kanbanflow::sourceNamed(fileOrExample.toStdString()); });
    }
    void setWip(double trays) { getSession()->moveSliders({{kanbanflow::Knob::trays, 0, trays}}); }
    QString setKey(kanbanflow::Scope scope, const char* key, const char* value) {
        return getSession()->edit(
            {}, [&](const std::string& text) { return setTyped(text, scope, 0, key, value); });
    }
    void answer(const QString& label) {
        QVERIFY2(getPrompts()->getAnswers().contains(label),
                 qPrintable(getPrompts()->getQuestion()));
        getPrompts()->answer(static_cast<int>(getPrompts()->getAnswers().indexOf(label)));
    }
    /// The first link's, in the document and in the running flow.
    std::pair<int, int> getWips() const {
        return {getDocument().scenario().graph.links[0].trays,
                getPlayback().moment().rules().link(0).limit};
    }

private:
    HeadlessWorkspace(const QString& fileOrExample, const std::shared_ptr<double>& clock)
        : Workspace(kanbanflow::LoadedFile(kanbanflow::sourceNamed(fileOrExample.toStdString())),
                    [clock] { return *clock; }, {}),
          clock_(clock) {}

    std::shared_ptr<double> clock_;
};
