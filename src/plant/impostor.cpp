#include "plant/impostor.h"

#include "asset/srgb.h"
#include "core/math.h"
#include "geometry/submeshes.h"
#include "plant/card.h"
#include "plant/maps.h"

#include <algorithm>

namespace tafoni::plant {
namespace {

/// The empty border of each picture, which keeps its neighbours out of its mipmaps.
constexpr double picture_margin = 0.03;
/// The trunk counts as this many layers of leaves, so that however thin it is, it is the last to be cut away.
constexpr float trunk_density = 12;
/// Wood lies in the shade of the crown, which an impostor does not cast on itself.
constexpr float wood_shade = 0.7F;

const Pixel& nearest_texel(const Image& image, const glm::vec2& uv) {
    const glm::ivec2 size = {image.width(), image.height()};
    const glm::ivec2 texel = glm::min(glm::ivec2(glm::fract(uv) * glm::vec2(size)), size - 1);
    return image(texel.x, texel.y);
}

/// Calls `shade(fragment, material, albedo)` for the fragments that the material does not cut away.
template <class Shade>
void draw_plant(const Mesh& plant, const Material& material, const OrthographicView& view,
                const Shade& shade) {
    for (std::size_t submesh = 0; submesh < submesh_count(plant); ++submesh) {
        const Material& own = submesh_material(material, submesh);
        rasterize(plant, submesh_triangles(plant, submesh), view, [&](const RasterSample& at) {
            const Pixel& texel = nearest_texel(*own.albedo, at.interpolate(plant.uvs));
            if (static_cast<float>(texel.alpha) >= 255 * own.alpha_cutoff) shade(at, own, texel);
        });
    }
}

/// Draws the nearest surface, and counts the layers in `densities`.
void draw_picture(const Mesh& plant, const Material& material, const OrthographicView& view,
                  const glm::mat3& frame, GridView<Texel> texels, GridView<float> densities) {
    Grid<float> depths(view.pixels, view.pixels, -INFINITY);
    draw_plant(plant, material, view, [&](const RasterSample& at, const Material& own, const Pixel& albedo) {
        const auto [x, y] = std::array{at.pixel.x, at.pixel.y};
        const bool is_wood = own.alpha_cutoff == 0;
        densities(x, y) += !is_wood ? 1 : at.interpolate(plant.wind).x == 0 ? trunk_density : 0.5F;
        if (at.depth <= depths(x, y)) return;
        depths(x, y) = at.depth;
        glm::vec3 normal = at.interpolate(plant.normals) * frame;
        normal.z = std::abs(normal.z);
        texels(x, y) = {linear_rgb(albedo) * at.interpolate(plant.colors) * (is_wood ? wood_shade : 1), 1,
                        normal};
    });
}

/// Blurs the densities of covered texels a little, which leaves thin edges the faintest and breaks ties.
Grid<float> softened(const Grid<float>& densities) {
    Grid<float> soft(densities.width(), densities.height(), 0);
    for (int y = 1; y + 1 < soft.height(); ++y) {
        for (int x = 1; x + 1 < soft.width(); ++x) {
            for (int i = 0; i < 9; ++i) soft(x, y) += densities(x + i % 3 - 1, y + i / 3 - 1) / 9;
            soft(x, y) = densities(x, y) > 0 ? soft(x, y) + densities(x, y) : 0;
        }
    }
    return soft;
}

}  // namespace

Impostor::Impostor(const Mesh& plant) {
    const std::span<const Triangle> foliage = submesh_triangles(plant, submesh_count(plant) - 1);
    glm::dvec3 middle(0);
    for (const Triangle& triangle : foliage)
        middle += glm::dvec3(plant.positions[triangle[0]]) / (1.0 * foliage.size());
    // Only a trunk leans.
    axis_ = submesh_count(plant) > 1 && middle.y > 0 ? middle / middle.y : upwards;
    crown_height_ = middle.y;
    for (const glm::dvec3 position : plant.positions) {
        radius_ = std::max(radius_, math::length(position - axis_ * position.y));
        bottom_ = std::min(bottom_, position.y);
        top_ = std::max(top_, position.y);
    }
    radius_ *= 1 + picture_margin;
    top_ += picture_margin * (top_ - bottom_);
}

Impostor::Plane Impostor::upright_plane(double azimuth) const {
    const glm::dvec3 right = direction_from(azimuth, 0) * radius_;
    return {axis_ * top_ - right, 2.0 * right, axis_ * (bottom_ - top_)};
}

std::array<Impostor::Plane, 4> Impostor::planes() const {
    return {upright_plane(0), upright_plane(math::pi / 3), upright_plane(2 * math::pi / 3),
            Plane{axis_ * crown_height_ - glm::dvec3(radius_, 0, radius_),
                  {2 * radius_, 0, 0},
                  {0, 0, 2 * radius_}}};
}

Mesh Impostor::mesh() const {
    Mesh mesh;
    for (int face = 0; face < 8; ++face) {
        const Plane plane = planes()[face / 2];
        const double side = face % 2 == 0 ? 1 : -1;
        const glm::dvec3 normal = math::normalize(math::cross(plane.down, plane.right)) * side;
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (const glm::dvec2 corner :
             {glm::dvec2(0, 0), glm::dvec2(0, 1), glm::dvec2(1, 1), glm::dvec2(1, 0)}) {
            // The two faces are a little apart, since ray tracers draw coincident ones black.
            mesh.positions.emplace_back(plane.top_left + plane.right * corner.x + plane.down * corner.y +
                                        normal * (1e-3 * radius_));
            mesh.normals.emplace_back(normal);
            mesh.tangents.emplace_back(math::normalize(plane.right), side);
            mesh.uvs.emplace_back((corner + glm::dvec2(face / 2 % 2, face / 4)) / 2.0);
            mesh.colors.emplace_back(1);
            mesh.wind.emplace_back(0);
        }
        const std::uint32_t turn = side > 0 ? 1 : 3;
        mesh.triangles.insert(mesh.triangles.end(),
                              {{first, first + turn, first + 2}, {first, first + 2, first + 4 - turn}});
    }
    return mesh;
}

float Impostor::matching_density(const Mesh& plant, const Material& material,
                                 const Grid<float>& densities) const {
    const Mesh planes = mesh();
    std::size_t hidden = 0;
    std::vector<float> seen;
    for (const double azimuth : {0.15, 1.45, 2.75}) {
        const Plane plane = upright_plane(azimuth);
        const OrthographicView view = view_of(plane.top_left, plane.right, plane.down, densities.width() / 2);
        Grid<float> most(view.pixels, view.pixels, 0);
        draw_plant(plant, material, view, [&](const RasterSample& at, const auto&... /*surface*/) {
            most(at.pixel.x, at.pixel.y) = 1;
        });
        hidden += std::ranges::count(most, 1.0F);
        std::ranges::fill(most, 0);
        rasterize(planes, planes.triangles, view, [&](const RasterSample& at) {
            const glm::ivec2 texel =
                glm::clamp(glm::ivec2(at.interpolate(planes.uvs) * static_cast<float>(densities.width())), 0,
                           densities.width() - 1);
            most(at.pixel.x, at.pixel.y) =
                std::max(most(at.pixel.x, at.pixel.y), densities(texel.x, texel.y));
        });
        seen.insert(seen.end(), most.begin(), most.end());
    }
    const auto cut = seen.begin() + static_cast<std::ptrdiff_t>(std::min(hidden, seen.size() - 1));
    std::ranges::nth_element(seen, cut, std::greater());
    return std::max(*cut, 0.5F);
}

Material Impostor::material(const Mesh& plant, const Material& material, int pixels) const {
    const int side = pixels / 2;
    Grid<Texel> texels(2 * side, 2 * side, {});
    Grid<float> densities(2 * side, 2 * side, 0);
    for (int i = 0; i < 4; ++i) {
        const Plane plane = planes()[i];
        const glm::dvec3 right = math::normalize(plane.right);
        const glm::dvec3 normal = math::normalize(math::cross(plane.down, plane.right));
        draw_picture(plant, material, view_of(plane.top_left, plane.right, plane.down, side),
                     glm::dmat3(right, math::cross(normal, right), normal),
                     texels.view().part(i % 2 * side, i / 2 * side, side, side),
                     densities.view().part(i % 2 * side, i / 2 * side, side, side));
    }
    // Each plane fills the gaps in the others, so the upright pictures must be thinner than the plant.
    densities = softened(densities);
    const float threshold = matching_density(plant, material, densities);
    for (int y = 0; y < 2 * side; ++y) {
        for (int x = 0; x < (y < side ? 2 * side : side); ++x)
            texels(x, y).alpha = densities(x, y) > threshold ? 1 : 0;
    }
    Material drawn = leaf_material(texels);
    drawn.is_two_sided = false;
    return drawn;
}

}  // namespace tafoni::plant
