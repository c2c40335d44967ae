#include "scatter/density_map.h"

#include "core/fail.h"
#include "scatter/sample_bilinear.h"

namespace tafoni::scatter {

void check_density_map(const ScatterRules& rules, const Datum& datum) {
    if (!rules.mask.value && !rules.mask.file.path.empty())
        fail(ErrorKind::bad_value,
             "The mask '{}' has not been read. Call read_inputs, or put its pixels in mask.value.",
             rules.mask.file.path);
    if (!rules.mask.value) return;
    if (rules.mask.value->size() == 0) fail(ErrorKind::bad_value, "The mask has no pixels. Give it some.");
    if (datum.is_sphere() && (rules.mask_origin || rules.mask_size))
        fail(ErrorKind::bad_value,
             "On a planet a mask is a map of the whole globe. Leave out mask-origin and mask-size.");
    if (!datum.is_sphere() && !(rules.mask_origin && rules.mask_size))
        fail(ErrorKind::bad_value, "The mask lies nowhere. Give it a mask-origin and a mask-size.");
}

double density_map_at(const ScatterRules& rules, const Datum& datum, const glm::dvec3& position) {
    const Image* mask = rules.mask.value.get();
    if (!mask) return 1;
    glm::dvec2 uv(0);
    if (datum.is_sphere()) {
        const double axis_distance = std::sqrt(position.x * position.x + position.z * position.z);
        uv = {0.5 + math::atan2(position.x, position.z) / (2 * math::pi),
              math::atan2(axis_distance, position.y) / math::pi};
    } else {
        uv = (glm::dvec2(position.x, position.z) - *rules.mask_origin) /
             glm::dvec2(rules.mask_size->width, rules.mask_size->height);
        if (std::min(uv.x, uv.y) < 0 || std::max(uv.x, uv.y) > 1) return 0;
    }
    const glm::ivec2 size = {mask->width(), mask->height()};
    glm::dvec2 at = uv * glm::dvec2(size) - 0.5;
    // A sphere's mask is equirectangular, and wraps around in longitude.
    const bool wraps = datum.is_sphere();
    if (wraps && at.x < 0) at.x += size.x;
    return sample_bilinear(at, size + glm::ivec2(wraps ? 1 : 0, 0), [mask](int column, int row) {
        const Pixel pixel = (*mask)(column % mask->width(), row);
        // The mean of the colour channels, times alpha.
        return (pixel.red + pixel.green + pixel.blue) * pixel.alpha / (3 * 255.0 * 255.0);
    });
}

}  // namespace tafoni::scatter
