#include "plugins/pendulum/game.h"

namespace joule::pendulum {

class Plugin : public QObject, public ActivityPlugin {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID "joule.ActivityPlugin/1")
    Q_INTERFACES(joule::ActivityPlugin)

public:
    QString title() const override { return tr("Daily pendulum"); }
    QString description() const override {
        return tr("Swing a double pendulum through the day's target, and challenge a friend.");
    }
    QWidget* createWindow(const ActivityHost& host) const override { return new Game(host); }
};

} // namespace joule::pendulum

#include "plugin.moc"
