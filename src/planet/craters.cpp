#include "planet/craters.h"

#include "core/math.h"
#include "core/noise.h"
#include "core/vector_math.h"
#include "planet/directions.h"
#include "planet/fractal.h"

#include <cassert>

namespace tafoni::planet {
namespace {

using math::mix;

/// A crater first appears `levels_until_shown` levels after its generation, and is sharpened until
/// `levels_until_sharp` levels after it.
constexpr int levels_until_shown = 3;
constexpr int levels_until_sharp = 7;
constexpr int first_generation = 1;

/// The largest radius. This and the next two are in edge lengths of the crater's generation.
constexpr double max_crater_radius = 0.44;
/// The largest offset of a centre from its vertex, along each axis.
constexpr double crater_jitter = 0.5;
/// How far around a region to look for craters that overlap it.
constexpr int crater_search_cells = 3;
/// In crater radii: the extent of the ejecta blanket, and of a fresh crater's rays.
constexpr double ejecta_radius = 2.2;
constexpr double ray_radius = 4.2;

/// A fresh crater's depth is bowl_depth * radius, up to `slumping_radius` metres. Larger craters slump to a
/// flat floor, and their depth grows only as radius^0.3 (Pike, 1977).
constexpr double bowl_depth = 0.38;
constexpr double slumping_radius = 7000;
/// The rim's height, as a fraction of the depth.
constexpr double rim_height = 0.22;
/// The probability of a crater at a vertex when `params.craters` is 1.
constexpr double max_crater_probability = 0.75;
/// Lava spares this fraction of the craters wider than `min_buried_width` metres.
constexpr double spared_by_lava = 0.12;
constexpr double min_buried_width = 900;
/// Craters fresher than this have not yet darkened.
constexpr double bright_freshness = 0.62;

/// Polynomial smooth minimum: rounded where `a` and `b` are within `rounding` of each other.
double smooth_min(double a, double b, double rounding) {
    const double overlap_depth = std::max(rounding - std::abs(a - b), 0.0);
    return std::min(a, b) - overlap_depth * overlap_depth / (4 * rounding);
}

}  // namespace

struct Craters::Crater {
    SheetVertex owner;  ///< The crater's vertex, in the one sheet that owns it.
    /// The crater's vertex, in the coordinates of the sheet that is being stamped.
    std::int64_t x;
    std::int64_t z;
    glm::dvec3 centre;  ///< A unit direction.
    /// In radians.
    double radius;
    /// In metres.
    double depth;
    /// 0 for a simple bowl, and 1 for a complex crater, with a flat floor and a central peak.
    double complexity;
    /// 1 for a new crater, and 0 for the most degraded.
    double freshness;

    /// Bounds the vertices of `level` that may lie within `extent` radians of the centre.
    [[nodiscard]] Region box(double extent, int generation, int level) const {
        const auto near_edge = [&](std::int64_t along) {
            return along <= crater_search_cells || along >= sheet_side(generation) - crater_search_cells;
        };
        // Near a sheet's corner the grid is too distorted to bound tightly, so the box is generous. Elsewhere
        // it covers the extent and the centre's jitter, with a margin for the grid's skew.
        const double cells = near_edge(x) && near_edge(z)
                                 ? 4 * crater_search_cells
                                 : 1.35 * (extent / mean_edge_angle(generation) + 1.75 * crater_jitter);
        const int shift = level - generation;
        return Region{x * sheet_side(shift), z * sheet_side(shift), 1, 1}.grown(
            static_cast<int>(std::ldexp(cells, shift)) + 1);
    }

    /// How blurred the profile is at a level, in crater radii.
    [[nodiscard]] double blur(int level) const {
        return std::max(1.1 * mean_edge_angle(level) / radius, 0.3 * (1 - freshness) * (1 - freshness));
    }

    /// The radial profile in metres, at `distance` crater radii from the centre. A parabolic wall meets a
    /// floor with a central peak inside, and a cubic ejecta blanket outside. `blur` rounds both joins.
    [[nodiscard]] double height(double distance, double blur) const {
        const double steepness = (1 + rim_height) * (1 + 1.3 * complexity);
        const double wall = rim_height - steepness * (1 - distance * distance);
        const double peak = 0.45 * complexity * math::smoothstep(0.2 + blur / 2, 0.0, distance);
        const double inside = -smooth_min(-wall, 1 - peak, 0.1 + blur);
        const double outward = std::max(ejecta_radius - distance, 0.0) / (ejecta_radius - 1);
        return depth * smooth_min(inside, rim_height * std::min(outward * outward * outward, 2.0), 3 * blur);
    }

    /// Negative on bright ejecta. `streak` is noise that depends on the bearing from the centre.
    [[nodiscard]] double darkness(double distance, double streak, double blur) const {
        const double extent = mix(ejecta_radius, ray_radius,
                                  math::smoothstep(-0.3, 0.6, streak * std::max(1 - 2.5 * blur, 0.0)));
        const double outward = std::clamp((extent - distance) / (extent - 0.9), 0.0, 1.0);
        return -0.85 * math::smoothstep(bright_freshness, 1.0, freshness) * outward * outward;
    }
};

/// The values of one region of a sheet, with their vertices' directions.
struct Craters::StampTarget {
    int level;
    int sheet;
    Region region;
    Grid<glm::dvec3> directions;
    GridView<float> values;

    /// Calls `visit(offset, value)` for the vertices in `box` within `extent` of `centre`. From a vertex that
    /// is too far, the loop jumps over as many vertices as must also be too far.
    template <class Visit>
    void for_each_near(const glm::dvec3& centre, double extent, const Region& box, const Visit& visit) const {
        const Region part = overlap(box, region);
        const double edges_per_radian = 1 / max_edge_angle(level);
        for (std::int64_t z = part.z; z <= part.last_z(); ++z) {
            for (std::int64_t x = part.x; x <= part.last_x(); ++x) {
                const glm::dvec3 offset = directions.data()[region.index(x, z)] - centre;
                if (math::dot(offset, offset) < extent * extent) {
                    visit(offset, values(static_cast<int>(x - region.x), static_cast<int>(z - region.z)));
                } else {
                    x += static_cast<std::int64_t>((math::length(offset) - extent) * edges_per_radian);
                }
            }
        }
    }
};

Craters::Craters(const PlanetParams& params, const PlanetScale& scale,
                 std::shared_ptr<const SphereGrid> maria)
    : random_(Random(params.seed).fork("craters")),
      probability_(max_crater_probability * params.craters),
      relief_(params.relief),
      scale_(scale),
      maria_(std::move(maria)) {}

void Craters::stamp(Effect effect, int level, int sheet, const Region& region, GridView<float> values) const {
    assert(is_within_sheet(level, region));
    if (probability_ == 0) return;
    const StampTarget target = {level, sheet, region, vertex_directions(level, sheet, region), values};
    for (int generation = std::max(level - levels_until_sharp, first_generation);
         generation <= level - levels_until_shown; ++generation)
        stamp_generation(effect, generation, generation == level - levels_until_shown, target);
}

void Craters::stamp_all(Effect effect, SphereGrid& grid) const {
    if (probability_ == 0) return;
    const auto stamp_region = [&](int level, int sheet, const Region& region, GridView<float> values) {
        const StampTarget target = {level, sheet, region, vertex_directions(level, sheet, region), values};
        for (int generation = first_generation; generation <= level - levels_until_shown; ++generation)
            stamp_generation(effect, generation, true, target);
    };
    for (int sheet = 0; sheet < planet_sheets; ++sheet)
        read_sheet(stamp_region, grid.level(), sheet, grid.values());
}

double Craters::probability_at(int generation, const SheetVertex& vertex) const {
    // The craters that the maria's level resolves are older than the lava, which has flooded them already.
    if (!maria_ || generation + levels_until_shown <= maria_->level() ||
        scale_.spacing(generation) < min_buried_width)
        return probability_;
    // Converts a coordinate of this generation to the maria's level.
    const auto to_maria_level = [&](std::int64_t along) { return (along << maria_->level()) >> generation; };
    return probability_ *
           mix<double>(
               1, spared_by_lava,
               (*maria_)[maria_->index({vertex.sheet, to_maria_level(vertex.i), to_maria_level(vertex.j)})]);
}

/// Generates the craters that belong to the vertices in `cells`. They are sorted and made unique by vertex,
/// so that overlapping regions add them in the same order and get identical sums.
std::vector<Craters::Crater> Craters::craters_near(int generation, int sheet, const Region& cells) const {
    const Grid<glm::dvec3> directions = vertex_directions(generation, sheet, cells);
    const Random random = random_.fork("generation", generation);
    std::vector<Crater> craters;
    for_each_node(cells, [&](std::int64_t x, std::int64_t z) {
        const SheetVertex owner = owner_of(generation, {sheet, x, z});
        // The vertex's random numbers: 0 decides the crater, 1 to 3 its offset, 4 its radius and 5 its age.
        const auto uniform = [&](int slot) {
            return random.uniform(owner.i * planet_sheets + owner.sheet, owner.j * 8 + slot);
        };
        if (uniform(0) >= probability_at(generation, owner)) return;
        const glm::dvec3 offset = glm::dvec3(uniform(1), uniform(2), uniform(3)) * 2.0 - 1.0;
        // Samples N(>r) ~ r^-2 by its inverse CDF, between half the largest radius and the largest.
        const double radius = mean_edge_angle(generation) * max_crater_radius / std::sqrt(1 + 3 * uniform(4));
        const double radius_metres = radius * scale_.radius();
        const double freshness = uniform(5) * uniform(5) * uniform(5);
        const double fresh_depth =
            bowl_depth *
            std::min(radius_metres, slumping_radius * math::pow(radius_metres / slumping_radius, 0.3));
        craters.push_back({owner, x, z,
                           math::normalize(directions.data()[cells.index(x, z)] +
                                           offset * (crater_jitter * mean_edge_angle(generation))),
                           radius, relief_ * fresh_depth * mix(0.2, 1.0, freshness),
                           math::smoothstep(0.8, 3.0, radius_metres / slumping_radius), freshness});
    });
    const auto owner_order = [](const Crater& crater) {
        return std::tuple(crater.owner.sheet, crater.owner.j, crater.owner.i);
    };
    std::ranges::stable_sort(craters, {}, owner_order);
    craters.erase(std::unique(craters.begin(), craters.end(),
                              [](const Crater& a, const Crater& b) { return a.owner == b.owner; }),
                  craters.end());
    return craters;
}

void Craters::stamp_generation(Effect effect, int generation, bool is_new, const StampTarget& target) const {
    assert(generation >= first_generation && generation + levels_until_shown <= target.level);
    Region cells = target.region;
    for (int level = target.level; level > generation; --level) cells = cells.halved();
    for (const Crater& crater :
         craters_near(generation, target.sheet, cells.grown(crater_search_cells + 1))) {
        const bool changes = is_new || crater.blur(target.level) != crater.blur(target.level - 1);
        if (changes && (effect == Effect::height || crater.freshness >= bright_freshness))
            stamp_crater(effect, crater, generation, is_new, target);
    }
}

void Craters::stamp_crater(Effect effect, const Crater& crater, int generation, bool is_new,
                           const StampTarget& target) const {
    const double blur = crater.blur(target.level);
    const double old_blur = crater.blur(target.level - 1);
    const double extent = (effect == Effect::height ? ejecta_radius : ray_radius) * crater.radius;
    const Region box = crater.box(extent, generation, target.level);
    const glm::dmat3 frame = east_north_up(crater.centre);
    target.for_each_near(crater.centre, extent, box, [&](const glm::dvec3& offset, float& value) {
        const double distance = math::length(offset) / crater.radius;
        double change = 0;
        if (effect == Effect::height) {
            change = crater.height(distance, blur) - (is_new ? 0 : crater.height(distance, old_blur));
        } else {
            // Rays are noise sampled on a circle of radius 4.5 around the crater, so they depend only on the
            // bearing. The freshness offsets the circle, to give each crater its own pattern.
            const glm::dvec3 bearing = offset * frame * (4.5 / (crater.radius * (distance + 1e-9)));
            const double streak = gradient_noise(random_, bearing.x + 1e4 * crater.freshness, bearing.y);
            change = crater.darkness(distance, streak, blur) -
                     (is_new ? 0 : crater.darkness(distance, streak, old_blur));
        }
        value += static_cast<float>(change);
    });
}

}  // namespace tafoni::planet
