#include "editor/experiments/dialog_parts.h"

#include "editor/viewport/icons.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDialog>
#include <QMenu>
#include <QPushButton>

namespace joule::editor {
namespace {

struct Experiments {
    Q_DECLARE_TR_FUNCTIONS(Experiments)
};

} // namespace

QPushButton* exportButton(const std::function<void()>& picture, const std::function<void()>& data) {
    auto* button = new QPushButton(icon("export"), Experiments::tr("&Export"));
    auto* menu = new QMenu(button);
    menu->addAction(Experiments::tr("&Picture…"), picture);
    menu->addAction(Experiments::tr("&Data as CSV…"), data);
    button->setMenu(menu);
    button->setAutoDefault(false);
    button->setEnabled(false);
    return button;
}

void layOutDialog(QDialog& dialog, QLayout* body, QWidget* job, QPushButton* exporter, QPushButton* main) {
    auto* close = new QPushButton(Experiments::tr("Close"));
    close->setAutoDefault(false);
    QObject::connect(close, &QPushButton::clicked, &dialog, &QDialog::reject);
    main->setObjectName("main");
    main->setDefault(true);
    main->setProperty("primary", true);
    auto* foot = new QHBoxLayout;
    foot->addWidget(job, 1);
    for (QPushButton* button : {main, exporter, close}) {
        foot->addWidget(button);
    }
    auto* column = new QVBoxLayout(&dialog);
    column->addLayout(body, 1);
    column->addLayout(foot);
    dialog.resize(980, 620);
}

} // namespace joule::editor
