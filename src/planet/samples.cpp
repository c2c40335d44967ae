#include "planet/samples.h"

#include "core/fail.h"
#include "core/vector_math.h"
#include "planet/directions.h"
#include "planet/wetting.h"

namespace tafoni::planet {
namespace {

/// A batch of this many points is taken to be part of a raster, whose next blocks will lie beside it, so
/// prefetching pays.
constexpr std::size_t min_points_to_prefetch = 2048;

std::vector<float> interpolate_linearly(const SphereInterpolator& interpolator, const SphereGrid& grid) {
    return interpolator.linear(std::bind_front(&SphereGrid::read, &grid));
}

template <class T>
GridView<T> row_of(std::vector<T>& values) {
    return {values.data(), static_cast<int>(values.size()), 1};
}

}  // namespace

void check_spacing(double spacing) {
    if (!(spacing > 0 && spacing <= 1e9))
        fail(ErrorKind::bad_value, "A spacing of {} m is out of range. Give one above 0, up to 1e9 m.",
             spacing);
}

SurfaceSamples::SurfaceSamples(const NaturalPlanet& natural, std::vector<glm::dvec3> directions,
                               double spacing)
    : natural_(natural),
      base_(*natural.base),
      directions_(std::move(directions)),
      spacing_(spacing),
      locations_(locate(base_.scale.level_for(spacing), directions_)),
      interpolator_(base_.scale.level_for(spacing), locations_) {
    if (base_.erosion && interpolator_.level() <= base_.erosion->last_level() &&
        directions_.size() >= min_points_to_prefetch)
        natural.heights.tile_cache()->prefetch(interpolator_.level(), interpolator_.boxes());
    vertex_heights_ = interpolator_.read(natural.heights.reader());
    // `classic` is meant to show its flat triangles.
    heights_ = base_.params.method == PlanetMethod::classic ? interpolator_.linear(natural.heights.reader())
                                                            : interpolator_.smooth(vertex_heights_);
}

SurfaceSamples::SurfaceSamples(const Planet::World& world, std::vector<glm::dvec3> directions, double spacing)
    : SurfaceSamples(*world.natural, std::move(directions), spacing) {
    if (world.params.landmarks.empty()) return;
    Box box;
    for (const glm::dvec3& direction : directions_)
        box.add(points_.emplace_back(math::normalize(direction) * world.params.radius));
    if (world.landmarks->shown(box, {spacing, true}).empty()) return;
    landmarks_ = world.landmarks.get();
    natural_heights_ = heights_;
    landmarks_->shape(points_, row_of(heights_), {}, spacing);
}

const std::vector<relief::WaterSample>& SurfaceSamples::water() const {
    if (!water_.empty()) return water_;
    if (!landmarks_) return water_ = natural_water(heights_);
    std::vector<float> heights = natural_heights_;
    std::vector<relief::WaterSample> water = natural_water(heights);
    landmarks_->shape(points_, row_of(heights), row_of(water), spacing_);
    return water_ = std::move(water);
}

std::vector<relief::WaterSample> SurfaceSamples::natural_water(const std::vector<float>& heights) const {
    if (!base_.erosion) return find_sea(base_.scale.sea_level(), heights);
    // Levels finer than the last eroded one have no water of their own, and use that level's.
    const int level = std::min(interpolator_.level(), base_.erosion->last_level());
    const auto find = [&](const SphereInterpolator& interpolator) {
        // A narrow river is widened to one sample, so that it stays unbroken. The spacing is capped to keep
        // it from growing much wider than a cell of the base level (the coarsest with rivers).
        return find_water(*natural_.heights.tile_cache(), base_.erosion->level_params(level), interpolator,
                          heights, std::min(spacing_, 1.5 * base_.scale.cell_size(base_level)));
    };
    return level == interpolator_.level() ? find(interpolator_) : find(SphereInterpolator(level, locations_));
}

glm::vec2 SurfaceSamples::slope_of(std::size_t index, const LatticeDerivatives& derivatives) const {
    // The chain rule: from cells to fractions of a sheet, to a 3D gradient, and then to east and north.
    const double cells_per_metre =
        static_cast<double>(sheet_side(interpolator_.level())) / base_.scale.radius();
    return glm::dvec3(locations_[index].gradients *
                      glm::vec2(glm::dvec2(derivatives.gradient) * cells_per_metre)) *
           east_north_up(directions_[index]);
}

const std::vector<glm::vec2>& SurfaceSamples::slopes() const {
    if (!slopes_.empty()) return slopes_;
    const std::vector<LatticeDerivatives>& in_cells = derivatives();
    std::vector<glm::vec2> slopes(in_cells.size());
    for (std::size_t i = 0; i < slopes.size(); ++i) slopes[i] = slope_of(i, in_cells[i]);
    if (landmarks_) tilt_by_landmarks(slopes);
    return slopes_ = std::move(slopes);
}

const std::vector<LatticeDerivatives>& SurfaceSamples::derivatives() const {
    if (derivatives_.empty()) derivatives_ = interpolator_.derivatives(vertex_heights_);
    return derivatives_;
}

const SphereInterpolator& SurfaceSamples::climate_interpolator() const {
    if (!climate_interpolator_) climate_interpolator_.emplace(ClimateGrids::level, locations_);
    return *climate_interpolator_;
}

void SurfaceSamples::tilt_by_landmarks(std::span<glm::vec2> slopes) const {
    // In metres: long enough that the rounding of heights does not tilt the normal.
    const double step = std::max(spacing_ / 2, 0.125);
    for (const int axis : {0, 1}) {
        std::vector<glm::dvec3> beside(points_.size());
        std::vector<float> natural(points_.size());
        for (std::size_t i = 0; i < beside.size(); ++i) {
            beside[i] = math::normalize(points_[i] + east_north_up(directions_[i])[axis] * step) *
                        base_.params.radius;
            natural[i] = natural_heights_[i] + slopes[i][axis] * static_cast<float>(step);
        }
        std::vector<float> shaped = natural;
        landmarks_->shape(beside, row_of(shaped), {}, spacing_);
        for (std::size_t i = 0; i < beside.size(); ++i) {
            if (shaped[i] != natural[i] || heights_[i] != natural_heights_[i])
                slopes[i][axis] = (shaped[i] - heights_[i]) / static_cast<float>(step);
        }
    }
}

const std::vector<Weather>& SurfaceSamples::weather() const {
    if (!weather_.empty()) return weather_;
    const SphereInterpolator& interpolator = climate_interpolator();
    const ClimateGrids& climate = base_.climate();
    const std::array temperature = {interpolate_linearly(interpolator, climate.temperature[0]),
                                    interpolate_linearly(interpolator, climate.temperature[1])};
    const std::array rainfall = {interpolate_linearly(interpolator, climate.rainfall[0]),
                                 interpolate_linearly(interpolator, climate.rainfall[1])};
    std::vector<Weather> weather(heights_.size());
    for (std::size_t i = 0; i < weather.size(); ++i)
        weather[i] = at_altitude({{temperature[0][i], temperature[1][i]}, {rainfall[0][i], rainfall[1][i]}},
                                 base_.params.air ? heights_[i] : 0);
    return weather_ = std::move(weather);
}

std::vector<Koppen> SurfaceSamples::koppen() const {
    std::vector<Koppen> classes(heights_.size());
    std::ranges::transform(weather(), water(), classes.begin(),
                           [](const Weather& here, const relief::WaterSample& wet) {
                               return wet.kind == relief::sea ? Koppen::sea : koppen_of(here);
                           });
    return classes;
}

std::vector<relief::LocalClimate> SurfaceSamples::biome_climates() const {
    const std::vector<Weather>& weather_at_points = weather();
    const std::vector<float> surrounding_heights =
        interpolate_linearly(climate_interpolator(), base_.climate().smoothed_heights);
    std::vector<ClimateSample> climates(weather_at_points.size());
    for (std::size_t i = 0; i < weather_at_points.size(); ++i)
        climates[i] = {weather_at_points[i], heights_[i] - surrounding_heights[i],
                       static_cast<float>(directions_[i].y / math::length(directions_[i]))};
    std::vector<relief::LocalClimate> local = base_.appearance().biome_climates(interpolator_, climates);
    if (!landmarks_) return local;
    std::vector<terrain::CoverMark> marks(local.size());
    landmarks_->mark(points_, marks, spacing_);
    for (std::size_t i = 0; i < marks.size(); ++i) apply_mark(marks[i], local[i]);
    return local;
}

const std::vector<relief::BiomeSample>& SurfaceSamples::biome_inputs() const {
    if (!biome_inputs_.empty()) return biome_inputs_;
    const std::vector<relief::LocalClimate> climates_at_points = biome_climates();
    const std::vector<relief::WaterSample>& wet = water();
    const std::vector<LatticeDerivatives>& derivatives = this->derivatives();
    const std::vector<glm::vec2>& slopes = this->slopes();
    const double cell = base_.scale.spacing(interpolator_.level());
    std::optional<double> snow_line = base_.params.snow_line;
    if (snow_line) *snow_line -= base_.scale.sea_level();
    const relief::BiomeSampler biome_sampler(base_.appearance().bedrock(), cell,
                                             base_.erosion ? base_.params.soil : 0, snow_line);
    std::vector<relief::BiomeSample> biome_inputs(derivatives.size());
    for (std::size_t i = 0; i < biome_inputs.size(); ++i) {
        const bool is_dry = wet[i].kind == relief::dry;
        // The rise across two cells, as a central difference would give it. Standing water is level.
        const glm::vec2 rise =
            relief::is_standing(wet[i].kind) ? glm::vec2(0) : slopes[i] * static_cast<float>(2 * cell);
        // The altitude, the rise eastward and southward, the convexity and the water's depth.
        biome_inputs[i] =
            biome_sampler.sample({heights_[i] - base_.scale.sea_level(), rise.x, -rise.y,
                                  derivatives[i].convexity, is_dry ? 0 : wet[i].surface - heights_[i]},
                                 wet[i], climates_at_points[i]);
    }
    return biome_inputs_ = std::move(biome_inputs);
}

}  // namespace tafoni::planet
