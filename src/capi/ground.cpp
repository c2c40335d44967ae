// `guarded` runs a lambda and turns exceptions into status codes. `return_handle` does the same, and gives
// the lambda's result to the caller as a new handle. `required` throws for a null argument.
#include "capi/ground.h"

#include "asset/mean_color.h"
#include "asset/splat_maps.h"
#include "capi/guard.h"
#include "capi/result.h"
#include "capi/views.h"
#include "core/work.h"

using namespace tafoni;
using namespace tafoni::capi;

namespace {

/// Enough points that a task's overhead is negligible.
constexpr std::size_t points_per_task = 256;

const Surface& surface_of(const tafoni_ground* ground) {
    return *required(ground, "ground")->land.surface;
}

const Scatter& scatter_of(const tafoni_ground* ground) {
    const std::optional<Scatter>& scatter = required(ground, "ground")->land.scatter;
    if (!scatter) fail(ErrorKind::bad_value, "This ground has no stones. Set 'scatter', to 'boulders' say.");
    return *scatter;
}

/// On a sphere only the spacing is set, since a tile has no planar origin.
Georeference tile_georeference(const Surface& surface, const TileKey& key) {
    const double spacing = surface.spacing(key.level);
    if (surface.datum().is_sphere()) return {.spacing = spacing};
    return {glm::dvec2(key.x, key.z) * (tile_cells * spacing), spacing};
}

Habitat habitat_at(const Surface& surface, const glm::dvec3& position, double spacing) {
    if (!(spacing > 0)) fail(ErrorKind::bad_value, "spacing: {} will not do. Give metres above 0.", spacing);
    return surface.survey({.corner = position, .spacing = spacing})(0, 0);
}

Table habitat_table(std::span<const Habitat> habitats) {
    const auto column = [&]<class Number>(const char* name, Number /*type*/, const auto& read) {
        std::vector<Number> values(habitats.size());
        std::ranges::transform(habitats, values.begin(), read);
        return Table::Column{name, std::move(values)};
    };
    return {{column("height", 0.0, [](const Habitat& habitat) { return habitat.ground.height; }),
             column("depth", 0.0, [](const Habitat& habitat) { return habitat.is_wet ? habitat.depth : 0; }),
             column("biome", std::int64_t{0}, std::mem_fn(&Habitat::biome)),
             column("canopy", 0.0, std::mem_fn(&Habitat::canopy)),
             column("temperature", 0.0, std::mem_fn(&Habitat::temperature)),
             column("moisture", 0.0, std::mem_fn(&Habitat::moisture))}};
}

/// With a `spacing`, each is seated on the ground of that detail.
tafoni_data stones_near(const tafoni_ground* ground, const double* position, double radius, Range sizes,
                        std::optional<double> spacing, const tafoni_context* context) {
    const Scatter& scatter = scatter_of(ground);
    const auto height_at = [&](const glm::dvec3& point) {
        return scatter.surface().sample(point, spacing.value()).height;
    };
    Placements placements = ground->empty_placements();
    for (Stone stone : scatter.stones_near(required_vector(position, "position"), radius, sizes,
                                           CallContext(context).context)) {
        if (spacing) scatter.seat(stone, height_at);
        placements.add(stone.model, stone.transform, stone.id);
    }
    return data_of(std::move(placements));
}

}  // namespace

Placements tafoni_ground::empty_placements() const {
    Placements placements;
    placements.ids.emplace();
    if (!land.scatter) return placements;
    for (const Model& model : land.scatter->models()) placements.prototype_names.push_back(model.name);
    return placements;
}

tafoni_status tafoni_result_ground(const tafoni_result* result, tafoni_ground** ground) {
    return return_handle(ground, [&] {
        if (!required(result, "result")->product.land)
            fail(ErrorKind::bad_value, "A {} has no ground. Make a terrain or a planet.",
                 result->made_from.recipe.generator->name);
        const Land land = result->product.land();
        const Surface& surface = *land.surface;
        return tafoni_ground{land,
                             {surface.datum().radius,
                              surface.datum().root_tiles,
                              surface.finest_level(),
                              surface.spacing(0),
                              {land.place.x, land.place.y, land.place.z},
                              land.scatter ? land.scatter->models().size() : 0}};
    });
}

void tafoni_ground_free(tafoni_ground* ground) {
    delete ground;
}

const tafoni_ground_info* tafoni_ground_describe(const tafoni_ground* ground) {
    return ground ? &ground->info : nullptr;
}

tafoni_status tafoni_ground_sample(const tafoni_ground* ground, const double* positions, size_t count,
                                   double spacing, const tafoni_context* context, float* heights,
                                   float* normals) {
    return guarded([&] {
        const Surface& surface = surface_of(ground);
        required(positions, count, "positions");
        required(heights, count, "heights");
        const auto sample_batch = [&](std::size_t task) {
            for (std::size_t i = task * points_per_task; i < std::min(count, (task + 1) * points_per_task);
                 ++i) {
                const SurfacePoint point =
                    surface.sample(required_vector(positions + 3 * i, "positions"), spacing);
                heights[i] = point.height;
                if (normals) std::copy_n(&point.normal.x, 3, normals + 3 * i);
            }
        };
        if (count <= points_per_task) return sample_batch(0);
        parallel_for(CallContext(context).context, (count + points_per_task - 1) / points_per_task,
                     sample_batch);
    });
}

tafoni_status tafoni_ground_survey(const tafoni_ground* ground, const double* positions, size_t count,
                                   double spacing, const tafoni_context* context, tafoni_data** data) {
    return return_handle(data, [&] {
        const Surface& surface = surface_of(ground);
        required(positions, count, "positions");
        std::vector<Habitat> habitats(count);
        const auto survey = [&](std::size_t i) {
            habitats[i] = habitat_at(surface, required_vector(positions + 3 * i, "positions"), spacing);
        };
        count == 1 ? survey(0) : parallel_for(CallContext(context).context, count, survey);
        tafoni_data answer = data_of(habitat_table(habitats));
        for (const std::string& biome : surface.biomes())
            add_fact(answer, biome, static_cast<std::int64_t>(answer.facts.size()));
        return answer;
    });
}

tafoni_status tafoni_ground_textures(const tafoni_ground* ground, const tafoni_context* context,
                                     tafoni_data** data) {
    return return_handle(data, [&] {
        tafoni_data answer = {"grid"};
        std::size_t index = 0;
        for (const auto& [maps, size] :
             required(ground, "ground")->land.textures(CallContext(context).context)) {
            const std::string name(ground_material_names[index]);
            const glm::vec3 mean = mean_color(maps->color);
            add_grid(answer, name + "_color", color_and_height(*maps));
            add_grid(answer, name + "_detail", slope_occlusion_roughness(*maps));
            add_fact(answer, "name", name, index + 1);
            add_fact(answer, "size", size, index + 1);
            add_fact(answer, "mean", std::vector<double>{mean.r, mean.g, mean.b}, index + 1);
            add_fact(answer, "broad", double{splat_broad_strengths[index]}, index + 1);
            add_fact(answer, "cavity", double{splat_cavity_strengths[index]}, index + 1);
            ++index;
        }
        return answer;
    });
}

tafoni_status tafoni_ground_tile(const tafoni_ground* ground, int level, int64_t x, int64_t z,
                                 tafoni_data** data) {
    return return_handle(data, [&] {
        const Surface& surface = surface_of(ground);
        const TileKey key = {level, x, z};
        tafoni_data answer = {"grid"};
        const Tile& tile = *answer.store.keep(surface.tile(key));
        answer.grids.push_back(grid_view("height", tile.heights, tile_georeference(surface, key)));
        // The geometric error: the most metres by which the tile's children differ from it.
        add_fact(answer, "error", double{surface.error_bound(key)});
        return answer;
    });
}

/// Returns the textures for rendering a tile: the height of the visible surface (ground or water), colours,
/// normals and, on a sphere, up vectors.
tafoni_status tafoni_ground_look(const tafoni_ground* ground, int level, int64_t x, int64_t z,
                                 tafoni_data** data) {
    return return_handle(data, [&] {
        const Surface& surface = surface_of(ground);
        TileLook look = surface.look({level, x, z});
        const Georeference place = tile_georeference(surface, {level, x, z});
        tafoni_data answer = {"grid"};
        add_grid(answer, "surface", std::move(look.heights), place);
        add_grid(answer, "color", std::move(look.color), place);
        add_grid(answer, "normal", std::move(look.normals), place);
        if (look.verticals.size() > 0) add_grid(answer, "vertical", std::move(look.verticals), place);
        return answer;
    });
}

tafoni_status tafoni_ground_stones(const tafoni_ground* ground, const double position[3], double radius,
                                   double least_size, double most_size, const tafoni_context* context,
                                   tafoni_data** data) {
    return return_handle(data, [&] {
        return stones_near(ground, position, radius, {least_size, most_size}, {}, context);
    });
}

tafoni_status tafoni_ground_seated_stones(const tafoni_ground* ground, const double position[3],
                                          double radius, double least_size, double most_size, double spacing,
                                          const tafoni_context* context, tafoni_data** data) {
    return return_handle(data, [&] {
        return stones_near(ground, position, radius, {least_size, most_size}, spacing, context);
    });
}

tafoni_status tafoni_ground_model(const tafoni_ground* ground, size_t index, const tafoni_context* context,
                                  tafoni_data** data) {
    return return_handle(data, [&] {
        const Scatter& scatter = scatter_of(ground);
        if (index >= scatter.models().size())
            fail(ErrorKind::bad_value, "There is no model {}. Give 0 to {}.", index,
                 scatter.models().size() - 1);
        const Model model = scatter.painted_model(static_cast<int>(index), CallContext(context).context);
        tafoni_data answer = data_of(model);
        add_fact(answer, "is-plant", model.is_plant());
        add_fact(answer, "has-impostor", model.has_impostor);
        add_collider_fact(answer, model.collider ? *model.collider : *model.levels.front().mesh);
        return answer;
    });
}
