#include "viewer/subject.h"

#include <tafoni/io/figures.h>
#include <tafoni/output/choices.h>
#include <tafoni/output/inputs.h>
#include <tafoni/recipe/fill_recipe.h>
#include <tafoni/scatter/layers.h>
#include <tafoni/stream/frame.h>

#include "core/fail.h"
#include "core/parameter_tools.h"
#include "core/work.h"
#include "geometry/outlines.h"
#include "platform/utf8.h"
#include "product/scenery.h"
#include "viewer/swatch.h"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

namespace tafoni::viewer {
namespace {

constexpr std::size_t max_scene_vertices = 4'000'000;
constexpr double min_land_bytes = 128 << 20;  ///< The least memory budget in which terrain can be streamed.
/// The most open view is chosen among this many evenly spaced headings.
constexpr int heading_count = 12;
/// The distances, in metres, at which the ground is tested for blocking a view.
constexpr std::array horizon_probe_distances = {30.0, 300.0, 3000.0};

/// An orbit starts this many degrees from north, so that the window shows two of its sides.
constexpr double overview_heading = 20;
/// Over a whole planet the sun stands higher, so that little of it is in the dark.
constexpr glm::dvec2 globe_sun_offset = {20, 26};

/// The camera must not land inside a stone, so points on a Fibonacci spiral around its destination are tried
/// in turn. Point i lies spiral_step * sqrt(i) metres out. A stone above `min_obstacle_size` metres across
/// blocks the points within `obstacle_clearance_radii` times its radius, plus one metre.
constexpr double min_obstacle_size = 0.6;
constexpr double obstacle_clearance_radii = 2.5;
constexpr int spiral_points = 400;
constexpr double spiral_step = 1.2;

/// The viewer generates every asteroid mesh in advance. If a belt has more than `max_belt_shapes` of them, or
/// a unique one for each asteroid, it uses `substitute_belt_shapes` instead.
constexpr int max_belt_shapes = 256;
constexpr int substitute_belt_shapes = 32;
/// The memory allowed for each texel of an asteroid's texture maps.
constexpr double asteroid_bytes_per_texel = 16.0;

glm::dvec3 clear_position_near_destination(const Scatter& scatter, const LandSubject& subject,
                                           const Context& context) {
    const Datum datum = scatter.surface().datum();
    const glm::dvec3& place = subject.land.place;
    const double search_radius =
        spiral_step * std::sqrt(spiral_points) + obstacle_clearance_radii * scatter.sizes().high;
    const std::vector<Stone> stones =
        scatter.stones_near(place, search_radius, {min_obstacle_size, INFINITY}, context);
    // A player can stand under a tree.
    const auto radius_of = [&](const Stone& stone) {
        return scatter.models()[stone.model].is_plant() ? 0.4 : stone.transform.scale;
    };
    for (int i = 0; i < spiral_points; ++i) {
        const glm::dvec3 direction = yawed(subject.heading, datum.vertical_at(place), golden_angle * i);
        const glm::dvec3 candidate = datum.at_height(place + direction * (spiral_step * std::sqrt(i)), 0);
        const auto is_in_the_way = [&](const Stone& stone) {
            return glm::distance(datum.at_height(stone.transform.translation, 0), candidate) <
                   obstacle_clearance_radii * radius_of(stone) + 1;
        };
        if (std::ranges::none_of(stones, is_in_the_way)) return candidate;
    }
    return place;
}

/// A starting position a few radii south (+Z) of the largest asteroid near `sector.place`, and a little to
/// one side, so that the flight north passes close to it. A `Sector` is a belt with a position in it.
glm::dvec3 belt_start_position(const Sector& sector, const Context& context) {
    const Range all_sizes = sector.belt.params().rock_size;
    const Range large_sizes = {std::max(all_sizes.low, all_sizes.high / 4), INFINITY};
    const double search_radius =
        std::min(std::cbrt(1 / sector.belt.density_above(large_sizes.low)), 20 * all_sizes.high);
    const std::vector<Asteroid> nearby = sector.belt.asteroids_in(
        sector.place - search_radius, sector.place + search_radius, large_sizes, context);
    if (nearby.empty()) return sector.place;
    return nearby.front().transform.translation + glm::dvec3(-1.7, 0.4, 4.5) * nearby.front().transform.scale;
}

BeltSubject make_belt_subject(const Sector& sector, const Context& context, const RemarkListener& remark) {
    int shapes = sector.belt.params().shapes;
    if (shapes == 0 || shapes > max_belt_shapes) {
        shapes = substitute_belt_shapes;
        remark(
            fmt::format("The viewer shows {} shapes in place of the asteroids' own. Give --shapes from 1 to "
                        "{} to see those.",
                        shapes, max_belt_shapes));
    }
    require_memory(context, asteroid_bytes_per_texel * shapes * sector.pixels * sector.pixels,
                   fmt::format("Painting --pixels {}", sector.pixels));
    BeltSubject subject = {sector, std::vector<Model>(shapes)};
    subject.sector.place = belt_start_position(sector, context);
    for (int shape = 0; shape < shapes; ++shape) {
        report_progress(context, "making asteroids", static_cast<double>(shape) / shapes);
        // `painted` bakes the textures.
        subject.models[shape] =
            sector.belt.model(shape, sector.triangles, sector.pixels).painted(quiet(context));
    }
    return subject;
}

/// The heading in which the ground ahead rises least.
glm::dvec3 most_open_heading(const LandSubject& subject, const Context& context) {
    const Land& land = subject.land;
    const glm::dvec3 up = land.surface->datum().vertical_at(land.place);
    std::pair<double, glm::dvec3> best = {INFINITY, subject.north};
    for (int i = 0; i < heading_count; ++i) {
        throw_if_stopped(context);
        const glm::dvec3 heading = yawed(subject.north, up, full_turn * i / heading_count);
        double slope_sum = 0;
        // `sample` takes a position, and the metres between the samples whose detail is wanted.
        for (const double distance : horizon_probe_distances)
            slope_sum += (land.surface->sample(land.place + heading * distance, distance / 8).height -
                          subject.ground_height) /
                         distance;
        if (slope_sum < best.first) best = {slope_sum, heading};
    }
    return best.second;
}

Itinerary itinerary_of(const cli::ViewParams& params, const RemarkListener& remark) {
    if (params.route.empty())
        return {params.walk ? Travel::walk : params.orbit ? Travel::orbit : Travel::fly};
    const Reading<Polyline> line = read_polyline(path_from_utf8(params.route));
    for (const std::string& note : line.notes) remark(fmt::format("{}: {}", params.route, note));
    try {
        return {params.walk ? Travel::walk : Travel::fly, Route(line.value.points)};
    } catch (const Error& error) {
        fail(error.kind(), "{}: {}", params.route, error.what());
    }
}

/// Moves the land's `place` to where the camera starts, and returns the heading there in degrees, if one is
/// called for.
std::optional<double> choose_start(Land& land, const Itinerary& itinerary, const Context& context) {
    if (itinerary.route) {
        const glm::dvec2 start = from_above(itinerary.route->at(0));
        const glm::dvec2 way = from_above(itinerary.route->at(itinerary.route->length() / 8)) - start;
        land.place = land.point_at(start);
        return glm::degrees(std::atan2(way.x, -way.y));
    }
    if (itinerary.travel == Travel::orbit && !land.pictures.look)
        return land.surface->datum().is_sphere() ? 0 : overview_heading;
    if (!itinerary.seeks_view)
        return land.pictures.look ? std::optional(land.pictures.look->x) : std::nullopt;
    const Standpoint standpoint = land.standpoint(context);
    land.place = land.point_at(standpoint.place);
    land.pictures.look = {standpoint.heading, standpoint.pitch};
    return standpoint.heading;
}

LandSubject make_land_subject(Land land, const Itinerary& itinerary, const Context& context) {
    const std::optional<double> heading = choose_start(land, itinerary, context);
    const glm::dvec3 up = land.surface->datum().vertical_at(land.place);
    LandSubject subject = {.land = land,
                           .ground_height = land.surface->sample(land.place, 4).height,
                           .north = horizontal_direction(
                               std::abs(up.y) < 0.999 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, -1), up),
                           .itinerary = itinerary};
    subject.heading =
        heading ? yawed(subject.north, up, glm::radians(*heading)) : most_open_heading(subject, context);
    subject.sun = sun_basis_of(land, subject.north, subject.heading);
    if (itinerary.travel == Travel::orbit && land.surface->datum().is_sphere() && !land.pictures.sun)
        subject.sun.offset = globe_sun_offset;
    subject.weather = weather_of(land, subject.north, subject.sun.sun(default_sun));
    return subject;
}

/// Computes the mesh of a `Product`, which is a generator's result: a list of named outputs (`layers`), each
/// computed on demand. A layer's `refusal` says why it is unavailable.
Scene scene_of(const Product& product, const LayerRequest& request) {
    const auto mesh = std::ranges::find(product.layers, "mesh", &Layer::name);
    if (mesh == product.layers.end()) fail(ErrorKind::bad_value, "This generator makes no mesh to view.");
    if (!mesh->refusal.empty()) throw Error(ErrorKind::bad_value, mesh->refusal);
    return std::get<LayerMaker<Scene>>(mesh->make)(request);
}

/// The maps of a filling with a finish, which are what it is made for. Its mesh has only the bare shapes.
std::optional<TextureSet> finished_maps_of(const Recipe& recipe, const Product& product,
                                           const LayerRequest& request) {
    if (recipe.generator->name != "fill" || recipe.parameters.as<FillRecipe>().look.finish == Finish::plain)
        return std::nullopt;
    const Layer& preview = *std::ranges::find(product.layers, "preview", &Layer::name);
    return std::get<LayerMaker<TextureSet>>(preview.make)(request);
}

}  // namespace

Subject make_bare_subject(const Recipe& recipe, const cli::ViewParams& params, const Context& context) {
    Subject subject = {recipe};
    const RemarkListener remark = [&](const std::string& text) { subject.remarks.push_back(text); };
    Recipe loaded = recipe;
    read_inputs(loaded.parameters, remark, context);
    // A saved recipe stores the values that were chosen automatically. Reset those that are now out of date.
    choose_again(loaded, {}, context);
    const Product product = recipe.generator->make(loaded.parameters, context);
    std::ranges::for_each(product.remarks, remark);
    if (product.land) {
        require_memory(context, min_land_bytes, "Flying over land");
        Itinerary itinerary = itinerary_of(params, remark);
        const Land land = product.land();
        itinerary.seeks_view =
            params.walk || (land.surface->datum().is_sphere() && !land.pictures.camera && !params.orbit &&
                            std::holds_alternative<Auto>(loaded.parameters.get("at").value));
        subject.content = make_land_subject(land, itinerary, context);
        return subject;
    }
    if (params.walk || !params.route.empty()) remark("--walk and --route are for terrain and planets.");
    if (product.sector) {
        subject.content = make_belt_subject(*product.sector, context, remark);
        return subject;
    }
    const LayerRequest request = {context, max_scene_vertices, remark};
    const std::optional<TextureSet> maps = finished_maps_of(recipe, product, request);
    subject.content = maps ? swatch_of(*maps) : scene_of(product, request);
    // A shortfall is a warning that fewer objects fitted than were asked for.
    if (const std::string shortfall = product.outcome(context).shortfall; !shortfall.empty())
        remark(shortfall);
    return subject;
}

bool add_scenery(LandSubject& subject, const Scatter* earlier, const Context& context) {
    Land& land = subject.land;
    bool shares_models = false;
    if (land.scenery) {
        const ScatterParams params = land.scenery(Impostors::with);
        shares_models = earlier && earlier->surface().datum().radius == land.surface->datum().radius &&
                        same_values(Parameters(params), Parameters(earlier->params()));
        land.scatter = shares_models ? earlier->with_surface(land.surface)
                                     : Scatter(params, land.surface, scenery_cache_bytes(context), context);
    }
    // A tile shows only stones that are at least `stone_samples` spacings across.
    if (land.scatter)
        subject.finest_spacing =
            std::min(subject.finest_spacing, land.scatter->sizes().low / stone_samples / 2);
    return shares_models;
}

Subject make_subject(const Recipe& recipe, const cli::ViewParams& params, const Context& context,
                     const Subject* earlier) {
    Subject subject = make_bare_subject(recipe, params, context);
    auto* dressed = std::get_if<LandSubject>(&subject.content);
    if (!dressed) return subject;
    Land& land = dressed->land;
    dressed->textures = land.textures(context);
    const auto* lender = earlier ? std::get_if<LandSubject>(&earlier->content) : nullptr;
    const bool shares_models =
        add_scenery(*dressed, lender && lender->land.scatter ? &*lender->land.scatter : nullptr, context);
    if (!land.scatter) return subject;
    if (!land.pictures.camera && !dressed->itinerary.route)
        land.place = clear_position_near_destination(*land.scatter, *dressed, context);
    dressed->models = shares_models && lender ? lender->models : painted_models(*land.scatter, context);
    return subject;
}

}  // namespace tafoni::viewer
