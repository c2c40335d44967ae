// One function a format. write.cpp picks among them, checks what they are given, and commits the file.
#pragma once

#include <tafoni/io/write.h>

#include "io/output_file.h"

namespace tafoni::io {

/// The stage that writers report progress under.
inline constexpr std::string_view writing = "writing";

/// A strip from `for_each_strip`, whose rows follow one another without gaps.
template <class T>
std::span<T> samples_of(GridView<T> strip) {
    return {strip.data, static_cast<std::size_t>(strip.width) * strip.height};
}

void write_tiff(OutputFile& file, const RasterSource<float>& source, const Context& context);
void write_exr(OutputFile& file, const RasterSource<float>& source, const Context& context);
void write_r32(OutputFile& file, const RasterSource<float>& source, const Context& context);
void write_ascii_grid(OutputFile& file, const RasterSource<float>& source, const Context& context);
Quantization write_r16(OutputFile& file, const RasterSource<float>& source, const Context& context);
Quantization write_png16(OutputFile& file, const RasterSource<float>& source, const Context& context);

void write_png_image(OutputFile& file, const RasterSource<Pixel>& source, const Context& context);
void write_tiff_image(OutputFile& file, const RasterSource<Pixel>& source, const Context& context);

void write_png_categories(OutputFile& file, const CategoryMap& map, const Context& context);

void write_geojson(OutputFile& file, const LineSet& set, const Context& context);

void write_geojson_outline(OutputFile& file, const Outline& outline);

void write_placements_csv(OutputFile& file, const Placements& placements, const Context& context);
void write_table_csv(OutputFile& file, const Table& table, const Context& context);

void write_svg(OutputFile& file, const Drawing& drawing, const Context& context);

// Every node of these scenes has a material and a mesh with triangles.
void write_glb(OutputFile& file, const Scene& scene, const Context& context);
void write_obj(OutputFile& file, const Scene& scene, const Context& context);
void write_ply(OutputFile& file, const Scene& scene, const Context& context);
void write_stl(OutputFile& file, const Scene& scene, const Context& context);

}  // namespace tafoni::io
