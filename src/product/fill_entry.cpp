// The generator "fill", which packs ever smaller shapes into a container. This file turns the result, a
// filling, into layers (named outputs): placements, a drawing, a mesh and PBR maps.
#include <tafoni/fill/layers.h>
#include <tafoni/recipe/fill_recipe.h>

#include "core/lazy.h"
#include "core/work.h"
#include "fill/checks.h"
#include "fill/ground/ground.h"
#include "fill/resolved_plan.h"
#include "product/common_layers.h"
#include "product/entries.h"
#include "product/rock_presets.h"

#include <fmt/format.h>

#include <array>
#include <memory>

namespace tafoni {
namespace {

/// The placed shapes and their baked textures, each computed on first use and shared by all layers.
struct LazyFilling {
    FillPlan plan;
    FillLook look;
    Lazy<Filling> filling;
    Lazy<FillMaps> maps;
};

using SharedFilling = std::shared_ptr<const LazyFilling>;

SharedFilling lazy_filling(const FillPlan& plan, const FillLook& look) {
    const Lazy<Filling> filling([plan](const Context& context) { return fill_space(plan, context); });
    const Lazy<FillMaps> maps([=](const Context& context) {
        // Check the textures' memory first, since placing the shapes is slow.
        fill::require_maps_memory(plan, look, context);
        return fill_maps(filling(context), look, context);
    });
    return std::make_shared<const LazyFilling>(LazyFilling{plan, look, filling, maps});
}

/// The filling's mesh within the request's vertex cap, with a note to the user if shapes were left out.
Scene capped_scene(const LazyFilling& lazy, Request request) {
    const Filling& filling = lazy.filling(request.context);
    Scene scene = fill_scene(filling, lazy.look, request.vertex_cap, request.context);
    if (scene.nodes.size() < filling.placements.size()) {
        request.remark(fmt::format("The mesh holds the largest {} of {} shapes. {}", scene.nodes.size(),
                                   filling.placements.size(),
                                   request.vertex_cap ? "For more, name it: -o shapes.glb."
                                                      : "The rest are too small for its 32-bit floats."));
    }
    remark_on_origin(scene, request);
    return scene;
}

LayerMaker<RasterSource<Pixel>> image_layer(const SharedFilling& lazy, Image TextureSet::*map) {
    return [lazy, map](Request request) {
        const TextureSet& material = lazy->maps(request.context).material;
        return raster_of(material.*map, material.relief.place);
    };
}

RasterSource<float> id_raster(const LazyFilling& lazy, const Context& context) {
    const FillMaps& maps = lazy.maps(context);
    RasterSource<float> ids = raster_of(maps.ids, maps.material.relief.place);
    // A range of 0..65535 makes a 16-bit file store the ids unscaled, if they fit.
    ids.range = [largest_id = std::ranges::max(maps.ids)](const Context& /*context*/) {
        return Range{0, std::max(largest_id, 65535.0F)};
    };
    return ids;
}

/// The layer "prototypes": the models of those shapes that are rocks, scaled to match the placements.
Layer rock_prototypes_layer(const FillPlan& plan) {
    std::vector<PrototypeInfo> rocks;
    std::vector<std::shared_ptr<const fill::FittedModel>> models;
    for (const fill::Prototype& prototype : plan.layout().prototypes) {
        if (!prototype.model) continue;
        rocks.push_back({prototype.name, prototype.model->levels()});
        models.push_back(prototype.model);
    }
    if (rocks.empty())
        return unavailable_layer<Scene>("prototypes",
                                        "needs rocks among the shapes, as in --shape river-pebble.");
    const Lazy<std::vector<Model>> painted([=](const Context& context) {
        std::vector<Model> made(rocks.size());
        parallel_stage(context, "painting stones", made.size(), 1, [&](std::size_t i) {
            made[i] = {rocks[i].name, models[i]->painted(quiet(context))};
        });
        return made;
    });
    return prototypes_layer(rocks, [painted](Request request) { return painted(request.context); });
}

std::vector<std::string> collect_warnings(const FillPlan& plan, const FillLook& look) {
    std::vector<std::string> remarks = plan.remarks();
    const bool are_rocks =
        std::ranges::all_of(plan.layout().prototypes,
                            [](const fill::Prototype& prototype) { return prototype.model != nullptr; });
    const auto same_color = [](const PaletteEntry& a, const PaletteEntry& b) { return a.color == b.color; };
    if (are_rocks && !fill::ground::is_ground(look.finish) &&
        !std::ranges::equal(look.palette, FillLook{}.palette, same_color))
        remarks.emplace_back(
            "Rocks keep their own colours. To change them, edit [[rocks]] in the saved recipe.");
    return remarks;
}

std::vector<Layer> layers_of(const SharedFilling& lazy) {
    const auto perspective = [lazy](Request request) {
        return fill_shot(lazy->filling(request.context), lazy->look, request.context);
    };
    const auto cutaway = [lazy](Request request) {
        return fill_cutaway(lazy->filling(request.context), lazy->look, request.context);
    };
    const auto material_preview = [lazy](Request request) { return lazy->maps(request.context).material; };
    // The preview of a 3D filling is a ray-traced cutaway. If the user chose a surface material (`finish`) or
    // a slice, they want textures, so it shows those instead.
    const bool previews_in_3d =
        lazy->plan.dimensions() == 3 && lazy->look.finish == Finish::plain && !lazy->look.slice;
    return {
        {"placements", [lazy](Request request) { return lazy->filling(request.context).placements; }},
        {"drawing",
         [lazy](Request request) {
             return fill_drawing(lazy->filling(request.context), lazy->look, request.context);
         }},
        {"mesh", [lazy](Request request) { return capped_scene(*lazy, request); }},
        {"preview", previews_in_3d ? Layer::Maker(cutaway) : Layer::Maker(material_preview)},
        {"color", image_layer(lazy, &TextureSet::color)},
        {"height",
         [lazy](Request request) {
             const Heightfield& relief = lazy->maps(request.context).material.relief;
             return raster_of(relief.heights, relief.place);
         }},
        {"normal", image_layer(lazy, &TextureSet::normal)},
        {"occlusion", image_layer(lazy, &TextureSet::occlusion)},
        {"roughness", image_layer(lazy, &TextureSet::roughness)},
        {"id", [lazy](Request request) { return id_raster(*lazy, request.context); }},
        {"perspective", perspective},
        rock_prototypes_layer(lazy->plan),
    };
}

Outcome outcome_of(const Filling& filling) {
    const FillPlan& plan = filling.plan;
    const FillSummary summary = filling.summary();
    constexpr std::array ends = {"complete", "no-room", "gave-up"};
    return {{{"count", summary.count},
             {"coverage", summary.coverage},
             {"fractal-dimension", plan.dimensions() / plan.exponent()},
             {"sizes", std::vector{summary.sizes.low, summary.sizes.high}},
             {"dim", std::int64_t{plan.dimensions()}},
             {"exponent", plan.exponent()},
             {"first-index", plan.first_index()},
             {"end", std::string(ends[static_cast<int>(filling.end)])}},
            filling.shortfall()};
}

/// The recipe with its automatic values replaced by those that the plan chose. Where the user gave a quantity
/// in another form (`max_size` for `first_index`, say), that form is kept. Shapes get explicit names, because
/// saving may rename their files.
FillRecipe recipe_to_save(FillRecipe recipe, const FillPlan& plan) {
    FillParams& params = recipe.filling;
    params.dimensions = plan.dimensions();
    if (!params.fractal_dimension) params.exponent = plan.exponent();
    params.tightness.reset();
    if (!params.max_size) params.first_index = plan.first_index();
    if (!params.coverage && !params.min_size) params.count = plan.summary().count;
    for (ShapeParams& shape : params.shapes) {
        if (shape.name.empty() && shape.file.value) shape.name = shape.shown_name();
    }
    return recipe;
}

Product make_fill(const Parameters& parameters, const Context& context) {
    const auto& recipe = parameters.as<FillRecipe>();
    const FillPlan plan(with_rocks(recipe, context), context);
    fill::check_look(plan, recipe.look);
    const SharedFilling lazy = lazy_filling(plan, recipe.look);
    // In order: the layers, the report, the parameters to save, and the warnings.
    return {layers_of(lazy),
            [lazy](const Context& report_context) { return outcome_of(lazy->filling(report_context)); },
            [saved = recipe_to_save(with_rock_presets_copied(recipe), plan)](const Context& /*context*/) {
                return Parameters(saved);
            },
            collect_warnings(plan, recipe.look)};
}

}  // namespace

Generator fill_entry() {
    return {
        .name = "fill",
        .summary = "Fractal space filling in 1, 2 or 3 dimensions",
        .examples =
            {{"--preset river-pebbles -o pebbles/", "a tileable texture set"},
             {"--preset riverbed -o bed/ -o prototypes=bed/", "the same of real rocks, with a mesh of each"},
             {"--size 4x2 --max-size 30cm --coverage 0.8 --shape square --shape star:2 -o out/",
              "mixed shapes, asked for in metres and coverage"},
             {"--shape leaf.svg --container logo.png -o art.svg", "your own shape, in your own container"},
             {"--shape sphere --container statue.obj --count 20000 -o statue.glb", "a solid of spheres"}},
        .layers = {{"placements", "Each shape's position, scale and rotation", "placements.csv"},
                   {"drawing", "The shapes as SVG; in 3D, the slice", "drawing.svg"},
                   {"mesh", "The shapes as instances of a few meshes", "mesh.glb"},
                   {"preview", "The maps in sunlight; for plain 3D shapes, a cutaway", "preview.png"},
                   {"color", "Unlit colours, clear outside the container", "color.png"},
                   {"height", "Relief in metres", "height.png"},
                   {"normal", "Normal map: red east, green north, blue up", "normal.png"},
                   {"occlusion", "Fraction of the sky's light that arrives", "occlusion.png"},
                   {"roughness", "From glossy black to matt white", "roughness.png"},
                   {"id", "1 plus the index of the shape at each pixel, or 0", "id.tif"},
                   {"perspective", "A ray-traced picture of the mesh"},
                   {"prototypes", "The rocks among the shapes, in a row; in a folder, a file for each"}},
        .defaults = Parameters(FillRecipe{}),
        .make = with_common_remarks<make_fill>,
    };
}

}  // namespace tafoni
