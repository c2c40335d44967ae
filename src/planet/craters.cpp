#include "planet/craters.h"

#include "core/math.h"
#include "core/noise.h"
#include "planet/directions.h"
#include "planet/fractal.h"

#include <glm/geometric.hpp>

namespace tafoni::planet {
namespace {

using math::mix;

/// Levels from a crater's generation to the first that shows it, and to the last that sharpens it.
constexpr int first_shown = 3;
constexpr int last_sharpened = 7;
constexpr int first_generation = 1;

/// In edges of its generation's level.
constexpr double largest_radius = 0.44;
constexpr double jitter = 0.5;
constexpr int search_cells = 3;
/// In radii: how far its ejecta lie, and its rays if it is fresh.
constexpr double blanket = 2.2;
constexpr double rays = 4.2;

/// A fresh bowl is this deep for its radius, up to the radius in metres from which floors slump flat (Pike,
/// 1977).
constexpr double bowl_depth = 0.38;
constexpr double slumping_radius = 7000;
constexpr double rim_share = 0.22;
/// The chance of a crater at a vertex, when they lie thickest.
constexpr double thickest = 0.75;
/// Lava spares this share of the craters wider than so many metres.
constexpr double spared_by_lava = 0.12;
constexpr double buried_width = 900;
/// Craters fresher than this have not yet darkened.
constexpr double bright_freshness = 0.62;

/// The lesser of two, rounded where they are within `rounding`.
double soft_min(double a, double b, double rounding) {
    const double nearness = std::max(rounding - std::abs(a - b), 0.0);
    return std::min(a, b) - nearness * nearness / (4 * rounding);
}

}  // namespace

struct Craters::Crater {
    Vertex owner;
    /// Its vertex in the sheet that is being stamped.
    std::int64_t x;
    std::int64_t z;
    glm::dvec3 centre;
    /// In radians.
    double radius;
    /// In metres.
    double depth;
    /// 0 for a bowl, and 1 for a flat floor with a peak.
    double slump;
    double freshness;

    /// The vertices of a level that may lie within `reach` radians of it.
    [[nodiscard]] Region box(double reach, int generation, int level) const {
        const auto near_edge = [&](std::int64_t along) {
            return along <= search_cells || along >= side_of(generation) - search_cells;
        };
        // Round a vertex with five neighbours, the unfolded sheets put a crater in more than one place.
        const double cells = near_edge(x) && near_edge(z)
                                 ? 4 * search_cells
                                 : 1.35 * (reach / pitch_of(generation) + 1.75 * jitter);
        const int shift = level - generation;
        return Region{x * side_of(shift), z * side_of(shift), 1, 1}.grown(
            static_cast<int>(std::ldexp(cells, shift)) + 1);
    }

    /// How blurred it is at a level, in radii.
    [[nodiscard]] double blur(int level) const {
        return std::max(1.1 * pitch_of(level) / radius, 0.3 * (1 - freshness) * (1 - freshness));
    }

    [[nodiscard]] double height(double distance, double blur) const {
        const double steepness = (1 + rim_share) * (1 + 1.3 * slump);
        const double wall = rim_share - steepness * (1 - distance * distance);
        const double peak = 0.45 * slump * math::smoothstep(0.2 + blur / 2, 0.0, distance);
        const double inside = -soft_min(-wall, 1 - peak, 0.1 + blur);
        const double outward = std::max(blanket - distance, 0.0) / (blanket - 1);
        return depth * soft_min(inside, rim_share * std::min(outward * outward * outward, 2.0), 3 * blur);
    }

    /// `streak` is noise that depends on the bearing from its centre.
    [[nodiscard]] double darkness(double distance, double streak, double blur) const {
        const double reach =
            mix(blanket, rays, math::smoothstep(-0.3, 0.6, streak * std::max(1 - 2.5 * blur, 0.0)));
        const double outward = std::clamp((reach - distance) / (reach - 0.9), 0.0, 1.0);
        return -0.85 * math::smoothstep(bright_freshness, 1.0, freshness) * outward * outward;
    }
};

struct Craters::Canvas {
    int level;
    int sheet;
    Region region;
    Grid<glm::dvec3> directions;
    GridView<float> values;

    /// Calls `visit(offset, value)` for the vertices in `box` that are less than `reach` from `centre`. A box
    /// may be far wider than that, so it leaps over those that no run of edges could bring near enough.
    template <class Visit>
    void for_each_near(const glm::dvec3& centre, double reach, const Region& box, const Visit& visit) const {
        const Region part = overlap(box, region);
        const double edges_a_radian = 1 / edge_bound(level);
        for (std::int64_t z = part.z; z <= part.last_z(); ++z) {
            for (std::int64_t x = part.x; x <= part.last_x(); ++x) {
                const glm::dvec3 offset = directions.data()[region.index(x, z)] - centre;
                if (glm::dot(offset, offset) < reach * reach) {
                    visit(offset, values(static_cast<int>(x - region.x), static_cast<int>(z - region.z)));
                } else {
                    x += static_cast<std::int64_t>((glm::length(offset) - reach) * edges_a_radian);
                }
            }
        }
    }
};

Craters::Craters(const PlanetParams& params, const Scale& scale, std::shared_ptr<const Globe> maria)
    : random_(Random(params.seed).fork("craters")),
      chance_(thickest * params.craters),
      relief_(params.relief),
      scale_(scale),
      maria_(std::move(maria)) {}

void Craters::stamp(Effect effect, int level, int sheet, const Region& region, GridView<float> values) const {
    if (chance_ == 0) return;
    const Canvas canvas = {level, sheet, region, directions(level, sheet, region), values};
    for (int generation = std::max(level - last_sharpened, first_generation);
         generation <= level - first_shown; ++generation)
        stamp_generation(effect, generation, generation == level - first_shown, canvas);
}

void Craters::stamp_all(Effect effect, Globe& globe) const {
    if (chance_ == 0) return;
    const auto stamp_region = [&](int level, int sheet, const Region& region, GridView<float> values) {
        const Canvas canvas = {level, sheet, region, directions(level, sheet, region), values};
        for (int generation = first_generation; generation <= level - first_shown; ++generation)
            stamp_generation(effect, generation, true, canvas);
    };
    for (int sheet = 0; sheet < planet_sheets; ++sheet)
        read_sheet(stamp_region, globe.level(), sheet, globe.values());
}

double Craters::chance_at(int generation, const Vertex& vertex) const {
    // Those that the maria's level shows were there before the lava.
    if (!maria_ || generation + first_shown <= maria_->level() || scale_.spacing(generation) < buried_width)
        return chance_;
    const auto coarse = [&](std::int64_t along) { return (along << maria_->level()) >> generation; };
    return chance_ *
           mix<double>(1, spared_by_lava,
                       (*maria_)[maria_->index({vertex.sheet, coarse(vertex.i), coarse(vertex.j)})]);
}

/// Each once, and in an order that does not depend on the region.
std::vector<Craters::Crater> Craters::craters_near(int generation, int sheet, const Region& cells) const {
    const Grid<glm::dvec3> places = directions(generation, sheet, cells);
    const Random random = random_.fork("generation", generation);
    std::vector<Crater> craters;
    for_each_node(cells, [&](std::int64_t x, std::int64_t z) {
        const Vertex owner = owner_of(generation, {sheet, x, z});
        const auto roll = [&](int draw) {
            return random.uniform(owner.i * planet_sheets + owner.sheet, owner.j * 8 + draw);
        };
        if (roll(0) >= chance_at(generation, owner)) return;
        const glm::dvec3 offset = glm::dvec3(roll(1), roll(2), roll(3)) * 2.0 - 1.0;
        // The number wider than any width falls with the square of that width.
        const double radius = pitch_of(generation) * largest_radius / std::sqrt(1 + 3 * roll(4));
        const double metres = radius * scale_.radius();
        const double freshness = roll(5) * roll(5) * roll(5);
        const double fresh_depth =
            bowl_depth * std::min(metres, slumping_radius * math::pow(metres / slumping_radius, 0.3));
        craters.push_back(
            {owner, x, z,
             glm::normalize(places.data()[cells.index(x, z)] + offset * (jitter * pitch_of(generation))),
             radius, relief_ * fresh_depth * mix(0.2, 1.0, freshness),
             math::smoothstep(0.8, 3.0, metres / slumping_radius), freshness});
    });
    const auto address = [](const Crater& crater) {
        return std::tuple(crater.owner.sheet, crater.owner.j, crater.owner.i);
    };
    std::ranges::stable_sort(craters, {}, address);
    craters.erase(std::unique(craters.begin(), craters.end(),
                              [](const Crater& a, const Crater& b) { return a.owner == b.owner; }),
                  craters.end());
    return craters;
}

void Craters::stamp_generation(Effect effect, int generation, bool anew, const Canvas& canvas) const {
    Region cells = canvas.region;
    for (int level = canvas.level; level > generation; --level) cells = cells.halved();
    for (const Crater& crater : craters_near(generation, canvas.sheet, cells.grown(search_cells + 1))) {
        const bool sharpens = anew || crater.blur(canvas.level) != crater.blur(canvas.level - 1);
        if (sharpens && (effect == Effect::height || crater.freshness >= bright_freshness))
            stamp_crater(effect, crater, generation, anew, canvas);
    }
}

void Craters::stamp_crater(Effect effect, const Crater& crater, int generation, bool anew,
                           const Canvas& canvas) const {
    const double blur = crater.blur(canvas.level);
    const double old_blur = crater.blur(canvas.level - 1);
    const double reach = (effect == Effect::height ? blanket : rays) * crater.radius;
    const Region box = crater.box(reach, generation, canvas.level);
    const glm::dmat3 frame = frame_at(crater.centre);
    canvas.for_each_near(crater.centre, reach, box, [&](const glm::dvec3& offset, float& value) {
        const double distance = glm::length(offset) / crater.radius;
        double change = 0;
        if (effect == Effect::height) {
            change = crater.height(distance, blur) - (anew ? 0 : crater.height(distance, old_blur));
        } else {
            const glm::dvec3 bearing = offset * frame * (4.5 / (crater.radius * (distance + 1e-9)));
            const double streak = gradient_noise(random_, bearing.x + 1e4 * crater.freshness, bearing.y);
            change = crater.darkness(distance, streak, blur) -
                     (anew ? 0 : crater.darkness(distance, streak, old_blur));
        }
        value += static_cast<float>(change);
    });
}

}  // namespace tafoni::planet
