#include "io/records.h"
#include "io/writers.h"

#include <fmt/core.h>

#include <cmath>

namespace tafoni::io {

void write_ascii_grid(OutputFile& file, const RasterSource<float>& source, const Context& context) {
    // The customary -9999 is a depth that oceans have.
    constexpr float no_data = -999999;
    const Georeference& place = source.place;
    const double south_z = place.origin.y + (source.height - 1) * place.spacing;
    file.write(fmt::format("ncols {}\nnrows {}\nxllcenter {}\nyllcenter {}\ncellsize {}\nNODATA_value {}\n",
                           source.width, source.height, place.origin.x, 0 - south_z, place.spacing, no_data));
    for_each_strip(source, context, writing, [&](int, GridView<float> strip) {
        const std::span<const float> samples = samples_of(strip);
        write_records(file, context, samples.size(), [&](std::size_t i, std::string& text) {
            append_text(text, std::isfinite(samples[i]) ? samples[i] : no_data);
            text += (i + 1) % strip.width == 0 ? '\n' : ' ';
        });
    });
}

}  // namespace tafoni::io
