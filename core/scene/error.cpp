#include "core/scene/error.h"

#include "core/scene/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace joule {
namespace {

constexpr std::size_t longestQuote = 80;

std::string printable(std::string_view text) {
    std::size_t end = std::min(text.size(), longestQuote);
    while (end > 0 && end < text.size() && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) {
        --end; // not within a character
    }
    std::string shown(text.substr(0, end));
    std::ranges::replace_if(shown, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
    return end < text.size() ? shown + "…" : shown;
}

std::string listOf(const std::vector<Problem>& problems) {
    constexpr std::size_t mostShown = 50;
    std::string text;
    for (std::size_t i = 0; i < std::min(problems.size(), mostShown); ++i) {
        text += (i > 0 ? "\n" : "") + problems[i].text();
    }
    if (problems.size() > mostShown) {
        text += fmt::format("\n… and {} more", problems.size() - mostShown);
    }
    return text;
}

/// Insertions, deletions, substitutions and swaps of neighbours.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> beforeLast(b.size() + 1);
    std::vector<std::size_t> last(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        beforeLast.swap(last);
        last.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], beforeLast[j - 2] + 1);
            }
        }
    }
    return row.back();
}

} // namespace

std::string Problem::text() const {
    std::string place = file;
    if (line > 0) {
        place += fmt::format("{}line {}", file.empty() ? "" : ", ", line);
    }
    const std::string subject =
        printable(object) + (object.empty() || property.empty() ? "" : ".") + printable(property);
    return place + (place.empty() ? "" : ": ") + subject + (subject.empty() ? "" : ": ") + cause;
}

InputError::InputError(std::vector<Problem> problems)
    : std::runtime_error(listOf(problems)), problems_(std::move(problems)) {}

InputError::InputError(const std::string& cause) : InputError(std::vector<Problem>{{.cause = cause}}) {}

InputError::InputError(const std::string& object, const std::string& property, const std::string& cause)
    : InputError(std::vector<Problem>{{.object = object, .property = property, .cause = cause}}) {}

InputError InputError::inFile(const std::string& file) const {
    std::vector<Problem> named = problems_;
    for (Problem& problem : named) {
        if (problem.file.empty()) {
            problem.file = file;
        }
    }
    return InputError(std::move(named));
}

Divergence::Divergence(double time, const std::string& object, const std::string& cure)
    : std::runtime_error(
          fmt::format("the run blew up at t = {:.6g} s, at {}: {}", time, printable(object), cure)) {}

std::string suggestion(std::string_view typed, const std::vector<std::string>& known) {
    constexpr std::size_t fewNames = 12;
    const std::string lower = lowerCased(typed.substr(0, longestQuote));
    const std::string* nearest = nullptr;
    std::size_t distance = std::max<std::size_t>(1, lower.size() / 3) + 1;
    for (const std::string& name : known) {
        if (std::max(name.size(), lower.size()) - std::min(name.size(), lower.size()) >= distance) {
            continue;
        }
        if (const std::size_t edits = editDistance(lower, lowerCased(name)); edits < distance) {
            distance = edits;
            nearest = &name;
        }
    }
    if (nearest != nullptr) {
        return fmt::format("; did you mean {}?", inQuotes(*nearest));
    }
    if (known.empty() || known.size() > fewNames) {
        return {};
    }
    std::vector<std::string> shown(known.size());
    std::ranges::transform(known, shown.begin(), printable);
    return fmt::format("; choose from {}", fmt::join(shown, ", "));
}

std::string inQuotes(std::string_view text) { return '"' + printable(text) + '"'; }

} // namespace joule
