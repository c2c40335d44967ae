#include "scatter/plant_model.h"

#include "geometry/meshes.h"

namespace tafoni::scatter {

PlantModel::PlantModel(const PlantParams& params, std::int64_t index, Lazy<PlantMaterials> materials)
    : plant_(params, index), materials_(std::move(materials)) {
    // The margin keeps the vertices inside the sphere after rounding to float.
    for (std::size_t level = 0; level < plant_.levels(); ++level)
        radius_ = std::max(radius_, (1 + 1e-6) * bounding_radius({0, 0, 0}, *plant_.mesh(level)));
    const auto fitted = [&](const Mesh& mesh) {
        return std::make_shared<const Mesh>(transformed(mesh, {.scale = 1 / radius_}));
    };
    PlantParams unpainted = params;
    unpainted.kind.detail.pixels = 0;
    const PlantMaterials colors = plant_materials(unpainted);
    for (std::size_t level = 0; level < plant_.levels(); ++level)
        plain_.levels.push_back(
            {fitted(*plant_.mesh(level)), std::make_shared<const Material>(plant_.material(level, colors))});
    plain_.collider = fitted(plant_.collider());
    plain_.has_impostor = plant_.has_impostor();
}

ContactPoints PlantModel::contact_points() const {
    const double foot = plant_.foot_radius() / radius_;
    return {{{0, 0, 0},
             {foot, 0, 0},
             {0.3 * foot, 0, 0.95 * foot},
             {-0.8 * foot, 0, 0.6 * foot},
             {-0.8 * foot, 0, -0.6 * foot},
             {0.3 * foot, 0, -0.95 * foot}}};
}

Model PlantModel::painted(const Context& context) const {
    Model model = plain_;
    for (std::size_t level = 0; level < model.levels.size(); ++level) {
        const bool is_own = level == 0 || (model.has_impostor && level + 1 == model.levels.size());
        model.levels[level].material =
            is_own ? std::make_shared<const Material>(plant_.material(level, materials_(context)))
                   : model.levels.front().material;
    }
    return model;
}

bool share_materials(const PlantParams& a, const PlantParams& b) {
    const auto key = [](const PlantParams& params) {
        const PlantKind& kind = params.kind;
        return std::tie(kind.family, kind.shape.form, kind.foliage, kind.bark, kind.detail.pixels,
                        params.life.season, params.life.state);
    };
    return key(a) == key(b);
}

}  // namespace tafoni::scatter
