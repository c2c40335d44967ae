#include "output/engine_rasters.h"

#include "core/text.h"
#include "core/work.h"

#include <algorithm>
#include <array>

namespace tafoni {

namespace {

template <class T>
using RasterMaker = LayerMaker<RasterSource<T>>;

constexpr double least_range = 1;
constexpr int rows_per_report = 256;
/// Of the memory budget, the most that rows may take if they need not be held.
constexpr double held_share = 0.25;

struct Weight {
    std::string_view name;
    std::uint8_t Pixel::*channel;
};

constexpr auto weights = std::to_array<Weight>(
    {{"_rock", &Pixel::red}, {"_plants", &Pixel::green}, {"_soil", &Pixel::blue}, {"_snow", &Pixel::alpha}});

template <class T, class Change>
RasterSource<T> with_each_changed(RasterSource<T> source, Change change) {
    source.read = [read = source.read, change](int first_row, GridView<T> strip, const Context& context) {
        read(first_row, strip, context);
        for (int row = 0; row < strip.height; ++row)
            std::ranges::transform(strip.row(row), strip.row(row).begin(), change);
    };
    return source;
}

/// Engines divide by 65536, so their top value stands one step short of the top of the range.
RasterSource<float> in_engine_steps(const RasterSource<float>& source, const Context& context) {
    const Range range = engine_range(source, context);
    const Range stored = {range.low, range.high - (range.high - range.low) / 65536};
    const auto top = static_cast<float>(range.high);
    const auto last_step = static_cast<float>(stored.high);
    // What lies above the range stays there, for the writer to count as clipped.
    RasterSource<float> stepped = with_each_changed(
        source, [=](float value) { return value > last_step && value <= top ? last_step : value; });
    stepped.range = [stored](const Context& /*context*/) { return stored; };
    return stepped;
}

RasterSource<Pixel> one_weight(const RasterSource<Pixel>& source, std::uint8_t Pixel::*channel) {
    RasterSource<Pixel> grey = with_each_changed(source, [channel](Pixel pixel) {
        return Pixel{pixel.*channel, 0, 0, 255};
    });
    grey.is_grey = true;
    return grey;
}

RasterSource<Pixel> with_alpha(const RasterSource<Pixel>& source, std::uint8_t alpha) {
    RasterSource<Pixel> changed = with_each_changed(source, [alpha](Pixel pixel) {
        pixel.alpha = alpha;
        return pixel;
    });
    changed.has_alpha = true;
    return changed;
}

/// Rounds the running total and not each weight, so that they still sum to 255.
Pixel blend_weights(const std::array<Pixel, 4>& corners, const std::array<std::int64_t, 4>& shares) {
    const std::int64_t whole = shares[0] + shares[1] + shares[2] + shares[3];
    Pixel blend = {};
    std::int64_t total = 0;
    std::int64_t given = 0;
    for (const Weight& weight : weights) {
        for (std::size_t i = 0; i < corners.size(); ++i) total += shares[i] * (corners[i].*weight.channel);
        const std::int64_t rounded = (total + whole / 2) / whole;
        blend.*weight.channel = static_cast<std::uint8_t>(rounded - given);
        given = rounded;
    }
    return blend;
}

/// Resamples a square tile's weights to one pixel fewer a side. Unity's shaders put the centres of the outer
/// pixels on the terrain's edges, so pixel i lies i / last of the way from sample i to the next.
RasterSource<Pixel> shrunk_weights(const RasterSource<Pixel>& tile) {
    RasterSource<Pixel> splat = {.width = tile.width - 1, .height = tile.height - 1, .has_alpha = true};
    splat.read = [tile](int first_row, GridView<Pixel> strip, const Context& context) {
        const std::int64_t last = strip.width - 1;
        Grid<Pixel> rows(tile.width, 2);
        for (int row = 0; row < strip.height; ++row) {
            const int y = first_row + row;
            tile.read(y, rows.view(), context);
            for (int x = 0; x < strip.width; ++x) {
                strip(x, row) = blend_weights(
                    {rows(x, 0), rows(x + 1, 0), rows(x, 1), rows(x + 1, 1)},
                    {(last - x) * (last - y), x * (last - y), (last - x) * y, std::int64_t{x} * y});
            }
        }
    };
    return splat;
}

/// How tiles are taken from their raster.
enum class Cut { upright, upside_down, streamed };

/// Cuts tiles from a raster that can only be read in whole rows, and so keeps one row of tiles.
template <class T>
class Cutter {
public:
    Cutter(RasterMaker<T> make, Cut cut) : make_(std::move(make)), cut_(cut) {}

    RasterSource<T> cut(const Block& block, const LayerRequest& request) {
        if (!whole_) whole_ = make_(request);
        // A tile's place is in the guide, and not in its file.
        whole_->place = {};
        if (cut_ == Cut::streamed) return *whole_;
        if (!band_ || band_row_ != block.row) read_band(block, request.context);
        RasterSource<T> tile = {.width = block.width, .height = block.height, .has_alpha = whole_->has_alpha};
        tile.read = [band = band_, block, flips = cut_ == Cut::upside_down](int first_row, GridView<T> strip,
                                                                            const Context& /*context*/) {
            for (int row = 0; row < strip.height; ++row) {
                const int from = flips ? block.height - 1 - first_row - row : first_row + row;
                std::copy_n(&(*band)(block.column, from), strip.width, strip.row(row).begin());
            }
        };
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
    Cut cut_;
    std::optional<RasterSource<T>> whole_;
    std::shared_ptr<const Grid<T>> band_;
    int band_row_ = 0;
};

PlannedFile part_of(PlannedFile file, const std::string& suffix, Layer::Maker make) {
    file.path.replace_filename(file.path.stem().string() + suffix + file.path.extension().string());
    file.layer = Layer{std::string(file.content), std::move(make)};
    return file;
}

std::vector<PlannedFile> number_files(const PlannedFile& whole, const RasterMaker<float>& make, Cut cut,
                                      const EngineRules& engine, std::span<const EngineTile> tiles) {
    const auto cutter = std::make_shared<Cutter<float>>(make, engine.is_south_first ? Cut::upside_down : cut);
    const bool is_quantized = extension_of(whole.path) != ".exr";
    std::vector<PlannedFile> files;
    for (const EngineTile& tile : tiles) {
        files.push_back(part_of(whole, tile.suffix, [=, block = tile.block](const LayerRequest& request) {
            const RasterSource<float> source = cutter->cut(block, request);
            return is_quantized ? in_engine_steps(source, request.context) : source;
        }));
    }
    return files;
}

RasterSource<Pixel> engine_picture(const RasterSource<Pixel>& tile, std::string_view content,
                                   const EngineRules& engine) {
    if (content == "weights" && engine.shrinks_weights) return shrunk_weights(tile);
    if (content == "color" && engine.neutral_alpha) return with_alpha(tile, *engine.neutral_alpha);
    return tile;
}

/// Every engine shows a picture's first row at the north.
std::vector<PlannedFile> picture_files(const PlannedFile& whole, const RasterMaker<Pixel>& make, Cut cut,
                                       const EngineRules& engine, std::span<const EngineTile> tiles) {
    const auto cutter = std::make_shared<Cutter<Pixel>>(make, cut);
    std::vector<PlannedFile> files;
    for (const EngineTile& tile : tiles) {
        const auto picture = [cutter, block = tile.block, content = whole.content,
                              &engine](const LayerRequest& request) {
            return engine_picture(cutter->cut(block, request), content, engine);
        };
        if (whole.content != "weights" || !engine.splits_weights) {
            files.push_back(part_of(whole, tile.suffix, picture));
            continue;
        }
        for (const Weight& weight : weights) {
            files.push_back(part_of(
                whole, std::string(weight.name) + tile.suffix,
                [=](const LayerRequest& request) { return one_weight(picture(request), weight.channel); }));
        }
    }
    return files;
}

/// Held rows serve all four weights' files. A lone tile that needs no turning can do without them.
Cut cut_for(const EngineRules& engine, std::span<const EngineTile> tiles, const Context& context) {
    const Block& last = tiles.back().block;
    const double bytes =
        static_cast<double>(sizeof(float)) * (last.column + last.width) * tiles.front().block.height;
    const bool can_stream = tiles.size() == 1 && !engine.is_south_first && !engine.shrinks_weights;
    if (can_stream && bytes > held_share * static_cast<double>(context.memory_budget)) return Cut::streamed;
    require_memory(context, bytes, "A row of tiles, which a smaller --tile-samples would shrink,");
    return Cut::upright;
}

}  // namespace

Range engine_range(const RasterSource<float>& heights, const Context& context) {
    const Range range = value_range(heights, context);
    return range.high > range.low ? range : Range{range.low, range.low + least_range};
}

std::vector<PlannedFile> tile_files(const PlannedFile& whole, const EngineRules& engine,
                                    std::span<const EngineTile> tiles, const Context& context) {
    const Cut cut = cut_for(engine, tiles, context);
    const Layer::Maker& make = whole.layer.value().make;
    if (const auto* numbers = std::get_if<RasterMaker<float>>(&make))
        return number_files(whole, *numbers, cut, engine, tiles);
    return picture_files(whole, std::get<RasterMaker<Pixel>>(make), cut, engine, tiles);
}

void turn_green_down(Layer& normals) {
    normals.make = [make = std::get<RasterMaker<Pixel>>(normals.make)](const LayerRequest& request) {
        return with_each_changed(make(request), [](Pixel normal) {
            normal.green = 255 - normal.green;
            return normal;
        });
    };
}

}  // namespace tafoni
