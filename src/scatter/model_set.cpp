#include "scatter/model_set.h"

#include "asset/srgb.h"
#include "core/fail.h"
#include "core/work.h"
#include "geometry/closed_figure.h"
#include "geometry/meshes.h"
#include "geometry/shading.h"
#include "scatter/plant_model.h"
#include "scatter/vegetation.h"

#include <cassert>
#include <map>

namespace tafoni::scatter {
namespace {

/// The user's mesh with normals, and with whatever else of its own is to be kept.
Mesh shaded_user_mesh(const OpenMeshInput& input) {
    Mesh mesh = *input.value;
    Mesh plain = validated_mesh(mesh, ErrorKind::bad_value);
    if (!input.options.materials || (mesh.uvs.empty() && mesh.colors.empty() && !input.options.material))
        return plain;
    if (const std::string_view flaw = flaw_of(mesh); !flaw.empty())
        fail(ErrorKind::bad_value, "The mesh cannot be scattered: {}.", flaw);
    const auto is_unit = [](const glm::vec3& normal) { return std::abs(math::length(normal) - 1) < 0.01F; };
    if (mesh.normals.empty() || !std::ranges::all_of(mesh.normals, is_unit)) set_smooth_normals(mesh);
    for (glm::vec3& normal : mesh.normals) normal = math::normalize(normal);
    if (!mesh.uvs.empty() && mesh.tangents.empty()) add_tangents(mesh);
    return mesh;
}

/// The user's mesh, centred and scaled to fit just inside the unit sphere.
Model user_mesh_model(const OpenMeshInput& input, const std::string& name) {
    Mesh mesh = shaded_user_mesh(input);
    const glm::dvec3 centre = bounds_of(mesh).centre();
    // The margin keeps the vertices inside the sphere after rounding to float.
    const double scale = (1 - 1e-6) / bounding_radius(centre, mesh);
    mesh = transformed(std::move(mesh), {.translation = -centre * scale, .scale = scale});
    const bool has_material = input.options.materials && input.options.material;
    // It may be open, so both its sides are drawn.
    return {
        name,
        {{std::make_shared<const Mesh>(mesh.normals.empty() ? with_normals(mesh) : std::move(mesh)),
          has_material ? input.options.material
                       : std::make_shared<const Material>(Material{.name = name, .is_two_sided = true})}}};
}

/// Whether the user's mesh has colours of its own, which the layer's tint would spoil.
bool has_own_colors(const OpenMeshInput& input) {
    const Material* material = input.options.material.get();
    const auto is_colored = [](const Material& each) { return each.albedo || each.color != glm::vec4(1); };
    if (!input.options.materials) return false;
    return !input.value->colors.empty() ||
           (material && (is_colored(*material) ||
                         std::ranges::any_of(material->submaterials,
                                             [&](const auto& each) { return each && is_colored(*each); })));
}

Material tinted(Material material, const Color& tint) {
    material.color *= glm::vec4(linear_rgb(tint), 1);
    for (auto& submaterial : material.submaterials) {
        if (submaterial) submaterial = std::make_shared<const Material>(tinted(*submaterial, tint));
    }
    return material;
}

Model named_and_tinted(Model model, const std::string& name, const Color& tint) {
    model.name = name;
    for (Model::Level& level : model.levels)
        level.material = std::make_shared<const Material>(tinted(*level.material, tint));
    return model;
}

/// What is needed to build one model.
struct ModelTask {
    std::string name;
    Color tint;
    std::function<std::pair<Model, ModelSet::Details>()> build;
};

void add_rock_tasks(const ScatterLook& look, const std::string& name, const Seed& seed,
                    std::vector<ModelTask>& tasks) {
    for (int shape = 0; shape < look.shapes; ++shape) {
        tasks.push_back(
            {fmt::format("{}_{}", name, shape), look.tint, [&look, seed, shape] {
                 const RockModel rock(look.rock, seed, shape, look.triangles, look.pixels);
                 const Model& model = rock.plain();
                 return std::pair(
                     model,
                     ModelSet::Details{contact_points_of(*model.levels.front().mesh, look.sink),
                                       [rock](const Context& context) { return rock.painted(context); }});
             }});
    }
}

void add_plant_tasks(const ScatterLayer& layer, const std::string& name, const Seed& seed,
                     std::vector<ModelTask>& tasks) {
    std::vector<std::pair<PlantParams, Lazy<PlantMaterials>>> painters;
    std::map<std::string, int> shapes_of_family;
    for (const ScatterPlant& species : layer.plants) {
        const PlantParams params = plant_params(layer, species, seed);
        const auto same = std::ranges::find_if(
            painters, [&](const auto& other) { return share_materials(other.first, params); });
        const Lazy<PlantMaterials> materials =
            same != painters.end() ? same->second : Lazy<PlantMaterials>([params](const Context& context) {
                return plant_materials(params, alone(context));
            });
        painters.emplace_back(params, materials);
        const std::string& family = params.kind.family;
        const std::string prefix =
            family.empty() || family == name ? name : fmt::format("{}_{}", name, family);
        for (int shape = 0; shape < layer.look.shapes; ++shape) {
            const int index = shapes_of_family[prefix]++;
            tasks.push_back({fmt::format("{}_{}", prefix, index), layer.look.tint, [=] {
                                 const PlantModel plant(params, index, materials);
                                 return std::pair(plant.plain(),
                                                  ModelSet::Details{plant.contact_points(),
                                                                    [plant](const Context& context) {
                                                                        return plant.painted(context);
                                                                    },
                                                                    plant.radius()});
                             }});
        }
    }
}

void add_mesh_task(const ScatterLook& look, const std::string& name, std::vector<ModelTask>& tasks) {
    if (!look.mesh.value)
        fail(ErrorKind::bad_value,
             "The mesh '{}' has not been read. Call read_inputs, or put it in mesh.value.",
             look.mesh.file.path);
    tasks.push_back({name, has_own_colors(look.mesh) ? Color{255, 255, 255} : look.tint, [&] {
                         const Model model = user_mesh_model(look.mesh, name);
                         return std::pair(model, ModelSet::Details{contact_points_of(
                                                     *model.levels.front().mesh, look.sink)});
                     }});
}

}  // namespace

ModelSet::ModelSet(const ScatterParams& params, std::span<const std::string> names, const Context& context) {
    assert(names.size() == params.layers.size());
    std::vector<ModelTask> tasks;
    for (const ScatterLayer& layer : params.layers) {
        const std::string& name = names[layers_.size()];
        const Seed seed = Random(params.seed).fork(name).bits(0);
        const bool has_mesh = layer.look.mesh.value || !layer.look.mesh.file.path.empty();
        if (has_mesh && !layer.plants.empty())
            fail(ErrorKind::bad_value,
                 "The layer '{}' has both plants and a mesh. Give the mesh a layer of its own.", name);
        layers_.push_back({static_cast<int>(tasks.size()), has_mesh ? 1 : layer.look.shapes});
        if (has_mesh) {
            add_mesh_task(layer.look, name, tasks);
        } else if (layer.plants.empty()) {
            add_rock_tasks(layer.look, name, seed, tasks);
        } else {
            add_plant_tasks(layer, name, seed, tasks);
        }
    }
    models_.resize(tasks.size());
    details_.resize(tasks.size());
    parallel_for(context, tasks.size(), [&](std::size_t i) {
        std::tie(models_[i], details_[i]) = tasks[i].build();
        models_[i] = named_and_tinted(models_[i], tasks[i].name, tasks[i].tint);
        details_[i].tint = tasks[i].tint;
    });
}

Model ModelSet::painted(int model, const Context& context) const {
    const Details& details = details_[model];
    return details.paint ? named_and_tinted(details.paint(context), models_[model].name, details.tint)
                         : models_[model];
}

}  // namespace tafoni::scatter
