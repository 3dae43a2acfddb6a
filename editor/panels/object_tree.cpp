#include "editor/panels/object_tree.h"

#include "editor/panels/labels.h"
#include "editor/viewport/icons.h"

#include <QPainter>
#include <QScopedValueRollback>

#include <map>

namespace joule::editor {

/// An index's internal id is 0 for a category, and for an object its category's row plus 1.
class ObjectTree::Objects : public QAbstractItemModel {
public:
    Objects(Document& document, QObject* parent) : QAbstractItemModel(parent), document_(document) {}

    void relist() {
        beginResetModel();
        std::map<Category, Group> byCategory;
        const std::vector<Object>& objects = document_.scene().objects;
        for (ObjectIndex i = 0; i < objects.size(); ++i) {
            byCategory[objects[i].type->category].members.push_back(i);
        }
        groups_.clear();
        for (auto& [category, group] : byCategory) {
            group.category = category;
            groups_.push_back(std::move(group));
        }
        endResetModel();
    }

    const Object* objectAt(const QModelIndex& at) const {
        if (at.internalId() == 0) {
            return nullptr;
        }
        const ObjectIndex object = groups_[at.internalId() - 1].members[static_cast<std::size_t>(at.row())];
        return object < document_.scene().objects.size() ? &document_.scene().objects[object] : nullptr;
    }

    QModelIndex find(ObjectIndex object) const {
        for (std::size_t group = 0; group < groups_.size(); ++group) {
            const std::vector<ObjectIndex>& members = groups_[group].members;
            const auto found = std::ranges::lower_bound(members, object);
            if (found != members.end() && *found == object) {
                return createIndex(static_cast<int>(found - members.begin()), 0, group + 1);
            }
        }
        return {};
    }

    QModelIndex index(int row, int column, const QModelIndex& above) const override {
        return hasIndex(row, column, above)
                   ? createIndex(row, column, above.isValid() ? static_cast<quintptr>(above.row()) + 1 : 0)
                   : QModelIndex();
    }

    QModelIndex parent(const QModelIndex& child) const override {
        return child.internalId() == 0 ? QModelIndex()
                                       : createIndex(static_cast<int>(child.internalId()) - 1, 0);
    }

    int rowCount(const QModelIndex& above) const override {
        if (!above.isValid()) {
            return static_cast<int>(groups_.size());
        }
        return above.internalId() == 0
                   ? static_cast<int>(groups_[static_cast<std::size_t>(above.row())].members.size())
                   : 0;
    }

    int columnCount(const QModelIndex& /*above*/) const override { return 1; }

    Qt::ItemFlags flags(const QModelIndex& at) const override {
        return at.internalId() == 0
                   ? Qt::ItemIsEnabled
                   : Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable | Qt::ItemNeverHasChildren;
    }

    QVariant data(const QModelIndex& at, int role) const override {
        if (role == Qt::SizeHintRole) {
            return QSize(0, std::max(21, QFontMetrics(QFont()).height() + 6));
        }
        if (const Object* object = objectAt(at)) {
            if (role == Qt::DecorationRole) {
                return icon(toText(object->type->name));
            }
            return role == Qt::DisplayRole || role == Qt::EditRole ? toText(object->id) : QVariant();
        }
        if (role == Qt::ForegroundRole) {
            return QPalette().placeholderText();
        }
        if (role != Qt::DisplayRole || !at.isValid() || at.internalId() != 0) {
            return {};
        }
        const Group& group = groups_[static_cast<std::size_t>(at.row())];
        return QStringLiteral("%1 (%2)").arg(titleOf(group.category)).arg(group.members.size());
    }

    /// Renaming resets the model, which has to wait until the view has closed its editor.
    bool setData(const QModelIndex& at, const QVariant& value, int /*role*/) override {
        if (const Object* object = objectAt(at)) {
            const auto rename = [this, id = object->id, wish = value.toString().trimmed().toStdString()] {
                document_.rename(id, wish);
            };
            QMetaObject::invokeMethod(this, rename, Qt::QueuedConnection);
        }
        return false;
    }

private:
    struct Group {
        Category category = Category::Body;
        std::vector<ObjectIndex> members{};
    };

    Document& document_;
    std::vector<Group> groups_;
};

ObjectTree::ObjectTree(Document& document, QWidget* parent)
    : QTreeView(parent), document_(document), objects_(new Objects(document, this)) {
    setAccessibleName(tr("Objects"));
    setModel(objects_);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(12);
    setMinimumWidth(120);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setIconSize({18, 18});
    setFrameShape(QFrame::NoFrame);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(DoubleClicked);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(&document, &Document::changed, this, [this](const Changes& changes) {
        if (changes.objectList) {
            relist();
        }
    });
    connect(&document, &Document::selectionChanged, this, &ObjectTree::showSelection);
    relist();
}

QModelIndex ObjectTree::indexOf(const std::string& id) const {
    const std::optional<ObjectIndex> object = document_.indexOf(id);
    return object ? objects_->find(*object) : QModelIndex();
}

void ObjectTree::relist() {
    {
        const QScopedValueRollback guard(syncing_, true);
        objects_->relist();
        expandAll();
    }
    showSelection();
}

void ObjectTree::showSelection() {
    if (syncing_) {
        return;
    }
    const QScopedValueRollback guard(syncing_, true);
    std::vector<QModelIndex> rows;
    for (const std::string& id : document_.selection()) {
        rows.push_back(indexOf(id));
    }
    // Thousands of single rows would make every repaint slow, so neighbours form ranges.
    std::ranges::sort(rows, {},
                      [](const QModelIndex& row) { return std::pair(row.internalId(), row.row()); });
    QItemSelection selection;
    for (std::size_t first = 0, last = 0; first < rows.size(); first = ++last) {
        while (last + 1 < rows.size() && rows[last + 1] == rows[last].siblingAtRow(rows[last].row() + 1)) {
            ++last;
        }
        selection.select(rows[first], rows[last]);
    }
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    if (rows.size() == 1) {
        selectionModel()->setCurrentIndex(rows.front(), QItemSelectionModel::NoUpdate);
    }
}

void ObjectTree::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QTreeView::selectionChanged(selected, deselected);
    if (!syncing_) {
        const QScopedValueRollback guard(syncing_, true);
        Document::Ids ids;
        for (const QModelIndex& row : selectionModel()->selectedIndexes()) {
            if (const Object* object = objects_->objectAt(row)) {
                ids.push_back(object->id);
            }
        }
        document_.select(ids);
    }
}

void ObjectTree::paintEvent(QPaintEvent* event) {
    QTreeView::paintEvent(event);
    if (document_.scene().objects.empty()) {
        QPainter painter(viewport());
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(viewport()->rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         tr("No objects yet"));
    }
}

} // namespace joule::editor
