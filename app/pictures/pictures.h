#pragma once

#include "core/lab/plots/chart.h"
#include "core/mechanics/model.h"
#include "core/scene/frame.h"

#include <QSize>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace joule {

/// Moments of one run, oldest first.
using Film = std::vector<std::shared_ptr<const Frame>>;

/// All that joule-cli draws. It lives in a module, so that other commands start without Qt's widgets.
class Pictures {
public:
    virtual ~Pictures() = default;

    /// As .png, .svg or .pdf. The size is that of each chart.
    virtual void saveCharts(const std::vector<Chart>& charts, const std::filesystem::path& file, QSize size,
                            bool dark) const = 0;
    virtual std::string chartSvg(const Chart& chart, QSize size) const = 0;
    /// A PNG of a film's last moment, with its trails, in a view that holds all of `framing`.
    virtual std::string scenePng(std::shared_ptr<const Model> model, const Film& film, const Film& framing,
                                 QSize size) const = 0;
    /// Such as "#1682c4".
    virtual std::string laneColour(std::size_t lane) const = 0;
};

/// The module's one entry. It starts a Qt application that needs no display; the caller owns the result.
extern "C" Pictures* joulePictures();

} // namespace joule
