#include "viewer/land_renderer.h"

namespace tafoni::viewer {
namespace {

/// The waves repeat after this many metres. The eye's position is passed modulo this, so that it keeps its
/// precision as a float.
constexpr double wave_period = 1024;

/// In metres.
constexpr double least_cascade_radius = 10;
constexpr double sky_map_radius = 250;
/// A cascade reaches no farther from the eye than this many of its radii.
constexpr double cascade_reach = 3;

/// Flat terrain is taken to lie on a sphere of the Earth's size.
SkyEnvironment environment_of(const LandRenderer::FrameCamera& camera, const Land& land) {
    const Datum datum = land.surface->datum();
    const double radius = datum.is_sphere() ? datum.radius : earth_radius;
    const glm::dvec3& eye = camera.view.eye;
    return {.view = camera.view,
            .sun = camera.sun,
            .planet_centre = datum.vertical_at(eye) * -(radius + datum.height_of(eye)),
            .planet_radius = radius,
            .has_air = land.has_air,
            .plane_horizon = datum.is_sphere() ? 0 : LandRenderer::horizon,
            .time = camera.time,
            .weather = camera.weather};
}

/// The cascades are rungs of a fixed ladder. As the camera climbs, the first is dropped only once it holds no
/// ground, so no shadow changes its sharpness at a stroke.
CascadeLayout cascade_layout(double clearance, const RenderQuality& quality) {
    double first_radius = least_cascade_radius;
    while (cascade_reach * first_radius < clearance / 2) first_radius *= quality.cascade_growth;
    return {first_radius, quality.cascade_growth, quality.cascade_count, quality.cascade_pixels,
            clearance < cascade_reach * sky_map_radius ? sky_map_radius : 0};
}

/// Drawn in this order, what is hidden costs the least.
std::vector<const Piece*> nearest_first(const Frame& frame, const glm::dvec3& eye) {
    std::vector<const Piece*> pieces(frame.pieces.size());
    std::ranges::transform(frame.pieces, pieces.begin(), [](const Piece& piece) { return &piece; });
    std::ranges::stable_sort(
        pieces, {}, [&](const Piece* piece) { return glm::distance(eye, (piece->low + piece->high) / 2.0); });
    return pieces;
}

}  // namespace

LandRenderer::LandRenderer()
    : ground_program_({"atmosphere.glsl", "clouds.glsl", "piece.glsl", "ground.vert"},
                      {"atmosphere.glsl", "tone_mapping.glsl", "specular.glsl", "outdoor_lighting.glsl",
                       "clouds.glsl", "water_buffer.glsl", "splat.glsl", "ground.frag"}),
      shadow_program_({"piece.glsl", "ground_shadow.vert"}, {"ground_shadow.frag"}),
      water_program_({"sky.vert"}, {"atmosphere.glsl", "tone_mapping.glsl", "specular.glsl",
                                    "outdoor_lighting.glsl", "clouds.glsl", "cloud_march.glsl",
                                    "water_buffer.glsl", "scene_copy.glsl", "water.frag"}) {}

void LandRenderer::load(const LandSubject& subject) {
    stones_.load(subject.models);
    materials_.load(subject.textures);
}

void LandRenderer::cast_shadows(const SkyEnvironment& environment, const CascadeLayout& layout) {
    shadows_.render(environment, layout, [&](const ShadowView& map) {
        if (!map.is_sky_map) {
            shadow_program_.use();
            shadow_program_.set("to_clip", glm::mat4(map.to_clip));
            shadow_program_.set("planet_centre", glm::vec3(environment.planet_centre));
            shadow_program_.set("key_light", glm::vec3(environment.key_light()));
            pieces_.draw_casters(shadow_program_, map);
        }
        stones_.draw_casters(map);
    });
}

void LandRenderer::draw_ground(const SkyEnvironment& environment, const DisplaySettings& display) {
    sky_.apply(environment, ground_program_);
    shadows_.bind(ground_program_);
    materials_.bind(ground_program_, environment, render_quality(display.quality));
    ground_program_.set("level_colors", static_cast<int>(display.level_colors));
    glEnable(GL_CULL_FACE);
    gl::draw_with_wireframe(ground_program_, display.wireframe,
                            [&] { pieces_.draw_in_view(ground_program_); });
}

void LandRenderer::draw_water(const RenderTarget& target, const SkyEnvironment& environment,
                              const RenderQuality& quality) {
    if (!pieces_.has_water()) return;
    sky_.apply(environment, water_program_);
    shadows_.bind(water_program_);
    water_program_.set("reflection_steps", quality.reflection_steps);
    water_program_.set("wave_origin", glm::vec3(glm::mod(environment.view.eye, wave_period)));
    sky_.draw_pass(target, water_program_);
}

void LandRenderer::draw(const RenderTarget& target, const Frame& frame, const FrameCamera& frame_camera,
                        const Land& land, const DisplaySettings& display) {
    const RenderQuality& quality = render_quality(display.quality);
    const SkyEnvironment environment = environment_of(frame_camera, land);
    const std::vector<const Piece*> pieces = nearest_first(frame, environment.view.eye);
    const stream::HorizonMap skyline(frame, environment.view.eye, land.surface->datum());
    pieces_.update(pieces, skyline, environment.view.eye, *land.surface);
    stones_.begin(environment, display);
    for (const Piece* piece : pieces) {
        for (const TileStone& stone : piece->stones())
            stones_.add(
                stone.stone.model, piece->transform_of(stone), &skyline,
                piece->tile->color(static_cast<int>(2 * stone.at.x), static_cast<int>(2 * stone.at.y)));
    }
    cast_shadows(environment, cascade_layout(frame_camera.clearance, quality));
    target.begin();
    target.write_water(true);
    draw_ground(environment, display);
    stones_.draw(sky_, shadows_);
    target.write_water(false);
    sky_.draw(environment);
    target.take_copy();
    draw_water(target, environment, quality);
    clouds_.draw(target, sky_, environment, quality.cloud_steps);
    sky_.adapt_eye(target, environment);
}

}  // namespace tafoni::viewer
