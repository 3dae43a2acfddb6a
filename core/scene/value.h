#pragma once

#include "core/math/linear.h"

#include <concepts>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace joule {

/// What a property can hold: the shapes of JSON. Immutable, so copies are cheap and safe across threads.
class Value {
public:
    enum class Type : std::uint8_t { Null, Flag, Number, Text, List, Map };
    using List = std::vector<Value>;
    using Map = std::vector<std::pair<std::string, Value>>;

    Value() = default;
    template <std::same_as<bool> Flag>
    Value(Flag flag) : type_(Type::Flag), number_(flag ? 1 : 0) {}
    template <class Number>
        requires(std::is_arithmetic_v<Number> && !std::same_as<Number, bool>)
    Value(Number number) : type_(Type::Number), number_(static_cast<double>(number)) {}
    Value(std::string text);
    Value(const char* text);
    Value(List list);
    Value(Map map);
    Value(const Vec3& vector);
    Value(const Quat& rotation);

    /// An SI number that remembers how the user wrote it ("500 g"), and is saved that way.
    static Value spelled(double number, std::string spelling);

    Type type() const { return type_; }
    bool isNull() const { return type_ == Type::Null; }
    bool isFlag() const { return type_ == Type::Flag; }
    bool isNumber() const { return type_ == Type::Number; }
    bool isText() const { return type_ == Type::Text; }
    bool isList() const { return type_ == Type::List; }
    bool isMap() const { return type_ == Type::Map; }

    // A value of another type reads as false, zero or empty.
    bool flag() const { return number_ != 0; }
    double number() const { return number_; }
    /// The text, or a number's spelling.
    const std::string& text() const;
    const List& list() const;
    const Map& map() const;

    /// A map's entry; null when there is none.
    const Value& operator[](std::string_view key) const;
    /// This map with one entry set, or removed by a null.
    Value with(std::string_view key, Value entry) const;

    bool operator==(const Value& other) const;

private:
    Type type_ = Type::Null;
    double number_ = 0;
    std::shared_ptr<const void> content_;
};

} // namespace joule
