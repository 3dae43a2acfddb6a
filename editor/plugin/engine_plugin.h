#pragma once

#include "core/mechanics/engine.h"

#include <QtPlugin>

namespace joule {

/// A plugin that adds a value of `solver.engine`.
class EnginePlugin {
public:
    virtual ~EnginePlugin() = default;
    virtual EngineKind engine() const = 0;
};

} // namespace joule

Q_DECLARE_INTERFACE(joule::EnginePlugin, "joule.EnginePlugin/1")
