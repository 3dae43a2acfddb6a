#include "core/control/block.h"

#include <algorithm>
#include <map>

namespace joule::control {
namespace {

constexpr double day = 86400;
constexpr int daysOfWeek = 7;
constexpr double week = daysOfWeek * day;

/// Each value holds from its second of the week to the next one's.
using Timetable = std::map<double, double>;

void paint(Timetable& table, double from, double to, double value) {
    if (to > week) {
        paint(table, 0, to - week, value);
    }
    if (from >= week) {
        return;
    }
    if (to < week) {
        table.emplace(to, std::prev(table.upper_bound(to))->second);
    }
    table.erase(table.lower_bound(from), table.lower_bound(to));
    table[from] = value;
}

Value weeklySteps(const Object& schedule) {
    const std::vector<std::string>& names = findProperty(schedule.declared(), "first_day")->choices;
    const auto first = std::ranges::find(names, schedule.text("first_day")) - names.begin();
    Timetable table{{0, schedule.number("otherwise")}};
    for (const Record& period : schedule.records("periods")) {
        const std::string& days = period.text("days");
        const double from = period.number("from");
        const double to = period.number("to") + (period.number("to") > from ? 0 : day);
        for (int n = 0; n < daysOfWeek && to > from; ++n) {
            const auto weekday = (first + n) % daysOfWeek;
            if (days == "all" || days == names[weekday] || days == (weekday < 5 ? "weekdays" : "weekend")) {
                paint(table, n * day + from, n * day + to, period.number("value"));
            }
        }
    }
    Value::List steps;
    for (const auto& [time, value] : table) {
        steps.emplace_back(Value::List{time, value});
    }
    return Value::Map{{"steps", std::move(steps)}, {"repeat", week}};
}

class Schedule final : public Block {
public:
    explicit Schedule(const Setup& setup)
        : steps_(setup.inputs.add(setup.object, "output", weeklySteps(setup.object), dim::none)) {}

    void update(double time) override { output_ = steps_.at(time); }
    const double& channel(std::string_view /*name*/) const override { return output_; }

private:
    const Signal& steps_;
    double output_ = 0;
};

} // namespace

std::unique_ptr<Block> makeSchedule(const Setup& setup) { return std::make_unique<Schedule>(setup); }

} // namespace joule::control
