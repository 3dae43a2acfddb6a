#include "core/scene/formula/tokens.h"

#include "core/math/linear.h"
#include "core/scene/error.h"
#include "core/scene/text.h"
#include "core/scene/unit_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

namespace joule::formula {
namespace {

/// As typed or pasted, and as muParser reads it. A longer sign stands before its own beginning.
constexpr auto signs = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"**", "^"}, {"<=", "<="}, {">=", ">="}, {"==", "=="}, {"!=", "!="}, {"&&", "&&"}, {"||", "||"},
     {"+", "+"},  {"-", "-"},   {"*", "*"},   {"/", "/"},   {"^", "^"},   {"<", "<"},   {">", ">"},
     {"?", "?"},  {":", ":"},   {",", ","},   {"(", "("},   {")", ")"},   {"−", "-"},   {"–", "-"},
     {"×", "*"},  {"·", "*"},   {"÷", "/"},   {"≤", "<="},  {"≥", ">="},  {"²", "^2"},  {"³", "^3"}});
constexpr std::array<std::string_view, 7> spaces{" ", "\t", "\n", "\r", "\u00A0", "\u2009", "\u202F"};

bool isDigit(char c) { return c >= '0' && c <= '9'; }

const auto* signAt(std::string_view text) {
    const auto* sign = std::ranges::find_if(signs, [&](const auto& s) { return text.starts_with(s.first); });
    return sign != signs.end() ? sign : nullptr;
}

std::size_t spaceAt(std::string_view text) {
    const auto* space = std::ranges::find_if(spaces, [&](std::string_view s) { return text.starts_with(s); });
    return space != spaces.end() ? space->size() : 0;
}

/// The length of the letters, of any script, digits and underscores that the text starts with.
std::size_t wordAt(std::string_view text) {
    std::size_t length = 0;
    for (; length < text.size(); ++length) {
        const char c = text[length];
        const bool isBeyondAscii = static_cast<unsigned char>(c) >= 0x80U &&
                                   signAt(text.substr(length)) == nullptr &&
                                   spaceAt(text.substr(length)) == 0;
        if (!isBeyondAscii && !isDigit(c) && c != '_' && !(c >= 'a' && c <= 'z') && !(c >= 'A' && c <= 'Z')) {
            break;
        }
    }
    return length;
}

class Lexer {
public:
    explicit Lexer(std::string_view formula) : formula_(formula) {}

    std::vector<Token> run() {
        skipSpaces();
        at_ += rest().starts_with('=') ? 1 : 0;
        std::vector<Token> tokens;
        for (skipSpaces(); !rest().empty(); skipSpaces()) {
            tokens.push_back(next());
        }
        if (!open_.empty()) {
            refuseAt(formula_, open_.back(), "a parenthesis is not closed");
        }
        return tokens;
    }

private:
    std::string_view rest() const { return formula_.substr(at_); }

    void skipSpaces() {
        while (const std::size_t length = spaceAt(rest())) {
            at_ += length;
        }
    }

    Token next() {
        if (isDigit(rest()[0]) || (rest().size() > 1 && rest()[0] == '.' && isDigit(rest()[1]))) {
            return number();
        }
        return rest()[0] == '[' || wordAt(rest()) > 0 ? name() : sign();
    }

    Token sign() {
        const auto* found = signAt(rest());
        if (found == nullptr) {
            refuseAt(formula_, at_, fmt::format("{} has no meaning here", inQuotes(rest().substr(0, 1))),
                     rest()[0] == '='   ? "; compare with =="
                     : rest()[0] == '%' ? "; a remainder is mod(a, b)"
                                        : "");
        }
        if (found->first == "(") {
            open_.push_back(at_);
            if (open_.size() > mostNesting) {
                refuseAt(formula_, at_, fmt::format("more than {} parentheses are nested", mostNesting));
            }
        } else if (found->first == ")") {
            if (open_.empty()) {
                refuseAt(formula_, at_, "a parenthesis closes that was not opened");
            }
            open_.pop_back();
        } else if (found->first == "," && open_.empty()) {
            refuseAt(formula_, at_, "a comma stands outside a function", "; decimals take a point");
        }
        const std::size_t begin = std::exchange(at_, at_ + found->first.size());
        return {.begin = begin, .end = at_, .text = std::string(found->second)};
    }

    Token number() {
        Token token{.type = Token::Type::Number, .begin = at_};
        const auto [end, error] =
            std::from_chars(&formula_[at_], formula_.data() + formula_.size(), token.number);
        if (error != std::errc()) {
            refuseAt(formula_, at_, "the number is out of range");
        }
        token.end = at_ = static_cast<std::size_t>(end - formula_.data());
        skipSpaces();
        token.text = rest().substr(0, unitLength());
        if (!token.text.empty()) {
            const Unit unit = *parseUnit(token.text);
            if (unit.freezingPoint.value_or(0) != 0) {
                refuseAt(formula_, at_, fmt::format("{} could be a temperature or a difference", token.text),
                         "; write the number of °C or of kelvins alone");
            }
            token.number = token.number * unit.numerator / unit.denominator;
            token.end = at_ += token.text.size();
        }
        return token;
    }

    /// Of the longest unit without spaces, such as "m/s^2", that follows.
    std::size_t unitLength() const {
        const std::string_view text = rest();
        if (text.starts_with('%')) {
            return 1;
        }
        std::size_t longest = 0;
        for (std::size_t end = 0; wordAt(text.substr(end)) > 0 && !isDigit(text[end]);) {
            const std::string_view word = text.substr(end, wordAt(text.substr(end)));
            end += word.size();
            // "2t" is far more often meant as twice the time than as two tonnes.
            if (word == "t" || text.substr(end).starts_with('(') || text.substr(end).starts_with('.')) {
                break;
            }
            if (text.substr(end).starts_with("²") || text.substr(end).starts_with("³")) {
                end += std::string_view("²").size();
            } else if (text.size() > end + 1 && text[end] == '^' && isDigit(text[end + 1])) {
                end += 2;
            }
            if (!parseUnit(text.substr(0, end))) {
                break;
            }
            longest = end;
            const auto* joint = signAt(text.substr(end));
            if (joint == nullptr || (joint->first != "/" && joint->first != "·")) {
                break;
            }
            end += joint->first.size();
        }
        return longest;
    }

    /// An id between brackets, in which "]]" stands for one.
    std::string bracketed() {
        const std::size_t begin = at_++;
        std::string id;
        for (; !rest().starts_with(']') || rest().starts_with("]]"); at_ += rest()[0] == ']' ? 2 : 1) {
            if (rest().empty()) {
                refuseAt(formula_, begin, "a bracket is not closed");
            }
            id += rest()[0];
        }
        ++at_;
        return id;
    }

    std::string_view word() {
        const std::string_view found = rest().substr(0, wordAt(rest()));
        at_ += found.size();
        return found;
    }

    Token name() {
        Token token{.type = Token::Type::Name, .begin = at_};
        token.text = rest()[0] == '[' ? bracketed() : std::string(word());
        while (rest().starts_with('.')) {
            ++at_;
            token.text.append(".").append(word());
        }
        token.end = at_;
        skipSpaces();
        if (token.text == "pi" || token.text == "π") {
            return {.type = Token::Type::Number, .begin = token.begin, .end = token.end, .number = pi};
        }
        token.type = rest().starts_with('(') ? Token::Type::Function : Token::Type::Name;
        return token;
    }

    std::string_view formula_;
    std::size_t at_ = 0;
    std::vector<std::size_t> open_;
};

} // namespace

std::vector<Token> tokensOf(std::string_view formula) {
    if (formula.size() > mostLength) {
        throw InputError(
            fmt::format("a formula can be {} characters long, but this has {}", mostLength, formula.size()));
    }
    return Lexer(formula).run();
}

void refuseAt(std::string_view formula, std::size_t byte, const std::string& cause,
              const std::string& advice) {
    const auto startsCharacter = [](char c) { return (static_cast<unsigned char>(c) & 0xC0U) != 0x80U; };
    const std::string place =
        byte >= formula.size()
            ? "the end"
            : fmt::format("character {}",
                          std::ranges::count_if(formula.substr(0, byte), startsCharacter) + 1);
    throw InputError(fmt::format("{}, at {} of {}{}", cause, place, inQuotes(formula), advice));
}

bool isPlainName(std::string_view name) {
    return !name.empty() && !isDigit(name[0]) && wordAt(name) == name.size();
}

std::string spelledName(std::string_view name) {
    const std::string_view head = name.substr(0, name.find('.'));
    return isPlainName(head) ? std::string(name)
                             : fmt::format("[{}]{}", replaced(head, "]", "]]"), name.substr(head.size()));
}

} // namespace joule::formula
