// Writes a float raster as an ESRI ASCII grid, north row first.
#include "io/formats.h"
#include "io/map_frame.h"
#include "io/records.h"
#include "io/writers.h"

#include <fmt/format.h>

#include <cmath>

namespace tafoni::io {

namespace {

/// The header lines for the south-west sample's position and the cell size. `place` is in world coordinates
/// (X east, Z south), and `frame` converts those to the map's (x east, y north).
std::string georeference_header(const Georeference& place, int rows) {
    // The format cannot store a rotated grid, so such a grid gets the default frame, x = X and y = -Z.
    const MapFrame frame = place.map && place.map->is_north_up() ? *place.map : MapFrame();
    const glm::dvec2 south_west = frame.at(place.origin + glm::dvec2(0, (rows - 1) * place.spacing));
    const glm::dvec2 cell = glm::dvec2(frame.per_x.x, -frame.per_z.y) * place.spacing;
    return fmt::format("xllcenter {}\nyllcenter {}\n", south_west.x, south_west.y) +
           (cell.x == cell.y ? fmt::format("cellsize {}\n", cell.x)
                             : fmt::format("dx {}\ndy {}\n", cell.x, cell.y));
}

}  // namespace

void write_ascii_grid(OutputFile& file, const RasterSource<float>& source, const Context& context) {
    file.write(fmt::format("ncols {}\nnrows {}\n{}NODATA_value {}\n", source.width, source.height,
                           georeference_header(source.place, source.height), ascii_grid_no_data));
    for_each_strip(source, context, writing_stage, [&](int, GridView<float> strip) {
        const std::span<const float> samples = samples_of(strip);
        write_records(file, context, samples.size(), [&](std::size_t i, std::string& text) {
            append_text(text, std::isfinite(samples[i]) ? samples[i] : ascii_grid_no_data);
            text += (i + 1) % strip.width == 0 ? '\n' : ' ';
        });
    });
}

}  // namespace tafoni::io
