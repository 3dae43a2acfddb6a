#include "core/scene/json.h"
#include "core/scene/scene_file.h"
#include "core/scene/structure.h"
#include "core/scene/text_file.h"

#include <fmt/format.h>

#include <algorithm>

namespace joule {
namespace {

namespace fs = std::filesystem;

void appendLines(std::string& text, std::string_view name, const Value::List& elements) {
    text += fmt::format(",\n  \"{}\": [", name);
    std::string_view separator = "\n    ";
    for (const Value& element : elements) {
        text += std::exchange(separator, ",\n    ");
        text += writeJson(element);
    }
    text += elements.empty() ? "]" : "\n  ]";
}

Value::List objectsOf(const Scene& scene) {
    Value::List objects;
    objects.reserve(scene.objects.size());
    for (const Object& object : scene.objects) {
        if (!object.builder) {
            Value::Map entries{{"id", object.id}, {"type", object.type->name}};
            entries.insert(entries.end(), object.given().begin(), object.given().end());
            objects.emplace_back(std::move(entries));
        }
    }
    return objects;
}

fs::path folderOf(const fs::path& file) { return fs::weakly_canonical(fs::absolute(file).parent_path()); }

/// The value with every relative `file` in it, a lane's too, made to hold from another folder.
Value moved(const Value& value, const fs::path& from, const fs::path& to) {
    if (value.isList()) {
        Value::List elements = value.list();
        for (Value& element : elements) {
            element = moved(element, from, to);
        }
        return elements;
    }
    Value result = value;
    for (const auto& [name, entry] : value.map()) {
        const bool isFile = entry.isText() && (name == "file" || name.ends_with(".file"));
        if (isFile && fs::path(entry.text()).is_relative()) {
            result =
                result.with(name, (from / entry.text()).lexically_normal().lexically_proximate(to).string());
        } else {
            result = result.with(name, moved(entry, from, to));
        }
    }
    return result;
}

void moveFiles(Record& record, const fs::path& from, const fs::path& to) {
    for (const auto& [name, entry] : Value::Map(record.given())) {
        if (entry.isMap() || std::ranges::any_of(entry.list(), &Value::isMap)) {
            record.set(name, moved(entry, from, to));
        }
    }
}

} // namespace

std::string writeScene(const Scene& scene) {
    std::string text = fmt::format("{{\n  \"joule\": {}", formatVersion);
    for (const auto& [name, value] : scene.settings.given()) {
        if (!value.isList()) {
            text += fmt::format(",\n  \"{}\": {}", name, writeJson(value));
        }
    }
    appendLines(text, "objects", objectsOf(scene));
    for (const auto& [name, value] : scene.settings.given()) {
        if (value.isList()) {
            appendLines(text, name, value.list());
        }
    }
    return text + "\n}\n";
}

Scene movedTo(Scene scene, const fs::path& file) {
    if (!scene.file.empty() && folderOf(scene.file) != folderOf(file)) {
        const fs::path from = folderOf(scene.file);
        const fs::path to = folderOf(file);
        moveFiles(scene.settings, from, to);
        for (Object& object : scene.objects) {
            moveFiles(object, from, to);
        }
    }
    scene.file = file;
    return scene;
}

void saveScene(const Scene& scene, const fs::path& file) {
    writeAtomically(file, writeScene(movedTo(scene, file)));
}

} // namespace joule
