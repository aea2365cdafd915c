#include "import/timestamps.h"

#include "base/quantity.h"

#include <algorithm>
#include <array>
#include <chrono>

namespace kanbanflow {

namespace {

using std::chrono::hours;
using std::chrono::minutes;
using std::chrono::nanoseconds;
using std::chrono::sys_days;

/// Takes the pieces of a timestamp from its front.
class StampReader {
public:
    explicit StampReader(std::string_view text) : rest_(text) {}

    std::optional<Nanos> read(DateOrder order) {
        const bool hasDate = !isTimeOfDay(rest_);
        const auto day = hasDate ? date(order) : sys_days{};
        if (!day) {
            return {};
        }
        takeAny(",");
        takeAny("T ");
        const auto time = rest_.empty() && hasDate ? 0 : timeOfDay();
        const auto offset = zone();
        return time && offset && rest_.empty()
                   ? std::optional(nanoseconds(day->time_since_epoch()).count() + *time - *offset)
                   : std::nullopt;
    }

private:
    char takeAny(std::string_view letters) {
        const char first = !rest_.empty() && letters.contains(rest_.front()) ? rest_.front() : '\0';
        rest_.remove_prefix(first != '\0' ? 1 : 0);
        return first;
    }
    bool takeWord(std::string_view word) {
        const bool isThere = sameWord(rest_.substr(0, word.size()), word);
        rest_.remove_prefix(isThere ? word.size() : 0);
        return isThere;
    }
    /// -1 if there is none. `digits_` then has how many it had.
    int number(int mostDigits) {
        int value = 0;
        for (digits_ = 0;
             digits_ < mostDigits && !rest_.empty() && rest_.front() >= '0' && rest_.front() <= '9';
             ++digits_) {
            value = (10 * value) + (rest_.front() - '0');
            rest_.remove_prefix(1);
        }
        return digits_ > 0 ? value : -1;
    }
    int namedMonth() {
        constexpr std::array names{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                   "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
        const auto* name =
            std::ranges::find_if(names, [&](const char* any) { return takeWord(any); });
        return name == names.end() ? -1 : static_cast<int>(name - names.begin()) + 1;
    }

    std::optional<sys_days> date(DateOrder order) {
        int first = number(4);
        const bool isYearFirst = digits_ == 4;
        const char mark = takeAny("-/. ");
        int second = number(2);
        const bool isNamed = second < 0;
        second = isNamed ? namedMonth() : second;
        if (first < 0 || second < 0 || mark == '\0' || takeAny({&mark, 1}) != mark ||
            (mark == ' ' && !isNamed)) {
            return {};
        }
        int third = number(isYearFirst ? 2 : 4);
        if (isYearFirst) {
            std::swap(first, third);
        } else if (digits_ != 2 && digits_ != 4) {
            return {};
        } else if (!isNamed && mark != '.' && order != DateOrder::dayFirst) {
            std::swap(first, second);
            third = order == DateOrder::unknown ? -1 : third;
        }
        third += !isYearFirst && digits_ == 2 && third >= 0 ? 2000 : 0;
        const std::chrono::year_month_day calendar{
            std::chrono::year(third), std::chrono::month(static_cast<unsigned>(second)),
            std::chrono::day(static_cast<unsigned>(first))};
        return calendar.ok() && third >= 1900 && third < 2150 ? std::optional(sys_days(calendar))
                                                              : std::nullopt;
    }

    std::optional<Nanos> timeOfDay() {
        int hour = number(2);
        const int minute = takeAny(":") != '\0' ? number(2) : -1;
        const int second = takeAny(":") != '\0' ? number(2) : 0;
        Nanos fraction = 0;
        if (takeAny(".,") != '\0') {
            for (fraction = number(9); digits_ < 9; ++digits_) {
                fraction *= 10;
            }
        }
        takeAny(" ");
        if (const bool isLate = takeWord("PM"); isLate || takeWord("AM")) {
            hour = hour < 1 || hour > 12 ? -1 : (hour % 12) + (isLate ? 12 : 0);
        }
        if (std::min({hour, minute, second}) < 0 || fraction < 0 || hour > 24 || minute > 59 ||
            second > 60) {
            return {};
        }
        return nanoseconds(hours(hour) + minutes(minute) + std::chrono::seconds(second)).count() +
               fraction;
    }

    std::optional<Nanos> zone() {
        takeAny(" ");
        const char sign = rest_.empty() || takeWord("Z") || takeWord("UTC") || takeWord("GMT")
                              ? '\0'
                              : takeAny("+-");
        if (sign == '\0') {
            return 0;
        }
        const int hour = number(2);
        takeAny(":");
        const minutes offset = hours(hour) + minutes(std::max(0, number(2)));
        return hour < 0 ? std::nullopt
                        : std::optional(nanoseconds(sign == '-' ? -offset : offset).count());
    }

    std::string_view rest_;
    int digits_ = 0;
};

} // namespace

std::optional<Nanos> parseTimestamp(std::string_view text, DateOrder order) {
    return StampReader(text).read(order);
}

bool isTimeOfDay(std::string_view text) {
    const std::size_t mark = text.find_first_not_of("0123456789");
    return mark != std::string_view::npos && text[mark] == ':';
}

bool looksLikeDate(std::string_view text) {
    return !isTimeOfDay(text) && (parseTimestamp(text, DateOrder::dayFirst) ||
                                  parseTimestamp(text, DateOrder::monthFirst));
}

} // namespace kanbanflow
