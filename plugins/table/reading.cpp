#include "core/scene/table/cell.h"
#include "core/scene/table/column_title.h"
#include "core/scene/table/words.h"
#include "core/scene/text.h"
#include "core/scene/text_file.h"
#include "core/scene/validate.h"
#include "core/scene/value_reader.h"
#include "plugins/table/cells.h"
#include "plugins/table/fields.h"
#include "plugins/table/object_table.h"

#include <fmt/format.h>

#include <set>

namespace joule::object_table {
namespace {

using table::isAmong;
using table::keyOf;
using table::Row;

constexpr std::size_t mostProblems = 20;

std::string keyOfTitle(std::string_view title) { return keyOf(table::parseTitle(title).name); }

std::ptrdiff_t knownTitlesIn(const table::Grid& grid, const Row& row) {
    return std::ranges::count_if(grid.cells(row), [](std::string_view cell) {
        return isAmong(keyOfTitle(cell), {"id", "type", "radius", "size", "sizex", "mass", "position",
                                          "positionx", "positiony", "x", "y"});
    });
}

/// A separator is found from the numbers, which misleads where they all stand in lists: the header decides.
std::unique_ptr<table::Grid> gridOf(const std::string& text, const std::string& file) {
    const auto hasHeader = [](const table::Grid& grid) {
        return std::ranges::any_of(grid.rows(), [&](const Row& row) { return knownTitlesIn(grid, row) > 1; });
    };
    auto found = std::make_unique<table::Grid>(text, file);
    for (const char separator : {',', ';', '\t'}) {
        if (!hasHeader(*found)) {
            auto other = std::make_unique<table::Grid>(text, separator, true);
            if (hasHeader(*other)) {
                found = std::move(other);
            }
        }
    }
    return found;
}

/// Titles and preambles may stand above the header, which is the first row that names what a body needs.
std::span<const Row> fromHeaderOn(const table::Grid& grid) {
    const auto score = [&](const Row& row) { return knownTitlesIn(grid, row); };
    auto header = std::ranges::find_if(grid.rows(), [&](const Row& row) { return score(row) > 1; });
    if (header == grid.rows().end()) {
        header = std::ranges::find_if(grid.rows(), score);
    }
    if (header == grid.rows().end()) {
        throw InputError("this is no table of objects: it needs a header such as id,type,x,y,radius. "
                         "To use a measured log, name it as a signal's file");
    }
    return {header, grid.rows().end()};
}

class Reader {
public:
    explicit Reader(const table::Grid& grid) : grid_(grid), rows_(fromHeaderOn(grid)), cells_(grid, rows_) {
        for (const std::string_view title : grid.cells(rows_.front())) {
            columns_.push_back(table::parseTitle(title));
        }
        typeColumn_ = findColumn("type");
        idColumn_ = findColumn("id") ? findColumn("id") : findColumn("name");
    }

    Import read() && {
        for (const Row& row : rows_.subspan(1)) {
            takenIds_.insert(idIn(row));
        }
        for (const Row& row : rows_.subspan(1)) {
            if (problems_.size() < mostProblems && !(&row == &rows_[1] && takeUnits(row)) &&
                holdsObject(row)) {
                readRow(row);
            }
        }
        if (!problems_.empty()) {
            throw InputError(std::move(problems_));
        }
        if (import_.scene.objects.empty()) {
            throw InputError("the table has a header, but no row with an object");
        }
        for (const auto& [place, line] : unused_) {
            const auto& [column, type] = place;
            import_.losses.push_back(
                fmt::format("column {} is left out from line {} on: a {} has no such property{}",
                            inQuotes(columns_[column].title), line, type->name,
                            suggestion(columns_[column].name, namesOf(type->properties))));
        }
        return std::move(import_);
    }

private:
    /// A column as one type reads it.
    struct Use {
        std::optional<Field> field{};
        std::string unit{};
    };

    std::optional<std::size_t> findColumn(std::string_view key) const {
        const auto column = std::ranges::find(columns_, key, [](const Column& c) { return keyOf(c.name); });
        return column == columns_.end() ? std::nullopt
                                        : std::optional(static_cast<std::size_t>(column - columns_.begin()));
    }

    std::string_view cell(const Row& row, std::optional<std::size_t> column) const {
        return column ? grid_.cell(row, *column) : "";
    }
    std::string idIn(const Row& row) const { return textIn(cell(row, idColumn_)); }
    const ObjectType* namedType(const Row& row) const {
        const auto& types = objectTypes();
        const std::string key = keyOf(cell(row, typeColumn_));
        const auto type = std::ranges::find(types, key, [](const ObjectType& t) { return keyOf(t.name); });
        return type == types.end() ? nullptr : &*type;
    }
    bool holdsNumber(const Row& row) const {
        return std::ranges::any_of(grid_.cells(row),
                                   [](std::string_view c) { return table::parseNumber(c).has_value(); });
    }

    /// A row of units below the header.
    bool takeUnits(const Row& row) {
        const auto isUnit = [](std::string_view text) { return table::unitInCell(text).has_value(); };
        if (namedType(row) || holdsNumber(row) || std::ranges::none_of(grid_.cells(row), isUnit)) {
            return false;
        }
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            const std::string unit = table::unitInCell(grid_.cell(row, column)).value_or("");
            columns_[column].unit = unit.empty() ? columns_[column].unit : unit;
        }
        return true;
    }

    /// Not a comment, a repeated header, a remark or a sum.
    bool holdsObject(const Row& row) {
        const std::string_view first = grid_.cell(row, 0);
        const bool isComment =
            first.starts_with("//") || first.starts_with("```") ||
            (first.starts_with('#') && !namedType(row) && (typeColumn_ || !holdsNumber(row)));
        if (isComment || std::ranges::equal(grid_.cells(row), grid_.cells(rows_.front()))) {
            return false;
        }
        const bool isSum = isAmong(keyOf(first), {"total", "sum", "summe", "average", "mean"});
        const bool isRemark = row.count == 1 && columns_.size() > 1 && !holdsNumber(row) && typeColumn_ != 0;
        if (!namedType(row) && (isSum || isRemark)) {
            import_.losses.push_back(
                fmt::format("line {} is left out: {} is no object", row.line, inQuotes(first)));
            return false;
        }
        return true;
    }

    /// Without a `type` column, a row is a ball, a box or a particle by what it has.
    const ObjectType& typeOf(const Row& row) const {
        if (const ObjectType* type = namedType(row)) {
            return *type;
        }
        if (typeColumn_) {
            const std::string_view typed = cell(row, typeColumn_);
            throw InputError("", "type",
                             typed.empty() ? "is empty"
                                           : "there is no type " + inQuotes(typed) +
                                                 suggestion(typed, namesOf(objectTypes())));
        }
        const auto has = [&](std::string_view key) { return !table::isMissing(cell(row, findColumn(key))); };
        if (has("radius")) {
            return *findObjectType("ball");
        }
        return *findObjectType(has("size") || has("sizex") ? "box" : "particle");
    }

    const std::vector<Use>& usesBy(const ObjectType& type) {
        std::vector<Use>& uses = uses_[&type];
        if (uses.empty()) {
            const Fields fields = fieldsOf(type);
            for (const Column& column : columns_) {
                // The end of a name such as `h_inside` can look like a unit.
                const auto whole = fields.find(keyOf(column.title));
                const bool isWhole = whole != fields.end() && column.title != column.name &&
                                     column.title.find_first_of("([/") == std::string::npos;
                const auto field = isWhole ? whole : fields.find(keyOf(column.name));
                uses.push_back({.field = field == fields.end() ? std::nullopt : std::optional(field->second),
                                .unit = isWhole ? "" : column.unit});
            }
        }
        return uses;
    }

    /// The row's values by property, with the parts of each put together.
    std::map<std::string, Value> valuesIn(const Row& row, const ObjectType& type) {
        std::map<std::string, Value> values;
        std::set<std::string_view> given;
        const std::vector<Use>& uses = usesBy(type);
        for (std::size_t column = 0; column < row.count; ++column) {
            const std::string_view text = grid_.cell(row, column);
            if (text.empty() || column == idColumn_ || column == typeColumn_) {
                continue;
            }
            const std::optional<Field>& field = uses[column].field;
            if (!field) {
                if (!table::isMissing(text)) {
                    unused_.emplace(std::pair(column, &type), row.line);
                }
                continue;
            }
            const Value part = readCell(text, *field, uses[column].unit);
            if (part.isNull()) {
                continue;
            }
            if (!given.insert(field->path).second) {
                throw InputError("", field->path, "two columns give it");
            }
            const std::string name = field->path.substr(0, field->path.find('.'));
            const std::string_view rest =
                std::string_view(field->path).substr(std::min(name.size() + 1, field->path.size()));
            values[name] = withPart(*findProperty(type.properties, name), values[name], rest, part);
        }
        return values;
    }

    Value readCell(std::string_view text, const Field& field, const std::string& unit) const {
        try {
            return cells_.read(text, field.property, unit);
        } catch (const InputError& error) {
            throw InputError("", field.path, error.problems().front().cause);
        }
    }

    void readRow(const Row& row) {
        std::string id = idIn(row);
        try {
            if (row.count > columns_.size()) {
                throw InputError(fmt::format("the row has {} cells, but the header has {}; a cell with the "
                                             "separator in it needs quotes",
                                             row.count, columns_.size()));
            }
            const ObjectType& type = typeOf(row);
            for (bool isNew = !id.empty(); !isNew; isNew = takenIds_.insert(id).second) {
                id = type.name + std::to_string(++numbers_[&type]);
            }
            const std::map<std::string, Value> values = valuesIn(row, type);
            std::vector<Problem> problems;
            Object object(
                type.name, id,
                ValueReader(id, problems)
                    .readEntries(type.properties, {values.begin(), values.end()}, "", "a " + type.name));
            if (!problems.empty()) {
                throw InputError(std::move(problems));
            }
            object.line = row.line;
            import_.scene.objects.push_back(std::move(object));
        } catch (const InputError& error) {
            const Problem& problem = error.problems().front();
            problems_.push_back(
                {.line = row.line, .object = id, .property = problem.property, .cause = problem.cause});
        }
    }

    const table::Grid& grid_;
    /// The header is the first.
    std::span<const Row> rows_;
    CellReader cells_;
    std::vector<Column> columns_;
    std::optional<std::size_t> typeColumn_;
    std::optional<std::size_t> idColumn_;
    std::map<const ObjectType*, std::vector<Use>> uses_;
    std::map<const ObjectType*, int> numbers_;
    std::set<std::string> takenIds_;
    /// The first line on which a column holds something that a type has no use for.
    std::map<std::pair<std::size_t, const ObjectType*>, int> unused_;
    std::vector<Problem> problems_;
    Import import_;
};

} // namespace

Import readObjects(std::string_view bytes, const std::filesystem::path& file) {
    try {
        const std::unique_ptr<table::Grid> owned = gridOf(decodeText(bytes), file.string());
        const table::Grid& grid = *owned;
        Import import = Reader(grid).read();
        import.scene.file = file;
        if (std::vector<Problem> problems = validate(import.scene); !problems.empty()) {
            throw InputError(std::move(problems));
        }
        return import;
    } catch (const InputError& error) {
        throw error.inFile(file.string());
    }
}

} // namespace joule::object_table
