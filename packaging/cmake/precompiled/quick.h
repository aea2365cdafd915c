#pragma once

#include "standard.h"

#include <QQmlEngine>
#include <QTimer>
#include <QVariant>
