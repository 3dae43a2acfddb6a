#include "core/scene/json.h"

#include "core/scene/error.h"
#include "core/scene/limits.h"
#include "core/scene/text.h"
#include "core/scene/units.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace joule {
namespace {

using Json = nlohmann::json;

[[noreturn]] void refuse(int line, std::string cause) {
    throw InputError(std::vector<Problem>{{.line = line, .cause = std::move(cause)}});
}

/// Text made strict JSON, with everything where it was.
struct StrictText {
    std::string text;
    /// The line of each `{`.
    std::vector<int> braceLines;
};

/// Where the string or comment that starts at `at` ends; `at` if none does.
std::size_t endOfRun(std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("//")) {
        return std::min(text.find('\n', at), text.size());
    }
    if (rest.starts_with("/*")) {
        const std::size_t close = text.find("*/", at + 2);
        return close == std::string_view::npos ? at : close + 2;
    }
    if (!rest.starts_with('"')) {
        return rest.starts_with("\u00A0") ? at + 2 : at;
    }
    std::size_t end = at + 1;
    while (end < text.size() && text[end] != '"') {
        end += text[end] == '\\' ? 2 : 1;
    }
    return std::min(end + 1, text.size());
}

/// Blanks out what people type and JSON forbids: comments, a comma before a closing bracket, no-break spaces.
StrictText makeStrict(std::string_view source) {
    StrictText strict{.text = std::string(source), .braceLines = {}};
    std::string& text = strict.text;
    int line = 1;
    std::size_t openComma = std::string::npos;
    for (std::size_t at = 0; at < text.size();) {
        const char letter = text[at];
        if (const std::size_t end = endOfRun(text, at); end > at) {
            openComma = letter == '"' ? std::string::npos : openComma;
            for (; at < end; ++at) {
                line += text[at] == '\n' ? 1 : 0;
                text[at] = letter == '"' || text[at] == '\n' ? text[at] : ' ';
            }
            continue;
        }
        if (letter == '\0') { // the parser would take it for the end
            refuse(line, "this is not text: it holds a zero byte");
        } else if (letter == '\n') {
            ++line;
        } else if (letter == '{') {
            strict.braceLines.push_back(line);
        } else if ((letter == ']' || letter == '}') && openComma != std::string::npos) {
            text[openComma] = ' ';
        }
        if (letter != ' ' && letter != '\t' && letter != '\n' && letter != '\r') {
            openComma = letter == ',' ? at : std::string::npos;
        }
        ++at;
    }
    return strict;
}

std::string explain(std::string_view text, std::size_t at, std::string_view parserMessage) {
    const std::string_view rest = text.substr(std::min(at, text.size()));
    if (rest.starts_with("“") || rest.starts_with("”") || rest.starts_with("„") || rest.starts_with('\'')) {
        return "text needs straight double quotes (\")";
    }
    if (rest.starts_with("```")) {
        return "remove the Markdown fence (```) around it";
    }
    if (rest.starts_with("NaN") || rest.starts_with("Infinity")) {
        return "a number must be finite";
    }
    if (parserMessage.find("unexpected end of input") != std::string_view::npos) {
        return "the file ends before all its brackets are closed";
    }
    if (parserMessage.find("overflow") != std::string_view::npos) {
        return "a number is too large";
    }
    if (parserMessage.find("backslash") != std::string_view::npos) {
        return R"(a backslash in text must be doubled (\\), or in a file's name be written as /)";
    }
    if (parserMessage.find("invalid literal") != std::string_view::npos) {
        return "a word without quotes; names, text and quantities with units go in \"…\"";
    }
    const std::size_t dash = parserMessage.find(" - ");
    std::string_view detail = dash == std::string_view::npos ? parserMessage : parserMessage.substr(dash + 3);
    detail = detail.substr(0, detail.find("; last read"));
    const bool lacksComma = detail.ends_with("expected '}'") || detail.ends_with("expected ']'");
    return fmt::format("{}{}", detail, lacksComma ? " or a comma" : "");
}

/// Builds a Value from the parser's events.
class Builder : public Json::json_sax_t {
public:
    Builder(const StrictText& source, std::vector<int>* objectLines)
        : source_(source), objectLines_(objectLines) {}

    const Value& result() const { return result_; }

    bool null() override { return add({}); }
    bool boolean(bool flag) override { return add(flag); }
    bool number_integer(number_integer_t number) override { return add(number); }
    bool number_unsigned(number_unsigned_t number) override { return add(number); }
    bool number_float(number_float_t number, const string_t& /*text*/) override { return add(number); }
    bool string(string_t& text) override { return add(text); }
    bool binary(binary_t& /*bytes*/) override { return false; }

    bool start_object(std::size_t /*size*/) override {
        line_ = source_.braceLines.at(braces_++);
        return open(true);
    }
    bool key(string_t& name) override {
        open_.back().map.emplace_back(name, Value());
        return true;
    }
    bool end_object() override {
        refuseRepeatedKey();
        return close(std::move(open_.back().map));
    }
    bool start_array(std::size_t /*size*/) override { return open(false); }
    bool end_array() override { return close(std::move(open_.back().list)); }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const Json::exception& error) override {
        const std::string_view text = source_.text;
        const std::size_t at = std::max<std::size_t>(position, 1) - 1;
        refuse(1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n')),
               "not valid JSON: " + explain(text, at, error.what()));
    }

private:
    struct Container {
        bool isMap = false;
        int line = 0;
        Value::List list{};
        Value::Map map{};
    };

    bool open(bool isMap) {
        if (open_.size() == limits::nesting) {
            refuse(line_, fmt::format("brackets are nested more than {} deep", limits::nesting));
        }
        open_.push_back({.isMap = isMap, .line = line_});
        return true;
    }

    bool close(Value value) {
        line_ = open_.back().line;
        open_.pop_back();
        return add(std::move(value));
    }

    bool add(Value value) {
        if (open_.empty()) {
            result_ = std::move(value);
        } else if (open_.back().isMap) {
            open_.back().map.back().second = std::move(value);
        } else {
            open_.back().list.push_back(std::move(value));
            if (objectLines_ != nullptr && open_.size() == 2 && open_[0].isMap &&
                open_[0].map.back().first == "objects") {
                objectLines_->push_back(line_);
            }
        }
        return true;
    }

    void refuseRepeatedKey() {
        keys_.clear();
        for (const auto& [name, entry] : open_.back().map) {
            keys_.emplace_back(name);
        }
        std::ranges::sort(keys_);
        if (const auto twice = std::ranges::adjacent_find(keys_); twice != keys_.end()) {
            refuse(open_.back().line,
                   fmt::format("{} is given twice in the {{…}} that starts here", inQuotes(*twice)));
        }
    }

    const StrictText& source_;
    std::vector<int>* objectLines_;
    std::vector<Container> open_;
    std::vector<std::string_view> keys_;
    std::size_t braces_ = 0;
    int line_ = 1;
    Value result_;
};

void append(std::string& json, const Value& value);

void appendText(std::string& json, const std::string& text) {
    const auto isPlain = [](char letter) {
        return letter >= ' ' && letter < 0x7F && letter != '"' && letter != '\\';
    };
    json += std::ranges::all_of(text, isPlain)
                ? '"' + text + '"'
                : Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

void appendContainer(std::string& json, const Value& value) {
    json += value.isList() ? '[' : '{';
    std::string_view separator;
    for (const Value& element : value.list()) {
        json += std::exchange(separator, ", ");
        append(json, element);
    }
    for (const auto& [name, entry] : value.map()) {
        json += std::exchange(separator, ", ");
        appendText(json, name);
        json += ": ";
        append(json, entry);
    }
    json += value.isList() ? ']' : '}';
}

void append(std::string& json, const Value& value) {
    if (value.isList() || value.isMap()) {
        appendContainer(json, value);
    } else if (value.isText() || !value.text().empty()) {
        appendText(json, value.text());
    } else if (value.isFlag()) {
        json += value.flag() ? "true" : "false";
    } else {
        json += value.isNumber() && std::isfinite(value.number()) ? formatNumber(value.number()) : "null";
    }
}

} // namespace

Value parseJson(std::string_view text, std::vector<int>* objectLines) {
    const StrictText strict = makeStrict(text);
    Builder builder(strict, objectLines);
    Json::sax_parse(strict.text, &builder);
    return builder.result();
}

std::string writeJson(const Value& value) {
    std::string json;
    append(json, value);
    return json;
}

Value parseTypedValue(std::string_view text) {
    try {
        return parseJson(text);
    } catch (const InputError&) {
        text = withoutPadding(text);
    }
    if (!text.starts_with('[') || !text.ends_with(']') || text.find('[', 1) != std::string_view::npos) {
        return std::string(text);
    }
    Value::List elements; // as in [1 m, 2 ft]
    for (const std::string_view element : splitAt(text.substr(1, text.size() - 2), ',')) {
        elements.push_back(parseTypedValue(element));
    }
    return elements;
}

} // namespace joule
