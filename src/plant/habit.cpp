#include "plant/habit.h"

#include "core/math.h"

#include <cmath>

namespace tafoni::plant {
namespace {

/// The Chapman-Richards curve that foresters fit to height against age, scaled to be 1 at maturity.
double relative_height(double age) {
    const auto curve = [](double at) { return math::pow(1 - math::exp(-2.2 * at), 1.3); };
    return curve(age) / curve(1);
}

/// Young trees are slim, straight and pointed, and leafy to the ground. Old ones spread and thicken.
PlantShape aged(PlantShape shape, double age) {
    const double maturity = std::min(age, 1.0);
    const double seniority = std::max(age - 1, 0.0);
    shape.trunk_diameter *= math::pow(age, 0.4);
    shape.flare *= math::mix(0.4, 1.0, maturity) + 0.15 * seniority;
    shape.crookedness = std::min(shape.crookedness * (0.4 + 0.6 * age), 1.0);
    if (shape.stems > 1 && shape.form == GrowthForm::spreading) return shape;
    shape.width = math::mix(0.5, shape.width, maturity) * (1 + 0.12 * seniority);
    shape.crown_base *= math::mix(0.35, 1.0, maturity);
    shape.crown_taper = math::mix(std::max(shape.crown_taper, 0.6), shape.crown_taper, maturity);
    shape.leader = math::mix(std::max(shape.leader, 0.9), shape.leader, maturity);
    shape.clumping = std::min(shape.clumping * math::mix(0.4, 1.0, maturity) + 0.12 * seniority, 1.0);
    return shape;
}

/// Among neighbours a tree sheds its shaded branches, and grows up rather than out.
PlantShape crowded(PlantShape shape, double crowding) {
    shape.width /= 1 + 0.7 * crowding * shape.width;
    shape.trunk_diameter /= 1 + 22 * crowding * shape.trunk_diameter;
    shape.crookedness *= 1 - 0.35 * crowding;
    if (!has_twigs(shape) || (shape.stems > 1 && shape.form == GrowthForm::spreading)) return shape;
    shape.crown_base += crowding * 0.6 * std::max(0.75 - shape.crown_base, 0.0);
    shape.leader = math::mix(shape.leader, std::max(shape.leader, 0.72), crowding);
    return shape;
}

}  // namespace

double Habit::radius_at(double level) const {
    const bool is_below = level < shape.widest;
    const double out =
        std::min(std::abs(level - shape.widest) / (is_below ? shape.widest : 1 - shape.widest), 1.0);
    const double dome = std::sqrt(1 - out * out);
    // A crown's underside is flatter than its top, since the lowest limbs reach out to the light.
    return crown_radius() *
           (is_below ? math::mix(0.45, 1.0, dome) : math::mix(dome, 1 - out, shape.crown_taper));
}

double Habit::crown_surface() const {
    constexpr int bands = 16;
    double area = math::pi * radius_at(0) * radius_at(0);
    for (int band = 0; band < bands; ++band) {
        const glm::dvec2 radii = {radius_at(1.0 * band / bands), radius_at((band + 1.0) / bands)};
        area += math::pi * (radii.x + radii.y) *
                math::length(glm::dvec2(radii.x - radii.y, crown_depth() / bands));
    }
    return area;
}

Habit typical_habit(const PlantParams& params) {
    const double growth = relative_height(params.life.age);
    PlantShape shape = params.kind.shape;
    if (has_twigs(shape)) shape = aged(shape, params.life.age);
    // Palms and cacti are as thick when young as they will ever be, and a palm's fronds as long.
    if (shape.form == GrowthForm::columnar || (shape.form == GrowthForm::rosette && shape.crown_base > 0)) {
        shape.trunk_diameter /= math::pow(growth, 0.7);
        shape.width /= math::pow(growth, 0.7);
        shape.crown_base *= std::min(math::pow(growth, 0.4), 1.0);
    }
    shape = crowded(shape, params.life.crowding);
    shape.mature_height = {shape.mature_height.low * growth, shape.mature_height.high * growth};
    return {shape, (shape.mature_height.low + shape.mature_height.high) / 2,
            params.kind.foliage.spray_length * std::sqrt(std::min(growth, 1.0)),
            params.kind.foliage.leafiness, growth};
}

Habit habit_of(const PlantParams& params, RandomStream& random) {
    Habit habit = typical_habit(params);
    PlantShape& shape = habit.shape;
    habit.height = random.within(shape.mature_height);
    shape.width *= random.between(1 - habit_variation, 1 + habit_variation);
    shape.trunk_diameter *= random.between(1 - habit_variation, 1 + habit_variation);
    shape.crown_base = std::min(shape.crown_base * random.between(0.94, 1.06), 0.92);
    // A spray must be small beside the crown, or it would be the whole crown.
    habit.spray_length = std::min(habit.spray_length, 0.35 * habit.height * std::min(shape.width, 1.0));
    return habit;
}

Leafage leafage_of(const PlantParams& params) {
    const Leafage lifeless = has_twigs(params.kind.shape) ? Leafage::bare : Leafage::withered;
    if (params.life.state != PlantState::living) return lifeless;
    if (params.kind.foliage.evergreen) return Leafage::green;
    // In the order of `Season`.
    return std::array{Leafage::fresh, Leafage::green, Leafage::turning,
                      lifeless}[static_cast<std::size_t>(params.life.season)];
}

}  // namespace tafoni::plant
