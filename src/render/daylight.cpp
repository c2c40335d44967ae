#include "render/daylight.h"

#include "render/optics.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cmath>
#include <numbers>

namespace tafoni::render {
namespace {

/// Towards the sun, for a camera that looks north: from the left and a little behind, 25 degrees up.
constexpr glm::vec3 sun_from_camera = {-0.8517F, 0.4226F, 0.31F};
constexpr float sun_radius = 0.02F;
constexpr glm::vec3 sunlight = {2.3F, 2.04F, 1.68F};
constexpr glm::vec3 zenith = {0.2F, 0.38F, 0.8F};
constexpr glm::vec3 horizon = {0.66F, 0.76F, 0.9F};
constexpr glm::vec3 skylight = {0.3F, 0.37F, 0.52F};
/// What comes from a direction in which the sky is hidden.
constexpr glm::vec3 bounce = {0.13F, 0.12F, 0.09F};

/// In space. The starlight is far too strong, so that the night side shows.
constexpr glm::vec3 bare_sunlight = {3.6F, 3.5F, 3.35F};
constexpr glm::vec3 starlight = {0.07F, 0.075F, 0.09F};
constexpr glm::vec3 void_of_space = {0.003F, 0.003F, 0.005F};

/// Cameras mostly look down, so the sky behind a scene is drawn this much lower than it is.
constexpr float horizon_dip = 0.22F;

/// Shares of the scene's size: how far things hide the sky, and how far rays start from the surface that they
/// leave.
constexpr float occlusion_reach = 0.15F;
constexpr float lift = 4e-5F;

/// A smoother surface would have glints too small for a pixel's few samples.
constexpr float least_roughness = 0.15F;

glm::vec3 sun_for(const glm::vec3& ahead) {
    if (ahead.x == 0 && ahead.z == 0) return sun_from_camera;
    const glm::vec3 back = -glm::normalize(glm::vec3(ahead.x, 0, ahead.z));
    return sun_from_camera.x * glm::vec3(back.z, 0, -back.x) + glm::vec3(0, sun_from_camera.y, 0) +
           sun_from_camera.z * back;
}

glm::vec3 sky(const glm::vec3& direction) {
    return glm::mix(horizon, zenith, std::clamp(1.6F * direction.y, 0.0F, 1.0F));
}

/// Added to a normal, a point of the unit sphere gives a direction distributed as the cosine.
glm::vec3 sphere_point(const glm::vec2& dice) {
    const float y = 2 * dice.x - 1;
    const float angle = 2 * std::numbers::pi_v<float> * dice.y;
    const float radius = std::sqrt(1 - y * y);
    return {radius * std::cos(angle), y, radius * std::sin(angle)};
}

/// The share of the sun's light that a surface mirrors to the eye. Metals are drawn as stone.
float glint(const Spot& spot, const glm::vec3& sun, const glm::vec3& eye) {
    const glm::vec3 halfway = glm::normalize(sun + eye);
    const float turn = std::max(glm::dot(sun, halfway), 0.3F);
    return highlight(glm::dot(spot.normal, halfway), std::max(spot.roughness, least_roughness)) /
           (turn * turn);
}

}  // namespace

Daylight::Daylight(const Tracer& tracer, const glm::vec3& ahead, const Shot& shot)
    : tracer_(tracer),
      sun_(sun_for(ahead)),
      haze_distance_(shot.haze_distance),
      in_space_(shot.sky == Sky::space),
      scene_size_(glm::distance(tracer.low(), tracer.high())) {}

glm::vec3 Daylight::radiance(const Ray& ray, const glm::vec2& dice) const {
    const std::optional<Hit> ground = tracer_.solid_hit(ray);
    const std::optional<Hit> water = tracer_.clear_hit(ray, ground ? ground->distance : Tracer::endless);
    if (!ground && !water)
        return in_space_ ? void_of_space : sky(ray.direction + glm::vec3(0, horizon_dip, 0));
    const glm::vec3 light =
        water ? clear(ray, *water, spot_at(ground ? *ground : *water).albedo) : solid(ray, *ground, dice);
    if (haze_distance_ <= 0) return light;
    // Air scatters blue the most.
    const float air = (water ? water : ground)->distance / haze_distance_;
    return glm::mix(horizon, light,
                    glm::vec3(std::exp2(-0.8F * air), std::exp2(-air), std::exp2(-1.35F * air)));
}

glm::vec3 Daylight::point_over(const Ray& ray, const Hit& hit) const {
    return ray.origin + ray.direction * hit.distance + hit.face_normal * (lift * scene_size_);
}

glm::vec3 Daylight::sky_light(const glm::vec3& origin, const Spot& spot, const glm::vec3& scatter) const {
    const auto towards = [&](float side) {
        const glm::vec3 direction = glm::normalize(spot.normal + side * scatter);
        const bool hidden =
            direction.y < 0 || tracer_.is_blocked({origin, direction}, occlusion_reach * scene_size_);
        return hidden ? bounce : skylight;
    };
    // These rays cost the most, and a rough texture hides the noise of having half as many.
    return spot.is_bumpy ? towards(0.999F) : (towards(0.999F) + towards(-0.999F)) / 2.0F;
}

glm::vec3 Daylight::solid(const Ray& ray, const Hit& hit, const glm::vec2& dice) const {
    const Spot spot = spot_at(hit);
    const glm::vec3& normal = spot.normal;
    const glm::vec3 origin = point_over(ray, hit);
    const glm::vec3 scatter = sphere_point(dice);
    const glm::vec3 light = in_space_ ? starlight * (1.5F + normal.y) : sky_light(origin, spot, scatter);
    const float gloss = (1 - spot.roughness) * (1 - spot.roughness);
    const float grazing = 1 - std::abs(glm::dot(ray.direction, normal));
    const glm::vec3 sheen = light * gloss * (0.08F + 1.5F * grazing * grazing * grazing * grazing);
    const glm::vec3 ambient = (spot.albedo * light + sheen) * spot.occlusion;

    const float facing = glm::dot(normal, sun_);
    if (facing <= 0 ||
        tracer_.is_blocked({origin + spot.bulge, sun_ + sun_radius * scatter}, 2 * scene_size_))
        return ambient;
    const float mirrored = spot.roughness < 1 ? glint(spot, sun_, -ray.direction) : 0;
    return ambient + (spot.albedo + mirrored) * (in_space_ ? bare_sunlight : sunlight) * facing;
}

glm::vec3 Daylight::clear(const Ray& ray, const Hit& hit, const glm::vec3& beneath) const {
    const Spot spot = spot_at(hit);
    const glm::vec3& normal = spot.normal;
    const glm::vec3 origin = point_over(ray, hit);
    const bool shaded = tracer_.is_blocked({origin, sun_}, 2 * scene_size_);
    // Water scatters light so that what lies beneath shows its colour, but not its relief.
    const glm::vec3 body = glm::mix(beneath, spot.albedo, hit.node->material->color.a) *
                           (skylight + (shaded ? 0 : std::max(glm::dot(normal, sun_), 0.0F)) * sunlight);

    const Ray mirrored = {origin, glm::reflect(ray.direction, normal)};
    const glm::vec3 reflection =
        tracer_.is_blocked(mirrored, 2 * scene_size_) ? bounce : sky(mirrored.direction);
    // Schlick's approximation, for water.
    const float fresnel = 0.03F + 0.97F * std::pow(1 - std::abs(glm::dot(ray.direction, normal)), 5.0F);
    return glm::mix(body, reflection, fresnel);
}

}  // namespace tafoni::render
