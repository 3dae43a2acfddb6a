#include "core/scene/formula/parameters.h"
#include "core/scene/formula/scene_formula.h"
#include "core/scene/path.h"
#include "editor/panels/inspector/field.h"
#include "editor/panels/labels.h"

#include <QComboBox>
#include <QLineEdit>
#include <QMenu>

#include <array>

namespace joule::editor {
namespace {

constexpr std::array axisNames{"x", "y", "z"};

Value withElement(Value::List list, std::size_t size, std::size_t index, const Value& element) {
    list.resize(size, 0);
    list[index] = element.isNull() ? Value(0) : element;
    return list;
}

class NumberField : public Field {
public:
    NumberField(const Row& number, const FieldContext& shared) : Field(number, shared) {
        addLabel();
        line_ = addFormulaLine(row().path, [this](const QString& text) {
            draft().set(row().path, fieldValue(text, row().unit));
        });
    }

protected:
    void display(const Value& given, bool mixed) override {
        showNumber(line_, orDefault(given), row().unit, true, !given.isNull(), mixed);
    }

    void extendMenu(QMenu& menu) override {
        const Value present = orDefault(draft().value(row().path));
        if (present.isNumber() && !isFormula(present)) {
            menu.addAction(tr("Make It a Parameter"), this, [this, present] { makeParameter(present); });
        }
        if (draft().ids().empty() || property().kind == Kind::Integer) {
            return;
        }
        const Value::List& drawn = (present.map().empty() ? present : present.map().front().second).list();
        const double centre = drawn.empty() ? present.number() : drawn.front().number();
        const double spread = centre == 0 ? 0.1 : std::abs(centre) / 10;
        QMenu* random = menu.addMenu(tr("Draw at Random"));
        const auto offer = [&](const QString& title, const char* distribution, double first, double second) {
            const Value factor = Value::Map{{distribution, Value::List{first, second}}};
            random->addAction(title, this, [this, factor] { draft().set(row().path, factor); });
        };
        offer(tr("Normal: mean, deviation"), "normal", centre, spread);
        offer(tr("Uniform: low, high"), "uniform", centre - spread, centre + spread);
        offer(tr("Log-normal: median, sigma"), "lognormal", centre > 0 ? centre : 1, 0.1);
    }

    QLineEdit* line() const { return line_; }

private:
    void makeParameter(const Value& present) {
        draft().edit(tr("Add parameter"), [&](Scene& scene) {
            std::string name = property().name;
            for (int number = 2; parameterValue(scene, name) || !parameterNameProblem(name).empty();
                 ++number) {
                name = property().name + std::to_string(number);
            }
            // As a parameter, a difference in °F would be read as a temperature.
            const Dimension dimension = row().unit.dimension;
            const bool keepsSpelling = !present.text().empty() && dimension != dim::temperatureDifference;
            setParameter(scene, name,
                         keepsSpelling ? present : Value(formatQuantity(present.number(), dimension, 15)));
            for (const std::string& id : draft().ids().empty() ? Document::Ids{""} : draft().ids()) {
                setPath(scene, (id.empty() ? "" : id + ".") + row().path, "=" + name);
            }
        });
    }

    QLineEdit* line_;
};

/// A constant stands in the row itself; the other forms have rows of their own below it.
class SignalField : public NumberField {
public:
    SignalField(const Row& signal, const FieldContext& shared)
        : NumberField(signal, shared), form_(addCombo(signal.path + ":form")) {
        form_->addItems({tr("constant"), tr("steps"), tr("ramps"), tr("sine"), tr("file"), tr("wire"),
                         tr("noisy"), tr("formula")});
        connect(form_, &QComboBox::activated, this, [this](int index) {
            const std::string form = index == 0 ? "" : offeredForms()[static_cast<std::size_t>(index - 1)];
            const auto reshape = [form, fallback = property().fallback](const Value& present) {
                return formOf(present) == form ? present
                                               : inForm(present.isNull() ? fallback : present, form);
            };
            if (inForm({}, form)[form].isText()) { // a file or a channel has yet to be named
                draft().propose(row().path, reshape);
            } else {
                draft().change(row().path, reshape);
            }
        });
    }

private:
    void display(const Value& given, bool mixed) override {
        const auto form = std::ranges::find(offeredForms(), formOf(given));
        const bool isConstant = form == offeredForms().end();
        form_->setCurrentIndex(isConstant ? 0 : static_cast<int>(form - offeredForms().begin()) + 1);
        line()->setVisible(isConstant || mixed);
        if (isConstant || mixed) {
            NumberField::display(given, mixed);
        }
    }

    QComboBox* form_;
};

/// A vector, a range, or a signal's time and value.
class PartsField : public Field {
public:
    PartsField(const Row& parts, const FieldContext& shared) : Field(parts, shared) {
        addLabel();
        const std::size_t count = isVector() ? 3 : 2;
        for (std::size_t i = 0; i < count; ++i) {
            const std::string name = row().path + "." + (isVector() ? axisNames[i] : std::to_string(i));
            lines_.push_back(addFormulaLine(
                name, [this, i](const QString& text) { enter(i, fieldValue(text, unitOf(i))); }));
        }
        if (isVector()) {
            addUnit(row().unit.symbol());
        }
    }

private:
    bool isVector() const { return row().form == Row::Form::Declared && property().kind == Kind::Vector; }

    FieldUnit unitOf(std::size_t part) const {
        return row().form == Row::Form::Pair && part == 0 ? FieldUnit{.dimension = dim::time} : row().unit;
    }

    void enter(std::size_t part, const Value& entered) {
        const Value fallback = property().fallback;
        if (row().form == Row::Form::Pair || isVector()) {
            draft().change(row().path, [=, size = lines_.size()](const Value& present) {
                return withElement((present.isNull() ? fallback : present).list(), size, part, entered);
            });
            return;
        }
        // A range with one end is a single number.
        draft().change(row().path, [=](const Value& given) {
            const Value& present = given.isNull() ? fallback : given;
            Value::List ends = present.isList() ? present.list() : Value::List{present};
            ends.resize(2);
            ends[part] = entered;
            return ends[0].isNull() ? ends[1] : ends[1].isNull() ? ends[0] : Value(ends);
        });
    }

    void display(const Value& given, bool mixed) override {
        const Value& value = orDefault(given);
        for (std::size_t i = 0; i < lines_.size(); ++i) {
            const Value part = i < value.list().size()     ? value.list()[i]
                               : i == 0 && !value.isList() ? value
                                                           : Value();
            const bool differs =
                mixed && (!value.isList() || draft().isMixed(row().path + "." + std::to_string(i)));
            showNumber(lines_[i], part, unitOf(i), !isVector(), !given.isNull(), differs);
        }
        if (row().form == Row::Form::Declared && !isVector() && !mixed) {
            lines_[1]->setPlaceholderText(tr("up to"));
        }
    }

    std::vector<QLineEdit*> lines_;
};

/// As turns about x, then y, then z of the world.
class RotationField : public Field {
public:
    RotationField(const Row& rotation, const FieldContext& shared) : Field(rotation, shared) {
        addLabel();
        for (int axis = 0; axis < 3; ++axis) {
            lines_.push_back(addFormulaLine(row().path + "." + axisNames[static_cast<std::size_t>(axis)],
                                            [this, axis](const QString& text) { enter(axis, text); }));
        }
        addUnit(degrees().symbol());
        setToolTip(plainTip(tr("Turns about the world's x, then y, then z.")));
    }

private:
    static FieldUnit degrees() { return {.dimension = dim::angle, .shown = "deg"}; }

    static Vec3 anglesOf(const Property& declared, const Value& given) {
        if (given.isNull() || given["angle"].isText()) {
            return Vec3(0);
        }
        const Properties alone{declared};
        const Vec3 angles = glm::eulerAngles(Record(alone, {{declared.name, given}}).rotation(declared.name));
        return glm::round(angles * 1e12) / 1e12;
    }

    void enter(int axis, const QString& text) {
        const Value typed = fieldValue(text.isEmpty() ? "0" : text, degrees());
        draft().change(row().path, [declared = &property(), axis, typed](const Value& present) {
            Vec3 angles = anglesOf(*declared, present);
            Vec3 direction(0);
            direction[axis] = 1;
            const Value aboutAxis = Value::Map{{"axis", direction}, {"angle", typed}};
            angles[axis] = 0;
            try {
                const bool isAlone = angles == Vec3(0);
                if (isAlone && typed.text().starts_with('=')) {
                    return Value(aboutAxis);
                }
                angles[axis] = typed.text().starts_with('=') ? evaluateFormula(typed.text(), {})
                                                             : parseQuantity(typed.text(), dim::angle);
                return angles == Vec3(0) ? Value() : isAlone ? aboutAxis : Value(Quat(angles));
            } catch (const InputError&) {
                return Value(aboutAxis); // which the document refuses, with the cause
            }
        });
    }

    void display(const Value& given, bool mixed) override {
        const Vec3 angles = anglesOf(property(), given);
        for (int axis = 0; axis < 3; ++axis) {
            Vec3 direction(0);
            direction[axis] = 1;
            const bool followsFormula =
                given["angle"].text().starts_with('=') && given["axis"] == Value(direction);
            showNumber(lines_[static_cast<std::size_t>(axis)],
                       followsFormula ? given["angle"] : Value(angles[axis]), degrees(), false,
                       !given.isNull(), mixed);
        }
    }

    std::vector<QLineEdit*> lines_;
};

} // namespace

Field* makeNumberField(const Row& row, const FieldContext& context) {
    const Kind kind = row.property->kind;
    if (row.form == Row::Form::Pair || kind == Kind::Vector || kind == Kind::Range) {
        return new PartsField(row, context);
    }
    if (kind == Kind::Rotation) {
        return new RotationField(row, context);
    }
    return kind == Kind::Signal ? new SignalField(row, context) : new NumberField(row, context);
}

} // namespace joule::editor
