#include "core/fail.h"
#include "core/float_mode.h"
#include "core/math.h"
#include "geometry/outlines.h"
#include "scatter/rules.h"

namespace tafoni {
namespace {

using namespace scatter;

constexpr std::size_t most_layers = 32;
constexpr double hectare = 10000;
constexpr double farthest_place = 1.1e13;

/// Ground below a sphere's datum has less room than the datum, so stones are sown on a smaller sphere: by so
/// many metres, or by that share of its radius.
constexpr double deepest_ground = 20000;
constexpr double deepest_share = 0.1;
/// No query may reach farther round a sphere, in radii.
constexpr double widest_query = 0.7;

enum Trait { variant, yaw, roll, tip };

ScatterParams checked(ScatterParams params, const Surface* surface) {
    if (!surface)
        fail(ErrorKind::bad_value, "The scatter's surface is null. Give it a Terrain, a Planet or your own.");
    if (params.layers.size() > most_layers)
        fail(ErrorKind::bad_value, "{} layers are too many to scatter. Give at most {}.",
             params.layers.size(), most_layers);
    validate(params);
    for (const auto& [name, sizes, rules, look] : params.layers)
        RockModel::check(look.rock, look.triangles, look.pixels);
    return params;
}

std::vector<std::string> names_of(const std::vector<ScatterLayer>& layers) {
    std::vector<std::string> names;
    for (const ScatterLayer& layer : layers) {
        std::string name = layer.name;
        for (int number = 2; std::ranges::count(names, name) > 0; ++number)
            name = fmt::format("{}-{}", layer.name, number);
        names.push_back(name);
    }
    return names;
}

/// A single size is a sliver of a range.
Range widened(const Range& sizes) {
    return {sizes.low, std::max(sizes.high, sizes.low * (1 + 1e-6))};
}

/// Of the footprints. `crowding` is the ground's area for each square metre that is sown on.
SizeLaw law_of(const ScatterSizes& sizes, double crowding) {
    const Range diameters = widened({sizes.size.low * sizes.footprint, sizes.size.high * sizes.footprint});
    SizeLaw law = {2, diameters, sizes.size_slope, sizes.density * crowding / hectare,
                   sizes.reference_size.value_or(sizes.size.low) * sizes.footprint};
    if (sizes.reference_size) return law;
    law.density /= 1 - math::pow(diameters.high / diameters.low, -law.slope);
    law.floor = diameters.low;
    return law;
}

Stone stone_of(const Scatter::World& world, const Candidate& candidate, const SurfacePoint& ground) {
    const int layer = candidate.rank->layer;
    const ScatterLayer& params = world.params.layers[layer];
    const int model = world.kit.pick(layer, candidate.trait(variant));
    const double scale = candidate.radius / params.sizes.footprint;
    const glm::dquat turn =
        resting_turn(params.look, world.datum.vertical_at(candidate.position), ground.normal,
                     {candidate.trait(yaw), candidate.trait(roll), candidate.trait(tip)});
    const double height = ground.height - world.kit.feet(model).front().y * scale;
    return {candidate.id, layer, model, {world.datum.at_height(candidate.position, height), turn, scale}};
}

}  // namespace

Scatter::World::World(ScatterParams given, std::shared_ptr<const Surface> ground, std::size_t cache_bytes,
                      const Context& context)
    : params(checked(std::move(given), ground.get())),
      surface(std::move(ground)),
      datum(surface->datum()),
      space(2, datum.radius - std::min(deepest_ground, deepest_share * datum.radius)),
      names(names_of(params.layers)),
      kit(params, names, context),
      fields(cache_bytes) {
    const double growth = datum.is_sphere() ? datum.radius / space.radius() : 1;
    for (const ScatterLayer& layer : params.layers) {
        const Random random = Random(params.seed).fork("scatter").fork(names[layers.size()]);
        const SizeLaw law = law_of(layer.sizes, growth * growth);
        const std::vector<Rank> own = ranks_of(law, static_cast<int>(layers.size()), random);
        const auto covered = [&](double Rank::*count) {
            return coverage_of(own, count, 2, law.diameters.low / 2) / (growth * growth);
        };
        layers.push_back({layer,
                          {layer.rules, *surface, space, random},
                          {covered(&Rank::asked), covered(&Rank::reachable)}});
        ranks.insert(ranks.end(), own.begin(), own.end());
    }
    std::ranges::stable_sort(ranks, std::greater(), &Rank::size_class);
}

void Scatter::World::check(const glm::dvec3& position) const {
    if (!(glm::length(position) < 2 * farthest_place &&
          std::max(std::abs(position.x), std::abs(position.z)) < farthest_place))
        fail(ErrorKind::bad_value, "{}, {} is too far out. Keep X and Z within 1e13 m of the origin.",
             position.x, position.z);
    if (datum.is_sphere() && glm::length(position) < 1e-100)
        fail(ErrorKind::bad_value,
             "The position lies in no direction. Give one away from the sphere's centre.");
}

std::vector<Stone> Scatter::World::stones_in(const Area& area, Range sizes, const Context& context) const {
    check_sizes(sizes);
    const auto size_of = [&](const Rank& rank, double radius) {
        return 2 * (radius / params.layers[rank.layer].sizes.footprint);
    };
    std::span<const Rank> needed = ranks;
    const auto is_needed = [&](const Rank& rank) {
        return size_of(rank, rank.largest()) >= sizes.low && size_of(rank, rank.radius(0)) < sizes.high;
    };
    while (!needed.empty() && !is_needed(needed.back())) needed = needed.first(needed.size() - 1);

    return gather<Stone>(plots_of(space, needed, area), context, [&](const Area& plot) {
        GroundRules rules(*this);
        std::vector<Stone> stones;
        for (const Candidate& kept : sow(space, needed, plot, rules)) {
            const double size = size_of(*kept.rank, kept.radius);
            if (size >= std::max(sizes.low, params.layers[kept.rank->layer].sizes.size.low * (1 - 1e-12)) &&
                size < sizes.high)
                stones.push_back(stone_of(*this, kept, rules.ground_at(kept)));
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
        all = {std::min(all.low, layer.sizes.size.low), std::max(all.high, widened(layer.sizes.size).high)};
    return {std::min(all.low, all.high), all.high};
}

std::span<const Model> Scatter::models() const {
    return world_->kit.models();
}

Model Scatter::painted_model(int index, const Context& context) const {
    if (index < 0 || index >= std::ssize(models()))
        fail(ErrorKind::bad_value, "There is no model {}. The scatter has {}, numbered from 0.", index,
             models().size());
    return world_->kit.painted(index, context);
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
    const double widest = datum.is_sphere() ? widest_query * datum.radius : farthest_place;
    if (!(radius >= 0 && radius <= widest))
        fail(ErrorKind::bad_value, "A radius of {} m is out of range. Give one from 0 to {} m.", radius,
             widest);
    const glm::dvec3 centre = datum.at_height(position, 0);
    std::vector<Stone> stones =
        world_->stones_in(world_->space.area_around({&centre, 1}, radius * search_slack), sizes, context);
    std::erase_if(stones, [&](const Stone& stone) {
        return glm::distance(datum.at_height(stone.transform.translation, 0), centre) > radius;
    });
    return stones;
}

double Scatter::density_above(double size) const {
    const StandardFloatMode mode;
    double density = 0;
    for (const Rank& rank : world_->ranks) {
        const ScatterSizes& sizes = params().layers[rank.layer].sizes;
        density += rank.reachable * share_above(rank, std::max(size, sizes.size.low) * sizes.footprint / 2);
    }
    return density;
}

Coverage Scatter::coverage(int layer) const {
    if (layer < 0 || layer >= std::ssize(world_->layers))
        fail(ErrorKind::bad_value, "There is no layer {}. The scatter has {}, numbered from 0.", layer,
             world_->layers.size());
    return world_->layers[layer].coverage;
}

void Scatter::seat(Stone& stone, const GroundHeight& ground) const {
    const StandardFloatMode mode;
    if (stone.model < 0 || stone.model >= std::ssize(models()))
        fail(ErrorKind::bad_value, "The stone is not of this scatter. Seat it with its own.");
    glm::dvec3& position = stone.transform.translation;
    const double height = bedded_height(world_->kit.feet(stone.model), stone.transform,
                                        world_->datum.vertical_at(position), ground);
    if (!std::isnan(height)) position = world_->datum.at_height(position, height);
}

}  // namespace tafoni
