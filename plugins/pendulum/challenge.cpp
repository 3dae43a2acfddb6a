#include "plugins/pendulum/challenge.h"

#include "core/scene/error.h"

#include <QCoreApplication>
#include <QRegularExpression>
#include <QtEndian>

#include <optional>

// From the highest bit down: version (2 bits), days since the first year (17), mass (6), angle + 180 (9),
// and a CRC of all those (16); written five bits a letter.
namespace joule::pendulum {
namespace {

constexpr std::uint64_t version = 0;
constexpr unsigned dayBits = 17;
constexpr unsigned massBits = 6;
constexpr unsigned angleBits = 9;
constexpr unsigned checkBits = 16;
constexpr unsigned letterBits = 5;
constexpr qsizetype codeLength = 10;
/// Without I, L, O and U, which are misread.
constexpr QLatin1StringView alphabet("0123456789ABCDEFGHJKMNPQRSTVWXYZ");

QDate firstDay() { return {firstYear, 1, 1}; }

std::uint64_t checkOf(std::uint64_t content) {
    const quint64 bytes = qToBigEndian<quint64>(content);
    return qChecksum(QByteArrayView(reinterpret_cast<const char*>(&bytes), sizeof bytes));
}

std::uint64_t take(std::uint64_t& bits, unsigned count) {
    return std::exchange(bits, bits >> count) & ((std::uint64_t{1} << count) - 1);
}

[[noreturn]] void refuse(const char* cause) {
    throw InputError(QCoreApplication::translate("pendulum", cause).toStdString());
}

/// The content of a code with a right check.
std::optional<std::uint64_t> contentOf(QString code) {
    code.removeIf([](QChar letter) { return !letter.isLetterOrNumber(); });
    code.replace('O', '0').replace('I', '1').replace('L', '1');
    std::uint64_t bits = 0;
    for (const QChar letter : code) {
        if (!alphabet.contains(letter)) {
            return std::nullopt;
        }
        bits = bits << letterBits | static_cast<std::uint64_t>(alphabet.indexOf(letter));
    }
    const std::uint64_t check = take(bits, checkBits);
    return code.size() == codeLength && check == checkOf(bits) ? std::optional(bits) : std::nullopt;
}

} // namespace

QString encode(const Challenge& challenge) {
    std::uint64_t bits = version << dayBits | static_cast<std::uint64_t>(firstDay().daysTo(challenge.day));
    bits = bits << massBits | static_cast<std::uint64_t>(challenge.choice.massTenths);
    bits = bits << angleBits | static_cast<std::uint64_t>(challenge.choice.degrees + 180);
    bits = bits << checkBits | checkOf(bits);
    QString code;
    while (code.size() < codeLength) {
        code.prepend(alphabet.at(static_cast<qsizetype>(take(bits, letterBits))));
    }
    return code.insert(codeLength / 2, '-');
}

Challenge decode(const QString& text) {
    const QString upper = text.toUpper();
    std::optional<std::uint64_t> bits = contentOf(upper);
    const QRegularExpression shape(R"(\b(?=(\w{5}\W?\w{5})\b))");
    for (auto matches = shape.globalMatch(upper); !bits && matches.hasNext();) {
        bits = contentOf(matches.next().captured(1));
    }
    if (!bits) {
        refuse(upper.contains(shape)
                   ? QT_TRANSLATE_NOOP(
                         "pendulum", "This code is damaged: a letter is wrong or swapped. Ask for it again.")
                   : QT_TRANSLATE_NOOP("pendulum", "This is no whole code: one has ten letters and digits."));
    }
    Challenge challenge;
    challenge.choice.degrees = static_cast<int>(take(*bits, angleBits)) - 180;
    challenge.choice.massTenths = static_cast<int>(take(*bits, massBits));
    challenge.day = firstDay().addDays(static_cast<qint64>(take(*bits, dayBits)));
    if (*bits != version || !challenge.choice.isValid()) {
        refuse(QT_TRANSLATE_NOOP("pendulum", "This code is from a newer Joule."));
    }
    return challenge;
}

} // namespace joule::pendulum
