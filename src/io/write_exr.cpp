// Writes a heightmap as an uncompressed 32-bit float OpenEXR image.
#include "io/formats.h"
#include "io/writers.h"

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfDoubleAttribute.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfVecAttribute.h>

#include <array>

namespace tafoni::io {
namespace {

/// Godot's Terrain3D needs a colour image, so the value is written to all three channels.
constexpr std::array exr_channels = {"R", "G", "B"};

void write_scanlines(std::ofstream& stream, const RasterSource<float>& source, const Context& context) {
    Imf::Header header(source.width, source.height);
    header.compression() = Imf::NO_COMPRESSION;
    for (const char* channel : exr_channels) header.channels().insert(channel, Imf::Channel(Imf::FLOAT));
    // Store the sample spacing and the north-west sample's position, in metres, so that Tafoni can read them
    // back.
    if (const Georeference& place = source.place; !place.in_degrees) {
        header.insert(exr_spacing_attribute, Imf::DoubleAttribute(place.spacing));
        header.insert(exr_origin_attribute, Imf::V2dAttribute({place.origin.x, place.origin.y}));
    }

    Imf::StdOFStream exr_stream(stream, "");
    Imf::OutputFile exr(exr_stream, header, /*numThreads=*/0);
    for_each_strip(source, context, writing_stage, [&](int first_row, GridView<float> strip) {
        const Imf::Slice slice =
            Imf::Slice::Make(Imf::FLOAT, strip.data, {0, first_row}, strip.width, strip.height);
        Imf::FrameBuffer frame;
        for (const char* channel : exr_channels) frame.insert(channel, slice);
        exr.setFrameBuffer(frame);
        exr.writePixels(strip.height);
    });
}

}  // namespace

void write_exr(OutputFile& file, const RasterSource<float>& source, const Context& context) {
    file.require_space(static_cast<double>(source.width) * source.height * exr_channels.size() *
                       sizeof(float));
    try {
        write_scanlines(file.stream(), source, context);
    } catch (const Iex::BaseExc& error) {
        // A failed stream gives a better message than OpenEXR does, so test that first.
        file.check();
        file.fail_with(error.what());
    }
    file.check();
}

}  // namespace tafoni::io
