#pragma once

#include "test.h"

#include <QPainter>
