#include "planet/map_formulas.h"

#include "core/vector_math.h"
#include "geometry/grid_mesh.h"

namespace tafoni::planet {

std::vector<glm::vec3> bumped_normals(const SurfaceSamples& samples, double bump) {
    std::vector<glm::vec3> normals(samples.heights().size());
    std::ranges::transform(
        samples.slopes(), samples.water(), normals.begin(),
        [&](const glm::vec2& slope, const relief::WaterSample& water) {
            return math::normalize(
                glm::vec3(slope * static_cast<float>(relief::is_standing(water.kind) ? 0 : -bump), 1));
        });
    return normals;
}

std::vector<float> formulas::height(const SurfaceSamples& samples) {
    return samples.heights();
}

std::vector<float> formulas::water(const SurfaceSamples& samples) {
    return transformed<float>(samples.water(), &relief::WaterSample::surface);
}

std::vector<float> formulas::flow(const SurfaceSamples& samples) {
    return transformed<float>(samples.water(), &relief::WaterSample::area);
}

std::vector<float> formulas::temperature(const SurfaceSamples& samples) {
    return transformed<float>(samples.weather(), mean_temperature);
}

std::vector<float> formulas::rainfall(const SurfaceSamples& samples) {
    return transformed<float>(samples.weather(), yearly_rainfall);
}

std::vector<float> formulas::koppen(const SurfaceSamples& samples) {
    return transformed<float>(samples.koppen(), [](Koppen kind) { return static_cast<int>(kind); });
}

std::vector<float> formulas::biome(const SurfaceSamples& samples) {
    return transformed<float>(samples.biome_inputs(), [](const relief::BiomeSample& inputs) {
        return static_cast<int>(biome_of(inputs));
    });
}

std::vector<Pixel> formulas::weights(const SurfaceSamples& samples) {
    return transformed<Pixel>(samples.biome_inputs(), relief::material_weights);
}

std::vector<Pixel> formulas::color(const SurfaceSamples& samples) {
    return natural_colors(samples.biome_inputs());
}

std::vector<Pixel> formulas::orm(const SurfaceSamples& samples) {
    constexpr std::uint8_t water_roughness = 90;  // Out of 255.
    return transformed<Pixel>(samples.biome_inputs(), [](const relief::BiomeSample& inputs) {
        return Pixel{255, is_open_water(inputs) ? water_roughness : std::uint8_t{255}, 0, 255};
    });
}

std::vector<Pixel> formulas::normal(double bump, const SurfaceSamples& samples) {
    return transformed<Pixel>(bumped_normals(samples, bump), [](const glm::vec3& normal) {
        // `normal_pixel` takes X east, Y up and Z south.
        return normal_pixel({normal.x, normal.z, -normal.y});
    });
}

}  // namespace tafoni::planet
