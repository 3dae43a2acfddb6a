#pragma once

#include "core/mechanics/engine.h"

namespace joule::bullet {

/// A preset with the scene's own choices laid over it. The initial values are Bullet's stock ones.
struct Settings {
    std::string preset = "stock";
    /// Why that preset.
    std::string reason{};
    int substeps = 1;
    int iterations = 10;
    bool sleep = true;
    double restitutionThreshold = 0.2;   ///< m/s
    double splitImpulseThreshold = 0.04; ///< m
    double contactProcessingThreshold = infinity;
    bool continuous = false;
    bool direct = false;
    int frictionDirections = 1;
    double errorReduction = 0.2;
    double warmStarting = 0.85;
};

Settings chooseSettings(const Model& model);

/// The settings by their names in `solver` and `solver.bullet`.
std::vector<std::pair<std::string, std::string>> listSettings(const Settings& settings);

} // namespace joule::bullet
