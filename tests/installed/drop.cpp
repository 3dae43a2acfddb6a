#include "core/lab/simulation.h"
#include "core/scene/scene.h"

#include <iostream>

int main() {
    joule::Scene scene;
    scene.objects.emplace_back("ball", "ball", joule::Value::Map{{"radius", 0.1}});
    joule::Simulation simulation(scene);
    simulation.advanceTo(2);
    std::cout << simulation.read("ball.position.y") << '\n';
}
