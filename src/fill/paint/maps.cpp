// Bakes a space filling (a packing of ever smaller shapes), seen from above, into PBR texture maps. A
// rasteriser finds the shapes that cover each pixel, and a `FinishPainter` (a procedural material) shades
// them. Shapes do not overlap, so a pixel is the background plus each shape's difference from it, weighted by
// coverage. That keeps the mean tone of shapes far smaller than a pixel. The ground finishes, whose elements
// overlap, are painted by fill/ground instead.
#include <tafoni/fill/layers.h>

#include "asset/region.h"
#include "asset/srgb.h"
#include "core/vector_math.h"
#include "core/work.h"
#include "fill/checks.h"
#include "fill/ground/ground.h"
#include "fill/paint/model_sprite.h"
#include "fill/paint/rasterizer.h"
#include "geometry/grid_mesh.h"
#include "geometry/horizons.h"
#include "geometry/outlines.h"
#include "platform/float_mode.h"

#include <fmt/format.h>

#include <cassert>

namespace tafoni {
namespace fill {
namespace {

/// Memory estimates, which cover the maps and a copy for whichever renderer or writer takes them.
constexpr double map_bytes_per_pixel = 48;
constexpr double map_bytes_per_shape = 48;
/// What a ground finish adds, for its canvas, noise maps and slab of stone.
constexpr double ground_bytes_per_pixel = 64;
/// The largest displacement of a full domain warp, and the width of its features, as multiples of the largest
/// shape's size.
constexpr double warp_amplitude = 0.3;
constexpr double warp_width = 1.3;

std::uint8_t to_unorm8(float value) {
    return static_cast<std::uint8_t>(std::floor(std::clamp(value, 0.0F, 1.0F) * 255 + 0.5F));
}

Pixel grey_pixel(float value) {
    const std::uint8_t level = to_unorm8(value);
    return {level, level, level, 255};
}

void add_difference(MapTexel& sum, const MapTexel& texel, const MapTexel& background, float weight) {
    sum.color += (texel.color - background.color) * weight;
    sum.height += (texel.height - background.height) * weight;
    sum.roughness += (texel.roughness - background.roughness) * weight;
}

PaintSetup paint_setup_of(const Filling& filling, const FillLook& look) {
    const ResolvedPlan& plan = filling.plan.layout();
    return {frame_of(plan, look), Random(plan.params.seed).fork("paint"), linear_rgb(look.background),
            filling.plan.summary().sizes.high};
}

/// For each prototype (distinct shape), a baked top view of its textured model, such as a rock. Prototypes
/// have no sprite unless they have a model and the filling is 2D.
std::vector<std::optional<ModelSprite>> sprites_of(const ResolvedPlan& plan, const Context& context) {
    std::vector<std::optional<ModelSprite>> sprites(plan.prototypes.size());
    for (std::size_t i = 0; i < sprites.size() && plan.dimensions == 2; ++i) {
        if (const auto& model = plan.prototypes[i].model) sprites[i].emplace(model->painted(context).front());
    }
    return sprites;
}

/// The alpha of a pixel: opaque inside the container, clear outside, and anti-aliased at the wall.
std::uint8_t opacity_at(const ResolvedPlan& plan, const ImageFrame& frame, const glm::dvec2& point) {
    if (plan.dimensions == 1 || std::holds_alternative<Cuboid>(plan.container.geometry)) return 255;
    const ShapeSdf& wall = *plan.container.wall;
    const glm::dvec3 local = on_ground(point, frame.slice_y) - plan.container.centre;
    const double pixel = frame.pixel_size().x;
    if (!wall.surface_in_ball(local, pixel)) return wall.overlaps_ball(local, 0) ? 0 : 255;
    return to_unorm8(static_cast<float>(0.5 + wall.distance(local) / pixel));
}

/// Paints the colour, height, roughness and id maps, one band of rows at a time.
class MapPainter {
public:
    MapPainter(const Filling& filling, const FillLook& look, const Context& context)
        : plan_(filling.plan.layout()),
          placements_(filling.placements),
          sprites_(sprites_of(plan_, context)),
          height_scale_(static_cast<float>(look.relief)),
          setup_(paint_setup_of(filling, look)),
          frame_(setup_.frame),
          colors_(filling, look),
          max_warp_(look.warp * warp_amplitude * setup_.largest_size),
          warp_noise_{setup_.scaled_noise("warp x", warp_width, 6, 0.46),
                      setup_.scaled_noise("warp z", warp_width, 6, 0.46)},
          painter_(make_painter(look.finish, setup_)),
          rasterizer_(plan_.dimensions == 1
                          ? make_line_rasterizer(filling, frame_)
                          : make_plane_rasterizer(filling, frame_, *painter_, max_warp_, context)) {}

    void paint_band(int band, FillMaps& maps) const {
        assert(band >= 0 && band < band_count(frame_));
        const int top = band * band_rows;
        Grid<glm::dvec2> points(frame_.pixels.x, std::min(band_rows, frame_.pixels.y - top));
        const Region pixels = {0, 0, points.width(), points.height()};
        // Find the warped point that each pixel shows, and paint the background.
        Grid<MapTexel> background(points.width(), points.height());
        for_each_node(pixels, [&](int column, int row) {
            const glm::dvec2 uv = uv_of({column, top + row});
            points(column, row) = frame_.bounds.low + uv * frame_.size() + warp_at(uv);
            background(column, row) = painter_->background(uv);
        });
        // Add each shape's contribution.
        Grid<MapTexel> texels = background;
        std::optional<std::size_t> last_shape;
        ShapeSample sample = {.random = setup_.random};
        rasterizer_->rasterize(band, points.view(), [&](const PixelHit& hit) {
            if (last_shape != hit.shape) {
                sample.color = linear_rgb(colors_.of(hit.shape));
                sample.random = setup_.random.fork("shape", static_cast<std::int64_t>(hit.shape));
                last_shape = hit.shape;
            }
            const auto [column, row] = std::pair(hit.pixel.x, hit.pixel.y);
            sample = {uv_of({column, top + row}),
                      hit.local,
                      hit.depth,
                      hit.dome_height,
                      hit.radius,
                      sample.color,
                      sample.random};
            accumulate_hit(sample, hit, background(column, row), texels(column, row));
            if (hit.covers_centre) maps.ids(column, top + row) = static_cast<float>(hit.shape + 1);
        });
        // Encode the result.
        for_each_node(pixels, [&](int column, int row) {
            const auto& [color, height, roughness] = texels(column, row);
            maps.material.color(column, top + row) =
                srgb_pixel(color, opacity_at(plan_, frame_, points(column, row)));
            maps.material.relief.heights(column, top + row) = height_scale_ * height;
            maps.material.roughness(column, top + row) = grey_pixel(roughness);
        });
    }

private:
    [[nodiscard]] glm::dvec2 uv_of(const glm::dvec2& pixel) const {
        return (pixel + 0.5) / glm::dvec2(frame_.pixels);
    }

    /// The domain warp's displacement in metres, which is softly limited to a length of `max_warp_`.
    [[nodiscard]] glm::dvec2 warp_at(const glm::dvec2& uv) const {
        if (max_warp_ == 0) return {0, 0};
        const glm::dvec2 displacement = {warp_noise_[0](uv), warp_noise_[1](uv)};
        return max_warp_ * displacement / std::sqrt(1 + math::dot(displacement, displacement));
    }

    /// Shades a point on a shape: from its sprite if it has one, and otherwise procedurally.
    [[nodiscard]] MapTexel inside(const ShapeSample& sample, std::size_t shape,
                                  const MapTexel& background) const {
        const std::optional<ModelSprite>& sprite = sprites_[placements_.prototype(shape)];
        if (!sprite) return painter_->inside(sample, background);
        const std::optional<MapTexel> texel = sprite->at(sample.local);
        if (!texel) return background;
        return {texel->color, texel->height * static_cast<float>(placements_.scales[shape]),
                texel->roughness};
    }

    /// Adds a shape to the covered part of a pixel, and its halo (its effect on the background around it) to
    /// the rest.
    void accumulate_hit(const ShapeSample& sample, const PixelHit& hit, const MapTexel& background,
                        MapTexel& texel) const {
        const float coverage = hit.coverage;
        if (coverage > 0) add_difference(texel, inside(sample, hit.shape, background), background, coverage);
        if (coverage < 1 && painter_->halo_width() > 0 && plan_.dimensions > 1)
            add_difference(texel, painter_->outside(sample, background), background, 1 - coverage);
    }

    const ResolvedPlan& plan_;
    const Placements& placements_;
    std::vector<std::optional<ModelSprite>> sprites_;
    float height_scale_;  ///< Scales all heights.
    PaintSetup setup_;
    const ImageFrame& frame_;
    ShapeColors colors_;
    double max_warp_;                        ///< The largest displacement, in metres.
    std::array<TilingNoise, 2> warp_noise_;  ///< The displacement along X and along Z.
    std::unique_ptr<const FinishPainter> painter_;
    std::unique_ptr<const ShapeRasterizer> rasterizer_;
};

void paint_shapes(const Filling& filling, const FillLook& look, FillMaps& maps, const Context& context) {
    constexpr int bands_per_report = 32;
    const MapPainter painter(filling, look, context);
    parallel_stage(context, "painting", band_count(frame_of(filling.plan.layout(), look)), bands_per_report,
                   [&](std::size_t band) { painter.paint_band(static_cast<int>(band), maps); });
}

void paint_ground(const Filling& filling, const FillLook& look, FillMaps& maps, const Context& context) {
    const ResolvedPlan& plan = filling.plan.layout();
    const ImageFrame frame = frame_of(plan, look);
    const ground::Canvas canvas = ground::paint(filling, look, context);
    const glm::dvec2 pixel_size = frame.pixel_size();
    const auto height_scale = static_cast<float>(look.relief * pixel_size.x);
    ground::for_each_pixel(frame.pixels, context, [&](int column, int row) {
        const auto& [color, height, roughness, id] = canvas(column, row);
        const glm::dvec2 point = frame.bounds.low + (glm::dvec2(column, row) + 0.5) * pixel_size;
        maps.material.color(column, row) = srgb_pixel(color, opacity_at(plan, frame, point));
        maps.material.relief.heights(column, row) = height_scale * height;
        maps.material.roughness(column, row) = grey_pixel(roughness);
        maps.ids(column, row) = id;
    });
}

/// Allocates the maps. The ids are 0, and the rest is uninitialised.
FillMaps blank_maps(const ImageFrame& frame, bool wraps) {
    const int width = frame.pixels.x;
    const int height = frame.pixels.y;
    const Georeference georeference = {frame.bounds.low + frame.pixel_size() / 2.0, frame.pixel_size().x};
    return {.material = {.relief = {{width, height}, georeference},
                         .color = {width, height},
                         .normal = {width, height},
                         .occlusion = {width, height},
                         .roughness = {width, height},
                         .wraps = wraps},
            .ids = {width, height, 0}};
}

void derive_normals_and_occlusion(TextureSet& maps, const Context& context) {
    const Horizons horizons(maps.relief, maps.wraps);
    parallel_for(context, maps.color.height(), [&](std::size_t index) {
        const auto row = static_cast<int>(index);
        std::vector<float> open_sky(maps.color.width());
        horizons.sky_visibility(row, open_sky);
        for (int column = 0; column < maps.color.width(); ++column) {
            maps.normal(column, row) = normal_pixel(horizons.normal(column, row));
            maps.occlusion(column, row) = grey_pixel(open_sky[column]);
        }
    });
}

}  // namespace
}  // namespace fill

void fill::require_maps_memory(const FillPlan& plan, const FillLook& look, const Context& context) {
    const StandardFloatMode mode;
    const glm::dvec2 pixels = frame_of(plan.layout(), look).pixels;
    const auto shapes = static_cast<double>(plan.layout().count);
    const double pixel_bytes =
        map_bytes_per_pixel + (ground::is_ground(look.finish) ? ground_bytes_per_pixel : 0);
    require_memory(context, pixel_bytes * pixels.x * pixels.y + map_bytes_per_shape * shapes,
                   fmt::format("Painting --pixels {}", look.pixels));
}

FillMaps fill_maps(const Filling& filling, const FillLook& look, const Context& context) {
    const StandardFloatMode mode;
    fill::check_look(filling.plan, look);
    fill::require_maps_memory(filling.plan, look, context);
    const fill::ResolvedPlan& plan = filling.plan.layout();
    const fill::ImageFrame frame = frame_of(plan, look);
    FillMaps maps = fill::blank_maps(frame, plan.container.periodic && !plan.params.path.value);

    if (fill::ground::is_ground(look.finish))
        fill::paint_ground(filling, look, maps, context);
    else
        fill::paint_shapes(filling, look, maps, context);
    fill::derive_normals_and_occlusion(maps.material, context);
    return maps;
}

}  // namespace tafoni
