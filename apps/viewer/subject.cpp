#include "viewer/subject.h"

#include <tafoni/output/choices.h>
#include <tafoni/output/inputs.h>
#include <tafoni/scatter/layers.h>

#include "core/fail.h"
#include "core/work.h"
#include "viewer/pose.h"

#include <fmt/core.h>

namespace tafoni::viewer {
namespace {

constexpr std::size_t most_vertices = 4'000'000;
constexpr double least_flying_bytes = 128 << 20;
/// The widest view is the best of so many, evenly around.
constexpr int headings = 12;
/// The metres to the ground that may block a view.
constexpr std::array blocking_distances = {30.0, 300.0, 3000.0};

/// A flight ends at the first place on a spiral from which no stone above this size is within so many of its
/// radii.
constexpr double least_obstacle = 0.6;
constexpr double standing_room = 2.5;
constexpr int spiral_places = 400;
constexpr double spiral_step = 1.2;

/// A belt with more shapes than this, or with one for each asteroid, is shown with so many.
constexpr int most_shapes = 256;
constexpr int stand_in_shapes = 32;

glm::dvec3 place_to_stand(const Scatter& scatter, const Country& country, const Context& context) {
    const Datum datum = scatter.surface().datum();
    const glm::dvec3& place = country.land.place;
    const double reach = spiral_step * std::sqrt(spiral_places) + standing_room * scatter.sizes().high;
    const std::vector<Stone> stones = scatter.stones_near(place, reach, {least_obstacle, INFINITY}, context);
    for (int i = 0; i < spiral_places; ++i) {
        const glm::dvec3 way = turned(country.heading, datum.vertical_at(place), golden_angle * i);
        const glm::dvec3 tried = datum.at_height(place + way * (spiral_step * std::sqrt(i)), 0);
        const auto is_in_the_way = [&](const Stone& stone) {
            return glm::distance(datum.at_height(stone.transform.translation, 0), tried) <
                   standing_room * stone.transform.scale + 1;
        };
        if (std::ranges::none_of(stones, is_in_the_way)) return tried;
    }
    return place;
}

/// South of the largest asteroid around the sector's middle, so that a flight north passes it.
glm::dvec3 place_to_start(const Sector& sector, const Context& context) {
    const Range all = sector.belt.params().rock_size;
    const Range large = {std::max(all.low, all.high / 4), INFINITY};
    const double reach = std::min(std::cbrt(1 / sector.belt.density_above(large.low)), 20 * all.high);
    const std::vector<Asteroid> near =
        sector.belt.asteroids_in(sector.place - reach, sector.place + reach, large, context);
    if (near.empty()) return sector.place;
    return near.front().transform.translation + glm::dvec3(-1.7, 0.4, 4.5) * near.front().transform.scale;
}

Field field_of(const Sector& sector, const Context& context, const RemarkListener& remark) {
    int shapes = sector.belt.params().shapes;
    if (shapes == 0 || shapes > most_shapes) {
        shapes = stand_in_shapes;
        remark(
            fmt::format("The viewer shows {} shapes in place of the asteroids' own. Give --shapes from 1 to "
                        "{} to see those.",
                        shapes, most_shapes));
    }
    require_memory(context, 16.0 * shapes * sector.pixels * sector.pixels,
                   fmt::format("Painting --pixels {}", sector.pixels));
    Field field = {sector, std::vector<Model>(shapes)};
    field.sector.place = place_to_start(sector, context);
    for (int shape = 0; shape < shapes; ++shape) {
        report_progress(context, "making asteroids", static_cast<double>(shape) / shapes);
        field.models[shape] =
            sector.belt.model(shape, sector.triangles, sector.pixels).painted(quiet(context));
    }
    return field;
}

Country country_of(const Land& land, const Context& context) {
    const Surface& surface = *land.surface;
    const glm::dvec3 up = surface.datum().vertical_at(land.place);
    const glm::dvec3 north =
        level_part(std::abs(up.y) < 0.999 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, -1), up);
    Country country = {land, surface.sample(land.place, 4).height};
    double least_rise = INFINITY;
    for (int i = 0; i < headings; ++i) {
        throw_if_stopped(context);
        const glm::dvec3 heading = turned(north, up, full_turn * i / headings);
        double rise = 0;
        for (const double distance : blocking_distances)
            rise += (surface.sample(land.place + heading * distance, distance / 8).height - country.ground) /
                    distance;
        if (rise >= least_rise) continue;
        least_rise = rise;
        country.heading = heading;
    }
    if (land.scatter) {
        country.land.place = place_to_stand(*land.scatter, country, context);
        country.models = painted_models(*land.scatter, context);
    }
    return country;
}

Scene scene_of(const Product& product, const LayerRequest& request) {
    const auto mesh = std::ranges::find(product.layers, "mesh", &Layer::name);
    if (mesh == product.layers.end()) fail(ErrorKind::bad_value, "This generator makes no mesh to view.");
    if (!mesh->refusal.empty()) throw Error(ErrorKind::bad_value, mesh->refusal);
    return std::get<LayerMaker<Scene>>(mesh->make)(request);
}

}  // namespace

Subject make_subject(const Recipe& recipe, const Context& context) {
    Subject subject = {recipe};
    const RemarkListener remark = [&](const std::string& text) { subject.remarks.push_back(text); };
    Recipe ready = recipe;
    read_inputs(ready.parameters, remark, context);
    choose_again(ready, {}, context);
    const Product product = recipe.generator->make(ready.parameters, context);
    std::ranges::for_each(product.remarks, remark);
    if (product.land) {
        require_memory(context, least_flying_bytes, "Flying over land");
        subject.content = country_of(product.land(), context);
        return subject;
    }
    if (product.sector) {
        subject.content = field_of(*product.sector, context, remark);
        return subject;
    }
    subject.content = scene_of(product, {context, most_vertices, remark});
    if (const std::string shortfall = product.outcome(context).shortfall; !shortfall.empty())
        remark(shortfall);
    return subject;
}

}  // namespace tafoni::viewer
