// The globe as a mesh. Vertices are duplicated along the date line and at the poles, so that no triangle
// spans the UV seam. Welded by position, the mesh is closed.
#include "planet/globe_scene.h"

#include "core/fail.h"
#include "core/progress.h"
#include "core/vector_math.h"
#include "core/work.h"
#include "planet/directions.h"
#include "planet/maps.h"
#include "platform/float_mode.h"

#include <fmt/format.h>

#include <cassert>
#include <map>

namespace tafoni {
namespace {

/// The widest texture that every engine and browser accepts.
constexpr int max_texture_pixels = 8192;
/// Memory for each vertex: the mesh, and a copy of it in a file.
constexpr double mesh_bytes_per_vertex = 200;

/// The icosphere's triangles. Its vertices form skewed grids with axes i and j, and each vertex but the poles
/// (the last two) is the first corner of one cell, which has two triangles.
std::vector<Triangle> icosphere_triangles(const planet::VertexNumbering& numbering, const Context& context) {
    std::vector<Triangle> triangles;
    triangles.reserve(std::size_t{2} * numbering.size());
    for (int vertex = 0; vertex < numbering.size() - 2; ++vertex) {
        throw_if_stopped(context);
        const std::array<int, 6> around = numbering.neighbours(vertex);
        const auto neighbour = [&](int i, int j) {
            return static_cast<std::uint32_t>(around[relief::direction_of(i, j)]);
        };
        triangles.push_back({static_cast<std::uint32_t>(vertex), neighbour(1, 0), neighbour(1, 1)});
        triangles.push_back({static_cast<std::uint32_t>(vertex), neighbour(1, 1), neighbour(0, 1)});
    }
    assert(triangles.size() == std::size_t{20} << 2 * numbering.level());
    return triangles;
}

std::vector<glm::vec3> smooth_normals(const Mesh& mesh, const Context& context) {
    std::vector<glm::dvec3> sums(mesh.positions.size(), glm::dvec3(0));
    for (const auto& [a, b, c] : mesh.triangles) {
        throw_if_stopped(context);
        const glm::dvec3 normal = math::cross(glm::dvec3(mesh.positions[b] - mesh.positions[a]),
                                              glm::dvec3(mesh.positions[c] - mesh.positions[a]));
        for (const std::uint32_t corner : {a, b, c}) sums[corner] += normal;
    }
    std::vector<glm::vec3> normals(sums.size());
    std::ranges::transform(sums, normals.begin(),
                           [](const glm::dvec3& sum) { return glm::vec3(math::normalize(sum)); });
    return normals;
}

/// Cuts the UV seam: triangles that cross the date line, or touch a pole, get copies of their vertices.
void cut_seams(Mesh& mesh, const Context& context) {
    assert(mesh.uvs.size() == mesh.positions.size() && mesh.normals.size() == mesh.positions.size());
    const auto first_pole = static_cast<std::uint32_t>(mesh.positions.size() - 2);
    const auto copy_at = [&](std::uint32_t vertex, float u) {
        mesh.positions.push_back(mesh.positions[vertex]);
        mesh.normals.push_back(mesh.normals[vertex]);
        mesh.uvs.emplace_back(u, float{mesh.uvs[vertex].y});
        return static_cast<std::uint32_t>(mesh.positions.size() - 1);
    };
    std::map<std::uint32_t, std::uint32_t> wrapped_copies;
    std::array<bool, 2> pole_used = {false, false};
    for (Triangle& triangle : mesh.triangles) {
        throw_if_stopped(context);
        // The corner that is a pole, or 3 if none is.
        const auto pole =
            std::ranges::find_if(triangle, [&](std::uint32_t vertex) { return vertex >= first_pole; }) -
            triangle.begin();
        // A corner more than half a turn west of the eastmost lies across the date line, and takes a copy at
        // U + 1.
        float eastmost = 0;
        for (int k = 0; k < 3; ++k)
            eastmost = k == pole ? eastmost : std::max(eastmost, mesh.uvs[triangle[k]].x);
        float u_sum = 0;
        for (int k = 0; k < 3; ++k) {
            if (k == pole) continue;
            if (eastmost - mesh.uvs[triangle[k]].x > 0.5F) {
                const auto [copy, is_new] = wrapped_copies.try_emplace(triangle[k]);
                if (is_new) copy->second = copy_at(triangle[k], mesh.uvs[triangle[k]].x + 1);
                triangle[k] = copy->second;
            }
            u_sum += mesh.uvs[triangle[k]].x;
        }
        // A pole has no longitude, so it takes the mean U of the triangle's other corners. Its first triangle
        // uses the vertex itself, and the rest use copies.
        if (pole == 3) continue;
        if (std::exchange(pole_used[triangle[pole] - first_pole], true))
            triangle[pole] = copy_at(triangle[pole], 0);
        mesh.uvs[triangle[pole]].x = u_sum / 2;
    }
}

/// The closed mesh, with a sphere's normals, before its UV seam is cut.
Mesh welded_globe(const Planet& planet, const GlobeParams& globe, const Context& context) {
    validate(globe);
    require_memory(context, mesh_bytes_per_vertex * static_cast<double>(sphere_vertices(globe.subdivisions)),
                   fmt::format("A mesh of {} subdivisions", globe.subdivisions));
    const planet::VertexNumbering numbering(globe.subdivisions);
    const std::vector<float> heights = planet.sphere(globe.subdivisions, context).heights;
    const float sea_level = planet.world().base->scale.sea_level();
    const double radius = planet.params().radius;
    if (const double lowest = std::max(std::ranges::min(heights), sea_level);
        lowest * globe.exaggeration < -0.9 * radius) {
        fail(
            ErrorKind::bad_value,
            "An --exaggeration of {} would sink the ground through the planet's centre. Give at most {:.0f}.",
            globe.exaggeration, std::floor(-0.9 * radius / lowest));
    }
    Mesh mesh = {.triangles = icosphere_triangles(numbering, context)};
    ProgressMeter meter(context, "meshing the globe", numbering.size());
    for (const glm::dvec3& direction : planet::all_directions(globe.subdivisions)) {
        meter.advance();
        const LatLon place = lat_lon_of(direction);
        mesh.positions.emplace_back(
            direction * (radius + globe.exaggeration * std::max(heights[mesh.positions.size()], sea_level)));
        mesh.normals.emplace_back(direction);
        mesh.uvs.emplace_back(place.longitude / 360 + 0.5, 0.5 - place.latitude / 180);
    }
    return mesh;
}

}  // namespace

Mesh globe_mesh(const Planet& planet, const GlobeParams& globe, const Context& context) {
    const StandardFloatMode mode;
    Mesh mesh = welded_globe(planet, globe, context);
    mesh.normals = smooth_normals(mesh, context);
    cut_seams(mesh, context);
    return mesh;
}

Scene globe_scene(const Planet& planet, const GlobeParams& globe, const Context& context) {
    validate(globe);
    return planet::textured_globe(planet, globe, planet::globe_textures(planet, globe), context);
}

planet::GlobeTextures planet::globe_textures(const Planet& planet, const GlobeParams& globe) {
    const Projection map = equirectangular(std::min(globe.pixels, max_texture_pixels));
    return {color_raster(planet, map), normal_raster(planet, map, globe.bump), orm_raster(planet, map)};
}

Scene planet::textured_globe(const Planet& planet, const GlobeParams& globe, const GlobeTextures& textures,
                             const Context& context) {
    const StandardFloatMode mode;
    const auto mesh = std::make_shared<Mesh>(welded_globe(planet, globe, context));
    cut_seams(*mesh, context);
    // Tangents point east, which is the direction of the equator 90 degrees further on.
    for (const glm::vec2& uv : mesh->uvs) {
        throw_if_stopped(context);
        mesh->tangents.emplace_back(direction_of({0, 360.0 * uv.x - 90}), 1);
    }

    const auto texture = [&](const RasterSource<Pixel>& source) {
        return std::make_shared<const Image>(read_whole(source, context));
    };
    Material material = {.name = "planet", .wraps = true};
    material.albedo = texture(textures.color);
    material.normal = texture(textures.normal);
    if (planet.world().base->scale.has_sea()) material.orm = texture(textures.orm);
    return {{{"planet", mesh, std::make_shared<Material>(std::move(material))}}};
}

}  // namespace tafoni
