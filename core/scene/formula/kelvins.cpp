#include "core/scene/formula/kelvins.h"

#include "core/scene/formula/formula.h"
#include "core/scene/formula/parameters.h"

#include <fmt/format.h>

#include <cmath>
#include <cstdint>
#include <map>

namespace joule {
namespace {

constexpr double absoluteZero = -273.15;
/// In K. More than this beside a plain number is as likely a temperature as a difference.
constexpr double usualDifference = 100;

enum class Scale : std::uint8_t { Other, Kelvins, Unclear };

class Scales {
public:
    explicit Scales(const Scene& scene) : scene_(scene) {}

    Scale ofName(std::string_view name) {
        name.remove_prefix(name.starts_with("parameters.") ? name.find('.') + 1 : 0);
        const Value& value = scene_.settings.value("parameters")[name];
        if (!isFormula(value)) {
            const bool isKelvins = describeParameter(name, value).dimension == dim::temperatureDifference;
            return isKelvins ? Scale::Kelvins : Scale::Other;
        }
        const auto [known, isNew] = known_.emplace(name, Scale::Other); // which also ends a circle
        if (isNew) {
            known->second = ofFormula(value.text());
        }
        return known->second;
    }

    /// A formula is in kelvins if nothing is left of it without them.
    Scale ofFormula(std::string_view text) {
        Formula formula(text);
        std::vector<std::size_t> kelvins;
        for (std::size_t slot = 0; slot < formula.names().size(); ++slot) {
            const Scale scale = ofName(formula.names()[slot]);
            if (scale == Scale::Unclear) {
                return scale;
            }
            formula.values()[slot] = parameterValue(scene_, formula.names()[slot]).value_or(0);
            if (scale == Scale::Kelvins) {
                kelvins.push_back(slot);
            } else { // so that a term which happens to be 0 still counts
                formula.values()[slot] += 1e-3 * std::sqrt(static_cast<double>(slot) + 2);
            }
        }
        if (kelvins.empty()) {
            return Scale::Other;
        }
        const double whole = formula.evaluate();
        for (const std::size_t slot : kelvins) {
            formula.values()[slot] = 0;
        }
        const double rest = formula.evaluate();
        if (rest == 0) {
            return Scale::Kelvins;
        }
        const bool convertsByItself = rest <= std::ceil(absoluteZero);
        return whole - rest > usualDifference && !convertsByItself ? Scale::Unclear : Scale::Other;
    }

private:
    const Scene& scene_;
    std::map<std::string, Scale> known_;
};

} // namespace

bool isInKelvins(const Scene& scene, std::string_view parameter) {
    return Scales(scene).ofName(parameter) == Scale::Kelvins;
}

double offsetToCelsius(std::string_view formula, const Scene& scene) {
    const Scale scale = Scales(scene).ofFormula(formula);
    if (scale == Scale::Unclear) {
        throw InputError(
            fmt::format("{} mixes kelvins with other terms, so it can be in K or in °C; give each "
                        "term as a parameter in K, or none",
                        inQuotes(formula)));
    }
    return scale == Scale::Kelvins ? absoluteZero : 0;
}

} // namespace joule
