#include "core/scene/value.h"

#include <algorithm>

namespace joule {
namespace {

template <class Content>
const Content& contentOr(const std::shared_ptr<const void>& content, bool isThat) {
    static const Content empty;
    return isThat && content ? *static_cast<const Content*>(content.get()) : empty;
}

} // namespace

Value::Value(std::string text)
    : type_(Type::Text), content_(std::make_shared<std::string>(std::move(text))) {}
Value::Value(const char* text) : Value(std::string(text)) {}
Value::Value(List list) : type_(Type::List), content_(std::make_shared<List>(std::move(list))) {}
Value::Value(Map map) : type_(Type::Map), content_(std::make_shared<Map>(std::move(map))) {}
Value::Value(const Vec3& vector) : Value(List{vector.x, vector.y, vector.z}) {}
Value::Value(const Quat& rotation) : Value(List{rotation.w, rotation.x, rotation.y, rotation.z}) {}

Value Value::spelled(double number, std::string spelling) {
    Value value(number);
    value.content_ = std::make_shared<std::string>(std::move(spelling));
    return value;
}

const std::string& Value::text() const { return contentOr<std::string>(content_, isText() || isNumber()); }
const Value::List& Value::list() const { return contentOr<List>(content_, isList()); }
const Value::Map& Value::map() const { return contentOr<Map>(content_, isMap()); }

const Value& Value::operator[](std::string_view key) const {
    static const Value none;
    const auto entry = std::ranges::find(map(), key, &Map::value_type::first);
    return entry == map().end() ? none : entry->second;
}

Value Value::with(std::string_view key, Value entry) const {
    Map entries = map();
    const auto place = std::ranges::find(entries, key, &Map::value_type::first);
    if (place == entries.end()) {
        if (!entry.isNull()) {
            entries.emplace_back(key, std::move(entry));
        }
    } else if (entry.isNull()) {
        entries.erase(place);
    } else {
        place->second = std::move(entry);
    }
    return entries;
}

bool Value::operator==(const Value& other) const {
    if (type_ != other.type_ || number_ != other.number_) {
        return false;
    }
    return content_ == other.content_ ||
           (text() == other.text() && list() == other.list() && map() == other.map());
}

} // namespace joule
