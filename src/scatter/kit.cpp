#include "scatter/kit.h"

#include "asset/srgb.h"
#include "core/fail.h"
#include "core/work.h"
#include "geometry/closed_figure.h"
#include "geometry/meshes.h"
#include "geometry/shading.h"

namespace tafoni::scatter {
namespace {

Model own_model(const ScatterLook& look, const std::string& name) {
    const Mesh mesh = sound_mesh(*look.mesh.value, ErrorKind::bad_value);
    const glm::dvec3 centre = bounds_of(mesh).centre();
    const double scale = (1 - 1e-6) / reach_from(centre, mesh);
    return {name,
            {{std::make_shared<const Mesh>(
                  with_normals(transformed(mesh, {.translation = -centre * scale, .scale = scale}))),
              std::make_shared<const Material>(Material{name})}}};
}

Model tinted(Model model, const Color& tint) {
    for (Model::Level& level : model.levels) {
        Material material = *level.material;
        material.color *= glm::vec4(light_of(tint), 1);
        level.material = std::make_shared<const Material>(material);
    }
    return model;
}

}  // namespace

Kit::Kit(const ScatterParams& params, std::span<const std::string> names, const Context& context) {
    for (const ScatterLayer& layer : params.layers) {
        const ScatterLook& look = layer.look;
        if (!look.mesh.value && !look.mesh.file.path.empty())
            fail(ErrorKind::bad_value,
                 "The mesh '{}' has not been read. Call read_inputs, or put it in mesh.value.",
                 look.mesh.file.path);
        firsts_.push_back(firsts_.back() + (look.mesh.value ? 1 : look.shapes));
    }
    models_.resize(firsts_.back());
    rocks_.resize(models_.size());
    tints_.resize(models_.size());
    feet_.resize(models_.size());
    parallel_for(context, models_.size(), [&](std::size_t index) {
        const auto layer = std::ranges::upper_bound(firsts_, static_cast<int>(index)) - firsts_.begin() - 1;
        const ScatterLook& look = params.layers[layer].look;
        const int variant = static_cast<int>(index) - firsts_[layer];
        if (look.mesh.value) {
            models_[index] = own_model(look, names[layer]);
        } else {
            const Seed seed = Random(params.seed).fork(names[layer]).bits(0);
            models_[index] =
                rocks_[index].emplace(look.rock, seed, variant, look.triangles, look.pixels).plain();
            models_[index].name = fmt::format("{}_{}", names[layer], variant);
        }
        models_[index] = tinted(models_[index], look.tint);
        tints_[index] = look.tint;
        feet_[index] = feet_of(*models_[index].levels.front().mesh, look.sink);
    });
}

Model Kit::painted(int model, const Context& context) const {
    if (!rocks_[model]) return models_[model];
    return tinted({models_[model].name, rocks_[model]->painted(context).levels}, tints_[model]);
}

}  // namespace tafoni::scatter
