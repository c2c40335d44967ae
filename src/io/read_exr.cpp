// One channel of an OpenEXR image, as it is stored.
#include "asset/bands.h"
#include "io/formats.h"
#include "io/input_file.h"
#include "io/readers.h"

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

class MemoryStream final : public Imf::IStream {
public:
    explicit MemoryStream(std::string_view bytes) : Imf::IStream(""), bytes_(bytes) {}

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

/// Opening an image allocates by its header, so the header is first read alone.
Grid<float> grid_claimed_by(std::string_view bytes, Intake& intake) {
    MemoryStream stream(bytes);
    int version = 0;
    stream.seekg(sizeof version);
    stream.read(reinterpret_cast<char*>(&version), sizeof version);
    Imf::Header header;
    header.readFrom(stream, version);
    const Imath::Box2i& window = header.dataWindow();
    return claimed_grid(1.0 + window.max.x - window.min.x, 1.0 + window.max.y - window.min.y, intake);
}

const char* height_channel(const Imf::ChannelList& channels) {
    for (const char* name : {"Y", "R", "Z"}) {
        if (channels.findChannel(name)) return name;
    }
    if (channels.begin() == channels.end()) reject("It has no channels. Export it again.");
    return channels.begin().name();
}

Survey decode(std::string_view bytes, Intake& intake) {
    Survey survey = {.format = "EXR", .values = grid_claimed_by(bytes, intake)};
    MemoryStream stream(bytes);
    Imf::InputFile file(stream, /*numThreads=*/0);
    const Imf::ChannelList& channels = file.header().channels();
    const Imath::Box2i window = file.header().dataWindow();
    const char* name = height_channel(channels);
    Imf::FrameBuffer frame;
    frame.insert(name, Imf::Slice::Make(Imf::FLOAT, survey.values.data(), window));
    file.setFrameBuffer(frame);
    for (const Region& band : bands_of(region_of(survey.values))) {
        report_progress(intake.context, reading_stage, static_cast<double>(band.z) / survey.values.height());
        file.readPixels(static_cast<int>(window.min.y + band.z),
                        static_cast<int>(window.min.y + band.last_z()));
    }

    if (const auto* spacing = file.header().findTypedAttribute<Imf::DoubleAttribute>(exr_spacing))
        survey.cell = Extent<double>{spacing->value()};
    if (const auto* origin = file.header().findTypedAttribute<Imf::V2dAttribute>(exr_origin))
        survey.origin = {origin->value().x, origin->value().y};
    if (++channels.begin() != channels.end())
        survey.notes.push_back(fmt::format("Its channel {} was taken as the heights.", name));
    if (channels[name].type == Imf::HALF)
        survey.notes.emplace_back(
            "It holds half floats, which step by 1 m above 1024 m and may show terraces.");
    return survey;
}

}  // namespace

Survey read_exr(std::string_view bytes, Intake& intake) {
    try {
        return decode(bytes, intake);
    } catch (const Iex::BaseExc& error) {
        const std::string_view cause = error.what();
        const std::size_t after_name = cause.rfind("\"\". ");
        reject("It is a damaged EXR ({}). Export or download it again.",
               cause.substr(after_name == std::string_view::npos ? 0 : after_name + 4, 100));
    }
}

}  // namespace tafoni::io
