#pragma once

#include "editor/plugin/engine_plugin.h"

#include <QObject>

class CoastPlugin : public QObject, public joule::EnginePlugin {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID "joule.EnginePlugin/1")
    Q_INTERFACES(joule::EnginePlugin)

public:
    joule::EngineKind engine() const override;
};
