#include "editor/panels/inspector/orientation.h"

#include <QPainter>

namespace joule::editor {
namespace {

/// Four titles, and the rows of two vectors and two matrices.
constexpr int lineCount = 4 + 2 + 6;
constexpr int gap = 6;

std::vector<double> byRows(const Mat3& matrix) {
    std::vector<double> numbers;
    for (int row = 0; row < 3; ++row) {
        numbers.insert(numbers.end(), {matrix[0][row], matrix[1][row], matrix[2][row]});
    }
    return numbers;
}

} // namespace

bool Orientation::showBody(const LaneView& lane, ObjectIndex object) {
    if (!lane.model || !lane.model->scene->objects[object].declares("angular_velocity") ||
        lane.model->firstBody[object] == noBody) {
        return false;
    }
    const BodyIndex body = lane.model->firstBody[object];
    const Quat rotation = glm::normalize(Quat(lane.frame->bodies[body].rotation));
    const Vec3 angles = glm::degrees(glm::eulerAngles(rotation));
    tables_ = {{
        {.title = tr("Angles about x, y, z (deg)"), .numbers = {angles.x, angles.y, angles.z}},
        {.title = tr("Quaternion w, x, y, z"),
         .columns = 4,
         .numbers = {rotation.w, rotation.x, rotation.y, rotation.z}},
        {.title = tr("Rotation matrix"), .numbers = byRows(glm::mat3_cast(rotation))},
        {.title = tr("Inertia tensor in the world (kg·m²)"),
         .numbers = byRows(inertiaTensor(lane.model->bodies[body], rotation))},
    }};
    update();
    return true;
}

QSize Orientation::sizeHint() const { return {0, lineCount * fontMetrics().lineSpacing() + 4 * 2 * gap}; }

void Orientation::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const int line = fontMetrics().lineSpacing();
    int top = gap;
    for (const Table& table : tables_) {
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(QRect(0, top, width(), line), Qt::AlignLeft, table.title);
        top += line;
        const int columns = static_cast<int>(table.columns);
        const int height = line * static_cast<int>(table.numbers.size()) / columns + gap;
        painter.fillRect(0, top, width(), height, palette().base());
        painter.setPen(palette().color(QPalette::Text));
        double largest = 0;
        for (const double number : table.numbers) {
            largest = std::max(largest, std::abs(number));
        }
        const int cell = (width() - gap) / columns;
        for (int index = 0; const double number : table.numbers) {
            // Frames hold rotations in single precision, whose rounding is not worth showing.
            const double shown = std::abs(number) < 1e-6 * largest ? 0 : number + 0.0;
            painter.drawText(
                QRect(index % columns * cell, top + gap / 2 + index / columns * line, cell, line),
                Qt::AlignRight, QString::number(shown, 'g', 4));
            ++index;
        }
        top += height + gap;
    }
}

} // namespace joule::editor
