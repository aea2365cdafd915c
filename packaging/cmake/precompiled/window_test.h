#pragma once

#include "test.h"

#include <QQmlApplicationEngine>
#include <QQuickItem>
#include <QQuickWindow>
