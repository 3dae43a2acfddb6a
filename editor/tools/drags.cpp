#include "editor/tools/drags.h"

#include "editor/playback/playback.h"
#include "editor/tools/move.h"

#include <unordered_set>

namespace joule::editor {
namespace {

const QString mergeKey = QStringLiteral("viewport drag");

class RubberBand : public Drag {
public:
    RubberBand(Canvas& canvas, const Pointer& pointer)
        : canvas_(canvas), kept_(pointer.modifiers.testFlag(Qt::ShiftModifier) ? canvas.document().selection()
                                                                               : Document::Ids()) {}

    QString move(const Pointer& pointer) override {
        area_ = QRectF(pointer.start, pointer.at).normalized();
        return {};
    }

    void finish() override {
        const std::unordered_set<std::string> known(kept_.begin(), kept_.end());
        for (std::string& id : canvas_.idsIn(area_)) {
            if (!known.contains(id)) {
                kept_.push_back(std::move(id));
            }
        }
        canvas_.document().select(kept_);
    }

    void decorate(Sketch& sketch) override {
        sketch.rectangle(area_,
                         {.fill = withOpacity(canvas_.theme().accent, 0.12), .line = canvas_.theme().accent});
    }

private:
    Canvas& canvas_;
    Document::Ids kept_;
    QRectF area_;
};

class SelectionDrag : public Drag {
public:
    SelectionDrag(Canvas& canvas, const Hit& grabbed, const Pointer& pointer, std::optional<int> axis)
        : canvas_(canvas), move_(canvas, grabbed.id), axis_(axis), grip_(move_.shape().centre) {
        const ShownLane& lane = canvas.lane();
        // Taken from the middle of a run, it stays under the mouse while the others return to their starts.
        if (grabbed.body != noBody && !canvas.isAtStart() && !canvas.document().find(grabbed.id)->is("gas")) {
            lead_ =
                lane.frame->bodies[grabbed.body].position - lane.stage->model->start[grabbed.body].position;
        }
        Solid shown = move_.shape();
        shown.centre += lead_;
        const Ray ray = canvas.camera().ray(pointer.start);
        const std::optional<Interval> inside = shown.crossing(ray);
        grip_ = inside && grabbed.body != noBody ? ray.at(inside->low) : shown.centre;
        canvas.rewind();
    }

    QString move(const Pointer& pointer) override {
        const Snapper snapper(canvas_, pointer.modifiers, move_.ids());
        Freedom free = axis_ ? unitAlong(*axis_) : snapper.freedom();
        Vec3 offset = lead_;
        if (axis_) {
            offset += free * dragAlong(pointer, snapper.camera(), grip_, free);
        } else {
            offset += snapper.pointAt(pointer.at, grip_, snapper.depthAxis()) -
                      snapper.pointAt(pointer.start, grip_, snapper.depthAxis());
        }
        free.z =
            snapper.isPlanar() && snapper.depthAxis() != 2 && !canvas_.lane().stage->model->bodies.empty()
                ? 0
                : free.z;
        offset = move_.snap(offset, free, snapper);
        canvas_.document().edit(
            tr("Move"), [&](Scene& scene) { move_.apply(scene, offset, snapper); }, mergeKey);
        return pointText(move_.shape().centre + offset, snapper.camera());
    }

private:
    Canvas& canvas_;
    Move move_;
    std::optional<int> axis_;
    Vec3 grip_;
    Vec3 lead_{0};
};

class HandleDrag : public Drag {
public:
    HandleDrag(Canvas& canvas, Handle handle)
        : canvas_(canvas), handle_(std::move(handle)),
          original_(*canvas.document().find(canvas.document().selection().front())) {}

    QString move(const Pointer& pointer) override {
        const Snapper snapper(canvas_, pointer.modifiers, {original_.id});
        QString figure;
        const auto change = [&](Scene& scene) {
            if (Object* object = scene.find(original_.id)) {
                *object = original_;
                figure = handle_.drag(*object, pointer, snapper);
            }
        };
        canvas_.document().edit(handle_.label, change, mergeKey);
        return figure;
    }

private:
    Canvas& canvas_;
    Handle handle_;
    Object original_;
};

class PullDrag : public Drag {
public:
    PullDrag(Canvas& canvas, BodyIndex body, const Pointer& pointer) : canvas_(canvas) {
        const ShownLane& lane = canvas.lane();
        const Camera camera = canvas.camera();
        const Solid solid = solidOf(lane.stage->model->bodies[body], lane.frame->bodies[body]);
        isPlanar_ = lane.stage->model->environment.planar;
        grip_ = solid.centre;
        if (solid.isBox) {
            const Ray ray = camera.ray(pointer.start);
            const std::optional<Interval> inside = solid.crossing(ray);
            grip_ = inside ? ray.at((inside->low + inside->high) / 2) : grip_;
            grip_.z = isPlanar_ ? solid.centre.z : grip_.z;
        }
        pull_ = {.at = {.body = body, .point = (grip_ - solid.centre) * solid.axes}, .target = grip_};
        canvas.playback().setPull(pull_);
    }
    PullDrag(const PullDrag&) = delete;
    PullDrag& operator=(const PullDrag&) = delete;
    ~PullDrag() override { canvas_.playback().setPull(std::nullopt); }

    QString move(const Pointer& pointer) override {
        const Camera camera = canvas_.camera();
        pull_.target =
            isPlanar_
                ? camera.onPlane(pointer.at, {.point = grip_, .normal = {0, 0, 1}}).value_or(pull_.target)
                : camera.toWorld(pointer.at, grip_);
        canvas_.playback().setPull(pull_);
        return {};
    }

    void decorate(Sketch& sketch) override {
        const Frame& frame = *canvas_.lane().frame;
        if (pull_.at.body < frame.bodies.size()) {
            const QRgb colour = canvas_.theme().accent;
            sketch.line(positionOf(pull_.at, frame), pull_.target,
                        {.line = colour, .width = 2, .dashed = true});
            if (const auto held = sketch.locate(positionOf(pull_.at, frame))) {
                sketch.disc(*held, 4, {.fill = colour, .line = canvas_.theme().background});
            }
        }
    }

private:
    Canvas& canvas_;
    Pull pull_;
    Vec3 grip_{0};
    bool isPlanar_ = false;
};

} // namespace

std::unique_ptr<Drag> dragRubberBand(Canvas& canvas, const Pointer& pointer) {
    return std::make_unique<RubberBand>(canvas, pointer);
}

std::unique_ptr<Drag> dragSelection(Canvas& canvas, const Hit& grabbed, const Pointer& pointer,
                                    std::optional<int> axis) {
    return std::make_unique<SelectionDrag>(canvas, grabbed, pointer, axis);
}

std::unique_ptr<Drag> dragHandle(Canvas& canvas, const Handle& handle) {
    return std::make_unique<HandleDrag>(canvas, handle);
}

std::unique_ptr<Drag> dragPull(Canvas& canvas, BodyIndex body, const Pointer& pointer) {
    return std::make_unique<PullDrag>(canvas, body, pointer);
}

} // namespace joule::editor
