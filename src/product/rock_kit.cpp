#include "product/rock_kit.h"

#include <tafoni/rock/physics.h>

#include "asset/srgb.h"
#include "core/work.h"
#include "geometry/closed_figure.h"
#include "geometry/meshes.h"
#include "geometry/shading.h"
#include "rock/bake.h"

#include <fmt/format.h>

#include <climits>

namespace tafoni {
namespace {

/// The distance between rocks that share a file, as a multiple of the largest possible size.
constexpr double row_spacing = 1.5;

double spacing_of(const RockRecipe& recipe) {
    if (!recipe.kit.mesh.value) return row_spacing * recipe.rock.shape.size.high;
    return row_spacing * bounds_of(std::get<Mesh>(*recipe.kit.mesh.value)).size().x;
}

}  // namespace

std::size_t KitRock::bytes() const {
    std::size_t bytes = rock ? rock->bytes() : 0;
    for (const Node& piece : pieces) bytes += piece.mesh->triangles.size() * bytes_per_rock_triangle;
    return bytes;
}

std::size_t RockKit::CachedMaterial::bytes() const {
    constexpr std::size_t maps = 3;  // Albedo, normal and ORM.
    return sizeof(CachedMaterial) + (material.albedo ? maps * material.albedo->size() * sizeof(Pixel) : 0);
}

// The caches get a quarter of the memory budget for meshes, and a thirty-second for textures.
RockKit::RockKit(RockRecipe recipe, const Context& context)
    : Kit{"rock",           recipe.kit.name,    recipe.kit.count,
          recipe.kit.first, spacing_of(recipe), rock::bytes_to_paint(recipe.rock.detail.pixels)},
      recipe_(std::move(recipe)),
      members_(context.memory_budget / 4),
      materials_(context.memory_budget / 32) {}

KitRock RockKit::make(int member, const Context& context) const {
    const int index = index_of(member);
    KitRock made = {name_of(member)};
    if (recipe_.kit.mesh.value) {
        made.whole = std::make_shared<const Mesh>(with_normals(
            std::get<Mesh>(closed_figure(*recipe_.kit.mesh.value, ErrorKind::bad_input, context))));
    } else {
        made.whole = made.rock.emplace(recipe_.rock, index, context).mesh();
    }
    if (recipe_.mining.fragments == 1) {
        made.pieces.push_back({made.name, made.whole});
        return made;
    }
    const Random random = Random(recipe_.rock.seed).fork("fragments", index);
    for (Fragment& fragment : break_mesh(*made.whole, recipe_.mining, random,
                                         made.rock ? made.rock->fresh_uvs() : Rectangle{}, context)) {
        made.pieces.push_back({fmt::format("{}_fragment_{:03}", made.name, made.pieces.size()),
                               std::make_shared<const Mesh>(std::move(fragment.mesh))});
    }
    return made;
}

std::shared_ptr<const KitRock> RockKit::at(int member, const Context& context) {
    return members_.get(member, [&] { return make(member, context); });
}

Node RockKit::textured_level(int member, std::size_t level, const Context& context,
                             std::optional<int> max_pixels) {
    const auto made = at(member, context);
    const int pixels = std::min(max_pixels.value_or(INT_MAX), recipe_.rock.detail.pixels);
    // A mesh of the user's own has no rock to bake textures from, so it gets a plain colour.
    const auto bake = [&] {
        return CachedMaterial{made->rock ? made->rock->material(level, pixels, context)
                                         : Material{.color = {linear_rgb(recipe_.rock.stone.color), 1}}};
    };
    Material material = materials_.get({member, level, pixels}, bake)->material;
    material.name = level == 0 ? made->name : fmt::format("{}_LOD{}", made->name, level);
    return {level_name(made->name, level, levels()), level == 0 ? made->whole : made->rock->mesh(level),
            std::make_shared<const Material>(std::move(material))};
}

std::vector<Node> RockKit::textured(int member, const Context& context, std::optional<int> max_pixels) {
    const auto material = textured_level(member, 0, context, max_pixels).material;
    std::vector<Node> nodes = at(member, context)->pieces;
    for (Node& node : nodes) node.material = material;
    return nodes;
}

std::vector<Node> RockKit::colliders(int member, const Context& context) {
    std::vector<Node> nodes = at(member, context)->pieces;
    parallel_for(context, nodes.size(), [&](std::size_t i) {
        nodes[i] = {nodes[i].name + "_collider",
                    std::make_shared<const Mesh>(convex_collider(*nodes[i].mesh))};
    });
    return nodes;
}

}  // namespace tafoni
