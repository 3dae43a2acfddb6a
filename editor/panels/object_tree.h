#pragma once

#include "editor/document/document.h"

#include <QTreeView>

namespace joule::editor {

/// The scene's objects under their categories. It shares the document's selection, and renames in place.
class ObjectTree : public QTreeView {
    Q_OBJECT

public:
    explicit ObjectTree(Document& document, QWidget* parent = nullptr);

    QModelIndex indexOf(const std::string& id) const;

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    void paintEvent(QPaintEvent* event) override;

private:
    class Objects;

    void relist();
    void showSelection();

    Document& document_;
    Objects* objects_;
    bool syncing_ = false;
};

} // namespace joule::editor
