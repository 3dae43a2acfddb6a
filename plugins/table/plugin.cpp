#include "plugins/table/object_table.h"

#include <QObject>

namespace joule::object_table {

class Plugin : public QObject, public ImporterPlugin {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID "joule.ImporterPlugin/1")
    Q_INTERFACES(joule::ImporterPlugin)

public:
    std::string description() const override { return tr("Table of objects").toStdString(); }
    std::vector<std::string> extensions() const override { return {".csv", ".tsv"}; }
    Import read(std::string_view bytes, const std::filesystem::path& file) const override {
        return readObjects(bytes, file);
    }

    bool canWrite() const override { return true; }
    std::string write(const Scene& scene, std::vector<std::string>& losses) const override {
        return writeObjects(scene, losses);
    }
};

} // namespace joule::object_table

#include "plugin.moc"
