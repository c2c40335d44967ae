#include "capi/ground.h"

#include "capi/guard.h"
#include "capi/result.h"
#include "capi/views.h"
#include "core/work.h"

using namespace tafoni;
using namespace tafoni::capi;

namespace {

/// Enough points that a task's overhead does not show.
constexpr std::size_t points_per_task = 256;

const Surface& surface_of(const tafoni_ground* ground) {
    return *required(ground, "ground")->land.surface;
}

const Scatter& scatter_of(const tafoni_ground* ground) {
    const std::optional<Scatter>& scatter = required(ground, "ground")->land.scatter;
    if (!scatter) fail(ErrorKind::bad_value, "This ground has no stones. Set 'scatter', to 'boulders' say.");
    return *scatter;
}

/// A planet's tiles have no place on a plane.
Georeference place_of(const Surface& surface, const TileKey& key) {
    const double spacing = surface.spacing(key.level);
    if (surface.datum().is_sphere()) return {.spacing = spacing};
    return {glm::dvec2(key.x, key.z) * (tile_cells * spacing), spacing};
}

}  // namespace

Placements tafoni_ground::no_stones() const {
    Placements none;
    none.ids.emplace();
    if (!land.scatter) return none;
    for (const Model& model : land.scatter->models()) none.prototype_names.push_back(model.name);
    return none;
}

tafoni_status tafoni_result_ground(const tafoni_result* result, tafoni_ground** ground) {
    return hand_over(ground, [&] {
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
        const auto sample_run = [&](std::size_t task) {
            for (std::size_t i = task * points_per_task; i < std::min(count, (task + 1) * points_per_task);
                 ++i) {
                const SurfacePoint point =
                    surface.sample(required_vector(positions + 3 * i, "positions"), spacing);
                heights[i] = point.height;
                if (normals) std::copy_n(&point.normal.x, 3, normals + 3 * i);
            }
        };
        if (count <= points_per_task) return sample_run(0);
        parallel_for(Call(context).context, (count + points_per_task - 1) / points_per_task, sample_run);
    });
}

tafoni_status tafoni_ground_tile(const tafoni_ground* ground, int level, int64_t x, int64_t z,
                                 tafoni_data** data) {
    return hand_over(data, [&] {
        const Surface& surface = surface_of(ground);
        const TileKey key = {level, x, z};
        tafoni_data made = {"grid"};
        const Tile& tile = *made.store.keep(surface.tile(key));
        made.grids.push_back(grid_view("height", tile.heights, place_of(surface, key)));
        add_fact(made, "error", double{surface.error_bound(key)});
        return made;
    });
}

tafoni_status tafoni_ground_look(const tafoni_ground* ground, int level, int64_t x, int64_t z,
                                 tafoni_data** data) {
    return hand_over(data, [&] {
        const Surface& surface = surface_of(ground);
        TileLook look = surface.look({level, x, z});
        const Georeference place = place_of(surface, {level, x, z});
        tafoni_data made = {"grid"};
        add_grid(made, "surface", std::move(look.heights), place);
        add_grid(made, "color", std::move(look.color), place);
        add_grid(made, "normal", std::move(look.normals), place);
        if (look.verticals.size() > 0) add_grid(made, "vertical", std::move(look.verticals), place);
        return made;
    });
}

tafoni_status tafoni_ground_stones(const tafoni_ground* ground, const double position[3], double radius,
                                   double least_size, double most_size, const tafoni_context* context,
                                   tafoni_data** data) {
    return hand_over(data, [&] {
        const std::vector<Stone> stones = scatter_of(ground).stones_near(
            required_vector(position, "position"), radius, {least_size, most_size}, Call(context).context);
        Placements placements = ground->no_stones();
        for (const Stone& stone : stones) placements.add(stone.model, stone.transform, stone.id);
        return data_of(std::move(placements));
    });
}

tafoni_status tafoni_ground_model(const tafoni_ground* ground, size_t index, const tafoni_context* context,
                                  tafoni_data** data) {
    return hand_over(data, [&] {
        const Scatter& scatter = scatter_of(ground);
        if (index >= scatter.models().size())
            fail(ErrorKind::bad_value, "There is no model {}. Give 0 to {}.", index,
                 scatter.models().size() - 1);
        return data_of(scatter.painted_model(static_cast<int>(index), Call(context).context));
    });
}
