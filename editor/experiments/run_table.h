#pragma once

#include "core/lab/sweep/sweep.h"

#include <QAbstractTableModel>

#include <memory>
#include <vector>

namespace joule::editor {

/// The finished runs of a sweep, in their order, with the columns of its CSV.
class RunTable : public QAbstractTableModel {
    Q_OBJECT

public:
    /// The role that holds a cell's number, to sort by.
    static constexpr int sortRole = Qt::UserRole;

    using QAbstractTableModel::QAbstractTableModel;

    /// Null for none.
    void reset(std::shared_ptr<const Sweep> sweep);
    void add(std::vector<SweepRow> rows);

    const std::shared_ptr<const Sweep>& sweep() const { return sweep_; }
    const std::vector<SweepRow>& rows() const { return rows_; }
    std::vector<std::size_t> missingRuns() const;
    /// What `joule-cli sweep` prints.
    std::string csv() const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    Value valueAt(const SweepRow& row, std::size_t column) const;

    std::shared_ptr<const Sweep> sweep_;
    std::vector<SweepRow> rows_;
};

} // namespace joule::editor
