#include "planet/tectonics.h"

#include "core/math.h"
#include "core/simd_for.h"
#include "core/vector_math.h"
#include "planet/fractal.h"

#include <cassert>

namespace tafoni::planet {
namespace {

using math::smoothstep;

/// Plates are computed at this subdivision level, whose cells are a degree wide, and refined with noise.
constexpr int plate_level = 6;

// Lengths are in radians.

/// The strength of the domain warp that bends the plates' boundaries.
constexpr float boundary_warp = 0.21F;
/// Plates blend their buoyancy, and interact, up to about this far from their boundary.
constexpr float plate_blend_width = 0.3F;
/// A range stands `range_offset` onto the overriding plate, and widens by `collision_widening` where
/// continents collide.
constexpr float range_offset = 0.045F;
constexpr float range_half_width = 0.09F;
constexpr float collision_widening = 0.75F;
constexpr float trench_offset = 0.03F;
constexpr float trench_half_width = 0.035F;
constexpr float ridge_half_width = 0.2F;

/// continental plates / all plates = continental_margin_factor * land fraction. The factor exceeds 1 because
/// continental margins lie under the sea.
constexpr double continental_margin_factor = 1.08;
constexpr double max_continental_fraction = 0.6;
/// How much noise, ranges and rifts add to the crust, against a plate's buoyancy of -1 to 1.
constexpr float crust_noise = 1.35F;
constexpr float range_thickening = 1.1F;
constexpr float rift_thinning = 0.9F;
/// The relative height of the worn ranges that cross continents where plates met long ago.
constexpr float old_range_height = 0.5F;

struct Plate {
    glm::vec3 centre;  ///< A unit direction.
    /// The angular velocity: the plate rotates about this axis, at a rate equal to its length.
    glm::vec3 angular_velocity;
    float buoyancy;  ///< Positive for a continental plate, and negative for an oceanic one.
};

glm::vec3 random_direction(const Random& random) {
    const double height = 2 * random.uniform(0) - 1;
    const double angle = 2 * math::pi * random.uniform(1);
    const double from_axis = std::sqrt(1 - height * height);
    return {from_axis * math::sin(angle), height, from_axis * math::cos(angle)};
}

/// Best-candidate sampling: of a few random centres, the farthest from the other plates. Plates then differ
/// in size, but none is a sliver.
glm::vec3 place_plate(const Random& random, const std::vector<Plate>& others) {
    constexpr int tries = 4;
    glm::vec3 best(0);
    float best_cosine = 2;
    for (int attempt = 0; attempt < tries; ++attempt) {
        const glm::vec3 centre = random_direction(random.fork("try", attempt));
        float cosine_to_nearest = -1;
        for (const Plate& other : others)
            cosine_to_nearest = std::max(cosine_to_nearest, math::dot(centre, other.centre));
        if (cosine_to_nearest >= best_cosine) continue;
        best_cosine = cosine_to_nearest;
        best = centre;
    }
    return best;
}

/// `continental_fraction` of the plates carry a continent.
std::vector<Plate> make_plates(const Random& random, int count, double continental_fraction) {
    std::vector<Plate> plates;
    for (int index = 0; index < count; ++index) {
        const Random plate_random = random.fork("plate", index);
        // Spreads the continental plates evenly through the sequence.
        const bool continental =
            std::ceil((index + 1) * continental_fraction) > std::ceil(index * continental_fraction);
        const auto buoyancy =
            static_cast<float>((continental ? 1 : -1) * (0.6 + 0.4 * plate_random.uniform(0)));
        plates.push_back(
            {place_plate(plate_random, plates), random_direction(plate_random.fork("spin")), buoyancy});
    }
    return plates;
}

/// A smooth kernel: 1 at 0, and 0 where |x| is 1 or more.
float biweight(float x) {
    const float rest = math::max(1 - x * x, 0.0F);
    return rest * rest;
}

/// Vertices are taken in short runs, so that few plates are near any of a run's.
constexpr int run_vertices = 32;
using RunValues = std::array<float, run_vertices>;

/// Where a run's vertices lie once warped, and the factor on the width of mountain ranges there.
struct RunPoints {
    RunValues x, y, z, width_scale;

    [[nodiscard]] glm::vec3 direction(int i) const { return {x[i], y[i], z[i]}; }
};

/// The plates' effects on a run: their blended buoyancy, and the strength of each landform from 0 to 1.
struct PlateEffects {
    RunValues buoyancy{}, range{}, trench{}, rift{}, ridge{};
};

struct NearbyPlate {
    const Plate* plate;
    /// How much farther this plate's centre is than the nearest centre, as a difference of cosines.
    RunValues gaps;
};

/// Adds the landforms of the boundary between two plates. The more buoyant plate overrides the other.
void add_boundary(const NearbyPlate& overriding, const NearbyPlate& subducting, const RunPoints& points,
                  PlateEffects& effects) {
    const glm::vec3 across = math::normalize(overriding.plate->centre - subducting.plate->centre);
    const glm::vec3 relative_spin = subducting.plate->angular_velocity - overriding.plate->angular_velocity;
    // 1 where both plates are continental, and 0 where the lower one is oceanic.
    const float collision = smoothstep(-0.5F, 0.6F, subducting.plate->buoyancy);
    simd_for(run_vertices, [&](int i) {
        // The boundary fades out where a third plate is nearer.
        const float fade = biweight(math::min(overriding.gaps[i], subducting.gaps[i]) / range_half_width);
        const float weight = math::max(overriding.gaps[i], subducting.gaps[i]) < plate_blend_width ? fade : 0;
        // Positive on the overriding plate.
        const float signed_distance = math::dot(points.direction(i), across);
        const float convergence = math::dot(math::cross(relative_spin, points.direction(i)), across);
        // Plates that only slide past each other still raise some hills.
        const float compression = weight * smoothstep(-0.5F, 0.7F, convergence);
        const float extension = weight * smoothstep(-0.1F, -0.9F, convergence);
        const float width_scale = points.width_scale[i];
        const float half_width = range_half_width * width_scale * (1 + collision_widening * collision);
        effects.range[i] =
            math::max(effects.range[i],
                      compression * biweight((signed_distance - range_offset * width_scale) / half_width));
        effects.trench[i] =
            math::max(effects.trench[i], compression * (1 - collision) *
                                             biweight((signed_distance + trench_offset) / trench_half_width));
        effects.rift[i] =
            math::max(effects.rift[i], extension * biweight(signed_distance / range_half_width));
        const float flank = math::max(1 - std::abs(signed_distance) / ridge_half_width, 0.0F);
        effects.ridge[i] = math::max(effects.ridge[i], extension * flank * flank);
    });
}

/// Sets `nearby` to the plates that are within blending distance of any of the points, in order.
void find_nearby_plates(const std::vector<Plate>& plates, const RunPoints& points,
                        std::vector<NearbyPlate>& nearby) {
    RunValues max_cosines;
    max_cosines.fill(-1);
    for (const Plate& plate : plates) {
        simd_for(run_vertices, [&](int i) {
            max_cosines[i] = math::max(max_cosines[i], math::dot(points.direction(i), plate.centre));
        });
    }
    nearby.clear();
    for (const Plate& plate : plates) {
        RunValues gaps;
        simd_for(run_vertices,
                 [&](int i) { gaps[i] = max_cosines[i] - math::dot(points.direction(i), plate.centre); });
        if (std::ranges::count_if(gaps, [](float gap) { return gap < plate_blend_width; }) > 0)
            nearby.push_back({&plate, gaps});
    }
}

/// Blends the buoyancy of the plates, and adds the boundary of each pair of them. They must be sorted by
/// falling buoyancy.
PlateEffects plate_effects_at(const std::vector<NearbyPlate>& nearby, const RunPoints& points) {
    PlateEffects effects;
    RunValues total_weights;
    total_weights.fill(1e-9F);
    for (auto plate = nearby.begin(); plate != nearby.end(); ++plate) {
        simd_for(run_vertices, [&, &gaps = plate->gaps, buoyancy = plate->plate->buoyancy](int i) {
            const float weight = biweight(gaps[i] / plate_blend_width);
            effects.buoyancy[i] += weight * buoyancy;
            total_weights[i] += weight;
        });
        for (auto earlier = nearby.begin(); earlier != plate; ++earlier)
            add_boundary(*earlier, *plate, points, effects);
    }
    simd_for(run_vertices, [&](int i) { effects.buoyancy[i] /= total_weights[i]; });
    return effects;
}

}  // namespace

Tectonics tectonics_of(const PlanetParams& params, int level) {
    assert(level >= plate_level);
    const Random random = Random(params.seed).fork("tectonics");
    std::vector<Plate> plates =
        make_plates(random, params.plates,
                    std::min(continental_margin_factor * (1 - params.ocean), max_continental_fraction));
    std::ranges::stable_sort(plates, std::greater(), &Plate::buoyancy);
    // `warp` bends the boundaries, and `activity` varies the height and width of ranges. Old, worn ranges
    // follow the zero lines of `sutures`. A field's arguments are the level of its largest features, and the
    // gain of each finer octave.
    const auto noise_field = [&](std::string_view name, int coarsest, double gain) {
        return sphere_noise(random.fork(name), plate_level, coarsest, gain);
    };
    const std::array warp = {noise_field("x", 2, 0.48), noise_field("y", 2, 0.48), noise_field("z", 2, 0.48)};
    const SphereGrid crust_variation =
        noise_field("lumps", 2, math::mix(0.5, 0.86, params.islands * params.islands));
    const SphereGrid activity = noise_field("moods", 3, 0.55);
    const SphereGrid sutures = noise_field("sutures", 2, 0.52);
    const std::vector<glm::dvec3> directions = all_directions(plate_level);

    const auto mountains = static_cast<float>(params.mountains);
    const auto coherence = static_cast<float>(1 - 0.8 * params.islands * params.islands);
    Tectonics result = {SphereGrid(plate_level), SphereGrid(plate_level), SphereGrid(plate_level)};
    std::vector<NearbyPlate> nearby;
    for (int start = 0; start < result.crust.size(); start += run_vertices) {
        // The last run overlaps the one before.
        const int first = std::min(start, result.crust.size() - run_vertices);
        RunPoints points;
        simd_for(run_vertices, [&](int k) {
            const int i = first + k;
            const glm::vec3 direction = math::normalize(
                glm::vec3(directions[i]) + boundary_warp * glm::vec3(warp[0][i], warp[1][i], warp[2][i]));
            points.x[k] = direction.x, points.y[k] = direction.y, points.z[k] = direction.z;
            points.width_scale[k] = (0.55F + 0.9F * mountains) * math::max(1 + 0.5F * activity[i], 0.3F);
        });
        find_nearby_plates(plates, points, nearby);
        const PlateEffects effects = plate_effects_at(nearby, points);
        simd_for(run_vertices, [&](int k) {
            const int i = first + k;
            const float thickness = coherence * effects.buoyancy[k] + crust_noise * crust_variation[i];
            const float range = effects.range[k] * smoothstep(-2.2F, 0.9F, activity[i] + 0.4F * thickness);
            const float old_range =
                old_range_height * biweight(sutures[i] / 0.13F) *
                smoothstep(-0.3F, 0.6F, 2 * mountains - 1 + warp[0][i] - warp[1][i] + 0.6F * activity[i]);
            result.crust[i] =
                thickness + range_thickening * range - rift_thinning * (effects.rift[k] + effects.trench[k]);
            result.belts[i] = math::max(range, old_range) * math::min(4 * mountains, 1.0F);
            result.seabed[i] = effects.ridge[k] - effects.trench[k] + 0.15F * activity[i];
        });
    }

    // Refine to the requested level, with noise for coasts and seamounts.
    const double raggedness = math::mix(0.02, 0.26, params.islands * params.islands);
    return {refined(std::move(result.crust), level,
                    noise_schedule(random.fork("coasts"),
                                   [=](int finer) {
                                       return raggedness * crust_noise *
                                              math::pow(0.6, finer - plate_level - 1);
                                   })),
            refined(std::move(result.belts), level, smooth_schedule()),
            refined(std::move(result.seabed), level,
                    noise_schedule(random.fork("seamounts"), [](int /*level*/) { return 0.06; }))};
}

}  // namespace tafoni::planet
