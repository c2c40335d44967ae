// The `Scatter` class, which strews stones over a plane or a sphere. It validates parameters and queries,
// runs the hard-core sampler (random placement of discs without overlap), and turns the accepted discs into
// posed stones.
//
// A layer is one kind of stone. A stone's footprint is the disc that it keeps to itself, whose diameter is
// `ScatterSizes::footprint` times the stone's size. The datum is the plane or sphere at height 0.
// `Scatter::World` is the state that copies of a scatter share. Lengths are in metres.
#include <tafoni/plant/plant.h>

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
constexpr std::size_t max_plant_shapes = 1024;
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
enum StoneRandomIndex { random_model, random_yaw, random_roll, random_tilt, random_species, random_rank };

ScatterParams checked_params(ScatterParams params, const Surface* surface) {
    if (!surface)
        fail(ErrorKind::bad_value, "The scatter's surface is null. Give it a Terrain, a Planet or your own.");
    if (params.layers.size() > max_layers)
        fail(ErrorKind::bad_value, "{} layers are too many to scatter. Give at most {}.",
             params.layers.size(), max_layers);
    validate(params);
    for (const ScatterLayer& layer : params.layers) {
        RockModel::check(layer.look.rock, layer.look.triangles, layer.look.pixels);
        if (const std::size_t shapes = layer.plants.size() * layer.look.shapes; shapes > max_plant_shapes)
            fail(ErrorKind::bad_value, "The layer '{}' has {} shapes of plant in all. Give at most {}.",
                 layer.name, shapes, max_plant_shapes);
        for (const ScatterPlant& species : layer.plants)
            check_plant(plant_params(layer, species, params.seed));
    }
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

/// The sizes that the stones of a class count as in a query.
Range sizes_of(const ScatterParams& params, const SizeClass& size_class) {
    if (size_class.cohort) return {size_class.cohort->prominence, size_class.cohort->prominence};
    const double footprint = params.layers[size_class.layer].sizes.footprint;
    return {2 * (size_class.radius(0) / footprint), 2 * (size_class.max_radius() / footprint)};
}

/// Stands a model on an accepted disc, with a random rotation. A stone is partly buried: the Y of its model's
/// first contact point is the level that meets the ground.
Stone posed(const Scatter::World& world, const Candidate& candidate, const SurfacePoint& ground_point,
            int model, double scale, double lean) {
    const int layer = candidate.size_class->layer;
    const glm::dquat rotation = resting_rotation(
        lean, world.params.layers[layer].look.tumble, world.datum.vertical_at(candidate.position),
        ground_point.normal,
        {candidate.uniform(random_yaw), candidate.uniform(random_roll), candidate.uniform(random_tilt)});
    const double height = ground_point.height - world.model_set.contact_points(model).front().y * scale;
    return {candidate.id, layer, model, {world.datum.at_height(candidate.position, height), rotation, scale}};
}

/// None if its size is out of `sizes`.
std::optional<Stone> stone_of(const Scatter::World& world, const Candidate& candidate, const Range& sizes,
                              SuitabilityFilter& filter) {
    const int layer = candidate.size_class->layer;
    const ScatterLayer& params = world.params.layers[layer];
    const double scale = candidate.radius / params.sizes.footprint;
    // Discard discs below the layer's smallest size, with a tolerance for rounding.
    if (2 * scale < std::max(sizes.low, params.sizes.size.low * (1 - 1e-12)) || 2 * scale >= sizes.high)
        return std::nullopt;
    return posed(world, candidate, filter.ground_at(candidate),
                 world.model_set.pick(layer, 0, candidate.uniform(random_model)), scale, params.look.lean);
}

Stone plant_of(const Scatter::World& world, const Candidate& candidate, SuitabilityFilter& filter) {
    const SizeClass& size_class = *candidate.size_class;
    const Storey& storey = world.storey_of(size_class);
    const auto [in_storey, temperature] = filter.plant_at(candidate, candidate.uniform(random_species));
    const int species = storey.species[in_storey];
    const int model = world.model_set.pick(size_class.layer, species, candidate.uniform(random_model));
    const Range& ranks = size_class.cohort.value().ranks;
    const double scale =
        world.model_set.plant_radius(model) *
        stature_at(math::mix(ranks.low, ranks.high, candidate.uniform(random_rank))) *
        world.layers[size_class.layer].suitability.vegetation()->vigour(storey, species, temperature);
    return posed(world, candidate, filter.ground_at(candidate), model, scale, storey.lean);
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
    build_layers();
}

Scatter::World::World(const World& other, std::shared_ptr<const Surface> ground)
    : params(other.params),
      surface(std::move(ground)),
      datum(other.datum),
      domain(other.domain),
      names(other.names),
      model_set(other.model_set),
      tile_cache(other.tile_cache.budget()) {
    build_layers();
}

void Scatter::World::build_layers() {
    const double radius_ratio = datum.is_sphere() ? datum.radius / domain.radius() : 1;
    for (const ScatterLayer& layer : params.layers) {
        const Random random = Random(params.seed).fork("scatter").fork(names[layers.size()]);
        const auto index = static_cast<int>(layers.size());
        SuitabilityMap suitability(layer, *surface, domain, random);
        const Vegetation* plants = suitability.vegetation();
        const PowerLaw law = footprint_law(layer.sizes, radius_ratio * radius_ratio);
        const std::vector<SizeClass> layer_classes = plants
                                                         ? plants->cohorts(index, radius_ratio * radius_ratio)
                                                         : make_size_classes(law, index, random);
        // The fraction of the datum under the layer's footprints. `density` selects the requested density, or
        // the one that is predicted to fit without overlap.
        const auto covered = [&](double SizeClass::*density) {
            return coverage_of(layer_classes, density, 2, plants ? 0 : law.diameters.low / 2) /
                   (radius_ratio * radius_ratio);
        };
        layers.push_back({layer,
                          std::move(suitability),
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
    std::vector<bool> is_wanted;
    for (const SizeClass& size_class : classes) {
        const Range own = sizes_of(params, size_class);
        is_wanted.push_back(own.high >= sizes.low && own.low < sizes.high);
    }
    // Size classes (narrow ranges of diameter) come largest first. Smaller ones never affect larger ones, so
    // sampling stops after the last class that the query wants.
    while (!is_wanted.empty() && !is_wanted.back()) is_wanted.pop_back();
    const std::span<const SizeClass> needed = std::span(classes).first(is_wanted.size());

    return collect_from_chunks<Stone>(
        split_into_chunks(domain, needed, query), context, [&](const QueryBox& chunk) {
            SuitabilityFilter filter(*this);
            std::vector<Stone> stones;
            for (const Candidate& accepted : sample_hard_core(domain, needed, chunk, filter)) {
                if (!is_wanted[accepted.size_class - classes.data()]) continue;
                const std::optional<Stone> stone = accepted.size_class->cohort
                                                       ? plant_of(*this, accepted, filter)
                                                       : stone_of(*this, accepted, sizes, filter);
                if (stone) stones.push_back(*stone);
            }
            return stones;
        });
}

double Scatter::World::footprint_radius(const Stone& stone) const {
    if (model_set.plant_radius(stone.model) > 0)
        return stone.transform.scale * model_set.contact_points(stone.model)[1].x;
    return stone.transform.scale * params.layers[stone.layer].sizes.footprint;
}

Scatter::Scatter(const ScatterParams& params, std::shared_ptr<const Surface> surface, std::size_t cache_bytes,
                 const Context& context) {
    const StandardFloatMode mode;
    world_ = std::make_shared<World>(params, std::move(surface), cache_bytes, context);
}

Scatter Scatter::with_surface(std::shared_ptr<const Surface> surface) const {
    const StandardFloatMode mode;
    if (!surface || surface->datum().radius != world_->datum.radius)
        fail(ErrorKind::bad_value,
             "The scatter cannot move to that surface. Give it one with the same datum.");
    Scatter moved = *this;
    moved.world_ = std::make_shared<const World>(*world_, std::move(surface));
    return moved;
}

const ScatterParams& Scatter::params() const {
    return world_->params;
}

const Surface& Scatter::surface() const {
    return *world_->surface;
}

Range Scatter::sizes() const {
    Range all = {stone_sizes.high, 0};
    const auto include = [&](const Range& sizes) {
        all = {std::min(all.low, sizes.low), std::max(all.high, sizes.high)};
    };
    for (const ScatterLayer& layer : params().layers) {
        if (layer.plants.empty()) include(widened_range(layer.sizes.size));
    }
    for (const SizeClass& size_class : world_->classes) {
        if (size_class.cohort) include(widened_range(sizes_of(params(), size_class)));
    }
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
                   (size_class.cohort
                        ? (size_class.cohort->prominence >= size ? 1 : 0)
                        : fraction_above(size_class, std::max(size, sizes.size.low) * sizes.footprint / 2));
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
