#include "rock/lod.h"

#include "core/math.h"
#include "core/work.h"
#include "geometry/shading.h"
#include "geometry/simplify.h"
#include "geometry/star_atlas.h"
#include "geometry/star_mesh.h"

#include <cassert>

namespace tafoni::rock {
namespace {

/// Before simplification, the skin is sampled at `skin_oversampling` times the triangle budget plus
/// `extra_skin_triangles`, to find its creases.
constexpr double skin_oversampling = 1.6;
constexpr double extra_skin_triangles = 3600;

/// Padding round each UV chart, as a fraction of the maps' width, and its minimum in texels.
constexpr double default_chart_padding = 1.0 / 128;
constexpr double min_padding_texels = 4;
/// The size of the fresh-break patch, in the stretched body frame. A break through the rock's middle is wider
/// than this, and gets coarser texels.
constexpr glm::dvec2 fresh_patch_size = {1.7, 1.4};

/// The crease angle of a mesh without a normal map, where only split normals can show an edge. A smaller
/// angle would turn every step narrower than a triangle into a row of teeth.
constexpr double untextured_crease_degrees = 55;

}  // namespace

Mesh mesh_skin(const Skin& skin, int triangles, const Context& context) {
    assert(triangles >= 4);
    // A cube sphere has 12 * steps * steps triangles.
    const int steps =
        static_cast<int>(std::sqrt((skin_oversampling * triangles + extra_skin_triangles) / 12));
    // Neighbouring rays are about this far apart: `steps` quads span a quarter circle.
    const auto spacing = static_cast<float>(math::pi / 2 / steps);
    Mesh mesh = cube_sphere(steps);
    for (std::size_t first = 0; first < mesh.positions.size(); first += batch_size) {
        throw_if_stopped(context);
        const int count = static_cast<int>(std::min<std::size_t>(batch_size, mesh.positions.size() - first));
        Vec3Batch rays;
        rays.count = in_whole_vectors(count);
        for (int i = 0; i < rays.count; ++i) rays.set(i, mesh.positions[first + std::min(i, count - 1)]);
        const Vec3Batch points = skin.sample(rays, spacing).points;
        for (int i = 0; i < count; ++i) mesh.positions[first + i] = points[i] / skin.stretch();
    }
    return simplified_star(mesh, triangles, context);
}

Mesh stretched(const Mesh& body, const Skin& skin) {
    Mesh mesh = body;
    for (glm::vec3& position : mesh.positions) position *= skin.stretch();
    return mesh;
}

RockLod finish_lod(const Mesh& body, const Skin& skin, const PoseTransform& pose, int pixels, bool flat,
                   const Context& context) {
    throw_if_stopped(context);
    const double padding =
        pixels > 0 ? std::max(default_chart_padding, min_padding_texels / pixels) : default_chart_padding;
    const UvAtlas atlas = unwrap_star(body, {skin.stretch(), padding, fresh_patch_size});
    throw_if_stopped(context);
    const Affine body_to_mesh = pose.transform_for(stretched(body, skin));
    // Flat shading splits normals at every edge. With a normal map, no edge needs to be split.
    const double crease_degrees = flat ? 0 : pixels > 0 ? 180 : untextured_crease_degrees;
    Mesh mesh = with_crease_normals(apply_affine(stretched(atlas.mesh, skin), body_to_mesh), atlas.sources,
                                    crease_degrees);
    add_tangents(mesh);
    return {std::move(mesh), body_to_mesh, atlas.spare, pixels};
}

}  // namespace tafoni::rock
