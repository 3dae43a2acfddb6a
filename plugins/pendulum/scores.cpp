#include "plugins/pendulum/scores.h"

#include <QFileInfo>

namespace joule::pendulum {
namespace {

QString key(QDate day, const char* name) { return day.toString(Qt::ISODate) + '/' + name; }

} // namespace

Scores::Scores(const std::filesystem::path& folder)
    : file_(QString::fromStdString(folder / "daily-pendulum.ini"), QSettings::IniFormat) {}

std::optional<Try> Scores::best(QDate day) const {
    const Try stored{.choice = {.massTenths = file_.value(key(day, "mass_tenths")).toInt(),
                                .degrees = file_.value(key(day, "degrees")).toInt()},
                     .points = file_.value(key(day, "points")).toInt()};
    return stored.choice.isValid() ? std::optional(stored) : std::nullopt;
}

int Scores::streak(QDate today) const {
    const auto wasPlayed = [&](QDate day) { return file_.value(key(day, "on_the_day")).toBool(); };
    int days = 0;
    for (QDate day = wasPlayed(today) ? today : today.addDays(-1); wasPlayed(day); day = day.addDays(-1)) {
        ++days;
    }
    return days;
}

bool Scores::record(QDate day, const Try& attempt, QDate today) {
    file_.sync();
    if (const std::optional<Try> earlier = best(day); !earlier || attempt.points > earlier->points) {
        file_.setValue(key(day, "mass_tenths"), attempt.choice.massTenths);
        file_.setValue(key(day, "degrees"), attempt.choice.degrees);
        file_.setValue(key(day, "points"), attempt.points);
    }
    if (day == today) {
        file_.setValue(key(day, "on_the_day"), true);
    }
    file_.sync();
    // After a damaged line, the status goes on naming that instead.
    return file_.status() != QSettings::AccessError && QFileInfo(fileName()).isWritable();
}

} // namespace joule::pendulum
