#pragma once

#include "editor/playback/playback.h"

#include <QWidget>

#include <array>

namespace joule::editor {

/// A body's orientation as angles, quaternion and matrix, and its inertia tensor.
class Orientation : public QWidget {
    Q_OBJECT

public:
    struct Table {
        QString title{};
        std::size_t columns = 3;
        std::vector<double> numbers{};
    };

    /// False if the object is no single body that can turn.
    bool showBody(const LaneView& lane, ObjectIndex object);
    const std::array<Table, 4>& tables() const { return tables_; }

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::array<Table, 4> tables_;
};

} // namespace joule::editor
