#include "editor/panels/labels.h"
#include "editor/tools/recipes/recipe.h"
#include "editor/viewport/layout.h"
#include "editor/viewport/number_text.h"

namespace joule::editor {
namespace {

/// A preview builds the whole scene anew at each move of the mouse, so a larger one gets an outline only.
constexpr double heaviestPreview = 3000;

class PlaceTool : public Tool {
public:
    PlaceTool(std::string type, Recipe recipe, Canvas& canvas)
        : Tool(canvas), type_(std::move(type)), recipe_(std::move(recipe)) {
        canvas.rewind();
        // A floor plan is drawn from above, at the scale of a house.
        if (const Scene& scene = document().scene();
            type_ == "room" && !holdsBodies(scene) && !holds(scene, "room")) {
            canvas.moveCamera([](Camera& camera) { aimAtEmptyScene(camera, Projection::Plan); });
        }
    }

    QString hint() const override { return tr("%1: %2 Esc ends.").arg(titleOf(type_), recipe_.hint); }

    void hover(const Pointer& pointer) override {
        pointer_ = pointer;
        preview_ = {};
        if (!canvas().isAtStart() || weightOf(document().scene()) > heaviestPreview) {
            return;
        }
        try {
            Scene trial = document().scene();
            place(trial, pointer);
            preview_ = canvas().drawTrial(trial, static_cast<ObjectIndex>(document().scene().objects.size()));
        } catch (const std::runtime_error&) {
            preview_ = {}; // a click would be refused, and say why
        }
    }

    void leave() override { cancel(); }

    void press(const Pointer& pointer) override {
        canvas().holdCamera();
        canvas().rewind();
        hover(pointer);
    }

    void drag(const Pointer& pointer) override { hover(pointer); }

    void release(const Pointer& pointer) override {
        const std::size_t before = document().scene().objects.size();
        if (document().edit(tr("Add %1").arg(titleOf(type_).toLower()),
                            [&](Scene& scene) { place(scene, pointer); })) {
            const std::vector<Object>& objects = document().scene().objects;
            for (std::size_t i = before; i < objects.size(); ++i) {
                if (objects[i].is(type_)) {
                    document().select({objects[i].id});
                }
            }
        }
        cancel();
    }

    void cancel() override {
        pointer_.reset();
        preview_ = {};
    }

    DrawList preview() const override { return preview_; }

    void decorate(Sketch& sketch) override {
        if (!pointer_) {
            return;
        }
        const Snapper snapper(canvas(), pointer_->modifiers);
        const Placement at = placement(snapper, *pointer_);
        const Ink ink{.line = canvas().theme().accent, .dashed = true};
        QString figure = pointText(at.point(), sketch.camera());
        if (pointer_->dragged && recipe_.outline == Recipe::Outline::Box) {
            const Solid box = Solid::box(at.box(Vec3(at.size)));
            const int axis = snapper.depthAxis();
            Solid flat = box;
            flat.half[axis] = 0;
            flat.centre[axis] = at.start[axis];
            sketch.polygon(flat.face(axis, 1), ink);
            figure = tr("%1 × %2").arg(quantityText(2 * box.half[axis == 0 ? 2 : 0], dim::length),
                                       quantityText(2 * box.half[axis == 1 ? 2 : 1], dim::length));
        } else if (pointer_->dragged && recipe_.outline == Recipe::Outline::Radius) {
            figure = tr("radius %1").arg(quantityText(at.radius(0), dim::length));
        } else if (pointer_->dragged && recipe_.outline == Recipe::Outline::Line) {
            if (preview_.marks.empty()) {
                sketch.line(pointer_->start, pointer_->at, ink);
            }
            figure.clear();
        }
        drawReadout(sketch, pointer_->at, figure);
    }

private:
    Placement placement(const Snapper& snapper, const Pointer& pointer) const {
        const Vec3 start = snapper.pointAt(pointer.start);
        const QSizeF extent = snapper.camera().extent();
        return {.snapper = snapper,
                .lane = canvas().lane(),
                .pointer = pointer,
                .start = start,
                .end = pointer.dragged ? snapper.pointAt(pointer.at, start, snapper.depthAxis()) : start,
                .atStart = canvas().hitsAt(pointer.start),
                .atEnd = canvas().hitsAt(pointer.at),
                .size = roundBelow(std::max(extent.width(), extent.height()) / 9)};
    }

    void place(Scene& scene, const Pointer& pointer) const {
        const Snapper snapper(canvas(), pointer.modifiers);
        recipe_.place(scene, placement(snapper, pointer));
    }

    std::string type_;
    Recipe recipe_;
    std::optional<Pointer> pointer_;
    DrawList preview_;
};

} // namespace

std::unique_ptr<Tool> makePlaceTool(const std::string& type, Canvas& canvas) {
    for (const auto recipesOf : {bodyRecipes, linkRecipes, heatRecipes, controlRecipes}) {
        if (const Recipes recipes = recipesOf(); recipes.contains(type)) {
            return std::make_unique<PlaceTool>(type, recipes.at(type), canvas);
        }
    }
    const ObjectType* declared = findObjectType(type);
    return declared != nullptr ? std::make_unique<PlaceTool>(type, declaredRecipe(*declared), canvas)
                               : nullptr;
}

} // namespace joule::editor
