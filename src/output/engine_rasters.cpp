#include "output/engine_rasters.h"

#include "core/text.h"
#include "core/work.h"
#include "platform/utf8.h"

#include <algorithm>
#include <array>
#include <cassert>

namespace tafoni {

namespace {

template <class T>
using RasterMaker = LayerMaker<RasterSource<T>>;

/// The range given to flat ground, in metres.
constexpr double min_height_range = 1;
/// The rows read between progress reports, unless the raster prefers another number.
constexpr int rows_per_report = 256;
/// The largest fraction of the memory budget that a buffered row of tiles may take, if streaming is possible.
constexpr double max_buffer_fraction = 0.25;

/// A channel of the splat map, and the suffix of its file if the engine takes them separately.
struct SplatChannel {
    std::string_view name;
    std::uint8_t Pixel::*channel;
};

constexpr auto splat_channels = std::to_array<SplatChannel>(
    {{"_rock", &Pixel::red}, {"_plants", &Pixel::green}, {"_soil", &Pixel::blue}, {"_snow", &Pixel::alpha}});

/// Wraps a raster so that `transform` is applied to each sample as it is read.
template <class T, class Function>
RasterSource<T> map_samples(RasterSource<T> source, Function transform) {
    source.read = [read = source.read, transform](int first_row, GridView<T> strip, const Context& context) {
        read(first_row, strip, context);
        for (int row = 0; row < strip.height; ++row)
            std::ranges::transform(strip.row(row), strip.row(row).begin(), transform);
    };
    return source;
}

/// Prepares heights for 16-bit quantisation. Engines decode a value v as
///   height = low + v / 65536 * (high - low),
/// so the largest value, 65535, is one step below `high`. This shortens the range by that step, and clamps
/// the heights within the step to it.
RasterSource<float> with_engine_quantization(const RasterSource<float>& source, const Context& context) {
    const Range range = engine_range(source, context);
    const Range representable = {range.low, range.high - (range.high - range.low) / 65536};
    const auto top = static_cast<float>(range.high);
    const auto highest_value = static_cast<float>(representable.high);
    // Heights above the range are left alone, for the writer to count as clipped.
    RasterSource<float> clamped = map_samples(
        source, [=](float value) { return value > highest_value && value <= top ? highest_value : value; });
    clamped.range = [representable](const Context& /*context*/) { return representable; };
    return clamped;
}

RasterSource<Pixel> splat_channel_as_grey(const RasterSource<Pixel>& source, std::uint8_t Pixel::*channel) {
    RasterSource<Pixel> grey = map_samples(source, [channel](Pixel pixel) {
        return Pixel{pixel.*channel, 0, 0, 255};
    });
    grey.is_grey = true;
    return grey;
}

RasterSource<Pixel> with_alpha(const RasterSource<Pixel>& source, std::uint8_t alpha) {
    RasterSource<Pixel> changed = map_samples(source, [alpha](Pixel pixel) {
        pixel.alpha = alpha;
        return pixel;
    });
    changed.has_alpha = true;
    return changed;
}

/// Blends four splat map pixels. Rounds the running total and not each channel, so that the channels still
/// sum to 255.
Pixel blend_splat_pixels(const std::array<Pixel, 4>& corners,
                         const std::array<std::int64_t, 4>& blend_factors) {
    const std::int64_t factor_sum = blend_factors[0] + blend_factors[1] + blend_factors[2] + blend_factors[3];
    Pixel blend = {};
    std::int64_t total = 0;
    std::int64_t previous_total = 0;
    for (const SplatChannel& splat : splat_channels) {
        for (std::size_t i = 0; i < corners.size(); ++i)
            total += blend_factors[i] * (corners[i].*splat.channel);
        const std::int64_t rounded_total = (total + factor_sum / 2) / factor_sum;
        blend.*splat.channel = static_cast<std::uint8_t>(rounded_total - previous_total);
        previous_total = rounded_total;
    }
    return blend;
}

/// Resamples a square splat map bilinearly from n + 1 to n pixels a side, as Unity needs. Its shaders put the
/// centres of the outer pixels on the terrain's edges, so output pixel i lies at input position
///   i * n / (n - 1) = i + i / last, where last = n - 1.
RasterSource<Pixel> shrink_splat_map(const RasterSource<Pixel>& tile) {
    assert(tile.width == tile.height);
    RasterSource<Pixel> splat = {.width = tile.width - 1, .height = tile.height - 1, .has_alpha = true};
    splat.read = [tile](int first_row, GridView<Pixel> strip, const Context& context) {
        const std::int64_t last = strip.width - 1;
        Grid<Pixel> rows(tile.width, 2);
        for (int row = 0; row < strip.height; ++row) {
            const int y = first_row + row;
            tile.read(y, rows.view(), context);
            for (int x = 0; x < strip.width; ++x) {
                strip(x, row) = blend_splat_pixels(
                    {rows(x, 0), rows(x + 1, 0), rows(x, 1), rows(x + 1, 1)},
                    {(last - x) * (last - y), x * (last - y), (last - x) * y, std::int64_t{x} * y});
            }
        }
    };
    return splat;
}

/// Like `shrink_splat_map`, from the nearest pixels, so that the channels of several maps keep their sum.
/// That drops the middle row and column.
RasterSource<Pixel> thinned_splat_map(const RasterSource<Pixel>& tile) {
    RasterSource<Pixel> splat = {.width = tile.width - 1, .height = tile.height - 1, .has_alpha = true};
    splat.read = [tile](int first_row, GridView<Pixel> strip, const Context& context) {
        const int half = strip.width / 2;
        Grid<Pixel> line(tile.width, 1);
        for (int row = 0; row < strip.height; ++row) {
            tile.read(first_row + row + (first_row + row < half ? 0 : 1), line.view(), context);
            std::copy_n(line.begin() + half + 1, half,
                        std::copy_n(line.begin(), half, strip.row(row).begin()));
        }
    };
    return splat;
}

/// How tiles are read from their raster: through a buffered row of tiles, the same flipped vertically, or
/// directly.
enum class TileReadMode { buffered, buffered_flipped, streamed };

/// Cuts tiles from a raster that can only be read in whole rows, by buffering one row of tiles (a band).
template <class T>
class TileCutter {
public:
    TileCutter(RasterMaker<T> make, TileReadMode mode) : make_(std::move(make)), mode_(mode) {}

    /// `block` is the tile's rectangle of samples within the whole raster.
    RasterSource<T> cut_tile(const Block& block, const LayerRequest& request) {
        if (!whole_) whole_ = make_(request);
        // A tile's position goes in the import guide, and not in its file.
        whole_->place = {};
        if (mode_ == TileReadMode::streamed) return *whole_;
        if (!band_ || band_row_ != block.row) read_band(block, request.context);
        RasterSource<T> tile = {.width = block.width,
                                .height = block.height,
                                .has_alpha = whole_->has_alpha,
                                .is_grey = whole_->is_grey};
        tile.read = [band = band_, block, flips = mode_ == TileReadMode::buffered_flipped](
                        int first_row, GridView<T> strip, const Context& /*context*/) {
            for (int row = 0; row < strip.height; ++row) {
                const int from = flips ? block.height - 1 - first_row - row : first_row + row;
                std::copy_n(&(*band)(block.column, from), strip.width, strip.row(row).begin());
            }
        };
        // All tiles share the whole raster's range, so that they quantise alike.
        if constexpr (std::is_same_v<T, float>) {
            if (!whole_->range)
                whole_->range = [range = value_range(*whole_, request.context)](const Context& /*context*/) {
                    return range;
                };
            tile.range = whole_->range;
        }
        return tile;
    }

private:
    void read_band(const Block& block, const Context& context) {
        band_.reset();
        Grid<T> band(whole_->width, block.height);
        const int rows = whole_->strip_rows ? whole_->strip_rows(context) : rows_per_report;
        for (int row = 0; row < block.height; row += rows) {
            report_progress(context, "making tiles", static_cast<double>(row) / block.height);
            whole_->read(block.row + row,
                         band.view().part(0, row, band.width(), std::min(rows, block.height - row)), context);
        }
        band_ = std::make_shared<const Grid<T>>(std::move(band));
        band_row_ = block.row;
    }

    RasterMaker<T> make_;
    TileReadMode mode_;
    std::optional<RasterSource<T>> whole_;  ///< The uncut raster, made on first use.
    std::shared_ptr<const Grid<T>> band_;
    int band_row_ = 0;  ///< The raster row at which `band_` starts.
};

/// A copy of `file` with `suffix` added to its name, and with `make` as the source of its contents.
PlannedFile derived_file(PlannedFile file, const std::string& suffix, Layer::Maker make) {
    file.path.replace_filename(
        path_from_utf8(to_utf8(file.path.stem()) + suffix + to_utf8(file.path.extension())));
    file.layer = Layer{std::string(file.layer_name), std::move(make)};
    return file;
}

std::vector<PlannedFile> scalar_tile_files(const PlannedFile& whole, const RasterMaker<float>& make,
                                           TileReadMode mode, const EngineRules& engine,
                                           std::span<const EngineTile> tiles) {
    // A mask is an image: north-up, and over its own range.
    const bool is_mask = whole.layer.value().extension == extension_of(whole.path);
    const auto cutter = std::make_shared<TileCutter<float>>(
        make, engine.is_south_first && !is_mask ? TileReadMode::buffered_flipped : mode);
    const bool is_quantized = !is_mask && extension_of(whole.path) != ".exr";
    std::vector<PlannedFile> files;
    for (const EngineTile& tile : tiles) {
        files.push_back(
            derived_file(whole, tile.suffix, [=, block = tile.block](const LayerRequest& request) {
                const RasterSource<float> source = cutter->cut_tile(block, request);
                return is_quantized ? with_engine_quantization(source, request.context) : source;
            }));
    }
    return files;
}

RasterSource<Pixel> adapt_image_for_engine(const RasterSource<Pixel>& tile, std::string_view layer_name,
                                           const EngineRules& engine) {
    if (layer_name == "weights" && engine.shrinks_splat_map) return shrink_splat_map(tile);
    if (layer_name == "materials" && engine.shrinks_splat_map) return thinned_splat_map(tile);
    if (layer_name == "color" && engine.neutral_alpha) return with_alpha(tile, *engine.neutral_alpha);
    return tile;
}

/// Images are never flipped, since every engine puts an image's first row at the north.
std::vector<PlannedFile> image_tile_files(const PlannedFile& whole, const RasterMaker<Pixel>& make,
                                          TileReadMode mode, const EngineRules& engine,
                                          std::span<const EngineTile> tiles) {
    const auto cutter = std::make_shared<TileCutter<Pixel>>(make, mode);
    std::vector<PlannedFile> files;
    for (const EngineTile& tile : tiles) {
        const auto image = [cutter, block = tile.block, layer_name = whole.layer_name,
                            &engine](const LayerRequest& request) {
            return adapt_image_for_engine(cutter->cut_tile(block, request), layer_name, engine);
        };
        if (whole.layer_name != "weights" || !engine.splits_splat_map) {
            files.push_back(derived_file(whole, tile.suffix, image));
            continue;
        }
        for (const SplatChannel& splat : splat_channels) {
            files.push_back(
                derived_file(whole, std::string(splat.name) + tile.suffix, [=](const LayerRequest& request) {
                    return splat_channel_as_grey(image(request), splat.channel);
                }));
        }
    }
    return files;
}

/// A single tile that needs no flipping or resampling is streamed, but for the splat map, whose four
/// channels' files share one computation through a buffer unless memory is short.
TileReadMode read_mode_for(const PlannedFile& file, const EngineRules& engine,
                           std::span<const EngineTile> tiles, const Context& context) {
    assert(!tiles.empty());
    const Block& last = tiles.back().block;
    // The size of one row of tiles. A `Pixel` is as large as a float.
    const double bytes =
        static_cast<double>(sizeof(float)) * (last.column + last.width) * tiles.front().block.height;
    const bool can_stream = tiles.size() == 1 && !engine.is_south_first && !engine.shrinks_splat_map;
    if (can_stream && (file.layer_name != "weights" ||
                       bytes > max_buffer_fraction * static_cast<double>(context.memory_budget)))
        return TileReadMode::streamed;
    require_memory(context, bytes, "A row of tiles, which a smaller --tile-samples would shrink,");
    return TileReadMode::buffered;
}

}  // namespace

Range engine_range(const RasterSource<float>& heights, const Context& context) {
    const Range range = value_range(heights, context);
    return range.high > range.low ? range : Range{range.low, range.low + min_height_range};
}

std::vector<PlannedFile> tile_files(const PlannedFile& whole, const EngineRules& engine,
                                    std::span<const EngineTile> tiles, const Context& context) {
    const TileReadMode mode = read_mode_for(whole, engine, tiles, context);
    const Layer::Maker& make = whole.layer.value().make;
    if (const auto* make_scalars = std::get_if<RasterMaker<float>>(&make))
        return scalar_tile_files(whole, *make_scalars, mode, engine, tiles);
    return image_tile_files(whole, std::get<RasterMaker<Pixel>>(make), mode, engine, tiles);
}

void flip_normal_green(Layer& normals) {
    normals.make = [make = std::get<RasterMaker<Pixel>>(normals.make)](const LayerRequest& request) {
        return map_samples(make(request), [](Pixel normal) {
            normal.green = 255 - normal.green;
            return normal;
        });
    };
}

}  // namespace tafoni
