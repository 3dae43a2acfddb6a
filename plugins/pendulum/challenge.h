#pragma once

#include "plugins/pendulum/puzzle.h"

#include <QString>

namespace joule::pendulum {

/// A day and a choice. The score is not part of it: the swing is run again.
struct Challenge {
    QDate day{};
    Choice choice{};

    bool operator==(const Challenge&) const = default;
};

/// Ten letters and digits, as in `1B7QK-03XWD`.
QString encode(const Challenge& challenge);

/// Reads a code as it is typed or pasted, even within a sentence. Throws InputError with the cause.
Challenge decode(const QString& text);

} // namespace joule::pendulum
