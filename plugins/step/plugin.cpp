#include "plugins/step/step_import.h"

#include <QObject>

namespace joule::step {

class Plugin : public QObject, public ImporterPlugin {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID "joule.ImporterPlugin/1")
    Q_INTERFACES(joule::ImporterPlugin)

public:
    std::string description() const override { return tr("KDE Step scene").toStdString(); }
    std::vector<std::string> extensions() const override { return {".step"}; }
    Import read(std::string_view bytes, const std::filesystem::path& file) const override {
        return importScene(bytes, file);
    }
};

} // namespace joule::step

#include "plugin.moc"
