#pragma once

#include "editor/panels/inspector/draft.h"
#include "editor/panels/inspector/field_text.h"

#include <map>

namespace joule::editor {

/// One line of the inspector.
struct Row {
    enum class Form : std::uint8_t {
        Declared, ///< as the property's kind says
        Pair,     ///< a time and a value of a signal
        Pairs,    ///< the heading of those
        Fold      ///< a heading that only hides rows
    };

    std::string path{};
    const Property* property = nullptr;
    Form form = Form::Declared;
    QString label{};
    FieldUnit unit{};
    int depth = 0;
    /// An element of a list, which can be removed and moved.
    bool isElement = false;
    /// Of a heading: its rows follow.
    bool isOpen = false;

    bool operator==(const Row& other) const;
};

/// Whether a heading is open, for those that the user has clicked.
using Folds = std::map<std::string, bool>;

/// The rows that the properties need for their present values. `prefix` is empty or ends in a dot.
std::vector<Row> rowsOf(const Draft& draft, const std::vector<const Property*>& properties,
                        const std::string& prefix, const Folds& folds);

/// The names of a signal's forms besides the constant, and the one that a value has, or else nothing.
const std::vector<std::string>& offeredForms();
std::string formOf(const Value& signal);
/// A signal in another form, around the same level.
Value inForm(const Value& signal, const std::string& form);

} // namespace joule::editor
