#include "core/lab/calibration/match.h"

#include "core/scene/text.h"

namespace joule {

namespace fs = std::filesystem;

std::string fileFromScene(const Scene& scene, const fs::path& file) {
    std::error_code error;
    const fs::path whole = fs::weakly_canonical(fs::current_path() / file, error);
    if (error) {
        throw InputError("cannot be read: " + error.message()).inFile(file.string());
    }
    return (scene.file.empty() ? whole : fs::proximate(whole, fs::absolute(scene.file).parent_path()))
        .string();
}

CalibrationRequest::Match parseMatch(const std::string& text, const Scene& scene, const Value& signal) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || equals + 1 == text.size()) {
        throw InputError("", "--match", "needs CHANNEL=FILE:COLUMN, but is " + inQuotes(text));
    }
    // A file's name and a column's may both hold colons, so the file is the part that exists.
    const std::string source = text.substr(equals + 1);
    std::error_code ignored;
    std::size_t colon = source.find(':');
    while (colon != std::string::npos && !fs::is_regular_file(source.substr(0, colon), ignored)) {
        colon = source.find(':', colon + 1);
    }
    if (colon == std::string::npos && !fs::is_regular_file(source, ignored)) {
        colon = source.rfind(':');
    }
    return {.channel = std::string(withoutPadding(text.substr(0, equals))),
            .signal = signal.with("file", fileFromScene(scene, source.substr(0, colon)))
                          .with("column", colon == std::string::npos ? Value() : source.substr(colon + 1))};
}

} // namespace joule
