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

/// Cuts tiles from a raster that can only be read in whole rows, and so keeps one row of tiles.
template <class T>
class Cutter {
public:
    Cutter(RasterMaker<T> make, bool is_upside_down)
        : make_(std::move(make)), is_upside_down_(is_upside_down) {}

    RasterSource<T> cut(const Block& block, const LayerRequest& request) {
        if (!whole_) whole_ = make_(request);
        if (!band_ || band_row_ != block.row) read_band(block, request.context);
        RasterSource<T> tile = {.width = block.width, .height = block.height, .has_alpha = whole_->has_alpha};
        tile.read = [band = band_, block, flips = is_upside_down_](int first_row, GridView<T> strip,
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
    bool is_upside_down_;
    std::optional<RasterSource<T>> whole_;
    std::shared_ptr<const Grid<T>> band_;
    int band_row_ = 0;
};

PlannedFile part_of(PlannedFile file, const std::string& suffix, Layer::Maker make) {
    file.path.replace_filename(file.path.stem().string() + suffix + file.path.extension().string());
    file.layer = Layer{std::string(file.content), std::move(make)};
    return file;
}

std::vector<PlannedFile> number_files(const PlannedFile& whole, const RasterMaker<float>& make,
                                      const EngineRules& engine, std::span<const EngineTile> tiles) {
    const auto cutter = std::make_shared<Cutter<float>>(make, engine.is_south_first);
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

/// Every engine shows a picture's first row at the north.
std::vector<PlannedFile> picture_files(const PlannedFile& whole, const RasterMaker<Pixel>& make,
                                       const EngineRules& engine, std::span<const EngineTile> tiles) {
    const auto cutter = std::make_shared<Cutter<Pixel>>(make, false);
    std::vector<PlannedFile> files;
    for (const EngineTile& tile : tiles) {
        const auto cut = [cutter, block = tile.block](const LayerRequest& request) {
            return cutter->cut(block, request);
        };
        if (whole.content != "weights" || !engine.splits_weights) {
            files.push_back(part_of(whole, tile.suffix, cut));
            continue;
        }
        for (const Weight& weight : weights) {
            files.push_back(part_of(
                whole, std::string(weight.name) + tile.suffix,
                [=](const LayerRequest& request) { return one_weight(cut(request), weight.channel); }));
        }
    }
    return files;
}

}  // namespace

Range engine_range(const RasterSource<float>& heights, const Context& context) {
    const Range range = value_range(heights, context);
    return range.high > range.low ? range : Range{range.low, range.low + least_range};
}

std::vector<PlannedFile> tile_files(const PlannedFile& whole, const EngineRules& engine,
                                    std::span<const EngineTile> tiles) {
    const Layer::Maker& make = whole.layer.value().make;
    if (const auto* numbers = std::get_if<RasterMaker<float>>(&make))
        return number_files(whole, *numbers, engine, tiles);
    return picture_files(whole, std::get<RasterMaker<Pixel>>(make), engine, tiles);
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
