#include "editor/window/autosave.h"

#include "core/scene/scene_file.h"
#include "core/scene/text_file.h"
#include "editor/panels/labels.h"

#include <QDir>
#include <QUuid>

namespace joule::editor {
namespace {

namespace fs = std::filesystem;

constexpr int delayMilliseconds = 2000;

fs::path beside(fs::path copy, const char* extension) { return copy.replace_extension(extension); }

} // namespace

Autosave::Autosave(Document& document, const fs::path& folder)
    : document_(document),
      copy_(folder / (QUuid::createUuid().toString(QUuid::Id128).toStdString() + ".joule")),
      lock_(pathText(beside(copy_, ".lock"))) {
    timer_.setSingleShot(true);
    timer_.setInterval(delayMilliseconds);
    connect(&timer_, &QTimer::timeout, this, &Autosave::write);
    connect(&document, &Document::changed, this, &Autosave::follow);
    connect(&document, &Document::fileStateChanged, this,
            [this] { document_.isModified() ? follow() : discard(copy_); });
}

Autosave::~Autosave() { discard(copy_); }

void Autosave::follow() {
    if (!timer_.isActive()) {
        timer_.start();
    }
}

void Autosave::write() {
    if (!document_.isModified()) {
        return;
    }
    try {
        fs::create_directories(copy_.parent_path());
        if (!lock_.isLocked()) {
            lock_.tryLock();
        }
        writeAtomically(beside(copy_, ".origin"), document_.file().string());
        saveScene(document_.scene(), copy_);
        failing_ = false;
    } catch (const std::runtime_error& error) {
        if (!std::exchange(failing_, true)) {
            emit failed(
                tr("Autosave does not work, so save your work yourself: %1").arg(toText(error.what())));
        }
    }
}

std::vector<Autosave::Orphan> Autosave::orphans() const {
    std::vector<Orphan> found;
    for (const QFileInfo& file :
         QDir(copy_.parent_path()).entryInfoList({"*.joule"}, QDir::Files, QDir::Time)) {
        const fs::path copy = file.filesystemFilePath();
        QLockFile lock(pathText(beside(copy, ".lock")));
        lock.setStaleLockTime(0); // stale only if its process is gone
        if (lock.tryLock()) {
            QFile origin(beside(copy, ".origin"));
            const std::string original =
                origin.open(QIODevice::ReadOnly) ? origin.readAll().toStdString() : "";
            found.push_back({.copy = copy, .original = original, .written = file.lastModified()});
        }
    }
    return found;
}

void Autosave::recover(const Orphan& orphan) {
    // The tables of a scene without a file are relative to the working folder.
    Scene scene =
        movedTo(loadScene(orphan.copy), orphan.original.empty() ? fs::path("untitled") : orphan.original);
    scene.file = orphan.original;
    document_.replace(std::move(scene), orphan.original);
    document_.undoStack().resetClean();
    write();
    if (!failing_) {
        discard(orphan.copy);
    }
}

void Autosave::discard(const fs::path& copy) {
    std::error_code ignored;
    fs::remove(copy, ignored);
    fs::remove(beside(copy, ".origin"), ignored);
}

} // namespace joule::editor
