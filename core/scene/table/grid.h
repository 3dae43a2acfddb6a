#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace joule::table {

/// A run of a grid's cells that starts on one line of the file.
struct Row {
    std::size_t first = 0;
    std::uint32_t count = 0;
    int line = 0;
    /// Empty cells at its end, which `count` leaves out.
    std::size_t padding = 0;
};

/// A delimited text cut into cells, with no regard to what they mean.
class Grid {
public:
    /// Finds the separator: a tab, semicolon, bar or comma, or else runs of spaces.
    Grid(std::string text, const std::string& file);

    Grid(std::string text, char separator, bool readsQuotes);
    Grid(const Grid&) = delete;
    Grid& operator=(const Grid&) = delete;
    ~Grid() = default;

    char separator() const { return separator_; }
    /// Those that hold anything, each without its empty cells at the end.
    const std::vector<Row>& rows() const { return rows_; }
    std::span<const std::string_view> cells(const Row& row) const {
        return {cells_.data() + row.first, row.count};
    }
    std::string_view cell(const Row& row, std::size_t column) const {
        return column < row.count ? cells_[row.first + column] : std::string_view();
    }

private:
    void split(bool readsQuotes);
    std::string_view takeCell(std::size_t& at, int& line, bool readsQuotes);
    bool takeQuoted(std::size_t& at, int& line, std::string_view& cell);
    static char findSeparator(std::string_view text);

    std::string text_;
    char separator_;
    std::vector<std::string_view> cells_;
    std::vector<Row> rows_;
};

} // namespace joule::table
