// Levels of detail keep a plant's silhouette and colour, as the ray tracer sees them.
#include "plant/plants.h"
#include "render/shading_point.h"

#include <glm/geometric.hpp>

#include <cmath>

namespace tafoni::test {
namespace {

struct SideView {
    double area = 0;  ///< In squared heights of the plant.
    glm::dvec3 albedo = {0, 0, 0};
};

/// The mean over four level directions that favour none of an impostor's planes.
SideView side_view(const Plant& plant, std::size_t level, const PlantMaterials& materials) {
    constexpr int rays = 110;
    const Scene scene = {
        {{"", plant.mesh(level), std::make_shared<const Material>(plant.material(level, materials))}}};
    const render::RayTracer tracer(scene, {make_executor(1)});
    const auto height = static_cast<float>(plant.height());
    int hits = 0;
    SideView view;
    for (const float azimuth : {0.3F, 1.9F, 3.6F, 5.4F}) {
        const glm::vec3 forward = {std::cos(azimuth), 0, std::sin(azimuth)};
        for (int i = 0; i < 3 * rays * rays; ++i) {
            const glm::vec2 at = (glm::vec2(i / rays, i % rays) + 0.5F) / float{rays} * 1.2F;
            const glm::vec3 origin =
                glm::vec3(forward.z, 0, -forward.x) * (at.x - 1.8F) + glm::vec3(0, at.y, 0) - 4.0F * forward;
            const auto hit = tracer.opaque_hit({origin * height, forward});
            hits += hit ? 1 : 0;
            if (hit) view.albedo += render::shading_point_at(*hit).albedo;
        }
    }
    return {hits * 1.44 / (4 * rays * rays), view.albedo / static_cast<double>(hits)};
}

class PlantLevels : public testing::TestWithParam<std::string> {};

TEST_P(PlantLevels, KeepTheSilhouetteAndTheColour) {
    const PlantParams params = plant_preset(GetParam(), 512);
    const PlantMaterials materials = plant_materials(params);
    for (int index = 0; index < seed_count(2); ++index) {
        const Plant plant(params, index);
        SideView finer = side_view(plant, 0, materials);
        for (std::size_t level = 1; level < plant.levels(); ++level) {
            const SideView coarser = side_view(plant, level, materials);
            EXPECT_NEAR(coarser.area / finer.area, 1, 0.15) << "plant " << index << ", level " << level;
            EXPECT_LT(glm::distance(coarser.albedo, finer.albedo), 0.15 * glm::length(finer.albedo))
                << "plant " << index << ", level " << level;
            finer = coarser;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Plant, PlantLevels, every_plant_preset(), kind_name);

TEST(PlantSeasons, WinterBaresAnOakButNotASpruce) {
    const auto winter_share = [](const char* preset) {
        PlantParams params = plant_preset(preset, 256);
        const double summer = side_view(Plant(params), 0, plant_materials(params)).area;
        params.life.season = Season::winter;
        return side_view(Plant(params), 0, plant_materials(params)).area / summer;
    };
    EXPECT_LT(winter_share("oak"), 0.8);
    EXPECT_EQ(winter_share("spruce"), 1);
}

}  // namespace
}  // namespace tafoni::test
