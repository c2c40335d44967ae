#include "plant/silhouette.h"

#include "plant/rasterizer.h"

namespace tafoni::plant {
namespace {

constexpr int silhouette_pixels = 64;

double silhouette_area(const PlantMeshes& plant, const CardStyle& style, const OrthographicView& view) {
    Grid<float> transmitted(view.pixels, view.pixels, 1);
    rasterize(plant.wood, plant.wood.triangles, view,
              [&](const RasterSample& at) { transmitted(at.pixel.x, at.pixel.y) = 0; });
    const auto clearness = static_cast<float>(1 - style.opacity);
    rasterize(plant.foliage, plant.foliage.triangles, view, [&](const RasterSample& at) {
        const glm::vec2 from_middle =
            glm::fract(at.interpolate(plant.foliage.uvs) * glm::vec2(style.cells())) - 0.5F;
        if (math::dot(from_middle, from_middle) < 0.21F) transmitted(at.pixel.x, at.pixel.y) *= clearness;
    });
    double hidden = 0;
    for (const float each : transmitted) hidden += 1 - each;
    return hidden * view.pixel_area;
}

}  // namespace

double side_silhouette(const PlantMeshes& plant, const CardStyle& style, const Box& bounds) {
    constexpr std::array azimuths = {0.0, 1.05, 2.1};
    const glm::dvec3 size = 1.25 * bounds.size();
    const glm::dvec3 down = -upwards * size.y;
    double sum = 0;
    for (const double azimuth : azimuths) {
        const glm::dvec3 right = direction_from(azimuth, 0) * std::max(size.x, size.z);
        sum += silhouette_area(
            plant, style, view_of(bounds.centre() - (right + down) / 2.0, right, down, silhouette_pixels));
    }
    return sum / azimuths.size();
}

}  // namespace tafoni::plant
