#pragma once

#include <QSize>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

class QPainter;

namespace joule::editor {

using Page = std::function<void(QPainter&)>;

/// The bytes of a "png" or "svg" with the pages one below the other, or of a "pdf". The size is that of a
/// page, in points. Throws InputError for another format.
std::string renderPages(const std::vector<Page>& pages, QSize size, const std::string& format);

/// Its extension in lower case, without the dot.
std::string formatOf(const std::filesystem::path& file);

} // namespace joule::editor
