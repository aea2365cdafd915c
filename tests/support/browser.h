#pragma once

#include "support/waiting.h"

#include <QDeadlineTimer>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>
#include <QUrl>

/// Chromium with no display and no network, worked by keyboard through its DevTools protocol.
class Browser {
public:
    explicit Browser(QSize size) {
        // It talks on descriptors 3 and 4, and its own sandbox does not start under root.
        process_.start("sh", {"-c",
                              "exec chromium --headless --no-sandbox --remote-debugging-pipe "
                              "--disable-background-networking "
                              "'--host-resolver-rules=MAP * ~NOTFOUND' --user-data-dir=\"$0\" 3<&0 "
                              "4>&1 >/dev/null 2>&1",
                              profile_.path()});
        const QJsonValue page =
            call("Target.createTarget", {{"url", "about:blank"}}).value("targetId");
        call("Browser.setDownloadBehavior",
             {{"behavior", "allow"}, {"downloadPath", QDir::currentPath()}});
        session_ = call("Target.attachToTarget", {{"targetId", page}, {"flatten", true}})
                       .value("sessionId")
                       .toString();
        call("Emulation.setDeviceMetricsOverride", {{"width", size.width()},
                                                    {"height", size.height()},
                                                    {"deviceScaleFactor", 1},
                                                    {"mobile", false}});
    }
    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;
    ~Browser() {
        process_.closeWriteChannel();
        process_.waitForFinished();
    }

    void open(const QString& file) {
        valueOf("window.isOld = true");
        call("Page.navigate",
             {{"url", QUrl::fromLocalFile(QDir().absoluteFilePath(file)).toString()}});
        waitUntil("!window.isOld && document.readyState === 'complete'");
    }

    QJsonValue valueOf(const QString& script) {
        return call("Runtime.evaluate", {{"expression", script}, {"returnByValue", true}})
            .value("result")
            .toObject()
            .value("value");
    }
    QString textOf(const QString& id) {
        return valueOf("document.getElementById('" + id + "').innerText").toString();
    }
    void waitUntil(const QString& script) {
        if (!QTest::qWaitFor([&] { return valueOf(script).toBool(); }, getTimeoutMs())) {
            throw std::runtime_error("never true: " + script.toStdString());
        }
    }

    /// "Tab", "Enter", "ArrowLeft" or "ArrowRight".
    void press(const QString& key) {
        const QMap<QString, int> codes{
            {"Tab", 9}, {"Enter", 13}, {"ArrowLeft", 37}, {"ArrowRight", 39}};
        for (const char* type : {"keyDown", "keyUp"}) {
            call("Input.dispatchKeyEvent", {{"type", type},
                                            {"key", key},
                                            {"windowsVirtualKeyCode", codes[key]},
                                            {"text", key == "Enter" ? "\r" : ""}});
        }
    }
    void type(const QString& text) { call("Input.insertText", {{"text", text}}); }

private:
    QJsonObject call(const QString& method, const QJsonObject& parameters) {
        QJsonObject message{{"id", ++lastId_}, {"method", method}, {"params", parameters}};
        if (!session_.isEmpty()) {
            message["sessionId"] = session_;
        }
        process_.write(QJsonDocument(message).toJson(QJsonDocument::Compact) + '\0');
        while (unread_.contains('\0') || process_.waitForReadyRead(getTimeoutMs())) {
            unread_ += process_.readAll();
            if (const qsizetype end = unread_.indexOf('\0'); end >= 0) {
                const QJsonObject reply = QJsonDocument::fromJson(unread_.first(end)).object();
                unread_.remove(0, end + 1);
                if (reply["id"] == lastId_) {
                    return reply["result"].toObject();
                }
            }
        }
        throw std::runtime_error("Chromium did not answer " + method.toStdString());
    }

    QTemporaryDir profile_;
    QProcess process_;
    QString session_;
    QByteArray unread_;
    int lastId_ = 0;
};
