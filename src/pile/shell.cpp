// The shell is the pile's envelope, simplified. Simplification keeps every part and handle, so the envelope
// must be coarse enough to have few of them.
#include "pile/shell.h"

#include "core/fail.h"
#include "core/math.h"
#include "core/vector_math.h"
#include "core/work.h"
#include "geometry/simplify.h"
#include "geometry/unwrap.h"

#include <algorithm>

namespace tafoni::pile {
namespace {

/// The area of the shell's mean triangle, in square voxels.
constexpr double voxels_per_shell_triangle = 7;
/// Limits on the pile's area in square voxels. They keep a small budget's shape, and bound a large one's
/// work.
constexpr Range shell_voxel_areas = {4e3, 2.5e5};
constexpr double min_voxels_across = 4;
/// The ball's radius: at least this many voxels, and this fraction of the largest stone's length, so that
/// the ball stays out of the voids between rocks.
constexpr double min_ball_voxels = 2;
constexpr double min_ball_rock_fraction = 0.08;
/// A separate part, such as a stray stone, is kept if it is as large as this many mean triangles.
constexpr double min_part_triangles = 3;
constexpr int max_shell_attempts = 8;
constexpr double shell_coarsening = 1.5;
constexpr double shell_crease_degrees = 70;

/// The sum of a slab's two sides and of a lump's surface, which is within a factor of two for most regions.
double estimated_area(const PileMeasures& pile) {
    return 2 * pile.volume / pile.thickness + 5 * math::cbrt(pile.volume * pile.volume);
}

/// Drops the cavities, and the parts other than the largest that are too small for a budget of `triangles`.
Mesh without_small_parts(const Mesh& mesh, int triangles) {
    const std::vector<std::uint32_t> parts = connected_parts(mesh.triangles, mesh.positions.size());
    std::vector<double> areas(parts.size());
    std::vector<double> volumes(parts.size());
    for (const Triangle& triangle : mesh.triangles) {
        const std::uint32_t part = parts[triangle[0]];
        const glm::dvec3 normal = area_normal(mesh, triangle);
        areas[part] += math::length(normal);
        volumes[part] += math::dot(normal, glm::dvec3(mesh.positions[triangle[0]] - mesh.positions[part]));
    }
    double total = 0;
    for (std::size_t part = 0; part < parts.size(); ++part) {
        if (volumes[part] <= 0) areas[part] = 0;
        total += areas[part];
    }
    const double min_area = std::min(min_part_triangles * total / triangles, std::ranges::max(areas));
    std::vector<Triangle> kept = mesh.triangles;
    std::erase_if(kept, [&](const Triangle& triangle) { return areas[parts[triangle[0]]] < min_area; });
    return compacted(mesh.positions, std::move(kept));
}

/// Marks the triangles that face down and lie under the ground, or all but touch it.
std::vector<bool> underside_of(const Mesh& mesh, const AltitudeFunction& altitude, double voxel) {
    std::vector<bool> is_under;
    for (const Triangle& triangle : mesh.triangles) {
        const auto is_low = [&](std::uint32_t vertex) {
            return altitude(mesh.positions[vertex]) < voxel / 2;
        };
        const glm::dvec3 normal = area_normal(mesh, triangle);
        is_under.push_back(normal.y < -0.5 * math::length(normal) && std::ranges::all_of(triangle, is_low));
    }
    return is_under;
}

}  // namespace

Mesh shell_mesh(std::span<const TracedRock> rocks, const AltitudeFunction& altitude, const PileMeasures& pile,
                int triangles, int pixels, const Context& context) {
    const double area = estimated_area(pile);
    const double wanted =
        std::sqrt(area / std::max(voxels_per_shell_triangle * triangles, shell_voxel_areas.low));
    const double finest = std::max(std::min(wanted, pile.thickness / min_voxels_across),
                                   std::sqrt(area / shell_voxel_areas.high));
    double voxel = finest;
    for (int attempt = 0; attempt < max_shell_attempts; ++attempt, voxel *= shell_coarsening) {
        const double ball_radius =
            std::clamp(min_ball_rock_fraction * pile.rock_length / voxel, min_ball_voxels, max_ball_radius);
        // Rocks are thickened as far as the region is too thin for the voxels to find all of it.
        const double inflation = std::max(voxel - pile.thickness / 2, 0.0);
        const Mesh envelope = envelope_of(rocks, altitude, {voxel, ball_radius, inflation}, context);
        if (envelope.triangles.empty()) continue;
        report_progress(context, "simplifying", 0);
        const Mesh mesh = simplified_manifold(without_small_parts(envelope, triangles), triangles, context);
        if (std::ssize(mesh.triangles) <= triangles)
            return unwrapped(mesh, underside_of(mesh, altitude, voxel), pixels, shell_crease_degrees,
                             context);
    }
    fail(ErrorKind::bad_value,
         "The pile has too many parts or openings for a shell of {} triangles. Give --shell more.",
         triangles);
}

}  // namespace tafoni::pile
