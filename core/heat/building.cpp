#include "core/heat/assembly.h"
#include "core/heat/construction.h"
#include "core/heat/floor_plan.h"
#include "core/heat/sun.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace joule::heat {
namespace {

/// Of the sunlight in a room, what lands on the floor; the rest spreads over the other surfaces.
constexpr double floorShareOfSun = 0.5;
constexpr double longestSunlitSubstep = 900;

/// All of a room's pieces that are built alike and face the same node: they have the same temperatures.
struct Wall {
    std::size_t room = 0;
    std::optional<std::size_t> neighbour{};
    Node beyond = 0;
    Chain chain{};
    /// The side, where it matters to sunlight.
    std::optional<std::size_t> side{};
    std::vector<std::size_t> pieces{};
    double area = 0;
};

/// One side of a wall, as a room sees it.
struct Surface {
    /// From the air to the first node, per square metre.
    Network::Link intake{};
    double area = 0;
    double film = 0;
    bool isFloor = false;
};

struct Room {
    const Object* object = nullptr;
    Node air = 0;
    std::vector<Surface> surfaces{};
    /// g-value times area, by side.
    std::array<double, sides.size()> glazing{};
    /// Flows from its air to windows, doors and ventilation.
    std::vector<Probe> losses{};
    std::vector<Node> wallNodes{};

    bool isSunlit() const {
        return std::ranges::any_of(glazing, [](double area) { return area > 0; });
    }
};

std::vector<const Object*> objectsOfType(const Scene& scene, std::string_view type) {
    std::vector<const Object*> found;
    for (const Object& object : scene.objects) {
        if (object.is(type)) {
            found.push_back(&object);
        }
    }
    return found;
}

/// Warm air leaves by the upper half of an opening and cold air enters by the lower:
/// a flow of (Cd/3)·area·√(g·height·ΔT/T), here as W/K^1.5.
double stackCoefficient(double width, double height) {
    constexpr double discharge = 0.6;
    constexpr double airCapacity = 1206;
    constexpr double gravityOverTemperature = 9.81 / 288;
    return airCapacity * discharge / 3 * width * height * std::sqrt(gravityOverTemperature * height);
}

class Builder {
public:
    explicit Builder(Assembly& assembly, const std::vector<const Object*>& rooms)
        : assembly_(assembly), plan_(rooms) {
        for (const Object* room : rooms) {
            roomIndex_.emplace(room, rooms_.size());
            rooms_.push_back({.object = room, .air = assembly.nodeOf(*room)});
        }
    }

    void build() {
        addGround();
        addSun();
        for (const Object& object : assembly_.scene.objects) {
            if (object.is("window") || object.is("door")) {
                addOpening(object);
            }
        }
        for (std::size_t room = 0; room < rooms_.size(); ++room) {
            for (const Wall& wall : wallsOf(room)) {
                addWall(wall);
            }
        }
        for (Room& room : rooms_) {
            addVentilation(room);
            addSunlight(room);
            addChannels(room);
            keepWallTemperatures(room);
        }
    }

private:
    void addGround() {
        for (const Object* outdoors : objectsOfType(assembly_.scene, "outdoors")) {
            if (outdoors->has("ground_temperature")) {
                grounds_.emplace(outdoors, assembly_.addBoundary(*outdoors, "ground_temperature"));
            } else {
                const Probe air = *assembly_.channel(assembly_.indexOf(*outdoors), "temperature");
                assembly_.addChannel(*outdoors, "ground_temperature", air);
            }
        }
    }

    void addSun() {
        const std::vector<const Object*> suns = objectsOfType(assembly_.scene, "sun");
        if (suns.empty()) {
            return;
        }
        const Object& object = *suns.front();
        if (suns.size() > 1) {
            throw InputError(suns[1]->id, "",
                             fmt::format("the scene has a sun already, {}", inQuotes(object.id)));
        }
        sun_ = std::make_shared<Sun>(object, assembly_.outdoors(), assembly_.scene, assembly_.inputs);
        assembly_.network.longestSubstep = std::min(assembly_.network.longestSubstep, longestSunlitSubstep);
        Assembly& now = assembly_;
        now.addChannel(object, "elevation",
                       [&now, sun = sun_] { return sun->position(now.time()).elevation(); });
        now.addChannel(object, "azimuth", [&now, sun = sun_] { return sun->position(now.time()).azimuth(); });
        now.addChannel(object, "direct", [&now, sun = sun_] { return sun->irradiance(now.time()).direct; });
        now.addChannel(object, "diffuse", [&now, sun = sun_] { return sun->irradiance(now.time()).diffuse; });
    }

    Record faceOf(std::size_t room, std::size_t side) const {
        return rooms_[room].object->record("faces").record(sides[side].name);
    }

    /// What a face looks out on; null in a scene without an outdoors.
    const Object* outsideOf(const Record& face) const {
        return face.has("outside") ? &assembly_.referredBy(face, "outside") : assembly_.outdoors();
    }

    void addOpening(const Object& object) {
        const std::size_t index = roomIndex_.at(&assembly_.referredBy(object, "room"));
        const FloorPlan::Opening opening = plan_.cut(object, index);
        Room& room = rooms_[index];
        const Object* other =
            opening.neighbour ? rooms_[*opening.neighbour].object : outsideOf(faceOf(index, opening.side));
        const Node beyond =
            other != nullptr ? assembly_.nodeOf(*other) : assembly_.outdoorAir(object, "wall");
        const double area = object.number("width") * object.number("height");
        if (sun_ && object.is("window") && other->is("outdoors")) {
            room.glazing[opening.side] += object.number("g_value") * area;
        }

        const Network::Link pane{
            .from = room.air, .to = beyond, .conductance = object.number("u_value") * area};
        const Network::PowerLaw draught{.from = room.air,
                                        .to = beyond,
                                        .coefficient =
                                            stackCoefficient(object.number("width"), object.number("height")),
                                        .exponent = 1.5,
                                        .share = assembly_.network.add(assembly_.share(object, "open"))};
        assembly_.link(pane.from, pane.to, pane.conductance);
        assembly_.network.powerLaws.push_back(draught);

        Assembly& now = assembly_;
        const Probe power = [&now, pane, draught] { return now.flow(pane) + now.flow(draught); };
        now.addChannel(object, "power", power);
        now.addChannel(object, "open", [&now, open = *draught.share] { return now.value(open); });
        now.arrows.push_back({opening.centre, sides[opening.side].outward(), power});
        room.losses.push_back(power);
        if (opening.neighbour) {
            rooms_[*opening.neighbour].losses.emplace_back([power] { return -power(); });
        }
    }

    Wall wallOf(const FloorPlan::Piece& piece) const {
        const Room& room = rooms_[piece.room];
        const Record face = faceOf(piece.room, piece.side);
        const Record construction = room.object->record("construction");
        Wall wall{.room = piece.room, .neighbour = piece.neighbour};
        if (piece.neighbour) {
            const Room& other = rooms_[*piece.neighbour];
            const Record partition = room.object->record("partition");
            wall.beyond = other.air;
            wall.side = piece.side;
            wall.chain = chainOf(namesMaterial(partition) ? partition : face, construction, Beyond::Room,
                                 room.isSunlit() || other.isSunlit());
            return wall;
        }
        const Object* outside = outsideOf(face);
        const bool isFloor = piece.side == floorSide;
        const bool isGround = isFloor && grounds_.contains(outside) && plan_.standsOnGround(piece.room);
        wall.chain = chainOf(face, construction, isGround ? Beyond::Ground : Beyond::Air, room.isSunlit());
        wall.side = isFloor && room.isSunlit() ? std::optional(floorSide) : std::nullopt;
        if (outside != nullptr) {
            wall.beyond = isGround ? grounds_.at(outside) : assembly_.nodeOf(*outside);
        } else {
            wall.beyond =
                wall.chain.isAdiabatic() ? room.air : assembly_.outdoorAir(*room.object, "construction");
        }
        return wall;
    }

    std::vector<Wall> wallsOf(std::size_t room) const {
        std::vector<Wall> walls;
        for (const std::size_t index : plan_.piecesOf(room)) {
            const FloorPlan::Piece& piece = plan_.pieces()[index];
            if (piece.room != room || piece.area == 0) {
                continue;
            }
            Wall wall = wallOf(piece);
            auto alike = std::ranges::find_if(walls, [&](const Wall& other) {
                return other.beyond == wall.beyond && other.side == wall.side && other.chain == wall.chain;
            });
            if (alike == walls.end()) {
                alike = walls.insert(alike, std::move(wall));
            }
            alike->pieces.push_back(index);
            alike->area += piece.area;
        }
        return walls;
    }

    void addWall(const Wall& wall) {
        Room& room = rooms_[wall.room];
        const std::vector<double>& resistances = wall.chain.resistances;
        const double whole = std::accumulate(resistances.begin(), resistances.end(), 0.0);
        // A shared wall starts on the slope between its rooms.
        const double inside = assembly_.network.nodes[room.air].temperature;
        const double rise = wall.neighbour ? assembly_.network.nodes[wall.beyond].temperature - inside : 0;
        std::vector<Node> nodes{room.air};
        double depth = 0;
        for (std::size_t i = 0; i < wall.chain.capacities.size(); ++i) {
            depth += resistances[i];
            nodes.push_back(
                assembly_.network.add({.owner = assembly_.indexOf(*room.object),
                                       .capacity = wall.area * wall.chain.capacities[i],
                                       .temperature = inside + rise * (depth < whole ? depth / whole : 1)}));
            room.wallNodes.push_back(nodes.back());
        }
        nodes.push_back(wall.beyond);
        for (std::size_t i = 0; i < resistances.size(); ++i) {
            assembly_.link(nodes[i], nodes[i + 1], wall.area / resistances[i]);
        }

        const Network::Link intake{.from = room.air, .to = nodes[1], .conductance = 1 / resistances.front()};
        room.surfaces.push_back({.intake = intake,
                                 .area = wall.area,
                                 .film = wall.chain.insideFilm,
                                 .isFloor = wall.side == floorSide});
        if (wall.neighbour) {
            rooms_[*wall.neighbour].surfaces.push_back({.intake = {.from = wall.beyond,
                                                                   .to = nodes.end()[-2],
                                                                   .conductance = 1 / resistances.back()},
                                                        .area = wall.area,
                                                        .film = wall.chain.outsideFilm,
                                                        .isFloor = (*wall.side ^ 1U) == floorSide});
        }
        for (const std::size_t index : wall.pieces) {
            const FloorPlan::Piece& piece = plan_.pieces()[index];
            assembly_.arrows.push_back(
                {piece.centre, sides[piece.side].outward(),
                 [&now = assembly_, intake, area = piece.area] { return area * now.flow(intake); }});
        }
    }

    void addVentilation(Room& room) {
        const Vec3 size = room.object->vector("size");
        const double conductance = room.object->number("air_changes") / 3600 * size.x * size.y * size.z *
                                   room.object->number("air_capacity");
        if (conductance > 0) {
            const Network::Link air{.from = room.air,
                                    .to = assembly_.outdoorAir(*room.object, "air_changes"),
                                    .conductance = conductance};
            assembly_.link(air.from, air.to, conductance);
            room.losses.emplace_back([&now = assembly_, air] { return now.flow(air); });
        }
    }

    Slot sunThrough(std::size_t side) {
        if (!sunThrough_[side]) {
            const auto through = [sun = sun_, outward = sides[side].outward()](double time) {
                return sun->through(outward, time);
            };
            sunThrough_[side] = assembly_.network.add({.at = through, .varies = true});
        }
        return *sunThrough_[side];
    }

    void addSunlight(const Room& room) {
        double floorArea = 0;
        double otherArea = 0;
        for (const Surface& surface : room.surfaces) {
            (surface.isFloor ? floorArea : otherArea) += surface.area;
        }
        std::vector<std::pair<Slot, double>> beams;
        for (std::size_t side = 0; side < sides.size(); ++side) {
            if (room.glazing[side] == 0) {
                continue;
            }
            beams.emplace_back(sunThrough(side), room.glazing[side]);
            for (const Surface& surface : room.surfaces) {
                const double share = surface.isFloor ? floorShareOfSun * surface.area / floorArea
                                                     : (1 - floorShareOfSun) * surface.area / otherArea;
                assembly_.network.gains.push_back({.into = surface.intake.to,
                                                   .power = sunThrough(side),
                                                   .scale = share * room.glazing[side]});
            }
        }
        assembly_.addChannel(*room.object, "solar_gain", [&now = assembly_, beams] {
            double sum = 0;
            for (const auto& [irradiance, area] : beams) {
                sum += area * now.value(irradiance);
            }
            return sum;
        });
    }

    void addChannels(const Room& room) {
        Assembly& now = assembly_;
        now.addChannel(*room.object, "surface_temperature", [&now, air = room.air, surfaces = room.surfaces] {
            double area = 0;
            double drop = 0;
            for (const Surface& surface : surfaces) {
                area += surface.area;
                drop += surface.area * surface.film * now.flow(surface.intake);
            }
            return now.temperature(air) - drop / area;
        });
        now.addChannel(*room.object, "heat_loss", [&now, surfaces = room.surfaces, losses = room.losses] {
            double sum = 0;
            for (const Surface& surface : surfaces) {
                sum += surface.area * now.flow(surface.intake);
            }
            for (const Probe& loss : losses) {
                sum += loss();
            }
            return sum;
        });
    }

    /// Saved temperatures no longer apply once the walls have been rebuilt with other cells.
    void keepWallTemperatures(const Room& room) {
        const Value::List& saved = room.object->value("state")["walls"].list();
        if (saved.size() == room.wallNodes.size()) {
            for (std::size_t i = 0; i < saved.size(); ++i) {
                assembly_.network.nodes[room.wallNodes[i]].temperature = saved[i].number();
            }
        }
        if (!room.wallNodes.empty()) {
            assembly_.onSave(*room.object, [&now = assembly_, nodes = room.wallNodes](Object& copy) {
                Value::List temperatures;
                for (const Node node : nodes) {
                    temperatures.emplace_back(now.temperature(node));
                }
                copy.set("state", Value::Map{{"walls", std::move(temperatures)}});
            });
        }
    }

    Assembly& assembly_;
    FloorPlan plan_;
    std::vector<Room> rooms_;
    std::unordered_map<const Object*, std::size_t> roomIndex_;
    std::unordered_map<const Object*, Node> grounds_;
    std::shared_ptr<const Sun> sun_;
    std::array<std::optional<Slot>, sides.size()> sunThrough_;
};

} // namespace

void addBuilding(Assembly& assembly) { Builder(assembly, objectsOfType(assembly.scene, "room")).build(); }

} // namespace joule::heat
