#include "render/daylight.h"

#include "core/math.h"
#include "render/shading.h"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>
#include <numbers>

namespace tafoni::render {
namespace {

/// The direction towards the sun, for a camera that looks along -Z: from the left and a little behind, 25
/// degrees up.
constexpr glm::vec3 sun_from_camera = {-0.8517F, 0.4226F, 0.31F};
/// Angular, in radians. Small subjects look better under a larger sun.
constexpr float true_sun_radius = 0.005F;
constexpr float sun_radius = 0.02F;
constexpr glm::vec3 afternoon_sunlight = {2.3F, 2.04F, 1.68F};
constexpr glm::vec3 zenith_color = {0.2F, 0.38F, 0.8F};
constexpr glm::vec3 horizon_color = {0.66F, 0.76F, 0.9F};
constexpr glm::vec3 afternoon_skylight = {0.3F, 0.37F, 0.52F};
/// Bounced light: the radiance from a direction in which the sky is hidden.
constexpr glm::vec3 bounce_light = {0.13F, 0.12F, 0.09F};
/// In a landscape it is this share of the light on open ground, since what hides the sky is partly in shade.
constexpr glm::vec3 bounce_albedo = {0.068F, 0.062F, 0.042F};

/// The lights in space. The starlight is far stronger than in reality, so that the night side shows.
constexpr glm::vec3 space_sunlight = {3.6F, 3.5F, 3.35F};
constexpr glm::vec3 starlight = {0.07F, 0.075F, 0.09F};
constexpr glm::vec3 space_color = {0.003F, 0.003F, 0.005F};

/// Added to the Y of a ray that hits nothing, before the sky's colour is looked up. It lowers the horizon, so
/// that a camera looking slightly down still sees some blue behind the scene.
constexpr float horizon_dip = 0.22F;

/// As fractions of the scene's size: the length of occlusion rays, and how far rays start from the surface
/// that they leave.
constexpr float occlusion_radius = 0.15F;
constexpr float ray_offset = 4e-5F;

/// The shares of the sun's light that a fully translucent leaf sends on: when the sun strikes it, and when it
/// lies in the shade of others.
constexpr float scattered_sunlight = 0.7F;
constexpr float filtered_sunlight = 0.13F;

/// The steps through the clouds, for a ray from the camera and for one that water has reflected.
constexpr int seen_cloud_steps = 20;
constexpr int reflected_cloud_steps = 5;

/// A smoother surface would have glints too small for a pixel's few samples.
constexpr float min_roughness = 0.15F;

/// The direction towards the sun, turned about the vertical with the camera.
glm::vec3 sun_direction_for(const glm::vec3& view_direction) {
    if (view_direction.x == 0 && view_direction.z == 0) return sun_from_camera;
    const glm::vec3 back = -glm::normalize(glm::vec3(view_direction.x, 0, view_direction.z));
    return sun_from_camera.x * glm::vec3(back.z, 0, -back.x) + glm::vec3(0, sun_from_camera.y, 0) +
           sun_from_camera.z * back;
}

/// The sun reddens as it sinks through more air. `rise` is the sine of its elevation.
glm::vec3 sunlight_at(float rise) {
    constexpr glm::vec3 optical_depth = {0.035F, 0.075F, 0.15F};
    const auto air_mass = [](float sine) { return 1 / (std::max(sine, 0.0F) + 0.04F); };
    return afternoon_sunlight * glm::exp(optical_depth * (air_mass(sun_from_camera.y) - air_mass(rise)));
}

/// Schlick's approximation of the Fresnel term.
float water_fresnel(const glm::vec3& direction, const glm::vec3& normal) {
    return 0.03F + 0.97F * std::pow(1 - std::abs(glm::dot(direction, normal)), 5.0F);
}

glm::vec3 sky_color(const glm::vec3& direction) {
    return glm::mix(horizon_color, zenith_color, std::clamp(1.6F * direction.y, 0.0F, 1.0F));
}

/// A uniform point of the unit sphere. Added to a normal, it gives a cosine-weighted direction.
glm::vec3 sample_sphere(const glm::vec2& u) {
    const float y = 2 * u.x - 1;
    const float angle = 2 * std::numbers::pi_v<float> * u.y;
    const float radius = std::sqrt(1 - y * y);
    return {radius * std::cos(angle), y, radius * std::sin(angle)};
}

/// The fraction of the sun's light that a surface reflects specularly to the eye. Metals are drawn as
/// dielectrics.
float sun_specular(const ShadingPoint& surface, const glm::vec3& sun, const glm::vec3& eye) {
    const glm::vec3 halfway = glm::normalize(sun + eye);
    // 1 / (L.H)^2 is the Kelemen approximation of the visibility term, clamped at grazing angles.
    const float l_dot_h = std::max(glm::dot(sun, halfway), 0.3F);
    return ggx_specular(glm::dot(surface.normal, halfway), std::max(surface.roughness, min_roughness)) /
           (l_dot_h * l_dot_h);
}

}  // namespace

DaylightIntegrator::DaylightIntegrator(const RayTracer& tracer, const glm::vec3& view_direction,
                                       const Shot& shot, const Context& context)
    : tracer_(tracer),
      sun_(shot.sun.value_or(sun_direction_for(view_direction))),
      haze_distance_(shot.haze_distance),
      in_space_(shot.sky == Sky::space),
      scene_size_(glm::distance(tracer.low(), tracer.high())),
      sunlight_(in_space_ ? space_sunlight : sunlight_at(sun_.y)),
      bounce_light_(bounce_light) {
    if (!shot.landscape) return;
    if (!in_space_) {
        const SkyDome& dome = dome_.emplace(*shot.landscape, sun_);
        sun_ = dome.key_direction();
        sunlight_ = dome.key_light();
        bounce_light_ = bounce_albedo * (sunlight_ * std::max(sun_.y, 0.0F) + 1.5F * dome.ambient({0, 1, 0}));
    }
    ground_.emplace(*shot.landscape, context);
    first_node_ = shot.scene.nodes.data();
    covers_ = shot.landscape->ground;
    pixel_angle_ =
        glm::radians(shot.camera.value_or(Camera{}).field_of_view) / static_cast<float>(shot.pixels.height);
}

float DaylightIntegrator::scale_at(const RayHit& hit) const {
    // A landscape spans every scale, from pebbles underfoot to ranges on the horizon.
    return ground_ ? 4 * hit.distance + 100 : scene_size_;
}

glm::vec3 DaylightIntegrator::sky_radiance(const glm::vec3& direction, int cloud_steps, float jitter) const {
    if (in_space_) return space_color;
    return dome_ ? dome_->radiance(direction, cloud_steps, jitter)
                 : sky_color(direction + glm::vec3(0, horizon_dip, 0));
}

glm::vec3 DaylightIntegrator::radiance(const Ray& ray, const glm::vec2& u) const {
    return radiance(ray, u, /*may_reflect=*/true);
}

glm::vec3 DaylightIntegrator::shade_ground(const Ray& ray, const RayHit& hit, const glm::vec2& u,
                                           bool may_reflect) const {
    ShadingPoint surface = shading_point_at(hit);
    const glm::vec3 point = ray.origin + ray.direction * hit.distance;
    const float footprint = pixel_angle_ * hit.distance;
    // The mesh is coarser than its normal map, so shadow rays start a few pixels above it.
    surface.terminator_offset = {0, 2 * footprint + 0.03F, 0};
    // A pixel's footprint is drawn out where the ground is foreshortened.
    const float blur = footprint / std::sqrt(std::abs(glm::dot(ray.direction, hit.face_normal)) + 0.1F);
    const float wetness =
        ground_->apply(surface, {covers_[hit.node - first_node_], point, blur, glm::fract(u * 17.0F)});
    const glm::vec3 lit = shade_opaque(ray, hit, surface, u);
    if (wetness == 0) return lit;
    const glm::vec3 normal = ground_->water_normal(point, blur, sample_sphere(glm::fract(u * 7.0F)));
    glm::vec3 mirrored = glm::reflect(ray.direction, normal);
    // Waves too fine for the pixel turn their near sides to the eye, which mirror the higher, darker sky.
    const float roughness =
        ground_->sea_roughness(point, footprint, footprint / (std::abs(ray.direction.y) + 0.01F));
    mirrored = glm::normalize(glm::vec3(mirrored.x, std::abs(mirrored.y) + roughness, mirrored.z));
    const glm::vec3 reflection = may_reflect
                                     ? radiance({point + surface.terminator_offset, mirrored}, u, false)
                                     : sky_radiance(mirrored, reflected_cloud_steps, u.x);
    // Ripples that are smaller than a pixel keep even grazing water from being a perfect mirror.
    return glm::mix(lit, reflection, wetness * std::min(water_fresnel(ray.direction, normal), 0.6F));
}

glm::vec3 DaylightIntegrator::radiance(const Ray& ray, const glm::vec2& u, bool may_reflect) const {
    const std::optional<RayHit> opaque = tracer_.opaque_hit(ray);
    const std::optional<RayHit> transparent =
        tracer_.transparent_hit(ray, opaque ? opaque->distance : RayTracer::far_distance);
    if (!opaque && !transparent)
        return sky_gain *
               sky_radiance(ray.direction, may_reflect ? seen_cloud_steps : reflected_cloud_steps, u.x);
    const glm::vec3 light =
        transparent
            ? shade_transparent(ray, *transparent, shading_point_at(opaque ? *opaque : *transparent).albedo)
        : ground_ && opaque->node - first_node_ < std::ssize(covers_)
            ? shade_ground(ray, *opaque, u, may_reflect)
            : shade_opaque(ray, *opaque, shading_point_at(*opaque), u);
    if (haze_distance_ <= 0) return light;
    // Aerial perspective. Air scatters blue the most.
    const float haze_depth = (transparent ? transparent : opaque)->distance / haze_distance_;
    return glm::mix(
        dome_ ? sky_gain * dome_->clear_radiance({ray.direction.x, 0.02F, ray.direction.z}) : horizon_color,
        light,
        glm::vec3(std::exp2(-0.8F * haze_depth), std::exp2(-haze_depth), std::exp2(-1.35F * haze_depth)));
}

glm::vec3 DaylightIntegrator::offset_hit_point(const Ray& ray, const RayHit& hit) const {
    return ray.origin + ray.direction * hit.distance + hit.face_normal * (ray_offset * scale_at(hit));
}

glm::vec3 DaylightIntegrator::sky_light(const glm::vec3& origin, const ShadingPoint& surface,
                                        const glm::vec3& sphere_sample, float scale) const {
    const auto towards = [&](float side) {
        const glm::vec3 direction = glm::normalize(surface.normal + side * sphere_sample);
        const bool hidden =
            direction.y < 0 || tracer_.is_occluded({origin, direction}, occlusion_radius * scale);
        if (!dome_) return hidden ? bounce_light_ : afternoon_skylight;
        // Under trees, most of the light still comes from above.
        return hidden ? bounce_light_ * (1 + 0.6F * direction.y) : dome_->ambient(direction);
    };
    // Two antithetic occlusion rays are averaged. They are the main cost, so only one is cast where a normal
    // map's detail hides the noise. The factor 0.999 keeps the sample from cancelling the normal exactly.
    return surface.has_normal_map ? towards(0.999F) : (towards(0.999F) + towards(-0.999F)) / 2.0F;
}

glm::vec3 DaylightIntegrator::shade_opaque(const Ray& ray, const RayHit& hit, const ShadingPoint& surface,
                                           const glm::vec2& u) const {
    const glm::vec3& normal = surface.normal;
    const glm::vec3 origin = offset_hit_point(ray, hit);
    const glm::vec3 sphere_sample = sample_sphere(u);
    const glm::vec3 light =
        in_space_ ? starlight * (1.5F + normal.y) : sky_light(origin, surface, sphere_sample, scale_at(hit));
    // A cheap reflection of the ambient light, which is strongest on smooth surfaces at grazing angles.
    const float gloss = (1 - surface.roughness) * (1 - surface.roughness);
    const float grazing = 1 - std::abs(glm::dot(ray.direction, normal));
    const glm::vec3 sheen = light * gloss * (0.08F + 1.5F * grazing * grazing * grazing * grazing);
    const glm::vec3 ambient = (surface.albedo * light + sheen) * surface.occlusion;

    const glm::vec3 sunlight = dome_ ? sunlight_ * dome_->cloud_shadow_at(origin) : sunlight_;
    // A leaf is lit from either side, so its shadow ray starts on the sun's.
    const bool is_backlit = surface.translucency > 0 && glm::dot(hit.face_normal, sun_) < 0;
    const glm::vec3 start = origin + (is_backlit ? hit.face_normal * (-2 * ray_offset * scale_at(hit))
                                                 : surface.terminator_offset);
    const float n_dot_l =
        glm::mix(std::max(glm::dot(normal, sun_), 0.0F), scattered_sunlight, surface.translucency);
    if (n_dot_l <= 0 ||
        tracer_.is_occluded({start, sun_ + (ground_ ? true_sun_radius : sun_radius) * sphere_sample},
                            2 * scene_size_))
        return ambient +
               surface.albedo * sunlight *
                   (filtered_sunlight * surface.translucency * math::smoothstep(0.05F, 0.35F, sun_.y));
    const float specular = surface.roughness < 1 ? sun_specular(surface, sun_, -ray.direction) : 0;
    return ambient + (surface.albedo + specular) * sunlight * n_dot_l;
}

glm::vec3 DaylightIntegrator::shade_transparent(const Ray& ray, const RayHit& hit,
                                                const glm::vec3& albedo_beneath) const {
    const ShadingPoint surface = shading_point_at(hit);
    const glm::vec3& normal = surface.normal;
    const glm::vec3 origin = offset_hit_point(ray, hit);
    const bool in_shadow = tracer_.is_occluded({origin, sun_}, 2 * scene_size_);
    // Water scatters light, so the surface beneath shows its colour but not its relief.
    const glm::vec3 transmitted =
        glm::mix(albedo_beneath, surface.albedo, hit.node->material->color.a) *
        (afternoon_skylight + (in_shadow ? 0 : std::max(glm::dot(normal, sun_), 0.0F)) * afternoon_sunlight);

    const Ray mirrored = {origin, glm::reflect(ray.direction, normal)};
    const glm::vec3 reflection =
        tracer_.is_occluded(mirrored, 2 * scene_size_) ? bounce_light : sky_color(mirrored.direction);
    return glm::mix(transmitted, reflection, water_fresnel(ray.direction, normal));
}

}  // namespace tafoni::render
