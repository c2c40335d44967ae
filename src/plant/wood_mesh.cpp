#include "plant/wood_mesh.h"

#include "asset/srgb.h"
#include "core/math.h"

namespace tafoni::plant {
namespace {

constexpr int max_sides = 2 * ribs_per_stem;
constexpr double rib_depth = 0.13;
/// In tolerances: the thinnest stem that stays, and the least importance of a ring that does.
constexpr double thinnest_stem = 1.6;
constexpr double least_importance = 3.5;
constexpr int tolerance_bisections = 16;

/// A polygon of n sides strays from its circle by about radius * (pi / n)^2 / 2. A point has none.
int sides_of(const Ring& ring, double tolerance) {
    if (ring.radius == 0) return 0;
    const double wanted = math::pi * std::sqrt(ring.radius / (2 * tolerance)) * (1 + 4 * ring.buttressing);
    return static_cast<int>(std::clamp(wanted, 3.0, 1.0 * max_sides));
}

/// The rings of a stem that stay. It replaces the contents of `kept`.
void choose_rings(const Stem& stem, bool is_needed, double tolerance, std::vector<const Ring*>& kept) {
    kept.clear();
    if (!is_needed && stem.importance < thinnest_stem * tolerance) return;
    for (const Ring& ring : stem.rings) {
        if (ring.importance >= least_importance * tolerance) kept.push_back(&ring);
    }
    // A log's two ends are points, so it needs a ring between them.
    if (kept.size() == 2 && kept[0]->radius == 0) kept.insert(kept.begin() + 1, &stem.rings[1]);
}

int triangles_at(std::span<const Stem> stems, double tolerance) {
    std::vector<const Ring*> rings;
    int triangles = 0;
    for (const Stem& stem : stems) {
        choose_rings(stem, &stem == stems.data(), tolerance, rings);
        for (std::size_t i = 0; i < rings.size(); ++i)
            triangles += sides_of(*rings[i], tolerance) * (i == 0 || i + 1 == rings.size() ? 1 : 2);
    }
    return triangles;
}

double tolerance_within(std::span<const Stem> stems, int budget) {
    Range tolerances = {1e-3 * stems.front().radius, 1e3 * stems.front().radius};
    for (int i = 0; i < tolerance_bisections; ++i) {
        const double middle = std::sqrt(tolerances.low * tolerances.high);
        (triangles_at(stems, middle) > budget ? tolerances.low : tolerances.high) = middle;
    }
    return tolerances.high;
}

/// For each count of sides, the corners of a polygon, with the first repeated for the texture's seam.
const std::vector<glm::dvec2>& polygon(int sides) {
    static const auto polygons = [] {
        std::array<std::vector<glm::dvec2>, max_sides + 1> all = {{{{1, 0}}}};
        for (int count = 3; count <= max_sides; ++count) {
            for (int corner = 0; corner <= count; ++corner) {
                const double angle = 2 * math::pi * (corner % count) / count;
                all[count].emplace_back(math::cos(angle), math::sin(angle));
            }
        }
        return all;
    }();
    return polygons[sides];
}

/// The depth from 0 to 1 of the hollow between roots at an angle, and its derivative. The roots are uneven.
glm::dvec2 root_hollow(double angle) {
    return {0.5 + 0.32 * math::cos(5 * angle) + 0.18 * math::cos(3 * angle + 1),
            -1.6 * math::sin(5 * angle) - 0.54 * math::sin(3 * angle + 1)};
}

class TubeBuilder {
public:
    TubeBuilder(const PlantBark& bark, double trunk_radius, double tolerance)
        : is_ribbed_(bark.bark == BarkKind::ribbed),
          foot_tint_(linear_rgb(bark.foot_tint)),
          twig_tint_(linear_rgb(bark.twig_tint)),
          trunk_radius_(trunk_radius),
          tolerance_(tolerance) {}

    void add_tube(const Stem& stem, std::span<const Ring* const> rings) {
        const double wraps = std::max(std::floor(2 * math::pi * stem.radius / bark_width + 0.5), 1.0);
        // Stems start at different places in the texture.
        Section section = {.repeats = is_ribbed_ ? 1.0 * ribs_per_stem / ribs_per_tile : wraps,
                           .v = glm::fract(7.3 * rings.back()->centre.x)};
        for (std::size_t i = 0; i < rings.size(); ++i) {
            const Ring& before = *rings[i == 0 ? 0 : i - 1];
            const Ring& after = *rings[std::min(i + 1, rings.size() - 1)];
            section.advance(before, *rings[i], after, stem.radius);
            const std::size_t first = mesh_.positions.size();
            add_ring(*rings[i], section);
            if (i > 0) stitch(first - polygon(sides_of(before, tolerance_)).size(), first);
        }
    }

    Mesh finish() && { return std::move(mesh_); }

private:
    /// The frame and the texture coordinates at a ring.
    struct Section {
        double repeats = 1;  ///< Of the texture, around the stem.
        double v = 0;
        glm::dvec3 axis = upwards;
        glm::dvec3 across = {1, 0, 0};
        double narrowing = 0;  ///< The radius lost for each metre.

        void advance(const Ring& before, const Ring& ring, const Ring& after, double stem_radius) {
            const glm::dvec3 in = ring.centre - before.centre;
            const glm::dvec3 out = after.centre - ring.centre;
            const glm::dvec2 lengths = glm::dvec2(math::length(in), math::length(out)) + 1e-12;
            axis = math::normalize(in / lengths.x + out / lengths.y + 1e-9);
            // Projecting the last frame keeps the tube from twisting.
            across = perpendicular_to(axis, across);
            narrowing = (before.radius - after.radius) / (lengths.x + lengths.y);
            // The map is conformal, so thinner wood has finer bark.
            const double radius =
                std::clamp((before.radius + ring.radius) / 2, 0.3 * stem_radius, 1.2 * stem_radius);
            v -= lengths.x * repeats / (4 * math::pi * radius);
        }
    };

    [[nodiscard]] glm::vec3 tint_at(const Ring& ring) const {
        const auto low = static_cast<float>(math::smoothstep(9.0, 1.0, ring.centre.y / trunk_radius_));
        const auto thin = static_cast<float>(math::smoothstep(0.6, 0.1, ring.radius / trunk_radius_));
        return math::mix(glm::vec3(1), foot_tint_, low) *
               math::mix(glm::vec3(1), twig_tint_, is_ribbed_ ? 0 : thin);
    }

    void add_ring(const Ring& ring, const Section& section) {
        const int sides = sides_of(ring, tolerance_);
        const std::vector<glm::dvec2>& corners = polygon(sides);
        const glm::dvec3 third = math::cross(section.axis, section.across);
        // A polygon looks as wide as the circle of the same perimeter (Cauchy).
        const double radius =
            sides == 0 ? 0 : ring.radius * 2 * math::pi / (sides * math::distance(corners[0], corners[1]));
        const glm::vec3 tint = tint_at(ring);
        for (int corner = 0; corner <= sides; ++corner) {
            const glm::dvec3 out = section.across * corners[corner].x + third * corners[corner].y;
            const glm::dvec3 around = math::cross(section.axis, out);
            const double u = sides == 0 ? 0.5 : 1.0 * corner / sides;
            glm::dvec2 hollow(0);
            if (sides > 0 && ring.buttressing > 0)
                hollow = root_hollow(2 * math::pi * (corner % sides) / sides) * ring.buttressing;
            if (is_ribbed_ && sides == max_sides) hollow.x += (corner % 2 - 0.5) * rib_depth;
            const glm::dvec3 normal =
                sides == 0 ? section.axis * (section.narrowing < 0 ? -1.0 : 1.0)
                           : math::normalize(out + section.axis * section.narrowing + around * hollow.y);
            mesh_.positions.emplace_back(ring.centre + out * (radius * (1 - hollow.x)));
            mesh_.normals.emplace_back(normal);
            mesh_.tangents.emplace_back(perpendicular_to(normal, around), 1);
            mesh_.uvs.emplace_back(u * section.repeats, section.v);
            mesh_.colors.push_back(tint);
            mesh_.wind.push_back(ring.wind);
        }
    }

    /// Joins the last two rings, which start at these vertices, by walking round both at one pace.
    void stitch(std::uint32_t lower, std::uint32_t upper) {
        const std::uint32_t lower_sides = upper - lower - 1;
        const auto upper_sides = static_cast<std::uint32_t>(mesh_.positions.size() - upper - 1);
        for (std::uint32_t i = 0, j = 0; i < lower_sides || j < upper_sides;) {
            if (j == upper_sides ||
                (i < lower_sides && (2 * i + 1) * upper_sides <= (2 * j + 1) * lower_sides)) {
                mesh_.triangles.push_back({lower + i, lower + i + 1, upper + j});
                ++i;
            } else {
                mesh_.triangles.push_back({lower + i, upper + j + 1, upper + j});
                ++j;
            }
        }
    }

    bool is_ribbed_;
    glm::vec3 foot_tint_;
    glm::vec3 twig_tint_;
    double trunk_radius_;
    double tolerance_;
    Mesh mesh_;
};

}  // namespace

Mesh wood_mesh(std::span<const Stem> stems, const PlantBark& bark, int budget) {
    if (stems.empty()) return {};
    const double tolerance = tolerance_within(stems, budget);
    TubeBuilder builder(bark, stems.front().radius, tolerance);
    std::vector<const Ring*> rings;
    for (const Stem& stem : stems) {
        choose_rings(stem, &stem == stems.data(), tolerance, rings);
        if (!rings.empty()) builder.add_tube(stem, rings);
    }
    return std::move(builder).finish();
}

}  // namespace tafoni::plant
