// Writes headerless little-endian rasters, north row first: .r32 holds floats, and .r16 holds the source's
// range of values mapped to 0..65535. The source yields a strip of rows at a time.
#include "io/kernels.h"
#include "io/writers.h"

#include <vector>

namespace tafoni::io {

void write_r32(OutputFile& file, const RasterSource<float>& source, const Context& context) {
    file.require_space(static_cast<double>(source.width) * source.height * sizeof(float));
    for_each_strip(source, context, writing_stage,
                   [&](int, GridView<float> strip) { file.write_binary(samples_of(strip)); });
}

Quantization write_r16(OutputFile& file, const RasterSource<float>& source, const Context& context) {
    // Small enough that the quantized samples are still in cache when the system copies them.
    constexpr std::size_t samples_per_write = 1 << 17;
    file.require_space(static_cast<double>(source.width) * source.height * sizeof(std::uint16_t));
    Quantization quantization = {value_range(source, context)};
    std::vector<std::uint8_t> bytes(samples_per_write * sizeof(std::uint16_t));
    for_each_strip(source, context, writing_stage, [&](int, GridView<float> strip) {
        for (std::span<const float> rest = samples_of(strip); !rest.empty();) {
            const std::size_t count = std::min(rest.size(), samples_per_write);
            quantization.clipped +=
                quantize(rest.first(count), quantization.range, std::endian::little, bytes.data());
            file.write_binary(std::span(bytes).first(count * sizeof(std::uint16_t)));
            rest = rest.subspan(count);
        }
    });
    return quantization;
}

}  // namespace tafoni::io
