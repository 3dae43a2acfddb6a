#include "editor/plugin/engine_plugin.h"
#include "plugins/bullet/bullet_engine.h"

#include <QObject>

namespace joule::bullet {

class Plugin : public QObject, public EnginePlugin {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID "joule.EnginePlugin/1")
    Q_INTERFACES(joule::EnginePlugin)

public:
    EngineKind engine() const override { return engineKind(); }
};

} // namespace joule::bullet

#include "plugin.moc"
