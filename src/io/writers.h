// The writers, one for each format. write.cpp chooses among them, checks their input, and commits the file
// (renames it into place). A `RasterSource` yields a raster a strip of rows at a time.
#pragma once

#include <tafoni/io/write.h>

#include "io/output_file.h"

#include <cassert>

namespace tafoni::io {

/// The name of the progress stage for writing a file.
inline constexpr std::string_view writing_stage = "writing";

/// The samples of a strip from `for_each_strip`, whose rows are contiguous.
template <class T>
std::span<T> samples_of(GridView<T> strip) {
    assert(strip.stride == strip.width);
    return {strip.data, static_cast<std::size_t>(strip.width) * strip.height};
}

// Float rasters. The 16-bit formats return the range that they mapped to 0..65535.
void write_tiff(OutputFile& file, const RasterSource<float>& source, const Context& context);
void write_exr(OutputFile& file, const RasterSource<float>& source, const Context& context);
void write_r32(OutputFile& file, const RasterSource<float>& source, const Context& context);
void write_ascii_grid(OutputFile& file, const RasterSource<float>& source, const Context& context);
Quantization write_r16(OutputFile& file, const RasterSource<float>& source, const Context& context);
Quantization write_png16(OutputFile& file, const RasterSource<float>& source, const Context& context);

/// Whether a TIFF is laid out as `write_tiff` does it: uncompressed floats in strips of its own height, ahead
/// of the directory. That marks the exports of every release, and leaves their bytes the same.
bool has_own_tiff_layout(const std::filesystem::path& path);

void write_png_image(OutputFile& file, const RasterSource<Pixel>& source, const Context& context);
void write_tiff_image(OutputFile& file, const RasterSource<Pixel>& source, const Context& context);

/// Writes category indices as a paletted PNG.
void write_png_categories(OutputFile& file, const CategoryMap& map, const Context& context);

void write_geojson(OutputFile& file, const LineSet& set, const Context& context);

void write_geojson_outline(OutputFile& file, const Outline& outline);

/// Writes one row for each instance: its prototype's name and its transform.
void write_placements_csv(OutputFile& file, const Placements& placements, const Context& context);
void write_table_csv(OutputFile& file, const Table& table, const Context& context);

void write_svg(OutputFile& file, const Drawing& drawing, const Context& context);

// These take a scene from `checked_scene`: every node has a material and a mesh with triangles.
void write_glb(OutputFile& file, const Scene& scene, const Context& context);
void write_obj(OutputFile& file, const Scene& scene, const Context& context);
void write_ply(OutputFile& file, const Scene& scene, const Context& context);
void write_stl(OutputFile& file, const Scene& scene, const Context& context);

/// Writes a scene of one node, with normals, UVs from 0 to 1 and an opaque albedo map, as a compressed GLB.
/// Positions are rounded to steps of at most `max_step`, or to 23 bits if that is coarser.
void write_meshopt_glb(OutputFile& file, const Scene& scene, double max_step, const Context& context);

}  // namespace tafoni::io
