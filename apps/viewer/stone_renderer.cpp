#include "viewer/stone_renderer.h"

#include "asset/srgb.h"
#include "core/math.h"
#include "core/vector_math.h"

#include <cassert>
#include <cstddef>

namespace tafoni::viewer {
namespace {

/// A LOD of n triangles serves up to a radius on screen of this many pixels times the root of n. A plant's
/// radius is its height, and its maps hold detail that a stone needs triangles for.
constexpr double stone_pixels_per_root = 1.3;
constexpr double plant_pixels_per_root = 9;
/// An impostor serves up to this share of what the coarsest mesh does.
constexpr double impostor_share = 0.6;
/// LODs cross-fade while the radius on screen changes by this factor.
constexpr double cross_fade_ratio = 1.18;
/// In a shadow map, this many texels count as one pixel.
constexpr double shadow_coarseness = 3;
/// Nor does a shadow need more than this share of the detail on screen.
constexpr double shadow_detail = 0.3;
/// An instance with a smaller radius is culled from the image, or from a shadow map.
constexpr double min_radius_pixels = 0.3;
constexpr double min_radius_texels = 4;
constexpr double max_billboard_texels = 24;  ///< A plant up to this tall casts its shadow as a billboard.
constexpr double min_radius_in_sky_map = 2;  ///< In metres.
/// An instance that lies more of its radii out of view is taken to cast no shadow into it.
constexpr double shadow_reach_radii = 5;
constexpr double hidden_shadow_radii = 2;  ///< The same, behind a hill.
/// A plant of up to this many metres fades into the ground as its radius on screen falls, so that its
/// drawn range has no edge.
constexpr double max_herb_radius = 3.5;
constexpr Range herb_fading_pixels = {3, 24};
constexpr double gust_period = 4096;  ///< As in instance.glsl.

double least_pixels_of(const Model& model, std::size_t level) {
    if (level + 1 == model.levels.size()) return 0;
    const auto root_of = [&](std::size_t i) { return std::sqrt(model.levels[i].mesh->triangles.size()); };
    if (!model.is_plant()) return stone_pixels_per_root * root_of(level + 1);
    const bool precedes_impostor = model.has_impostor && level + 2 == model.levels.size();
    return plant_pixels_per_root * (precedes_impostor ? impostor_share * root_of(level) : root_of(level + 1));
}

/// An impostor has a face on each side of its planes. One face that is seen from both takes half the
/// triangles.
Model::Level two_sided(const Model::Level& impostor) {
    Mesh mesh = *impostor.mesh;
    std::erase_if(mesh.triangles, [&](const Triangle& triangle) { return mesh.tangents[triangle[0]].w < 0; });
    Material material = *impostor.material;
    material.is_two_sided = true;
    return {std::make_shared<const Mesh>(std::move(mesh)),
            std::make_shared<const Material>(std::move(material))};
}

/// The first upright plane, which faces along Z, and the level one.
Model::Level billboard_of(const Model::Level& two_sided_impostor) {
    Mesh mesh = *two_sided_impostor.mesh;
    mesh.triangles.erase(mesh.triangles.begin() + 2, mesh.triangles.end() - 2);
    return {std::make_shared<const Mesh>(std::move(mesh)), two_sided_impostor.material};
}

/// The quaternion that stands a billboard upright, facing the key light.
glm::vec4 facing_the_light(const SkyEnvironment& environment) {
    const glm::dvec3 up = environment.up();
    const glm::dvec3 ahead = perpendicular_to(up, environment.key_light());
    const glm::dquat turn = glm::quat_cast(glm::dmat3(glm::cross(up, ahead), up, ahead));
    return {turn.x, turn.y, turn.z, turn.w};
}

}  // namespace

StoneRenderer::StoneRenderer()
    : main_program_({"atmosphere.glsl", "clouds.glsl", "instance.glsl", "stone.vert"},
                    {"atmosphere.glsl", "tone_mapping.glsl", "specular.glsl", "cut_out.glsl", "material.glsl",
                     "outdoor_lighting.glsl", "water_buffer.glsl", "stone.frag"}),
      shadow_program_({"instance.glsl", "stone_shadow.vert"}, {"cut_out.glsl", "shadow.frag"}) {}

StoneRenderer::LodBatch::LodBatch(Model::Level drawn, double smallest, bool impostor)
    : level(std::move(drawn)), is_impostor(impostor), least_pixels(smallest) {
    glBindVertexArray(vertices);
    buffers = gl::upload(*level.mesh);
    glBindBuffer(GL_ARRAY_BUFFER, buffers.emplace_back());
    gl::add_instance_attribute(4, 4, sizeof(GpuInstance), offsetof(GpuInstance, position_scale));
    gl::add_instance_attribute(5, 4, sizeof(GpuInstance), offsetof(GpuInstance, rotation));
    gl::add_instance_attribute(6, 2, sizeof(GpuInstance), offsetof(GpuInstance, dither_range));
    gl::add_instance_attribute(10, 4, sizeof(GpuInstance), offsetof(GpuInstance, ground));
}

void StoneRenderer::load(std::span<const Model> models) {
    materials_ = {};
    batches_.clear();
    instances_.clear();
    for (const Model& model : models) {
        std::vector<LodBatch>& levels = batches_.emplace_back();
        for (std::size_t i = 0; i < model.levels.size(); ++i) {
            const bool is_impostor = model.has_impostor && i + 1 == model.levels.size();
            levels.emplace_back(is_impostor ? two_sided(model.levels[i]) : model.levels[i],
                                least_pixels_of(model, i), is_impostor);
        }
        if (model.has_impostor) levels.emplace_back(billboard_of(levels.back().level), 0, true);
        most_levels_ = std::max(most_levels_, levels.size());
    }
}

void StoneRenderer::begin(const SkyEnvironment& environment, const DisplaySettings& display) {
    environment_ = environment;
    display_ = display;
    instances_.clear();
    const glm::dvec2 reach = environment.tan_half_fov();
    focal_length_ = environment.view.height / (2 * reach.y);
    // A tolerance for error above the quality's own makes an instance count as smaller.
    const RenderQuality& quality = render_quality(display.quality);
    detail_ = quality.model_detail * quality.pixel_error / display.pixel_error;
    const glm::dmat3 rotation = environment.view_rotation();
    frustum_normals_ = {{{1, 0, reach.x}, {-1, 0, reach.x}, {0, 1, reach.y}, {0, -1, reach.y}}};
    for (glm::dvec3& normal : frustum_normals_) normal = glm::normalize(normal) * rotation;
}

void StoneRenderer::add(int model, const Transform& in_world, const stream::HorizonMap* skyline,
                        Pixel ground) {
    assert(model >= 0 && model < std::ssize(batches_));
    const auto& [translation, rotation, scale] = in_world;
    const glm::dvec3 position = translation - environment_.view.eye;
    double outside = -INFINITY;
    for (const glm::dvec3& normal : frustum_normals_) outside = std::max(outside, glm::dot(position, normal));
    const double radius_pixels = focal_length_ * scale / std::max(glm::length(position), 1e-3);
    if (radius_pixels < min_radius_pixels || outside > shadow_reach_radii * scale) return;
    const bool is_hidden = skyline && skyline->hides(translation, scale);
    if (is_hidden && skyline->hides(translation, hidden_shadow_radii * scale)) return;
    const bool is_herb = scale < max_herb_radius && !batches_[model].front().level.mesh->wind.empty();
    const double fading =
        is_herb ? math::smoothstep(herb_fading_pixels.high, herb_fading_pixels.low, radius_pixels) : 0;
    instances_.push_back({model,
                          {{position, scale},
                           {rotation.x, rotation.y, rotation.z, rotation.w},
                           {0, 2},
                           {linear_rgb(ground), fading}},
                          static_cast<float>(radius_pixels),
                          outside < scale && !is_hidden});
}

StoneRenderer::LodBatch& StoneRenderer::batch_for(int model, double radius_pixels) {
    return *std::ranges::find_if(batches_[model],
                                 [&](const LodBatch& batch) { return radius_pixels >= batch.least_pixels; });
}

void StoneRenderer::add_cross_faded(const Instance& instance, double radius_pixels) {
    LodBatch& finer = batch_for(instance.model, radius_pixels);
    GpuInstance& placed = finer.instances.emplace_back(instance.placed);
    if (radius_pixels >= cross_fade_ratio * finer.least_pixels) return;
    const auto share = static_cast<float>((radius_pixels / finer.least_pixels - 1) / (cross_fade_ratio - 1));
    placed.dither_range.y = share;
    std::next(&finer)->instances.emplace_back(instance.placed).dither_range.x = share;
}

void StoneRenderer::draw_batches(gl::Program& program) {
    program.set("wind_time", environment_.time);
    program.set("gust_origin", glm::vec3(glm::mod(environment_.view.eye, gust_period)));
    // The finest levels come first, since they are nearest and hide the most.
    for (std::size_t level = 0; level < most_levels_; ++level) {
        for (const std::vector<LodBatch>& levels : batches_) {
            if (level >= levels.size() || levels[level].instances.empty()) continue;
            const LodBatch& batch = levels[level];
            const Mesh& mesh = *batch.level.mesh;
            const bool sways = environment_.has_air && !mesh.wind.empty();
            program.set("wind", sways ? glm::vec3(environment_.weather.axes[0]) : glm::vec3(0));
            program.set("level", static_cast<double>(level));
            program.set("is_impostor", static_cast<int>(batch.is_impostor));
            glBindVertexArray(batch.vertices);
            gl::stream_instances(batch.buffers.back(), batch.instances);
            materials_.draw(mesh, *batch.level.material, program, batch.instances.size(), /*culls=*/true);
        }
    }
}

void StoneRenderer::clear_batches() {
    for (std::vector<LodBatch>& levels : batches_) {
        for (LodBatch& batch : levels) batch.instances.clear();
    }
}

void StoneRenderer::draw_casters(const ShadowView& map) {
    const double least_radius = map.is_sky_map ? min_radius_in_sky_map : min_radius_texels * map.texel;
    const glm::vec4 billboard_rotation = facing_the_light(environment_);
    for (const Instance& instance : instances_) {
        const double radius = instance.placed.position_scale.w;
        if (radius < least_radius || instance.placed.ground.a > 0.8F ||
            !map.is_shaded_by(instance.placed.position_scale, radius))
            continue;
        if (LodBatch& last = batches_[instance.model].back();
            last.is_impostor && radius < max_billboard_texels * map.texel) {
            last.instances.push_back({instance.placed.position_scale, billboard_rotation});
            continue;
        }
        const double pixels = std::min(radius / map.texel / shadow_coarseness,
                                       shadow_detail * detail_ * instance.radius_pixels);
        batch_for(instance.model, pixels).instances.push_back(instance.placed);
    }
    shadow_program_.use();
    shadow_program_.set("to_clip", glm::mat4(map.to_clip));
    // Only back faces cast shadows. They lie well behind the lit faces at any LOD, which prevents shadow
    // acne.
    glCullFace(GL_FRONT);
    draw_batches(shadow_program_);
    glCullFace(GL_BACK);
    clear_batches();
}

void StoneRenderer::draw(const SkyRenderer& sky, const ShadowCascades& shadows, double dust_distance) {
    for (const Instance& instance : instances_) {
        if (instance.is_in_view) add_cross_faded(instance, detail_ * instance.radius_pixels);
    }
    sky.apply(environment_, main_program_);
    shadows.bind(main_program_);
    main_program_.set("dust_distance", dust_distance);
    main_program_.set("level_colors", static_cast<int>(display_.level_colors));
    main_program_.set("least_coverage", render_quality(display_.quality).pixel_samples > 0 ? 0.1 : 0.5);
    glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    gl::draw_with_wireframe(main_program_, display_.wireframe, [&] { draw_batches(main_program_); });
    glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    clear_batches();
}

}  // namespace tafoni::viewer
