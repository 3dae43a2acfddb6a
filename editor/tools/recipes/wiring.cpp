#include "editor/tools/recipes/wiring.h"

#include "editor/tools/recipes/recipe.h"
#include "editor/viewport/layout.h"

#include <algorithm>

namespace joule::editor {
namespace {

using Outline = Recipe::Outline;

/// The signal through which it is driven; empty if there is none.
std::string_view inputOf(const Object& actuator) {
    if (actuator.is("heater")) {
        return "power";
    }
    if (actuator.is("process")) {
        return "input";
    }
    return actuator.is("radiator") || actuator.is("stove") ? "level" : "";
}

/// A first guess that settles without much overshoot, for the tuner to improve on.
struct Tuning {
    double setpoint = 0;
    double kp = 1;
    double ti = 0;
};

/// The SIMC rule, with the smaller lags counted as dead time.
Tuning tuningOfProcess(const Object& process) {
    std::vector<double> lags = process.numbers("time_constants");
    lags.resize(std::max<std::size_t>(lags.size(), 1));
    std::ranges::sort(lags, std::greater());
    double delay = process.number("delay");
    for (std::size_t i = 1; i < lags.size(); ++i) {
        delay += lags[i];
    }
    const double lag = std::max({lags.front(), delay / 2, 0.1});
    delay = std::max(delay, lag / 8);
    const double gain = process.number("gain") != 0 ? process.number("gain") : 1;
    const double kp = lag / (2 * delay * gain);
    return {.setpoint = gain / 2,
            .kp = snapped(kp, roundBelow(std::abs(kp) / 10)),
            .ti = std::min(lag, 8 * delay)};
}

Tuning tuningOf(const Object& warmed) {
    if (warmed.is("room")) {
        return {.setpoint = 21, .kp = 0.4, .ti = 3000};
    }
    const double start = warmed.has("temperature") ? warmed.number("temperature") : 20;
    return {.setpoint = snapped(start + 30, 10), .kp = 0.1, .ti = 600};
}

/// One that already reads this temperature, or a new one.
std::string sensorOf(Scene& scene, const std::string& id, bool isRoom) {
    const Value wire = wireFrom(id, "temperature");
    for (const Object& object : scene.objects) {
        if (object.is("sensor") && object.value("measures") == wire) {
            return object.id;
        }
    }
    return append(scene, "sensor", {{"measures", wire}, {"lag", isRoom ? 120 : 2}}).id;
}

void placeSensor(Scene& scene, const Placement& at) {
    const auto channelOf = [](const Object& object) {
        for (const char* name : {"temperature", "output", "position.y", "length", "angle"}) {
            if (std::ranges::find(object.type->channels, name, &ChannelType::name) !=
                object.type->channels.end()) {
                return std::string_view(name);
            }
        }
        return std::string_view();
    };
    const Object* measured =
        Placement::find(scene, at.atStart, [&](const Object& object) { return !channelOf(object).empty(); });
    const Value signal = measured != nullptr ? wireFrom(measured->id, channelOf(*measured)) : Value(0);
    const bool inRoom = measured != nullptr && measured->is("room");
    const Vec3 position =
        inRoom ? pointInRoom(at, *measured) : at.point() + (measured != nullptr ? asideOf(at) : Vec3(0));
    append(scene, "sensor", {{"measures", signal}, {"lag", inRoom ? 120 : 0}, {"position", position}});
}

/// On an actuator, or in a room that has one, it takes control of that.
void placeController(const std::string& type, Scene& scene, const Placement& at) {
    const Object* actuator = Placement::find(scene, at.atStart, canBeControlled);
    const Object* room =
        Placement::find(scene, at.atStart, [](const Object& object) { return object.is("room"); });
    for (const Object& object : scene.objects) {
        if (actuator == nullptr && room != nullptr && canBeControlled(object) && object.declares("room") &&
            object.text("room") == room->id) {
            actuator = &object;
        }
    }
    if (actuator != nullptr) {
        addController(scene, std::string(actuator->id), type);
    } else {
        append(scene, type, {{"setpoint", 1}, {"measure", 0}, {"position", at.point()}});
    }
}

/// On an actuator it goes between that and what drives it.
void placePwm(Scene& scene, const Placement& at) {
    const Object* found =
        Placement::find(scene, at.atStart, [](const Object& object) { return object.declares("level"); });
    if (found == nullptr) {
        append(scene, "pwm",
               {{"input", 0.5},
                {"period", roundBelow(scene.settings.number("duration") / 10 + scene.settings.number("dt"))},
                {"position", at.point()}});
        return;
    }
    const std::string actuator = found->id;
    const std::string pwm = append(scene, "pwm", {{"input", found->value("level")}}).id;
    scene.find(actuator)->set("level", wireFrom(pwm, "output"));
}

/// On a controller it becomes the setpoint.
void placeSchedule(Scene& scene, const Placement& at) {
    const Object* found =
        Placement::find(scene, at.atStart, [](const Object& object) { return object.declares("setpoint"); });
    const std::string controller = found != nullptr ? found->id : std::string();
    const Value day = Value::Map{
        {"from", Value::spelled(6 * 3600, "6 h")}, {"to", Value::spelled(22 * 3600, "22 h")}, {"value", 21}};
    Object& schedule = append(scene, "schedule", {{"periods", Value::List{day}}, {"otherwise", 17}});
    if (controller.empty()) {
        schedule.set("position", at.point());
    } else {
        scene.find(controller)->set("setpoint", wireFrom(schedule.id, "output"));
    }
}

void placeProcess(Scene& scene, const Placement& at) {
    append(scene, "process",
           {{"input", 1}, {"time_constants", Value::List{1.5, 0.3}}, {"position", at.point()}});
}

} // namespace

Value wireFrom(const std::string& id, std::string_view quantity) {
    return Value::Map{{"channel", id + "." + std::string(quantity)}};
}

bool canBeControlled(const Object& actuator) {
    return !inputOf(actuator).empty() && actuator.value(inputOf(actuator))["channel"].isNull();
}

std::string addController(Scene& scene, const std::string& actuatorId, const std::string& type) {
    const Object actuator = *scene.find(actuatorId);
    Tuning tuning;
    Value measure;
    if (actuator.is("process")) {
        tuning = tuningOfProcess(actuator);
        measure = wireFrom(actuatorId, "output");
    } else {
        const Object warmed = *scene.find(actuator.text(actuator.declares("room") ? "room" : "into"));
        tuning = tuningOf(warmed);
        measure = wireFrom(sensorOf(scene, warmed.id, warmed.is("room")), "reading");
        prepareForHeat(scene, warmed.is("room"));
    }
    Object& controller = append(scene, type, {{"setpoint", tuning.setpoint}, {"measure", measure}});
    const std::string id = controller.id;
    if (type == "pid") {
        controller.set("kp", tuning.kp).set("ti", tuning.ti);
    } else if (actuator.is("process")) {
        controller.set("hysteresis", std::abs(tuning.setpoint) / 10);
    }
    Value drive = wireFrom(id, "output");
    if (actuator.is("heater")) {
        drive = drive.with("gain", actuator.value("power").number() > 0 ? actuator.number("power") : 1000);
    }
    scene.find(actuatorId)->set(inputOf(actuator), drive);
    if (type == "pid") {
        showPlot(scene, {{"kind", "pid"}, {"controller", id}});
    }
    return id;
}

Recipes controlRecipes() {
    const QString wiring = Placement::tr("Click a radiator, a heater, a stove or a process to control it.");
    return {
        {"sensor",
         {Outline::None, Placement::tr("Click a room, or whatever else it should measure."), placeSensor}},
        {"pid", {Outline::None, wiring, std::bind_front(placeController, "pid")}},
        {"thermostat", {Outline::None, wiring, std::bind_front(placeController, "thermostat")}},
        {"pwm",
         {Outline::None, Placement::tr("Click a radiator or a stove to drive it in pulses."), placePwm}},
        {"schedule",
         {Outline::None, Placement::tr("Click a controller to give it a setpoint for day and night."),
          placeSchedule}},
        {"process", {Outline::None, Placement::tr("Click to place it."), placeProcess}},
    };
}

} // namespace joule::editor
