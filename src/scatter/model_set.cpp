#include "scatter/model_set.h"

#include "asset/srgb.h"
#include "core/fail.h"
#include "core/work.h"
#include "geometry/closed_figure.h"
#include "geometry/meshes.h"
#include "geometry/shading.h"

#include <cassert>

namespace tafoni::scatter {
namespace {

/// The user's mesh, centred and scaled to fit just inside the unit sphere.
Model user_mesh_model(const ScatterLook& look, const std::string& name) {
    const Mesh mesh = validated_mesh(*look.mesh.value, ErrorKind::bad_value);
    const glm::dvec3 centre = bounds_of(mesh).centre();
    // The margin keeps the vertices inside the sphere after rounding to float.
    const double scale = (1 - 1e-6) / bounding_radius(centre, mesh);
    return {name,
            {{std::make_shared<const Mesh>(
                  with_normals(transformed(mesh, {.translation = -centre * scale, .scale = scale}))),
              std::make_shared<const Material>(Material{name})}}};
}

Model tinted(Model model, const Color& tint) {
    for (Model::Level& level : model.levels) {
        Material material = *level.material;
        material.color *= glm::vec4(linear_rgb(tint), 1);
        level.material = std::make_shared<const Material>(material);
    }
    return model;
}

}  // namespace

ModelSet::ModelSet(const ScatterParams& params, std::span<const std::string> names, const Context& context) {
    assert(names.size() == params.layers.size());
    for (const ScatterLayer& layer : params.layers) {
        const ScatterLook& look = layer.look;
        if (!look.mesh.value && !look.mesh.file.path.empty())
            fail(ErrorKind::bad_value,
                 "The mesh '{}' has not been read. Call read_inputs, or put it in mesh.value.",
                 look.mesh.file.path);
        first_models_.push_back(first_models_.back() + (look.mesh.value ? 1 : look.shapes));
    }
    models_.resize(first_models_.back());
    rocks_.resize(models_.size());
    tints_.resize(models_.size());
    contact_points_.resize(models_.size());
    // Each model is a variant (one of the `look.shapes` rocks) of the layer whose range of indices holds it.
    parallel_for(context, models_.size(), [&](std::size_t index) {
        const auto layer =
            std::ranges::upper_bound(first_models_, static_cast<int>(index)) - first_models_.begin() - 1;
        const ScatterLook& look = params.layers[layer].look;
        const int variant = static_cast<int>(index) - first_models_[layer];
        if (look.mesh.value) {
            models_[index] = user_mesh_model(look, names[layer]);
        } else {
            const Seed seed = Random(params.seed).fork(names[layer]).bits(0);
            models_[index] =
                rocks_[index].emplace(look.rock, seed, variant, look.triangles, look.pixels).plain();
            models_[index].name = fmt::format("{}_{}", names[layer], variant);
        }
        models_[index] = tinted(models_[index], look.tint);
        tints_[index] = look.tint;
        contact_points_[index] = contact_points_of(*models_[index].levels.front().mesh, look.sink);
    });
}

Model ModelSet::painted(int model, const Context& context) const {
    if (!rocks_[model]) return models_[model];
    return tinted({models_[model].name, rocks_[model]->painted(context).levels}, tints_[model]);
}

}  // namespace tafoni::scatter
