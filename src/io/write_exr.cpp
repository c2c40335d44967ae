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

/// Godot's Terrain3D wants a colour image, so the number goes into all three.
constexpr std::array channels = {"R", "G", "B"};

void write_scanlines(std::ofstream& stream, const RasterSource<float>& source, const Context& context) {
    Imf::Header header(source.width, source.height);
    header.compression() = Imf::NO_COMPRESSION;
    for (const char* channel : channels) header.channels().insert(channel, Imf::Channel(Imf::FLOAT));
    if (const Georeference& place = source.place; !place.in_degrees) {
        header.insert(exr_spacing, Imf::DoubleAttribute(place.spacing));
        header.insert(exr_origin, Imf::V2dAttribute({place.origin.x, place.origin.y}));
    }

    Imf::StdOFStream exr_stream(stream, "");
    Imf::OutputFile exr(exr_stream, header, /*numThreads=*/0);
    for_each_strip(source, context, writing, [&](int first_row, GridView<float> strip) {
        const Imf::Slice slice =
            Imf::Slice::Make(Imf::FLOAT, strip.data, {0, first_row}, strip.width, strip.height);
        Imf::FrameBuffer frame;
        for (const char* channel : channels) frame.insert(channel, slice);
        exr.setFrameBuffer(frame);
        exr.writePixels(strip.height);
    });
}

}  // namespace

void write_exr(OutputFile& file, const RasterSource<float>& source, const Context& context) {
    file.require_space(static_cast<double>(source.width) * source.height * channels.size() * sizeof(float));
    try {
        write_scanlines(file.stream(), source, context);
    } catch (const Iex::BaseExc& error) {
        file.check();
        file.give_up(error.what());
    }
    file.check();
}

}  // namespace tafoni::io
