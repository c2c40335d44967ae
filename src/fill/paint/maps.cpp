// Shapes do not overlap, so a pixel is its ground plus each shape's difference from it, weighted by cover.
// That keeps the tone of shapes far smaller than a pixel.
#include <tafoni/fill/layers.h>

#include "asset/region.h"
#include "asset/srgb.h"
#include "core/float_mode.h"
#include "core/work.h"
#include "fill/checks.h"
#include "fill/paint/portrait.h"
#include "fill/paint/scanner.h"
#include "geometry/grid_mesh.h"
#include "geometry/horizons.h"
#include "geometry/outlines.h"

#include <fmt/core.h>

namespace tafoni {
namespace {

using namespace fill;

/// The maps, and a copy of them for whoever draws or writes them.
constexpr double bytes_per_pixel = 48;
constexpr double bytes_per_shape = 48;
/// The most that a full warp moves a point, and the width of its features, in sizes of the largest shape.
constexpr double warp_reach = 0.3;
constexpr double warp_width = 1.3;

std::uint8_t byte_of(float share) {
    return static_cast<std::uint8_t>(std::floor(std::clamp(share, 0.0F, 1.0F) * 255 + 0.5F));
}

Pixel grey(float share) {
    const std::uint8_t level = byte_of(share);
    return {level, level, level, 255};
}

void add_difference(Texel& sum, const Texel& texel, const Texel& ground, float weight) {
    sum.color += (texel.color - ground.color) * weight;
    sum.height += (texel.height - ground.height) * weight;
    sum.roughness += (texel.roughness - ground.roughness) * weight;
}

Easel easel_of(const Filling& filling, const FillLook& look) {
    const Layout& layout = filling.plan.layout();
    return {frame_of(layout, look), Random(layout.params.seed).fork("paint"), light_of(look.background),
            filling.plan.summary().sizes.high};
}

/// For each prototype that is a model in a plane.
std::vector<std::optional<Portrait>> portraits_of(const Layout& layout, const Context& context) {
    std::vector<std::optional<Portrait>> portraits(layout.prototypes.size());
    for (std::size_t i = 0; i < portraits.size() && layout.dimensions == 2; ++i) {
        if (const auto& model = layout.prototypes[i].model)
            portraits[i].emplace(model->painted(context).front());
    }
    return portraits;
}

/// Paints colour, height, roughness and ids.
class Canvas {
public:
    Canvas(const Filling& filling, const FillLook& look, const Context& context)
        : layout_(filling.plan.layout()),
          placements_(filling.placements),
          portraits_(portraits_of(layout_, context)),
          relief_(static_cast<float>(look.relief)),
          easel_(easel_of(filling, look)),
          frame_(easel_.frame),
          colors_(filling, look),
          warp_(look.warp * warp_reach * easel_.largest),
          warps_{easel_.grain("warp x", warp_width, 6, 0.46), easel_.grain("warp z", warp_width, 6, 0.46)},
          painter_(make_painter(look.finish, easel_)),
          scanner_(layout_.dimensions == 1 ? make_line_scanner(filling, frame_)
                                           : make_plane_scanner(filling, frame_, *painter_, warp_, context)) {
    }

    void paint_band(int band, FillMaps& maps) const {
        const int top = band * band_rows;
        Grid<glm::dvec2> points(frame_.pixels.x, std::min(band_rows, frame_.pixels.y - top));
        const Region pixels = {0, 0, points.width(), points.height()};
        Grid<Texel> ground(points.width(), points.height());
        for_each_node(pixels, [&](int column, int row) {
            const glm::dvec2 place = place_of({column, top + row});
            points(column, row) = frame_.bounds.low + place * frame_.size() + warp_at(place);
            ground(column, row) = painter_->ground(place);
        });
        Grid<Texel> texels = ground;
        std::optional<std::size_t> last_shape;
        Spot spot = {.random = easel_.random};
        scanner_->scan(band, points.view(), [&](const Touch& touch) {
            if (last_shape != touch.shape) {
                spot.color = light_of(colors_.of(touch.shape));
                spot.random = easel_.random.fork("shape", static_cast<std::int64_t>(touch.shape));
                last_shape = touch.shape;
            }
            const auto [column, row] = std::pair(touch.pixel.x, touch.pixel.y);
            spot = {place_of({column, top + row}),
                    touch.local,
                    touch.depth,
                    touch.bulge,
                    touch.radius,
                    spot.color,
                    spot.random};
            paint(spot, touch, ground(column, row), texels(column, row));
            if (touch.holds_centre) maps.ids(column, top + row) = static_cast<float>(touch.shape + 1);
        });
        for_each_node(pixels, [&](int column, int row) {
            const auto& [color, height, roughness] = texels(column, row);
            maps.material.color(column, top + row) = {linear_to_srgb(color.r), linear_to_srgb(color.g),
                                                      linear_to_srgb(color.b),
                                                      opacity_at(points(column, row))};
            maps.material.relief.heights(column, top + row) = relief_ * height;
            maps.material.roughness(column, top + row) = grey(roughness);
        });
    }

private:
    [[nodiscard]] glm::dvec2 place_of(const glm::dvec2& pixel) const {
        return (pixel + 0.5) / glm::dvec2(frame_.pixels);
    }

    [[nodiscard]] glm::dvec2 warp_at(const glm::dvec2& place) const {
        if (warp_ == 0) return {0, 0};
        const glm::dvec2 push = {warps_[0](place), warps_[1](place)};
        return warp_ * push / std::sqrt(1 + glm::dot(push, push));
    }

    [[nodiscard]] Texel inside(const Spot& spot, std::size_t shape, const Texel& ground) const {
        const std::optional<Portrait>& portrait = portraits_[placements_.prototype(shape)];
        if (!portrait) return painter_->inside(spot, ground);
        const std::optional<Texel> seen = portrait->at(spot.local);
        if (!seen) return ground;
        return {seen->color, seen->height * static_cast<float>(placements_.scales[shape]), seen->roughness};
    }

    void paint(const Spot& spot, const Touch& touch, const Texel& ground, Texel& texel) const {
        const float cover = touch.cover;
        if (cover > 0) add_difference(texel, inside(spot, touch.shape, ground), ground, cover);
        if (cover < 1 && painter_->halo() > 0 && layout_.dimensions > 1)
            add_difference(texel, painter_->outside(spot, ground), ground, 1 - cover);
    }

    [[nodiscard]] std::uint8_t opacity_at(const glm::dvec2& point) const {
        if (layout_.dimensions == 1 || std::holds_alternative<Cuboid>(layout_.container.form)) return 255;
        const Solid& wall = *layout_.container.wall;
        const glm::dvec3 local = on_ground(point, frame_.level) - layout_.container.centre;
        const double pixel = frame_.pixel_size().x;
        if (!wall.borders(local, pixel)) return wall.meets(local, 0) ? 0 : 255;
        return byte_of(static_cast<float>(0.5 + wall.distance(local) / pixel));
    }

    const Layout& layout_;
    const Placements& placements_;
    std::vector<std::optional<Portrait>> portraits_;
    float relief_;
    Easel easel_;
    const Frame& frame_;
    ShapeColors colors_;
    double warp_;
    std::array<Grain, 2> warps_;
    std::unique_ptr<const Painter> painter_;
    std::unique_ptr<const Scanner> scanner_;
};

/// With no ids, and all else unset.
FillMaps blank_maps(const Frame& frame, bool wraps) {
    const int width = frame.pixels.x;
    const int height = frame.pixels.y;
    const Georeference place = {frame.bounds.low + frame.pixel_size() / 2.0, frame.pixel_size().x};
    return {.material = {.relief = {{width, height}, place},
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
        horizons.open_sky(row, open_sky);
        for (int column = 0; column < maps.color.width(); ++column) {
            maps.normal(column, row) = normal_pixel(horizons.normal(column, row));
            maps.occlusion(column, row) = grey(open_sky[column]);
        }
    });
}

}  // namespace

void fill::require_maps_memory(const FillPlan& plan, const FillLook& look, const Context& context) {
    const StandardFloatMode mode;
    const glm::dvec2 pixels = frame_of(plan.layout(), look).pixels;
    const auto shapes = static_cast<double>(plan.layout().count);
    require_memory(context, bytes_per_pixel * pixels.x * pixels.y + bytes_per_shape * shapes,
                   fmt::format("Painting --pixels {}", look.pixels));
}

FillMaps fill_maps(const Filling& filling, const FillLook& look, const Context& context) {
    const StandardFloatMode mode;
    fill::check_look(filling.plan, look);
    fill::require_maps_memory(filling.plan, look, context);
    const Layout& layout = filling.plan.layout();
    const Frame frame = frame_of(layout, look);
    FillMaps maps = blank_maps(frame, layout.container.periodic && !layout.params.path.value);

    constexpr int bands_per_report = 32;
    const Canvas canvas(filling, look, context);
    parallel_stage(context, "painting", band_count(frame), bands_per_report,
                   [&](std::size_t band) { canvas.paint_band(static_cast<int>(band), maps); });
    derive_normals_and_occlusion(maps.material, context);
    return maps;
}

}  // namespace tafoni
