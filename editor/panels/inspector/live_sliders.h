#pragma once

#include "editor/playback/playback.h"

#include <QWidget>

#include <map>

class QGridLayout;
class QLabel;
class QPushButton;
class QSlider;

namespace joule::editor {

/// Sliders for the selected object's setpoint, gains or main input, named `slider:PROPERTY`.
/// At the start of a run they edit the scene; later they adjust the run, in all lanes.
class LiveSliders : public QWidget {
    Q_OBJECT

public:
    LiveSliders(Document& document, Playback& playback, QWidget* parent);

private:
    struct Slider {
        std::string path{};
        Dimension dimension = dim::none;
        Interval ends{};
        bool isLogarithmic = false;
        QSlider* handle = nullptr;
        QLabel* reading = nullptr;
    };

    void rebuild();
    void addSlider(const Object& object, const Property& property);
    void slide(const Slider& slider, int position);
    void refresh();
    void keep();

    Document& document_;
    Playback& playback_;
    QGridLayout* grid_;
    QPushButton* keep_;
    std::vector<Slider> sliders_;
    /// What this run has in place of the scene's values, by path.
    std::map<std::string, double> adjusted_;
    bool sliding_ = false;
};

} // namespace joule::editor
