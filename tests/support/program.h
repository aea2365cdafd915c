#pragma once

#include "support/fixtures.h"
#include "support/waiting.h"

#include <QProcess>

#include <csignal>

/// The real program, with no display. `variables` are as in "NAME=value".
class Program : public QProcess {
public:
    explicit Program(const QStringList& arguments, const QStringList& variables = {},
                     const QStringList& launcher = {}) {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
            environment.remove(name);
        }
        for (const QString& variable : variables) {
            environment.insert(variable.section(u'=', 0, 0), variable.section(u'=', 1));
        }
        setProcessEnvironment(environment);
        const QStringList all = launcher + QStringList{PROGRAM} + arguments;
        start(all.front(), all.mid(1));
    }

    /// Presses Ctrl-C, or sends another signal, once this has shown on standard error.
    void interruptAfter(const QByteArray& text, int signal = SIGINT) {
        setReadChannel(StandardError);
        while (!peek(bytesAvailable()).contains(text) && waitForReadyRead(getTimeoutMs())) {
        }
        if (state() == Running) {
            ::kill(static_cast<pid_t>(processId()), signal);
        }
    }

    CommandResult result() {
        waitForFinished(getTimeoutMs());
        return {exitStatus() == NormalExit ? exitCode() : -1, readAllStandardOutput(),
                readAllStandardError()};
    }
};
