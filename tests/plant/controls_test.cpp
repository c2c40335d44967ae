// What the controls of a plant do, and what it gives a game beside its meshes.
#include "plant/plants.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace tafoni::test {
namespace {

double radius_of(const glm::vec3& position) {
    return glm::length(glm::vec2(position.x, position.z));
}

/// The vertices of the wood, and those of the foliage.
std::array<std::span<const glm::vec3>, 2> wood_and_foliage(const Mesh& mesh) {
    const std::size_t first = std::ranges::min(mesh.triangles[mesh.submesh_starts.at(0)]);
    return {std::span(mesh.positions).first(first), std::span(mesh.positions).subspan(first)};
}

double highest(std::span<const glm::vec3> points) {
    return std::ranges::max(points, {}, [](const glm::vec3& point) { return point.y; }).y;
}

TEST(PlantControls, AgeMakesATreeTaller) {
    PlantParams params = plant_preset("oak");
    const double mature = Plant(params).height();
    params.life.age = 0.2;
    EXPECT_LT(Plant(params).height(), 0.4 * mature);
}

TEST(PlantControls, CrowdingNarrowsAndLiftsTheCrown) {
    const auto width_and_middle = [](double crowding) {
        PlantParams params = plant_preset("oak");
        params.life.crowding = crowding;
        const auto mesh = Plant(params).mesh();
        const auto foliage = wood_and_foliage(*mesh)[1];
        glm::dvec2 sum(0);
        for (const glm::vec3& point : foliage) sum += glm::dvec2(radius_of(point), point.y);
        return sum / static_cast<double>(foliage.size());
    };
    const glm::dvec2 ratio = width_and_middle(1) / width_and_middle(0);
    EXPECT_LT(ratio.x, 0.7);
    EXPECT_GT(ratio.y, 1.15);
}

TEST(PlantControls, AFallenTreeLiesOnTheGround) {
    PlantParams params = plant_preset("spruce");
    params.life.state = PlantState::fallen;
    const Plant log(params);
    EXPECT_LT(highest(log.mesh()->positions), 0.1 * log.height());
    EXPECT_GT(log.foot_radius(), 0.3 * log.height());
}

TEST(PlantTrunk, FlaresAndStandsStillWithinItsCollider) {
    const Plant oak(plant_preset("oak"));
    const Mesh& mesh = *oak.mesh();
    const auto wood = wood_and_foliage(mesh)[0];
    Range at_the_ground = {INFINITY, 0};
    Range at_the_chest = {INFINITY, 0};
    for (std::size_t i = 0; i < wood.size(); ++i) {
        if (wood[i].y > 1.8) continue;
        EXPECT_EQ(mesh.wind[i].x, 0);
        Range& radii = wood[i].y < 0.1 ? at_the_ground : at_the_chest;
        if (std::abs(wood[i].y) < 0.1 || wood[i].y > 1)
            radii = {std::min(radii.low, radius_of(wood[i])), std::max(radii.high, radius_of(wood[i]))};
    }
    EXPECT_GT(at_the_ground.high, 1.25 * (at_the_chest.low + at_the_chest.high) / 2);
    EXPECT_GT(highest(oak.collider().positions), 2);
    EXPECT_LT(std::ranges::max(oak.collider().positions, {}, radius_of).x, 3 * at_the_chest.high);
    EXPECT_GT(std::ranges::max(mesh.wind, {}, [](const glm::vec2& wind) { return wind.x; }).x, 0.95);
    EXPECT_TRUE(Plant(plant_preset("grass")).collider().triangles.empty());
}

TEST(Log, HasAColliderAlongItsWholeLength) {
    PlantParams params = plant_preset("birch");
    params.life.state = PlantState::fallen;
    const auto length_of = [](const Mesh& mesh) {
        const auto [west, east] =
            std::ranges::minmax(mesh.positions, {}, [](const glm::vec3& at) { return at.x; });
        return east.x - west.x;
    };
    for (int index = 0; index < 4; ++index) {
        const Plant log(params, index);
        EXPECT_GT(length_of(log.collider()), 0.85 * length_of(*log.mesh())) << index;
    }
}

}  // namespace
}  // namespace tafoni::test
