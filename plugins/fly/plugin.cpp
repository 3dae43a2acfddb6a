#include "plugins/fly/game.h"

namespace joule::fly {

class Plugin : public QObject, public ActivityPlugin {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID "joule.ActivityPlugin/1")
    Q_INTERFACES(joule::ActivityPlugin)

public:
    QString title() const override { return tr("Fly and collect"); }
    QString description() const override {
        return tr("Throw a ball through gravity, wind and water to collect the targets.");
    }
    QWidget* createWindow(const ActivityHost& host) const override { return new Game(host); }
};

} // namespace joule::fly

#include "plugin.moc"
