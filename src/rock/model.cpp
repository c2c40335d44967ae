// RockModel: a rock that is centred and scaled to fit the unit ball, so that it can be instanced at any size.
// A `RockKind` holds the parameters that such rocks share: all but the seed, size and level of detail.
// Construction builds the meshes with a plain colour, and `painted` bakes their textures.
#include <tafoni/rock/model.h>

#include "core/describe.h"
#include "core/vector_math.h"
#include "geometry/meshes.h"
#include "platform/float_mode.h"

namespace tafoni {
namespace {

/// Just under 1, so that rounding to float takes no vertex outside the unit ball.
constexpr double model_radius = 1 - 1e-6;

RockParams rock_params_of(const RockKind& kind, const Seed& seed, std::vector<int> triangles, int pixels) {
    RockParams params = {seed,        kind.family, kind.shape,
                         kind.relief, kind.stone,  {std::move(triangles), pixels, kind.flat}};
    params.shape.size = {1, 1};
    return params;
}

}  // namespace

const Schema& RockKind::schema() {
    static const Schema table = [] {
        Schema all =
            join({{{describe(&RockKind::family,
                             {.name = "family", .help = "A word added to the seed of its shapes"}),
                    describe(&RockKind::flat, {.name = "flat", .help = "Shade each triangle flat"})}},
                  section(&RockKind::shape, "Shape"),
                  section(&RockKind::relief, "Relief"),
                  section(&RockKind::stone, "Stone")});
        // Each instance sets its own size.
        std::erase_if(all.parameters, [](const Parameter& parameter) { return parameter.name == "size"; });
        return all;
    }();
    return table;
}

void RockModel::check(const RockKind& kind, std::vector<int> triangles, int pixels) {
    check_rock(rock_params_of(kind, 0, std::move(triangles), pixels));
}

RockModel::RockModel(const RockKind& kind, const Seed& seed, std::int64_t index, std::vector<int> triangles,
                     int pixels)
    : rock_(rock_params_of(kind, seed, std::move(triangles), pixels), index) {
    const StandardFloatMode mode;
    // A floating rock keeps its pivot, the centre of mass. Any other is centred on its bounding box.
    const glm::dvec3 centre =
        kind.shape.pose == RockPose::floating ? glm::dvec3(0) : bounds_of(*rock_.mesh()).centre();
    double radius = 0;
    for (std::size_t level = 0; level < rock_.levels(); ++level)
        radius = std::max(radius, bounding_radius(centre, *rock_.mesh(level)));
    const double scale = model_radius / radius;
    // Asking for 0 pixels gives a plain colour, with no textures.
    const auto material = std::make_shared<const Material>(rock_.material(0, 0));
    for (std::size_t level = 0; level < rock_.levels(); ++level) {
        Mesh mesh = transformed(*rock_.mesh(level), {.translation = -centre * scale, .scale = scale});
        plain_.levels.push_back({std::make_shared<const Mesh>(std::move(mesh)), material});
    }
}

Model RockModel::painted(const Context& context) const {
    Model model = plain_;
    for (std::size_t level = 0; level < model.levels.size(); ++level)
        model.levels[level].material = std::make_shared<const Material>(rock_.material(level, {}, context));
    return model;
}

}  // namespace tafoni
