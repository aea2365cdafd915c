#pragma once

#include "engine/run.h"
#include "engine/text.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <deque>
#include <expected>
#include <filesystem>
#include <format>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <ostream>
#include <ranges>
#include <set>
#include <span>
#include <string>
#include <thread>
#include <vector>

// In C++23 mode, libstdc++ compiles all of std::format again in each translation unit, which takes
// about four seconds. format_instantiation.cpp does that once.
#if _GLIBCXX_RELEASE == 16
extern template std::__format::_Sink_iter<char>
std::__format::__do_vformat_to<char, 1>(std::__format::_Sink_iter<char>, std::string_view,
                                        std::format_context&);
#endif
