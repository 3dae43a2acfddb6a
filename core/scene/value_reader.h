#pragma once

#include "core/scene/schema.h"

#include <functional>
#include <string>
#include <vector>

namespace joule {

/// Holds what users wrote against its declaration and reads its units. Whatever is wrong is noted in
/// `problems` and reads as null. That required entries are there is left to `validate`.
class ValueReader {
public:
    /// `object` is the id for messages; without one the values are settings, which take no random factors.
    ValueReader(std::string object, std::vector<Problem>& problems, Dimension measured = dim::measured);

    using Evaluate = std::function<double(const std::string& formula, Dimension dimension)>;
    /// This one also works out each formula anew.
    ValueReader(std::string object, std::vector<Problem>& problems, Evaluate evaluate);

    Value read(const Property& property, const Value& value, const std::string& path);
    /// The entries that are right. `owner` is what messages call the whole, such as "a ball".
    Value::Map readEntries(const Properties& fields, const Value::Map& entries, const std::string& path,
                           const std::string& owner);

private:
    Value refuse(const std::string& path, const std::string& cause);
    Value readNumber(const Property& property, const Value& value, const std::string& path);
    Value readPlainNumber(const Property& property, const Value& value, const std::string& path);
    Value readFormula(const Property& property, const Value& value, const std::string& path);
    Value readParameters(const Value& value, const std::string& path);
    Value readRandomFactor(const Property& property, const Value& value, const std::string& path);
    Value readNumbers(const Property& property, const Value::List& values, const std::string& path);
    Value readFlag(const Value& value, const std::string& path);
    Value readText(const Property& property, const Value& value, const std::string& path);
    Value readVector(const Property& property, const Value& value, const std::string& path);
    Value readRotation(const Value& value, const std::string& path);
    Value readRange(const Property& property, const Value& value, const std::string& path);
    Value readSignal(const Property& property, const Value& value, const std::string& path);
    Value readRecord(const Properties& fields, const Value& value, const std::string& path);
    Value readList(const Property& property, const Value& value, const std::string& path);

    std::string object_;
    std::vector<Problem>& problems_;
    Dimension measured_ = dim::measured;
    Evaluate evaluate_;
};

/// The entries of a rotation in the form {axis, angle}.
const Properties& axisAngleProperties();

} // namespace joule
