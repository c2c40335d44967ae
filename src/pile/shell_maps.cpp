// Each texel casts a ray inwards along the shell's normal, and takes the surface of the rock that it meets.
// Ambient occlusion uses interleaved sampling (Keller and Heidrich, 2001): the texels of each 4 x 4 block
// cast different rays, and a filter pools the results of those that lie on one rock.
#include "pile/shell_maps.h"

#include "asset/srgb.h"
#include "core/math.h"
#include "core/vector_math.h"
#include "core/work.h"
#include "geometry/meshes.h"
#include "geometry/outlines.h"
#include "geometry/shading.h"
#include "geometry/texels.h"
#include "pile/mip_chain.h"

#include <fmt/format.h>

#include <algorithm>

namespace tafoni::pile {
namespace {

constexpr int occlusion_block = 4;
constexpr int occlusion_rays_per_texel = 2;
constexpr int occlusion_directions = occlusion_block * occlusion_block * occlusion_rays_per_texel;
/// How far occluders are looked for, in radii of the largest rock.
constexpr double occlusion_reach = 0.8;
/// A ray starts this far outside the shell, in mean edge lengths, to find the rocks that stick through it.
constexpr double cage_distance = 0.3;
/// The shell casts no shadows between its rocks, and some renderers ignore occlusion maps. So the albedo is
/// shaded too: to this fraction where no sky is seen, and not at all from this visibility upwards.
constexpr float darkest_shade = 0.07F;
constexpr float open_visibility = 0.8F;
/// Over ground, light comes from above. Adding this much of +Y to each occlusion ray puts the shade under
/// rocks.
constexpr double skyward_bias = 0.35;
/// A black dielectric still reflects 4%, which would turn the gaps grey. A black metal reflects nothing, so
/// metalness fades in as the albedo's shade falls below this.
constexpr float metal_shade = 0.6F;
/// The visibility of a gap in which the ray meets no rock.
constexpr float void_visibility = 0.25F;
/// A baked normal keeps at least this much of the shell's, or it would face away from most viewers.
constexpr float min_normal_z = 0.2F;
/// Texels round a chart are baked as if its triangles went on, and those beyond are copies.
constexpr int baked_margin = 2;
constexpr double bake_bytes_per_texel = 28;
constexpr std::size_t rows_per_bake_report = 64;
constexpr std::uint32_t no_rock = ~0U;

/// Directions with a cosine distribution about +Z, on a Fibonacci spiral.
std::array<glm::dvec3, occlusion_directions> hemisphere_directions() {
    std::array<glm::dvec3, occlusion_directions> directions;
    for (int i = 0; i < occlusion_directions; ++i) {
        const double area = (i + 0.5) / occlusion_directions;
        const double angle = i * math::pi * (3 - std::sqrt(5.0));
        directions[i] = {std::sqrt(area) * math::cos(angle), std::sqrt(area) * math::sin(angle),
                         std::sqrt(1 - area)};
    }
    return directions;
}

/// The columns are the directions of a normal map's red, green and blue.
glm::mat3 tangent_frame(const glm::vec3& normal, const glm::vec3& tangent) {
    const glm::vec3 right = perpendicular_to(normal, tangent);
    return {right, math::cross(normal, right), normal};
}

Pixel pixel_of_codes(const glm::vec3& codes) {
    const glm::u8vec3 rounded(glm::clamp(codes + 0.5F, 0.0F, 255.0F));
    return {rounded.x, rounded.y, rounded.z, 255};
}

class ShellBaker {
public:
    ShellBaker(const Mesh& shell, const RockTracer& tracer, const Material& swatches, int pixels,
               bool has_ground)
        : shell_(shell),
          tracer_(tracer),
          source_albedo_(*swatches.albedo),
          source_orm_(*swatches.orm),
          source_metalness_(swatches.metalness),
          bias_(0, has_ground ? skyward_bias : 0, 0),
          pixels_(pixels),
          owners_(texel_owners(shell, pixels)),
          rocks_(pixels, pixels, no_rock),
          visibility_(pixels, pixels, void_visibility),
          albedo_(pixels, pixels, pixel_of_codes(source_albedo_.sample({0.1, 0.1}, 1))),
          normal_(pixels, pixels, {128, 128, 255, 255}),
          orm_(pixels, pixels, {255, 255, 0, 255}) {
        if (swatches.normal) source_normal_.emplace(*swatches.normal);
        dilate_owners(owners_, baked_margin);
        measure();
    }

    Material bake(const Context& context) && {
        const auto for_each_texel = [&](std::string_view stage, const auto& visit) {
            parallel_stage(context, stage, pixels_, rows_per_bake_report, [&](std::size_t row) {
                for (glm::ivec2 texel(0, row); texel.x < pixels_; ++texel.x) {
                    if (owners_(texel.x, texel.y) != no_owner) visit(texel);
                }
            });
        };
        for_each_texel("baking", [&](const glm::ivec2& texel) { trace(texel); });
        for_each_texel("shading gaps", [&](const glm::ivec2& texel) { occlude(texel); });
        fill_gutters();
        return {.name = "shell",
                .albedo = std::make_shared<const Image>(std::move(albedo_)),
                .normal = std::make_shared<const Image>(std::move(normal_)),
                .orm = std::make_shared<const Image>(std::move(orm_))};
    }

private:
    void measure() {
        double area = 0;
        double uv_area = 0;
        for (const Triangle& triangle : shell_.triangles) {
            const glm::vec2& corner = shell_.uvs[triangle[0]];
            area += math::length(area_normal(shell_, triangle));
            uv_area += std::abs(cross(shell_.uvs[triangle[1]] - corner, shell_.uvs[triangle[2]] - corner));
        }
        texel_length_ = std::sqrt(area / uv_area) / pixels_;
        cage_ = cage_distance * std::sqrt(area / static_cast<double>(shell_.triangles.size()));
        rock_radius_ = std::ranges::max_element(tracer_.rocks(), {}, &TracedRock::radius)->radius;
    }

    /// Bakes the texel's unoccluded surface, and casts its own occlusion rays.
    void trace(const glm::ivec2& texel) {
        const Triangle& triangle = shell_.triangles[owners_(texel.x, texel.y)];
        const glm::vec3 weights = UvTriangle(shell_, triangle)
                                      .barycentrics((glm::vec2(texel) + 0.5F) / static_cast<float>(pixels_));
        // Beyond its triangle, a texel extrapolates the position but not the normal, which could turn over.
        const glm::vec3 inner = glm::max(weights, 1e-6F);
        const glm::mat3 frame = tangent_frame(math::normalize(interpolate(shell_.normals, triangle, inner)),
                                              glm::vec3(interpolate(shell_.tangents, triangle, inner)));
        const glm::dvec3 inwards = -frame[2];
        const glm::dvec3 start =
            glm::dvec3(interpolate(shell_.positions, triangle, weights)) - inwards * cage_;
        const auto hit = tracer_.first_hit(start, inwards, 3 * cage_ + 2 * rock_radius_);
        if (!hit) return;
        const glm::dvec3 point = start + inwards * hit->distance;
        const RockPoint surface = rock_point_at(tracer_.rocks()[hit->rock], point);
        paint(texel, surface, frame);
        rocks_(texel.x, texel.y) = hit->rock;
        visibility_(texel.x, texel.y) = sampled_visibility(texel, hit->rock, point, surface);
    }

    void paint(const glm::ivec2& texel, const RockPoint& surface, const glm::mat3& shell_frame) {
        const double footprint = texel_length_ * surface.uv_per_metre;
        albedo_(texel.x, texel.y) = pixel_of_codes(source_albedo_.sample(surface.uv, footprint));
        orm_(texel.x, texel.y) = pixel_of_codes(source_orm_.sample(surface.uv, footprint));
        const glm::vec3 bump = source_normal_ ? source_normal_->sample(surface.uv, footprint) / 127.5F - 1.0F
                                              : glm::vec3(0, 0, 1);
        glm::vec3 normal = (tangent_frame(surface.normal, surface.tangent) * bump) * shell_frame;
        normal.z = std::max(normal.z, min_normal_z);
        normal_(texel.x, texel.y) = pixel_of_codes((math::normalize(normal) + 1.0F) * 127.5F);
    }

    /// The fraction of the texel's own occlusion rays that meet no other rock.
    [[nodiscard]] float sampled_visibility(const glm::ivec2& texel, std::uint32_t rock,
                                           const glm::dvec3& point, const RockPoint& surface) const {
        const glm::dmat3 frame(tangent_frame(surface.face_normal, surface.tangent));
        const int phase = texel.x % occlusion_block + occlusion_block * (texel.y % occlusion_block);
        float open = 0;
        for (int i = phase; i < occlusion_directions; i += occlusion_block * occlusion_block) {
            const glm::dvec3 direction = math::normalize(frame * directions_[i] + bias_);
            if (!tracer_.is_blocked(rock, point, direction, occlusion_reach * rock_radius_)) ++open;
        }
        return open / occlusion_rays_per_texel;
    }

    /// A tent filter over the texels of the same rock. It weights every texel of a block equally.
    [[nodiscard]] float pooled_visibility(const glm::ivec2& texel) const {
        const glm::ivec2 low = glm::max(texel - (occlusion_block - 1), 0);
        const glm::ivec2 high = glm::min(texel + (occlusion_block - 1), pixels_ - 1);
        const std::uint32_t rock = rocks_(texel.x, texel.y);
        float sum = 0;
        float total = 0;
        for (int row = low.y; row <= high.y; ++row) {
            for (int column = low.x; column <= high.x; ++column) {
                if (rocks_(column, row) != rock) continue;
                const auto weight = static_cast<float>((occlusion_block - std::abs(column - texel.x)) *
                                                       (occlusion_block - std::abs(row - texel.y)));
                sum += weight * visibility_(column, row);
                total += weight;
            }
        }
        return sum / total;
    }

    void occlude(const glm::ivec2& texel) {
        const float visibility = pooled_visibility(texel);
        const float shade =
            math::mix(darkest_shade, 1.0F, math::smoothstep(0.0F, open_visibility, visibility));
        Pixel& color = albedo_(texel.x, texel.y);
        for (std::uint8_t* code : {&color.red, &color.green, &color.blue})
            *code = linear_to_srgb(srgb_to_linear(*code) * shade);
        // The occlusion map gets only the square root, since it multiplies an albedo that is dark already.
        Pixel& orm = orm_(texel.x, texel.y);
        const float metal = math::mix(static_cast<float>(orm.blue) * source_metalness_, 255.0F,
                                      std::max(1 - shade / metal_shade, 0.0F));
        orm = pixel_of_codes({static_cast<float>(orm.red) * std::sqrt(visibility), orm.green, metal});
    }

    /// Gives every unused texel the values of the nearest baked one, so that mipmaps keep their colours.
    void fill_gutters() {
        for (std::uint32_t i = 0; i < owners_.size(); ++i) {
            if (owners_.data()[i] != no_owner) owners_.data()[i] = i;
        }
        dilate_owners(owners_, pixels_);
        for (Image* map : {&albedo_, &normal_, &orm_}) {
            for (std::size_t i = 0; i < owners_.size(); ++i) map->data()[i] = map->data()[owners_.data()[i]];
        }
    }

    const Mesh& shell_;
    const RockTracer& tracer_;
    MipChain source_albedo_;
    MipChain source_orm_;
    float source_metalness_;
    std::optional<MipChain> source_normal_;
    std::array<glm::dvec3, occlusion_directions> directions_ = hemisphere_directions();
    glm::dvec3 bias_;
    int pixels_;
    /// In metres: a texel's width, how far outside the shell a ray starts, and the largest rock's radius.
    double texel_length_ = 0;
    double cage_ = 0;
    double rock_radius_ = 0;
    Grid<std::uint32_t> owners_;
    Grid<std::uint32_t> rocks_;  ///< The rock that each texel shows.
    Grid<float> visibility_;
    Image albedo_;
    Image normal_;
    Image orm_;
};

}  // namespace

Material bake_shell(const Mesh& shell, const RockTracer& tracer, const Material& swatches, int pixels,
                    bool has_ground, const Context& context) {
    require_memory(context, bake_bytes_per_texel * pixels * pixels,
                   fmt::format("Baking a shell with --pixels {}", pixels));
    Material material = ShellBaker(shell, tracer, swatches, pixels, has_ground).bake(context);
    material.color = swatches.color;
    material.roughness = swatches.roughness;
    material.metalness = 1;
    return material;
}

}  // namespace tafoni::pile
