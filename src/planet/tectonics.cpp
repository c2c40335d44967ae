#include "planet/tectonics.h"

#include "core/math.h"
#include "planet/fractal.h"

#include <glm/geometric.hpp>

namespace tafoni::planet {
namespace {

using math::smoothstep;

/// Plates are worked out at this level, whose cells are a degree wide, and refined with noise.
constexpr int plate_level = 6;
constexpr int most_plates = 40;

// Lengths are in radians.

/// How far borders stray from straight lines.
constexpr float wander = 0.21F;
/// Plates blend their buoyancy, and feel each other, up to about this far from their border.
constexpr float blending = 0.3F;
/// A range stands this far onto the plate that rides over, and is this much wider where continents collide.
constexpr float range_offset = 0.045F;
constexpr float range_half_width = 0.09F;
constexpr float collision_widening = 0.75F;
constexpr float trench_offset = 0.03F;
constexpr float trench_half_width = 0.035F;
constexpr float ridge_half_width = 0.2F;

/// More plates carry a continent than there is land, since their edges lie under the sea.
constexpr double drowned_allowance = 1.08;
constexpr double most_continental = 0.6;
/// How much noise, ranges and rifts add to the crust, against a plate's buoyancy of -1 to 1.
constexpr float crust_noise = 1.35F;
constexpr float range_thickening = 1.1F;
constexpr float rift_thinning = 0.9F;
/// Worn ranges cross the continents where plates met long ago.
constexpr float old_range_height = 0.5F;

struct Plate {
    glm::vec3 centre;
    /// It turns about this axis, as fast as that is long.
    glm::vec3 spin;
    float buoyancy;
};

glm::vec3 random_direction(const Random& random) {
    const double height = 2 * random.uniform(0) - 1;
    const double angle = 2 * math::pi * random.uniform(1);
    const double from_axis = std::sqrt(1 - height * height);
    return {from_axis * math::sin(angle), height, from_axis * math::cos(angle)};
}

/// The loneliest of a few tries, so that plates differ in size but none is a sliver.
glm::vec3 place_plate(const Random& random, const std::vector<Plate>& others) {
    constexpr int tries = 4;
    glm::vec3 best(0);
    float least_crowding = 2;
    for (int attempt = 0; attempt < tries; ++attempt) {
        const glm::vec3 centre = random_direction(random.fork("try", attempt));
        float crowding = -1;
        for (const Plate& other : others) crowding = std::max(crowding, glm::dot(centre, other.centre));
        if (crowding >= least_crowding) continue;
        least_crowding = crowding;
        best = centre;
    }
    return best;
}

/// `share` of them carry a continent.
std::vector<Plate> make_plates(const Random& random, int count, double share) {
    std::vector<Plate> plates;
    for (int index = 0; index < count; ++index) {
        const Random own = random.fork("plate", index);
        const bool continental = std::ceil((index + 1) * share) > std::ceil(index * share);
        const auto buoyancy = static_cast<float>((continental ? 1 : -1) * (0.6 + 0.4 * own.uniform(0)));
        plates.push_back({place_plate(own, plates), random_direction(own.fork("spin")), buoyancy});
    }
    return plates;
}

/// 1 at 0, and 0 from 1 away.
float hump(float x) {
    const float rest = std::max(1 - x * x, 0.0F);
    return rest * rest;
}

/// What the plates do to one place.
struct Strain {
    float buoyancy = 0;
    float range = 0;
    float trench = 0;
    float rift = 0;
    float ridge = 0;
};

/// `over` is the more buoyant of the two. `share` fades their border out where a third plate takes its place.
void add_border(const Plate& over, const Plate& under, const glm::vec3& place, float breadth, float share,
                Strain& strain) {
    const glm::vec3 across = glm::normalize(over.centre - under.centre);
    const float onto = glm::dot(place, across);
    const float closing = glm::dot(glm::cross(under.spin - over.spin, place), across);
    const float collision = smoothstep(-0.5F, 0.6F, under.buoyancy);
    // Plates that only slide past each other still raise some hills.
    const float push = share * smoothstep(-0.5F, 0.7F, closing);
    const float pull = share * smoothstep(-0.1F, -0.9F, closing);
    const float half_width = range_half_width * breadth * (1 + collision_widening * collision);
    strain.range = std::max(strain.range, push * hump((onto - range_offset * breadth) / half_width));
    strain.trench =
        std::max(strain.trench, push * (1 - collision) * hump((onto + trench_offset) / trench_half_width));
    strain.rift = std::max(strain.rift, pull * hump(onto / range_half_width));
    const float flank = std::max(1 - std::abs(onto) / ridge_half_width, 0.0F);
    strain.ridge = std::max(strain.ridge, pull * flank * flank);
}

/// `plates` are in order of falling buoyancy.
Strain strain_at(const std::vector<Plate>& plates, const glm::vec3& place, float breadth) {
    struct Near {
        const Plate* plate;
        /// How much farther it is than the nearest.
        float gap;
    };
    std::array<float, most_plates> nearness;
    float nearest = -1;
    for (std::size_t i = 0; i < plates.size(); ++i) {
        nearness[i] = glm::dot(place, plates[i].centre);
        nearest = std::max(nearest, nearness[i]);
    }
    std::array<Near, most_plates> near;
    std::size_t count = 0;
    for (std::size_t i = 0; i < plates.size(); ++i) {
        near[count] = {&plates[i], nearest - nearness[i]};
        count += near[count].gap < blending ? 1 : 0;
    }

    Strain strain;
    float total = 1e-9F;
    for (std::size_t i = 0; i < count; ++i) {
        const float weight = hump(near[i].gap / blending);
        strain.buoyancy += weight * near[i].plate->buoyancy;
        total += weight;
        for (std::size_t earlier = 0; earlier < i; ++earlier) {
            const float share = hump(std::min(near[i].gap, near[earlier].gap) / range_half_width);
            if (share > 0) add_border(*near[earlier].plate, *near[i].plate, place, breadth, share, strain);
        }
    }
    strain.buoyancy /= total;
    return strain;
}

}  // namespace

Tectonics tectonics_of(const PlanetParams& params, int level) {
    const Random random = Random(params.seed).fork("tectonics");
    std::vector<Plate> plates = make_plates(
        random, params.plates, std::min(drowned_allowance * (1 - params.ocean), most_continental));
    std::ranges::stable_sort(plates, std::greater(), &Plate::buoyancy);
    const auto field = [&](std::string_view name, int coarsest, double gain) {
        return noise(random.fork(name), plate_level, coarsest, gain);
    };
    const std::array drift = {field("x", 2, 0.48), field("y", 2, 0.48), field("z", 2, 0.48)};
    const Globe lumps = field("lumps", 2, math::mix(0.5, 0.86, params.islands * params.islands));
    const Globe moods = field("moods", 3, 0.55);
    const Globe sutures = field("sutures", 2, 0.52);
    const std::vector<glm::dvec3> places = every_direction(plate_level);

    const auto mountains = static_cast<float>(params.mountains);
    const auto coherence = static_cast<float>(1 - 0.8 * params.islands * params.islands);
    Tectonics made = {Globe(plate_level), Globe(plate_level), Globe(plate_level)};
    for (int i = 0; i < made.crust.size(); ++i) {
        const glm::vec3 place =
            glm::normalize(glm::vec3(places[i]) + wander * glm::vec3(drift[0][i], drift[1][i], drift[2][i]));
        const Strain strain =
            strain_at(plates, place, (0.55F + 0.9F * mountains) * std::max(1 + 0.5F * moods[i], 0.3F));
        const float bulk = coherence * strain.buoyancy + crust_noise * lumps[i];
        const float range = strain.range * smoothstep(-2.2F, 0.9F, moods[i] + 0.4F * bulk);
        const float old_range =
            old_range_height * hump(sutures[i] / 0.13F) *
            smoothstep(-0.3F, 0.6F, 2 * mountains - 1 + drift[0][i] - drift[1][i] + 0.6F * moods[i]);
        made.crust[i] = bulk + range_thickening * range - rift_thinning * (strain.rift + strain.trench);
        made.belts[i] = std::max(range, old_range) * std::min(4 * mountains, 1.0F);
        made.seabed[i] = strain.ridge - strain.trench + 0.15F * moods[i];
    }

    const double raggedness = math::mix(0.02, 0.26, params.islands * params.islands);
    return {refined(std::move(made.crust), level,
                    noise_steps(random.fork("coasts"),
                                [=](int finer) {
                                    return raggedness * crust_noise * math::pow(0.6, finer - plate_level - 1);
                                })),
            refined(std::move(made.belts), level, smooth_steps()),
            refined(std::move(made.seabed), level,
                    noise_steps(random.fork("seamounts"), [](int /*level*/) { return 0.06; }))};
}

}  // namespace tafoni::planet
