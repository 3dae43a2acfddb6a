#pragma once

#include "plugins/pendulum/puzzle.h"

#include <QSettings>

#include <filesystem>
#include <optional>

namespace joule::pendulum {

struct Try {
    Choice choice{};
    int points = 0;
};

/// The best try of each day. The file is replaced whole, under a lock, with other windows' tries merged in.
class Scores {
public:
    explicit Scores(const std::filesystem::path& folder);

    std::optional<Try> best(QDate day) const;
    /// Days in a row, up to today or yesterday, that were played on the day itself.
    int streak(QDate today) const;
    /// False if the file cannot be written.
    bool record(QDate day, const Try& attempt, QDate today);
    /// Whether the file has lines or tries that cannot be read.
    bool isDamaged() const;
    QString fileName() const { return file_.fileName(); }

private:
    QSettings file_;
};

} // namespace joule::pendulum
