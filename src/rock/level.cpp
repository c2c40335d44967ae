#include "rock/level.h"

#include "core/math.h"
#include "core/work.h"
#include "geometry/shading.h"
#include "geometry/star_atlas.h"
#include "geometry/star_mesh.h"

namespace tafoni::rock {
namespace {

/// The skin is first sampled with this many times the triangles, plus so many, to find its creases.
constexpr double oversampling = 1.6;
constexpr double extra_triangles = 3600;

/// Round each chart: this share of the maps' width, but at least so many texels.
constexpr double usual_padding = 1.0 / 128;
constexpr double least_padding = 4;
/// In the stretched body frame. A break through the middle is wider, and gets coarser texels.
constexpr glm::dvec2 fresh_patch = {1.7, 1.4};

/// Without a normal map, only split normals can show an edge. At gentler ones, they would make a row of teeth
/// of every step that is narrower than a triangle.
constexpr double bare_crease_degrees = 55;

}  // namespace

Mesh mesh_skin(const Skin& skin, int triangles, const Context& context) {
    const int steps = static_cast<int>(std::sqrt((oversampling * triangles + extra_triangles) / 12));
    const auto spacing = static_cast<float>(math::pi / 2 / steps);
    Mesh mesh = cube_sphere(steps);
    for (std::size_t first = 0; first < mesh.positions.size(); first += batch_size) {
        throw_if_stopped(context);
        const int count = static_cast<int>(std::min<std::size_t>(batch_size, mesh.positions.size() - first));
        Vectors rays;
        for (int i = 0; i < batch_size; ++i) rays.set(i, mesh.positions[first + std::min(i, count - 1)]);
        const Vectors points = skin.along(rays, spacing).points;
        for (int i = 0; i < count; ++i) mesh.positions[first + i] = points[i] / skin.stretch();
    }
    return simplified_star(mesh, triangles, context);
}

Mesh stretched(const Mesh& body, const Skin& skin) {
    Mesh mesh = body;
    for (glm::vec3& position : mesh.positions) position *= skin.stretch();
    return mesh;
}

Level finish_level(const Mesh& body, const Skin& skin, const Pose& pose, int pixels, bool flat,
                   const Context& context) {
    throw_if_stopped(context);
    const double padding = pixels > 0 ? std::max(usual_padding, least_padding / pixels) : usual_padding;
    const Atlas atlas = unwrap_star(body, {skin.stretch(), padding, fresh_patch});
    throw_if_stopped(context);
    const Affine placing = pose.placing(stretched(body, skin));
    const double crease_degrees = flat ? 0 : pixels > 0 ? 180 : bare_crease_degrees;
    Mesh mesh = shaded(mapped(stretched(atlas.mesh, skin), placing), atlas.sources, crease_degrees);
    add_tangents(mesh);
    return {std::move(mesh), placing, atlas.spare, pixels};
}

}  // namespace tafoni::rock
