// The generator "plant". It makes a kit of numbered plants, which share their bark and foliage maps.
#include <tafoni/plant/plant.h>
#include <tafoni/recipe/plant_recipe.h>
#include <tafoni/recipe/presets.h>

#include "core/cache.h"
#include "core/describe.h"
#include "core/lazy.h"
#include "product/contact_sheet.h"
#include "product/entries.h"
#include "product/kit_layers.h"

#include <fmt/format.h>

#include <numeric>

namespace tafoni {
namespace {

/// A triangle's memory, with its part of the vertices and their attributes.
constexpr std::size_t bytes_per_plant_triangle = 150;
constexpr SheetStyle plant_sheet_style = {
    .camera_pitch = 12, .is_rooted = true, .ground_color = {0.36F, 0.34F, 0.3F}};

/// The plants of a recipe, grown when they are first asked for and kept while there is room.
class PlantKit : public Kit {
public:
    PlantKit(const PlantRecipe& recipe, const Context& context)
        : Kit{"plant", recipe.name, recipe.count, recipe.first, 1, bytes_of(recipe.plant.kind.detail)},
          params_(recipe.plant),
          materials_([params = recipe.plant](const Context& own) { return plant_materials(params, own); }),
          members_(context.memory_budget / 4) {
        const PlantKind& kind = params_.kind;
        // Room for a veteran's crown, or for a log.
        spacing =
            params_.height.value_or(kind.shape.mature_height).high * std::max(1.5 * kind.shape.width, 1.2);
    }

    [[nodiscard]] const PlantDetail& detail() const { return params_.kind.detail; }
    [[nodiscard]] std::size_t levels() const {
        return detail().triangles.size() + (detail().impostor ? 1 : 0);
    }
    [[nodiscard]] const PlantMaterials& materials(const Context& context) const {
        return materials_(context);
    }

    Plant at(int member) {
        return members_.get(member,
                            [&] {
                                return Member{Plant(params_, index_of(member)), bytes_each};
                            })
            ->plant;
    }

    /// One level of detail of a member. `node_levels` is how many its file's name tells apart.
    Node node(int member, std::size_t level, std::size_t node_levels, const Context& context) {
        const Plant plant = at(member);
        Material material = plant.material(level, materials(context));
        if (plant.has_impostor() && level + 1 == levels()) material.name = name_of(member) + "_impostor";
        return {level_name(name_of(member), level, node_levels), plant.mesh(level),
                std::make_shared<const Material>(std::move(material))};
    }

    /// The finest level of each member, with one material for all.
    NodeMaker finest(const Context& context) {
        return [this, shared = node(0, 0, 1, context).material](int member, const Context& /*own*/) {
            return std::vector<Node>{{name_of(member), at(member).mesh(), shared}};
        };
    }

    /// None if a player can walk through the plant.
    std::vector<Node> collider(int member, const std::string& node_name) {
        const Plant plant = at(member);
        if (plant.collider().triangles.empty()) return {};
        return {{node_name, std::make_shared<const Mesh>(plant.collider())}};
    }

private:
    struct Member {
        Plant plant;
        std::size_t size;

        [[nodiscard]] std::size_t bytes() const { return size; }
    };

    static std::size_t bytes_of(const PlantDetail& detail) {
        return bytes_per_plant_triangle * std::reduce(detail.triangles.begin(), detail.triangles.end());
    }

    PlantParams params_;
    Lazy<PlantMaterials> materials_;
    Cache<int, Member> members_;
};

using SharedPlants = std::shared_ptr<PlantKit>;

/// For `Layer::colliders`, of a scene with a node for each member from `first`.
auto trunks_from(const SharedPlants& kit, int first) {
    return [=](const Scene& scene, const Context& /*context*/) {
        std::vector<Node> trunks;
        for (int i = 0; i < std::ssize(scene.nodes); ++i) {
            for (Node& trunk : kit->collider(first + i, scene.nodes[i].name))
                trunks.emplace_back(std::move(trunk)).transform = scene.nodes[i].transform;
        }
        return trunks;
    };
}

/// Saved to a folder, each member gets a file for each level of detail, such as plant_003_LOD1.
Layer plant_mesh_layer(const SharedPlants& kit) {
    const auto in_one_file = [kit](Request request) {
        return kit->in_one_file(kit->finest(request.context), kit->levels(),
                                static_cast<double>(kit->bytes_each), request);
    };
    Layer layer = {.name = "mesh", .make = in_one_file, .colliders = trunks_from(kit, 0)};
    for (int member = 0; member < kit->count; ++member) {
        for (std::size_t level = 0; level < kit->levels(); ++level) {
            const std::string name =
                level_name(kit->is_numbered() ? kit->name_of(member) : "mesh", level, kit->levels());
            layer.parts.push_back(member_file(member, name, [kit, level](int index, const Context& context) {
                return std::vector{kit->node(index, level, kit->levels(), context)};
            }));
            if (level == 0) layer.parts.back().colliders = trunks_from(kit, member);
        }
    }
    return layer;
}

Shot plant_preview(PlantKit& kit, Request request) {
    const int count = members_on_a_sheet(kit.count, "plants", request);
    return contact_sheet(kit.nodes_of(count, kit.finest(request.context), request.context),
                         plant_sheet_style);
}

/// A layer for the albedo of one material. In a folder it has the normal map beside it.
Layer plant_map_layer(const SharedPlants& kit, const std::string& name, Material PlantMaterials::*material) {
    const auto map_of = [=](std::shared_ptr<const Image> Material::*map) {
        return
            [=](Request request) { return raster_of(*((kit->materials(request.context).*material).*map)); };
    };
    return {
        .name = name,
        .make = map_of(&Material::albedo),
        .parts = {{name + "_color", map_of(&Material::albedo)},
                  {name + "_normal", map_of(&Material::normal)}},
        .refusal = kit->detail().pixels == 0 ? "There are no maps with --pixels 0. Give at least 64." : ""};
}

Outcome plant_outcome(PlantKit& kit, const Context& context) {
    Outcome outcome = {.facts = {{"count", std::int64_t{kit.count}}},
                       .items = std::vector<std::vector<Fact>>(kit.count)};
    kit.for_each(kit.count, context, [&](int member, const Context& /*own*/) {
        const Plant plant = kit.at(member);
        std::vector<double> triangles(plant.levels());
        for (std::size_t level = 0; level < plant.levels(); ++level)
            triangles[level] = static_cast<double>(plant.mesh(level)->triangles.size());
        outcome.items[member] = {
            {"name", kit.name_of(member)}, {"height", plant.height()}, {"triangles", triangles}};
    });
    return outcome;
}

Product make_plant(const Parameters& parameters, const Context& context) {
    const auto& recipe = parameters.as<PlantRecipe>();
    validate(recipe);
    check_plant(recipe.plant);
    check_kit_name(recipe.name);
    const auto kit = std::make_shared<PlantKit>(recipe, context);
    const auto collider = [kit](int member, const Context& /*own*/) {
        return kit->collider(member, kit->name_of(member) + "_collider");
    };
    return {.layers = {plant_mesh_layer(kit),
                       kit->per_member_layer("collider", collider),
                       {"preview", [kit](Request request) { return plant_preview(*kit, request); }},
                       plant_map_layer(kit, "bark", &PlantMaterials::bark),
                       plant_map_layer(kit, "foliage", &PlantMaterials::foliage)},
            .outcome = [kit](const Context& own) { return plant_outcome(*kit, own); },
            .settled = [parameters](const Context& /*own*/) { return parameters; }};
}

}  // namespace

const Schema& PlantRecipe::schema() {
    using Self = PlantRecipe;
    static const Schema table = join({
        {{describe(&Self::count, {.name = "count", .help = "Plants to make", .limits = {1, 10000}}),
          describe(&Self::first,
                   {.name = "first", .help = "Number of the first plant; by default 0", .limits = {0, 1e9}}),
          describe(&Self::name, {.name = "name", .help = "What the names of files and meshes begin with"})}},
        section(&Self::plant, ""),
    });
    return table;
}

PlantKind plant_kind(std::string_view plant_preset) {
    return preset_parameters(find_generator("plant"), plant_preset).as<PlantRecipe>().plant.kind;
}

Generator plant_entry() {
    return {
        .name = "plant",
        .summary = "Trees, shrubs, cacti and grasses, ready for a game",
        .examples = {{"--preset oak -o oak.glb", "one textured tree"},
                     {"--preset spruce --count 6 --crowding 0.8 -o spruces/",
                      "a kit for a forest, with levels of detail and colliders"},
                     {"--preset birch --season autumn --count 3 -o birches.png", "a look at three in autumn"},
                     {"--preset pine --age 2 --state fallen -o log.glb", "a log"}},
        .layers = {{"mesh", "The plants; in a folder, a file for each plant and level", "mesh.glb"},
                   {"collider", "A prism around each trunk", "collider.glb"},
                   {"preview", "A contact sheet", "preview.png"},
                   {"bark", "The bark's albedo map; in a folder, its normal map too"},
                   {"foliage", "The foliage's albedo map, with alpha; in a folder, its normal map too"}},
        .defaults = Parameters(PlantRecipe{}),
        .make = with_common_remarks<make_plant>,
    };
}

}  // namespace tafoni
