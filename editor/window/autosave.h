#pragma once

#include "editor/document/document.h"

#include <QDateTime>
#include <QLockFile>
#include <QTimer>

namespace joule::editor {

/// Keeps a copy of unsaved work in a folder of its own, under a lock that names the running program.
/// A copy whose program is gone was left by a crash or a kill.
class Autosave : public QObject {
    Q_OBJECT

public:
    struct Orphan {
        std::filesystem::path copy{};
        /// The file that the work belongs to; empty if it never had one.
        std::filesystem::path original{};
        QDateTime written{};
    };

    Autosave(Document& document, const std::filesystem::path& folder);
    /// An orderly end removes the copy.
    ~Autosave() override;

    /// The newest first.
    std::vector<Orphan> orphans() const;
    /// Makes it the document, still unsaved. Throws InputError.
    void recover(const Orphan& orphan);
    static void discard(const std::filesystem::path& copy);

signals:
    /// Once, until it has worked again. Plain text.
    void failed(const QString& message);

private:
    void follow();
    void write();

    Document& document_;
    std::filesystem::path copy_;
    QLockFile lock_;
    QTimer timer_;
    bool failing_ = false;
};

} // namespace joule::editor
