// Reads one channel of an OpenEXR image as the heights of a DEM (digital elevation model), without colour
// conversion. In error messages, "it" is the file.
#include "asset/bands.h"
#include "io/dem_readers.h"
#include "io/formats.h"
#include "io/input_file.h"

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfDoubleAttribute.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfVecAttribute.h>

#include <cstring>

namespace tafoni::io {

namespace {

class ExrMemoryStream final : public Imf::IStream {
public:
    explicit ExrMemoryStream(std::string_view bytes) : Imf::IStream(""), bytes_(bytes) {}

    bool read(char* out, int count) override {
        if (count < 0 || position_ > bytes_.size() ||
            bytes_.size() - position_ < static_cast<std::size_t>(count))
            throw Iex::InputExc("it is cut short");
        std::memcpy(out, bytes_.data() + position_, count);
        position_ += count;
        return position_ < bytes_.size();
    }
    std::uint64_t tellg() override { return position_; }
    void seekg(std::uint64_t position) override { position_ = position; }

private:
    std::string_view bytes_;
    std::uint64_t position_ = 0;
};

/// Allocates the grid from the header alone. Opening the image would allocate memory before its size could be
/// checked.
Grid<float> allocate_exr_grid(std::string_view bytes, ReadState& state) {
    ExrMemoryStream stream(bytes);
    int version = 0;
    stream.seekg(sizeof version);  // Skips the magic number, which has the same size.
    stream.read(reinterpret_cast<char*>(&version), sizeof version);
    Imf::Header header;
    header.readFrom(stream, version);
    const Imath::Box2i& window = header.dataWindow();
    return allocate_grid(1.0 + window.max.x - window.min.x, 1.0 + window.max.y - window.min.y, state);
}

const char* height_channel(const Imf::ChannelList& channels) {
    for (const char* name : {"Y", "R", "Z"}) {
        if (channels.findChannel(name)) return name;
    }
    if (channels.begin() == channels.end()) reject("It has no channels. Export it again.");
    return channels.begin().name();
}

Dem decode_exr(std::string_view bytes, ReadState& state) {
    Dem dem = {.format = "EXR", .values = allocate_exr_grid(bytes, state)};
    ExrMemoryStream stream(bytes);
    Imf::InputFile file(stream, /*numThreads=*/0);
    const Imf::ChannelList& channels = file.header().channels();
    const Imath::Box2i window = file.header().dataWindow();
    const char* name = height_channel(channels);
    Imf::FrameBuffer frame;
    frame.insert(name, Imf::Slice::Make(Imf::FLOAT, dem.values.data(), window));
    file.setFrameBuffer(frame);
    // Read a band of rows at a time, to report progress. `z` and `last_z` are its first and last row.
    for (const Region& band : bands_of(region_of(dem.values))) {
        report_progress(state.context, reading_stage, static_cast<double>(band.z) / dem.values.height());
        file.readPixels(static_cast<int>(window.min.y + band.z),
                        static_cast<int>(window.min.y + band.last_z()));
    }

    // Tafoni's own files store the sample spacing and the first sample's position, in metres.
    if (const auto* spacing = file.header().findTypedAttribute<Imf::DoubleAttribute>(exr_spacing_attribute))
        dem.cell = Extent<double>{spacing->value()};
    if (const auto* origin = file.header().findTypedAttribute<Imf::V2dAttribute>(exr_origin_attribute))
        dem.saved_origin = {origin->value().x, origin->value().y};
    dem.is_own_export = dem.saved_origin.has_value();
    if (++channels.begin() != channels.end())
        dem.notes.push_back(fmt::format("Its channel {} was taken as the heights.", name));
    if (channels[name].type == Imf::HALF)
        dem.notes.emplace_back("It holds half floats, which step by 1 m above 1024 m and may show terraces.");
    return dem;
}

}  // namespace

Dem read_exr(std::string_view bytes, ReadState& state) {
    try {
        return decode_exr(bytes, state);
    } catch (const Iex::BaseExc& error) {
        const std::string_view cause = error.what();
        // OpenEXR's message quotes the file's name, which is empty here. Keep what follows it.
        const std::size_t after_name = cause.rfind("\"\". ");
        reject("It is a damaged EXR ({}). Export or download it again.",
               cause.substr(after_name == std::string_view::npos ? 0 : after_name + 4, 100));
    }
}

}  // namespace tafoni::io
