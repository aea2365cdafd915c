#pragma once

#include <cstdint>
#include <functional>

/// How often `work` asks for memory: a measure of its cost that is the same on every machine.
std::int64_t allocationsIn(const std::function<void()>& work);
