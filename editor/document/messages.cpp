#include "editor/document/messages.h"

#include <QRegularExpression>

namespace joule::editor {

std::string withoutPaths(const std::string& message, const std::filesystem::path& sceneFile) {
    if (!sceneFile.has_parent_path() || message.find(sceneFile.parent_path().string()) == std::string::npos) {
        return message;
    }
    const auto pattern = [](const std::filesystem::path& path) {
        return QRegularExpression::escape(QString::fromStdString(path.string()));
    };
    const QRegularExpression paths("(?<!\\S)(" + pattern(sceneFile) + "(, line \\d+)?: |" +
                                   pattern(sceneFile.parent_path() / "") + ")");
    return QString::fromStdString(message).remove(paths).toStdString();
}

} // namespace joule::editor
