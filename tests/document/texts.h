#pragma once

#include <QTest>

#include <string>

/// Shows both texts if they differ.
#define COMPARE_TEXT(actual, expected)                                                             \
    QCOMPARE(QString::fromStdString(actual), QString::fromStdString(expected))

inline std::string replaced(std::string text, const std::string& part, const std::string& with) {
    for (auto at = text.find(part); at != std::string::npos;
         at = text.find(part, at + with.size())) {
        text.replace(at, part.size(), with);
    }
    return text;
}

/// As an editor on Windows may save it: with a byte order mark, CRLF and no final line end.
inline std::string asOnWindows(const std::string& text) {
    return "\xef\xbb\xbf" + replaced(text.substr(0, text.size() - 1), "\n", "\r\n");
}
