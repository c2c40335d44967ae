// Finds the largest asteroid around a ship, makes its mesh from its id, and breaks it where a laser strikes.
#include <tafoni/belt/belt.h>
#include <tafoni/recipe/rock_recipe.h>
#include <tafoni/rock/mining.h>
#include <tafoni/rock/physics.h>

#include <glm/gtc/quaternion.hpp>

#include <cmath>
#include <cstdio>

namespace {

constexpr double density = 1900;

void mine() {
    const tafoni::Belt belt({.seed = "driftwood", .rock = tafoni::rock_kind("asteroid")});
    const glm::dvec3 ship = {1e9, 0, -4e8};
    const tafoni::Asteroid target = belt.asteroids_in(ship - 2000.0, ship + 2000.0, {50, 1000}).at(0);

    // A saved game needs only the id. The mesh has a radius of 1, and the transform gives it its size.
    const tafoni::RockModel model = belt.model(target.id, {3000});
    const tafoni::Mesh& mesh = *model.plain().levels.front().mesh;
    const tafoni::Transform now = target.at(42);
    const double whole = tafoni::mass_properties(mesh, density).mass;
    std::printf("asteroid %lld: %.0f m across, %.3g kg\n", static_cast<long long>(target.id), 2 * now.scale,
                whole * std::pow(now.scale, 3));

    const glm::dvec3 impact = glm::conjugate(now.rotation) * glm::normalize(ship - now.translation);
    const auto fragments =
        tafoni::break_mesh(mesh, {.fragments = 12, .impact = impact}, tafoni::Random(target.id));
    double sum = 0;
    for (const tafoni::Fragment& fragment : fragments) {
        const tafoni::MassProperties body = tafoni::mass_properties(fragment.mesh, density);
        // Each flies on as the spin was carrying it.
        const glm::dvec3 velocity = glm::cross(target.spin, now.rotation * body.centre * now.scale);
        std::printf("  %4.1f%% leaves at %.2f m/s\n", 100 * body.mass / whole, glm::length(velocity));
        sum += body.mass;
    }
    std::printf("%zu fragments hold %.1f%% of the mass\n", fragments.size(), 100 * sum / whole);
}

}  // namespace

int main() {
    try {
        mine();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
