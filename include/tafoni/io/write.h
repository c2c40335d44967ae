// Writers. The extension picks the format, missing folders are created, and a file appears whole or not at
// all. A failure throws an Error of kind `bad_output`; a format that cannot hold the value, `bad_value`.
#pragma once

#include <tafoni/asset/categories.h>
#include <tafoni/asset/drawing.h>
#include <tafoni/asset/image.h>
#include <tafoni/asset/lines.h>
#include <tafoni/asset/placements.h>
#include <tafoni/asset/raster_source.h>
#include <tafoni/asset/scene.h>
#include <tafoni/asset/table.h>
#include <tafoni/core/context.h>

#include <cstddef>
#include <filesystem>
#include <optional>

namespace tafoni {

/// How numbers became 16-bit integers.
struct Quantization {
    Range range;              ///< The values that 0 and 65535 stand for.
    std::size_t clipped = 0;  ///< The number of samples that lay outside that range.
};

/// Streams the raster, holding only a strip of it. Returns how it was quantised, if it was.
std::optional<Quantization> write_numbers(const std::filesystem::path& path,
                                          const RasterSource<float>& source, const Context& context = {});

/// Streams the image.
void write_image(const std::filesystem::path& path, const RasterSource<Pixel>& source,
                 const Context& context = {});

/// Accepts the same formats as `write_numbers`, and stores the indices unscaled. A PNG also has the legend's
/// colours as its palette.
void write_categories(const std::filesystem::path& path, const CategoryMap& map, const Context& context = {});

void write_lines(const std::filesystem::path& path, const LineSet& lines, const Context& context = {});

void write_scene(const std::filesystem::path& path, const Scene& scene, const Context& context = {});

void write_placements(const std::filesystem::path& path, const Placements& placements,
                      const Context& context = {});

void write_table(const std::filesystem::path& path, const Table& table, const Context& context = {});

void write_drawing(const std::filesystem::path& path, const Drawing& drawing, const Context& context = {});

/// Writes GeoJSON, whatever the extension. `read_figure` reads it back to the last bit.
void write_outline(const std::filesystem::path& path, const Outline& outline);

}  // namespace tafoni
