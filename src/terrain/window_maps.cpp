#include "terrain/window_maps.h"

#include "core/work.h"
#include "geometry/height_masks.h"
#include "platform/float_mode.h"
#include "terrain/surface_rows.h"
#include "terrain/world.h"

#include <algorithm>
#include <cmath>

namespace tafoni::terrain {
namespace {

/// The bytes that all three kinds of map take for each sample.
constexpr double kept_bytes_per_sample =
    2 * sizeof(float) + sizeof(WaterSample) + sizeof(Pixel) + 5 + ground_material_count;
/// Kept maps take at most half of the memory budget that the terrain's data and these bytes leave.
constexpr double min_working_bytes = 160 << 20;
/// Kept maps are visited in bands of whole rows, which lie together in memory.
constexpr int kept_band_rows = 64;

int wide_border_at(double spacing) {
    return static_cast<int>(
        std::clamp<double>(std::ceil(max_shore_distance / spacing), height_mask_border, max_shore_distance));
}

void for_each_band(const Block& area, const Context& context, const std::function<void(const Block&)>& body) {
    for_each_block(context, {area.width, area.height}, {area.width, kept_band_rows}, [&](const Block& band) {
        body({area.column, area.row + band.row, band.width, band.height});
    });
}

GroundMaps ground_of(const WindowSampler& sampler, const Block& block) {
    GroundAndWater sampled = read_ground_and_water(sampler, block);
    return {{block, std::move(sampled.heights)}, {block, std::move(sampled.water)}};
}

void fill_cover(const Terrain& terrain, const WindowSampler& sampler, const GroundMaps& ground,
                const Block& block, CoverMaps& cover) {
    const auto fill_row = [&](int row, std::span<const relief::BiomeSample> samples,
                              std::span<const float> /*surface*/) {
        const Block line = {block.column, block.row + row, block.width, 1};
        relief::CoverRow out = {cover.color.view(line).data,    cover.biome.view(line).data,
                                cover.sediment.view(line).data, cover.wetness.view(line).data,
                                cover.canopy.view(line).data,   {}};
        for (int i = 0; i < ground_material_count; ++i) out.materials[i] = cover.materials[i].view(line).data;
        relief::cover_samples(samples, out);
    };
    read_surface_rows(terrain.world(), sampler, block, ground.heights.view(block.grown(1)),
                      ground.water.view(block.grown(1)), fill_row);
}

void fill_surroundings(const GroundMaps& ground, const Block& block, Surroundings& around) {
    copy(ground.heights.view(block), around.heights.view(block));
    const GridView<const WaterSample> water = ground.water.view(block);
    for (int row = 0; row < block.height; ++row) {
        std::ranges::transform(water.row(row), around.is_wet.view(block).row(row).begin(),
                               [](const WaterSample& sample) { return sample.kind != relief::dry; });
    }
}

Surroundings blank_surroundings(const Block& block) {
    return {BlockGrid<float>(block), BlockGrid<std::uint8_t>(block)};
}

GroundMaps whole_ground(const WindowSampler& sampler, const Block& whole, const Context& context) {
    GroundMaps maps = {BlockGrid<float>(whole), BlockGrid<WaterSample>(whole)};
    sampler.for_each_block(whole, "ground", context, [&](const Block& block) {
        const GroundAndWater sampled = read_ground_and_water(sampler, block);
        copy(sampled.heights.view(), maps.heights.view(block));
        copy(sampled.water.view(), maps.water.view(block));
    });
    return maps;
}

/// `ground` holds the block `inner`. Only the frame of `border` samples round it is computed.
Surroundings whole_surroundings(const WindowSampler& sampler, const GroundMaps& ground, const Block& inner,
                                int border, const Context& context) {
    const Block outer = inner.grown(border);
    Surroundings around = blank_surroundings(outer);
    for_each_band(inner, context, [&](const Block& band) { fill_surroundings(ground, band, around); });
    for (const Block& side : {Block{outer.column, outer.row, outer.width, border},
                              Block{outer.column, inner.row + inner.height, outer.width, border},
                              Block{outer.column, inner.row, border, inner.height},
                              Block{inner.column + inner.width, inner.row, border, inner.height}}) {
        sampler.for_each_block(side, context, [&](const Block& block) {
            fill_surroundings(ground_of(sampler, block), block, around);
        });
    }
    return around;
}

WindowSampler checked_sampler(const Terrain& terrain, const Window& window) {
    const StandardFloatMode mode;
    return terrain.world().sampler(window);
}

}  // namespace

CoverMaps::CoverMaps(const Block& block)
    : color(block), biome(block), sediment(block), wetness(block), canopy(block) {
    for (int i = 0; i < ground_material_count; ++i) materials.emplace_back(block);
}

// The functions capture copies, since copies of this object share them and may outlive it.
WindowMaps::WindowMaps(const Terrain& terrain, const Window& window, Retention retention)
    : terrain_(terrain),
      window_(window),
      sampler_(checked_sampler(terrain, window)),
      retention_(retention),
      ground_([sampler = sampler_, whole = all()](const Context& context) {
          return whole_ground(sampler, whole.grown(1), context);
      }),
      cover_([terrain, sampler = sampler_, whole = all(), ground = ground_](const Context& context) {
          const GroundMaps& known = ground(context);
          CoverMaps cover(whole);
          sampler.for_each_block(whole, "cover", context, [&](const Block& block) {
              fill_cover(terrain, sampler, known, block, cover);
          });
          return cover;
      }),
      surroundings_([sampler = sampler_, whole = all(), ground = ground_](const Context& context) {
          return whole_surroundings(sampler, ground(context), whole.grown(1),
                                    wide_border_at(sampler.spacing()) - 1, context);
      }) {}

void WindowMaps::for_each_strip(std::string_view stage, const Context& context,
                                const std::function<void(const Block& strip)>& body) const {
    const int rows = sampler_.strip_rows(context);
    for (int first = 0; first < window_.height; first += rows) {
        report_progress(context, stage, static_cast<double>(first) / window_.height);
        body({0, first, window_.width, std::min(rows, window_.height - first)});
    }
}

int WindowMaps::wide_border() const {
    return wide_border_at(window_.spacing);
}

bool WindowMaps::fits_beside(double other_bytes, const Context& context) const {
    const double spare = static_cast<double>(context.memory_budget) - Terrain::bytes_for(terrain_.params()) -
                         min_working_bytes - other_bytes;
    const Block widest = all().grown(1);
    return retention_ == Retention::if_it_fits &&
           kept_bytes_per_sample * widest.width * widest.height <= spare / 2;
}

WindowMaps WindowMaps::at(const Window& window, double other_bytes, const Context& context) const {
    const bool is_same = window.origin == window_.origin && window.spacing == window_.spacing &&
                         window.width == window_.width && window.height == window_.height;
    return is_same && fits_beside(other_bytes, context) ? *this : WindowMaps(terrain_, window);
}

template <class Maps, class Compute>
void WindowMaps::visit(const Lazy<Maps>& kept, const Compute& compute, const Block& area,
                       const Context& context, const Visitor<Maps>& visitor) const {
    const StandardFloatMode mode;
    if (fits_beside(0, context)) {
        const Maps& maps = kept(context);
        return for_each_band(area, context, [&](const Block& band) { visitor(band, maps); });
    }
    if (area.row == 0) sampler_.prepare(all(), context);
    sampler_.for_each_block(area, context, [&](const Block& block) { visitor(block, compute(block)); });
}

void WindowMaps::visit_ground(const Block& area, const Context& context,
                              const Visitor<GroundMaps>& visitor) const {
    visit(
        ground_, [&](const Block& block) { return ground_of(sampler_, block.grown(1)); }, area, context,
        visitor);
}

void WindowMaps::visit_cover(const Block& area, const Context& context,
                             const Visitor<CoverMaps>& visitor) const {
    const auto compute = [&](const Block& block) {
        CoverMaps cover(block);
        fill_cover(terrain_, sampler_, ground_of(sampler_, block.grown(1)), block, cover);
        return cover;
    };
    visit(cover_, compute, area, context, visitor);
}

void WindowMaps::visit_surroundings(const Block& area, const Context& context,
                                    const Visitor<Surroundings>& visitor) const {
    const auto compute = [&](const Block& block) {
        const Block outer = block.grown(wide_border());
        Surroundings around = blank_surroundings(outer);
        fill_surroundings(ground_of(sampler_, outer), outer, around);
        return around;
    };
    visit(surroundings_, compute, area, context, visitor);
}

}  // namespace tafoni::terrain
