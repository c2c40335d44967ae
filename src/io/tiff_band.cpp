#include "io/tiff_band.h"

#include "io/input_file.h"
#include "io/survey.h"

#include <half.h>

#include <algorithm>
#include <cstring>

namespace tafoni::io {
namespace {

/// Gives the sample at `index` in a decoded row.
using SampleReader = double (*)(const std::uint8_t* row, std::size_t index, int bits);

template <class T>
double whole_bytes(const std::uint8_t* row, std::size_t index, int /*bits*/) {
    T sample;
    std::memcpy(&sample, row + index * sizeof(T), sizeof(T));
    return static_cast<double>(sample);
}

double half_float(const std::uint8_t* row, std::size_t index, int bits) {
    return Imath::half(Imath::half::FromBits,
                       static_cast<std::uint16_t>(whole_bytes<std::uint16_t>(row, index, bits)));
}

/// Odd widths are packed with the highest bit first.
double packed_bits(const std::uint8_t* row, std::size_t index, int bits) {
    std::uint32_t sample = 0;
    for (std::size_t bit = index * bits; bit < (index + 1) * bits; ++bit) {
        sample = sample << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);
    }
    return sample;
}

struct SampleType {
    int format;
    int bits;
    SampleReader read;
};

constexpr SampleType sample_types[] = {
    {SAMPLEFORMAT_UINT, 8, whole_bytes<std::uint8_t>},
    {SAMPLEFORMAT_INT, 8, whole_bytes<std::int8_t>},
    {SAMPLEFORMAT_UINT, 16, whole_bytes<std::uint16_t>},
    {SAMPLEFORMAT_INT, 16, whole_bytes<std::int16_t>},
    {SAMPLEFORMAT_UINT, 32, whole_bytes<std::uint32_t>},
    {SAMPLEFORMAT_INT, 32, whole_bytes<std::int32_t>},
    {SAMPLEFORMAT_UINT, 64, whole_bytes<std::uint64_t>},
    {SAMPLEFORMAT_INT, 64, whole_bytes<std::int64_t>},
    {SAMPLEFORMAT_IEEEFP, 16, half_float},
    {SAMPLEFORMAT_IEEEFP, 32, whole_bytes<float>},
    {SAMPLEFORMAT_IEEEFP, 64, whole_bytes<double>},
};

SampleType sample_type(const TiffFile& tiff) {
    const int format = tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
    const int bits = tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    for (const SampleType& type : sample_types) {
        if (type.format == format && type.bits == bits) return type;
    }
    if (format == SAMPLEFORMAT_UINT && bits < 32 && bits != 24) return {format, bits, packed_bits};
    reject(
        "Its samples ({} bits, TIFF format {}) are of no type that holds heights. Convert them to Float32.",
        bits, format);
}

/// A band as tiles, a strip being a tile as wide as the image.
class Blocks {
public:
    Blocks(const TiffFile& tiff, Extent<int> image, int band)
        : tiff_(tiff), tiled_(TIFFIsTiled(tiff.get()) != 0) {
        const auto side = [&](std::uint32_t tag, int most) {
            return static_cast<int>(std::clamp<std::uint32_t>(tiff.field<std::uint32_t>(tag), 1, most));
        };
        size_ = {tiled_ ? side(TIFFTAG_TILEWIDTH, image.width) : image.width,
                 side(tiled_ ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, image.height)};
        across_ = (image.width + size_.width - 1) / size_.width;
        count_ = across_ * ((image.height + size_.height - 1) / size_.height);
        if (tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE) {
            first_block_ = static_cast<std::uint32_t>(band) * count_;
        } else {
            first_sample_ = band;
            samples_per_pixel_ = tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
        }

        constexpr std::uint64_t most_bytes = std::numeric_limits<int>::max();
        const std::uint64_t row_bytes =
            tiled_ ? TIFFTileRowSize64(tiff.get()) : TIFFScanlineSize64(tiff.get());
        if (row_bytes == 0 || row_bytes > most_bytes / size_.height) {
            reject("Its blocks are too large to decode. Save it again with tiles.");
        }
        decoded_ = Grid<std::uint8_t>(static_cast<int>(row_bytes), size_.height);
    }

    [[nodiscard]] int count() const { return count_; }

    [[nodiscard]] GridView<float> part(GridView<float> image, int block) const {
        const int column = block % across_ * size_.width;
        const int row = block / across_ * size_.height;
        return image.part(column, row, std::min(size_.width, image.width - column),
                          std::min(size_.height, image.height - row));
    }

    /// False for a block that a sparse file leaves out.
    [[nodiscard]] bool is_stored(int block, std::uint64_t file_bytes) const {
        const std::uint64_t offset = TIFFGetStrileOffset(tiff_.get(), first_block_ + block);
        const std::uint64_t bytes = TIFFGetStrileByteCount(tiff_.get(), first_block_ + block);
        if (bytes > file_bytes || offset > file_bytes - bytes)
            reject("It is cut short. Export or download it again.");
        return bytes > 0;
    }

    void decode(int block, SampleType type, std::optional<double> mark, GridView<float> samples) {
        const auto read = tiled_ ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
        const tmsize_t bytes = tmsize_t{decoded_.width()} * samples.height;
        if (read(tiff_.get(), first_block_ + block, decoded_.data(), bytes) != bytes) {
            reject("Its samples cannot be decoded ({}). Export or download it again.", tiff_.last_error());
        }
        for (int row = 0; row < samples.height; ++row) {
            for (int column = 0; column < samples.width; ++column) {
                const double sample =
                    type.read(&decoded_(0, row), column * samples_per_pixel_ + first_sample_, type.bits);
                samples(column, row) = sample == mark ? no_data : static_cast<float>(sample);
            }
        }
    }

private:
    const TiffFile& tiff_;
    bool tiled_;
    Extent<int> size_;
    int across_ = 0;
    int count_ = 0;
    std::uint32_t first_block_ = 0;
    std::size_t first_sample_ = 0;
    std::size_t samples_per_pixel_ = 1;
    Grid<std::uint8_t> decoded_;
};

}  // namespace

Grid<float> read_band(const TiffFile& tiff, std::uint64_t file_bytes, int band, std::optional<double> mark) {
    const SampleType type = sample_type(tiff);
    // The mark is text, which need not name a float exactly.
    if (mark && type.format == SAMPLEFORMAT_IEEEFP && type.bits == 32) mark = static_cast<float>(*mark);
    Grid<float> samples = claimed_grid(tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                                       tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH));
    Blocks blocks(tiff, {samples.width(), samples.height()}, band);

    // Stored blocks come first, so that a header that lies is found out before its memory is touched.
    int stored = 0;
    for (int block = 0; block < blocks.count(); ++block) {
        if (!blocks.is_stored(block, file_bytes)) continue;
        blocks.decode(block, type, mark, blocks.part(samples.view(), block));
        ++stored;
    }
    if (stored == 0) reject("It has a header but no samples. Export it again.");
    for (int block = 0; block < blocks.count(); ++block) {
        if (blocks.is_stored(block, file_bytes)) continue;
        const GridView<float> absent = blocks.part(samples.view(), block);
        for (int row = 0; row < absent.height; ++row) std::fill_n(&absent(0, row), absent.width, no_data);
    }
    return samples;
}

}  // namespace tafoni::io
