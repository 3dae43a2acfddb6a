#include "plugins/step/document.h"

#include "core/scene/error.h"
#include "core/scene/limits.h"
#include "core/scene/text.h"
#include "core/scene/text_file.h"

#include <QXmlStreamReader>

#include <charconv>
#include <cmath>
#include <set>

namespace joule::step {
namespace {

/// NaN if the text is no number.
double toNumber(std::string_view text) {
    text = withoutPadding(text);
    if (text.starts_with('+')) {
        text.remove_prefix(1);
    }
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? number : std::nan("");
}

[[noreturn]] void refuseAt(const QXmlStreamReader& xml, const std::string& cause) {
    throw InputError({Problem{.line = static_cast<int>(xml.lineNumber()), .cause = cause}});
}

class Reader {
public:
    explicit Reader(const std::string& text) : xml_(QString::fromStdString(text)) {}

    std::vector<Item> read() {
        if (xml_.readNextStartElement()) {
            if (xml_.name() != u"world") {
                refuseAt(xml_, "this is no KDE Step scene: its root element is " +
                                   inQuotes(xml_.name().toString().toStdString()) + ", not \"world\"");
            }
            readItem("World", 0, 0);
        }
        while (!xml_.atEnd()) {
            xml_.readNext();
        }
        if (xml_.hasError()) {
            refuseAt(xml_, "this is not well-formed XML: " + xml_.errorString().toStdString());
        }
        return std::move(items_);
    }

private:
    void readItem(const std::string& kind, long parent, std::size_t depth) {
        if (depth > limits::nesting) {
            refuseAt(xml_, "groups are nested too deeply");
        }
        const long id =
            depth == 0 && !xml_.attributes().hasAttribute("id") ? 1 : xml_.attributes().value("id").toInt();
        if (kind.empty() || id <= 0 || !ids_.insert(id).second) {
            refuseAt(xml_, "each item needs a class, and an id above 0 that no other item has");
        }
        const std::size_t index = items_.size();
        items_.push_back(
            {.kind = kind, .id = id, .parent = parent, .line = static_cast<int>(xml_.lineNumber())});
        while (xml_.readNextStartElement()) {
            if (xml_.name() == u"item" || xml_.attributes().hasAttribute("class")) {
                readItem(xml_.attributes().value("class").toString().toStdString(), id, depth + 1);
                continue;
            }
            Item::Field& field = items_[index].fields[xml_.name().toString().toStdString()];
            field.line = static_cast<int>(xml_.lineNumber());
            field.text =
                withoutPadding(xml_.readElementText(QXmlStreamReader::IncludeChildElements).toStdString());
        }
    }

    QXmlStreamReader xml_;
    std::vector<Item> items_;
    std::set<long> ids_;
};

} // namespace

std::string Item::text(std::string_view name) const {
    const auto field = fields.find(name);
    return field == fields.end() ? "" : field->second.text;
}

std::string Item::label() const {
    const std::string name = text("name");
    return name.empty() ? kind + std::to_string(id) : name;
}

bool Item::flag(std::string_view name) const {
    const QString written = QString::fromStdString(text(name)).toLower();
    return !written.isEmpty() && written != "false" && written != "0";
}

double Item::number(std::string_view name, double fallback) const {
    const std::string written = text(name);
    const double value = written.empty() ? fallback : toNumber(written);
    if (std::isnan(value)) {
        refuse(name, inQuotes(written) + " is no number; Step writes them like -1.5e-3");
    }
    return value;
}

long Item::integer(std::string_view name) const {
    const double value = number(name);
    if (!(std::abs(value) < 2e9) || value != std::round(value)) {
        refuse(name, inQuotes(text(name)) + " is no whole number");
    }
    return static_cast<long>(value);
}

Vec3 Item::vector(std::string_view name, const Vec3& fallback) const {
    const std::vector<Vec3> all = vectors(name);
    if (all.size() > 1) {
        refuse(name, "must be one vector, but is a list of them");
    }
    return all.empty() ? fallback : all.front();
}

std::vector<Vec3> Item::vectors(std::string_view name) const {
    const std::string written = text(name);
    std::vector<Vec3> all;
    for (std::string_view rest = written; !rest.empty();) {
        const std::size_t comma = rest.find(',');
        const std::size_t close = rest.find(')');
        const bool isPair = rest.front() == '(' && comma < close && close != std::string_view::npos;
        const Vec3 vector = isPair ? Vec3(toNumber(rest.substr(1, comma - 1)),
                                          toNumber(rest.substr(comma + 1, close - comma - 1)), 0)
                                   : Vec3(infinity);
        if (!std::isfinite(vector.x + vector.y)) {
            refuse(name, inQuotes(written) + " is no vector; Step writes them like (1.5,-2)");
        }
        all.push_back(vector);
        rest = withoutPadding(rest.substr(close + 1));
        rest = withoutPadding(rest.substr(rest.starts_with(',') ? 1 : 0));
    }
    return all;
}

void Item::refuse(std::string_view name, const std::string& cause) const {
    const auto field = fields.find(name);
    throw InputError({Problem{.line = field == fields.end() ? line : field->second.line,
                              .object = label(),
                              .property = std::string(name),
                              .cause = cause}});
}

std::vector<Item> readItems(std::string_view bytes) {
    const std::string text = decodeText(bytes);
    const std::string_view content = withoutPadding(text);
    if (content.starts_with("ISO-10303")) {
        throw InputError("this is a CAD model in the STEP format, and no scene of the KDE Step simulator");
    }
    if (content.empty()) {
        throw InputError("the file is empty");
    }
    // XML allows nothing before its declaration, but blank lines there are harmless.
    return Reader(content.starts_with("<?xml") ? std::string(content) : text).read();
}

} // namespace joule::step
