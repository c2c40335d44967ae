// The `Scatter` class, which strews stones over a plane or a sphere. It validates parameters and queries,
// runs the hard-core sampler (random placement of discs without overlap), and turns the accepted discs into
// posed stones.
//
// A layer is one kind of stone. A stone's footprint is the disc that it keeps to itself, whose diameter is
// `ScatterSizes::footprint` times the stone's size. The datum is the plane or sphere at height 0.
// `Scatter::World` is the state that copies of a scatter share. Lengths are in metres.
#include "core/fail.h"
#include "core/math.h"
#include "core/vector_math.h"
#include "geometry/outlines.h"
#include "platform/float_mode.h"
#include "scatter/suitability_filter.h"

namespace tafoni {
namespace {

using namespace scatter;

constexpr std::size_t max_layers = 32;
constexpr double hectare = 10000;  ///< In square metres.
constexpr double max_coordinate = 1.1e13;

/// Stones in a depression of a planet lie closer together than their projections on the datum do. To keep
/// them from overlapping, discs are sampled on a sphere below the datum, at the depth
///   min(max_ground_depth, max_ground_depth_fraction * radius).
constexpr double max_ground_depth = 20000;
constexpr double max_ground_depth_fraction = 0.1;
/// The largest radius of a query on a sphere, in radii of the sphere.
constexpr double max_query_radii = 0.7;

/// Indices for `Candidate::uniform`, which gives each of the sampler's discs its own random numbers.
enum StoneRandomIndex { random_model, random_yaw, random_roll, random_tilt };

ScatterParams checked_params(ScatterParams params, const Surface* surface) {
    if (!surface)
        fail(ErrorKind::bad_value, "The scatter's surface is null. Give it a Terrain, a Planet or your own.");
    if (params.layers.size() > max_layers)
        fail(ErrorKind::bad_value, "{} layers are too many to scatter. Give at most {}.",
             params.layers.size(), max_layers);
    validate(params);
    for (const auto& [name, sizes, rules, look] : params.layers)
        RockModel::check(look.rock, look.triangles, look.pixels);
    return params;
}

std::vector<std::string> unique_layer_names(const std::vector<ScatterLayer>& layers) {
    std::vector<std::string> names;
    for (const ScatterLayer& layer : layers) {
        std::string name = layer.name;
        for (int number = 2; std::ranges::count(names, name) > 0; ++number)
            name = fmt::format("{}-{}", layer.name, number);
        names.push_back(name);
    }
    return names;
}

/// Turns a single size into a very narrow range, which a power law needs.
Range widened_range(const Range& sizes) {
    return {sizes.low, std::max(sizes.high, sizes.low * (1 + 1e-6))};
}

/// The power law of the footprints' diameters. `area_ratio` is the datum's area over the sampled sphere's.
PowerLaw footprint_law(const ScatterSizes& sizes, double area_ratio) {
    const Range diameters =
        widened_range({sizes.size.low * sizes.footprint, sizes.size.high * sizes.footprint});
    PowerLaw law = {2, diameters, sizes.size_slope, sizes.density * area_ratio / hectare,
                    sizes.reference_size.value_or(sizes.size.low) * sizes.footprint};
    if (sizes.reference_size) return law;
    // Without a reference size, the density counts all the stones in the range.
    law.density /= 1 - math::pow(diameters.high / diameters.low, -law.exponent);
    law.min_candidate_diameter = diameters.low;
    return law;
}

/// Turns an accepted disc into a stone with a random model and rotation. The stone is partly buried: the Y of
/// its model's first contact point is the level that meets the ground.
Stone stone_of(const Scatter::World& world, const Candidate& candidate, const SurfacePoint& ground_point) {
    const int layer = candidate.size_class->layer;
    const ScatterLayer& params = world.params.layers[layer];
    const int model = world.model_set.pick(layer, candidate.uniform(random_model));
    const double scale = candidate.radius / params.sizes.footprint;
    const glm::dquat rotation = resting_rotation(
        params.look, world.datum.vertical_at(candidate.position), ground_point.normal,
        {candidate.uniform(random_yaw), candidate.uniform(random_roll), candidate.uniform(random_tilt)});
    const double height = ground_point.height - world.model_set.contact_points(model).front().y * scale;
    return {candidate.id, layer, model, {world.datum.at_height(candidate.position, height), rotation, scale}};
}

}  // namespace

Scatter::World::World(ScatterParams unchecked, std::shared_ptr<const Surface> ground, std::size_t cache_bytes,
                      const Context& context)
    : params(checked_params(std::move(unchecked), ground.get())),
      surface(std::move(ground)),
      datum(surface->datum()),
      domain(2, datum.radius - std::min(max_ground_depth, max_ground_depth_fraction * datum.radius)),
      names(unique_layer_names(params.layers)),
      model_set(params, names, context),
      tile_cache(cache_bytes) {
    const double radius_ratio = datum.is_sphere() ? datum.radius / domain.radius() : 1;
    for (const ScatterLayer& layer : params.layers) {
        const Random random = Random(params.seed).fork("scatter").fork(names[layers.size()]);
        const PowerLaw law = footprint_law(layer.sizes, radius_ratio * radius_ratio);
        const std::vector<SizeClass> layer_classes =
            make_size_classes(law, static_cast<int>(layers.size()), random);
        // The fraction of the datum under the layer's footprints. `density` selects the requested density, or
        // the one that is predicted to fit without overlap.
        const auto covered = [&](double SizeClass::*density) {
            return coverage_of(layer_classes, density, 2, law.diameters.low / 2) /
                   (radius_ratio * radius_ratio);
        };
        layers.push_back({layer,
                          {layer.rules, *surface, domain, random},
                          {covered(&SizeClass::target_density), covered(&SizeClass::expected_density)}});
        classes.insert(classes.end(), layer_classes.begin(), layer_classes.end());
    }
    std::ranges::stable_sort(classes, std::greater(), &SizeClass::half_octave);
}

void Scatter::World::check(const glm::dvec3& position) const {
    if (!(math::length(position) < 2 * max_coordinate &&
          std::max(std::abs(position.x), std::abs(position.z)) < max_coordinate))
        fail(ErrorKind::bad_value, "{}, {} is too far out. Keep X and Z within 1e13 m of the origin.",
             position.x, position.z);
    if (datum.is_sphere() && math::length(position) < 1e-100)
        fail(ErrorKind::bad_value,
             "The position lies in no direction. Give one away from the sphere's centre.");
}

std::vector<Stone> Scatter::World::stones_in(const QueryBox& query, Range sizes,
                                             const Context& context) const {
    check_sizes(sizes);
    const auto size_of = [&](const SizeClass& size_class, double radius) {
        return 2 * (radius / params.layers[size_class.layer].sizes.footprint);
    };
    // Size classes (narrow ranges of diameter) come largest first. Smaller ones never affect larger ones, so
    // sampling stops after the last class that the query needs.
    std::span<const SizeClass> needed = classes;
    const auto is_needed = [&](const SizeClass& size_class) {
        return size_of(size_class, size_class.max_radius()) >= sizes.low &&
               size_of(size_class, size_class.radius(0)) < sizes.high;
    };
    while (!needed.empty() && !is_needed(needed.back())) needed = needed.first(needed.size() - 1);

    return collect_from_chunks<Stone>(
        split_into_chunks(domain, needed, query), context, [&](const QueryBox& chunk) {
            SuitabilityFilter filter(*this);
            std::vector<Stone> stones;
            for (const Candidate& accepted : sample_hard_core(domain, needed, chunk, filter)) {
                const double size = size_of(*accepted.size_class, accepted.radius);
                // Discard discs below the layer's smallest size, with a tolerance for rounding.
                const double layer_min_size =
                    params.layers[accepted.size_class->layer].sizes.size.low * (1 - 1e-12);
                if (size >= std::max(sizes.low, layer_min_size) && size < sizes.high)
                    stones.push_back(stone_of(*this, accepted, filter.ground_at(accepted)));
            }
            return stones;
        });
}

Scatter::Scatter(const ScatterParams& params, std::shared_ptr<const Surface> surface, std::size_t cache_bytes,
                 const Context& context) {
    const StandardFloatMode mode;
    world_ = std::make_shared<World>(params, std::move(surface), cache_bytes, context);
}

const ScatterParams& Scatter::params() const {
    return world_->params;
}

const Surface& Scatter::surface() const {
    return *world_->surface;
}

Range Scatter::sizes() const {
    Range all = {stone_sizes.high, 0};
    for (const ScatterLayer& layer : params().layers)
        all = {std::min(all.low, layer.sizes.size.low),
               std::max(all.high, widened_range(layer.sizes.size).high)};
    return {std::min(all.low, all.high), all.high};
}

std::span<const Model> Scatter::models() const {
    return world_->model_set.models();
}

Model Scatter::painted_model(int index, const Context& context) const {
    if (index < 0 || index >= std::ssize(models()))
        fail(ErrorKind::bad_value, "There is no model {}. The scatter has {}, numbered from 0.", index,
             models().size());
    return world_->model_set.painted(index, context);
}

std::vector<Stone> Scatter::stones_in(const Rectangle& rectangle, Range sizes, const Context& context) const {
    const StandardFloatMode mode;
    if (world_->datum.is_sphere())
        fail(ErrorKind::bad_value, "A sphere has no rectangles. Ask for the stones near a position.");
    const Box box = {on_ground(rectangle.low), on_ground(rectangle.high)};
    world_->check(box.low);
    world_->check(box.high);
    if (box.is_empty() || box.low.z > box.high.z)
        fail(ErrorKind::bad_value, "The rectangle is inside out. Give its north-west corner first.");
    return world_->stones_in({.box = box}, sizes, context);
}

std::vector<Stone> Scatter::stones_near(const glm::dvec3& position, double radius, Range sizes,
                                        const Context& context) const {
    const StandardFloatMode mode;
    const Datum& datum = world_->datum;
    world_->check(position);
    const double max_radius = datum.is_sphere() ? max_query_radii * datum.radius : max_coordinate;
    if (!(radius >= 0 && radius <= max_radius))
        fail(ErrorKind::bad_value, "A radius of {} m is out of range. Give one from 0 to {} m.", radius,
             max_radius);
    const glm::dvec3 centre = datum.at_height(position, 0);
    std::vector<Stone> stones =
        world_->stones_in(world_->domain.box_around({&centre, 1}, radius * search_slack), sizes, context);
    std::erase_if(stones, [&](const Stone& stone) {
        return math::distance(datum.at_height(stone.transform.translation, 0), centre) > radius;
    });
    return stones;
}

double Scatter::density_above(double size) const {
    const StandardFloatMode mode;
    double density = 0;
    for (const SizeClass& size_class : world_->classes) {
        const ScatterSizes& sizes = params().layers[size_class.layer].sizes;
        density += size_class.expected_density *
                   fraction_above(size_class, std::max(size, sizes.size.low) * sizes.footprint / 2);
    }
    return density;
}

Coverage Scatter::coverage(int layer) const {
    if (layer < 0 || layer >= std::ssize(world_->layers))
        fail(ErrorKind::bad_value, "There is no layer {}. The scatter has {}, numbered from 0.", layer,
             world_->layers.size());
    return world_->layers[layer].coverage;
}

void Scatter::seat(Stone& stone, const GroundHeight& ground_height) const {
    const StandardFloatMode mode;
    if (stone.model < 0 || stone.model >= std::ssize(models()))
        fail(ErrorKind::bad_value, "The stone is not of this scatter. Seat it with its own.");
    glm::dvec3& position = stone.transform.translation;
    const double height = seated_height(world_->model_set.contact_points(stone.model), stone.transform,
                                        world_->datum.vertical_at(position), ground_height);
    if (!std::isnan(height)) position = world_->datum.at_height(position, height);
}

}  // namespace tafoni
