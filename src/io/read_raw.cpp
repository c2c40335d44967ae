// Reads headerless heightmaps: .r16 and .raw (16-bit grey levels) and .r32 (floats). The size comes from the
// user, or from the file's length if the grid is square. In messages, "it" is the file.
#include "asset/bands.h"
#include "core/text.h"
#include "io/dem_readers.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstring>

namespace tafoni::io {

namespace {

std::size_t square_side(std::size_t samples) {
    return static_cast<std::size_t>(std::sqrt(static_cast<double>(samples)));
}

bool is_square_length(std::size_t bytes, std::size_t sample_bytes) {
    const std::size_t side = square_side(bytes / sample_bytes);
    return side * side * sample_bytes == bytes;
}

/// Rejects a file whose length fits no square grid, and suggests what it may be instead.
[[noreturn]] void reject_length(std::size_t bytes, std::size_t sample_bytes) {
    const bool floats = sample_bytes == sizeof(float);
    const std::size_t side = square_side(bytes / sample_bytes);
    std::string other_advice;
    if (is_square_length(bytes, floats ? 2 : 4)) {
        other_advice =
            floats ? ", or name it .r16 if it holds 16 bits" : ", or name it .r32 if it holds floats";
    } else if (is_square_length(bytes, 1)) {
        other_advice = ", or export 16 bits if it holds 8";
    }
    reject(
        "Its {0} bytes make no square of {1}-bit samples: {2} x {2} take {3}, and {4} x {4} take {5}. "
        "Give its size with --input-samples WxH{6}.",
        bytes, 8 * sample_bytes, side, side * side * sample_bytes, side + 1,
        (side + 1) * (side + 1) * sample_bytes, other_advice);
}

Grid<float> allocate_raw_grid(std::size_t bytes, std::size_t sample_bytes, std::optional<Extent<int>> given,
                              ReadState& state) {
    if (static_cast<double>(bytes) > max_dem_side * max_dem_side * static_cast<double>(sample_bytes)) {
        reject("It is over {0}, the limit of {1} x {1} samples. Crop or coarsen it.",
               bytes_text(max_dem_side * max_dem_side * static_cast<double>(sample_bytes)), max_dem_side);
    }
    if (!given) {
        if (!is_square_length(bytes, sample_bytes)) reject_length(bytes, sample_bytes);
        const auto side = static_cast<double>(square_side(bytes / sample_bytes));
        return allocate_grid(side, side, state);
    }
    const std::size_t needed = sample_bytes * given->width * given->height;
    if (needed != bytes) {
        reject("It has {} bytes, and {} x {} samples of {} bits take {}. Correct --input-samples.", bytes,
               given->width, given->height, 8 * sample_bytes, needed);
    }
    return allocate_grid(given->width, given->height, state);
}

/// Calls decode(bytes, samples) for each band of rows, so that the whole file is never in memory.
template <class Decode>
void read_row_bands(InputStream& file, Grid<float>& values, const Context& context, const Decode& decode) {
    assert(values.size() > 0 && file.size() % values.size() == 0);
    const std::size_t sample_bytes = file.size() / values.size();
    for (const Region& band : bands_of(region_of(values))) {
        report_progress(context, reading_stage, static_cast<double>(band.z) / values.height());
        decode(file.read(sample_bytes * band.size()), samples_in(values, band));
    }
}

int swap_bytes(int word) {
    return (word & 255) << 8 | word >> 8;
}

/// Guesses the byte order of 16-bit heights. The high byte changes slowly from sample to sample, while the
/// low byte is nearly noise.
class ByteOrderGuess {
public:
    /// Adds the next 16-bit sample, which was read as little-endian.
    void add(int word) {
        const int last = last_.value_or(word);
        little_steps_ += std::abs(word - last);
        big_steps_ += std::abs(swap_bytes(word) - swap_bytes(last));
        first_byte_varies_ = first_byte_varies_ || (word & 255) != (last & 255);
        last_ = word;
    }

    /// If the first byte of every sample is the same, the data are 8-bit values widened to 16 bits, and are
    /// not swapped.
    [[nodiscard]] bool is_big_endian() const {
        constexpr std::uint64_t min_ratio = 4;
        return first_byte_varies_ && min_ratio * big_steps_ < little_steps_;
    }

private:
    std::optional<int> last_;
    std::uint64_t little_steps_ = 0;  ///< The total change between samples, read as little-endian.
    std::uint64_t big_steps_ = 0;     ///< The same, read as big-endian.
    bool first_byte_varies_ = false;
};

void read_uint16_samples(Dem& dem, InputStream& file, const Context& context) {
    ByteOrderGuess order;
    read_row_bands(file, dem.values, context, [&](std::string_view bytes, std::span<float> samples) {
        for (std::size_t i = 0; i < samples.size(); ++i) {
            const int word =
                static_cast<std::uint8_t>(bytes[2 * i]) | static_cast<std::uint8_t>(bytes[2 * i + 1]) << 8;
            order.add(word);
            samples[i] = static_cast<float>(word);
        }
    });
    dem.white = 65535;  // The value that stands for the greatest height.
    if (!order.is_big_endian()) return;
    dem.notes.emplace_back("It is smooth only with the high byte first (Mac order), and was read so.");
    transform_samples(context, dem.values,
                      [](float word) { return static_cast<float>(swap_bytes(static_cast<int>(word))); });
}

/// Reads the floats, and rejects the file if over 2% of them are too large for a height but too small for a
/// no-data marker. Other data, misread as floats, give values of every magnitude.
void read_float_samples(Dem& dem, InputStream& file, const Context& context) {
    constexpr std::size_t samples_per_outlier = 50;
    read_row_bands(file, dem.values, context, [](std::string_view bytes, std::span<float> samples) {
        std::memcpy(samples.data(), bytes.data(), bytes.size());
    });
    const auto is_absurd = [](float value) { return std::abs(value) > 1e7F && std::abs(value) < 1e30F; };
    if (samples_per_outlier * count_samples(context, dem.values, is_absurd) > dem.values.size())
        reject("It holds no little-endian floats. Export those, or name it .r16 if it holds 16 bits.");
}

/// Warns if the sample type or the width seems wrong. Real terrain changes little between neighbours, and
/// about equally in both directions.
void warn_if_misread(Dem& dem, const Context& context) {
    constexpr float max_difference = 1e5;
    constexpr int min_side = 16;
    // Noise changes nearly as much in one step as in several.
    constexpr double noise_ratio = 0.8;
    // With the wrong width, the sample below really comes from far along a row.
    constexpr double sheared_ratio = 4;
    const Grid<float>& values = dem.values;
    if (std::min(values.width(), values.height()) < min_side) return;
    const auto change = [&](int columns, int rows) {
        return mean_difference(values, columns, rows, max_difference, context);
    };
    const double across = change(1, 0);
    if (across > noise_ratio * change(min_side / 2, 0)) {
        dem.notes.emplace_back("It looks like noise. Floats must be named .r32, and 16 bits .r16 or .raw.");
    } else if (change(0, 1) > sheared_ratio * across) {
        dem.notes.emplace_back(
            "Its rows do not seem to join. Check its width and height, and give them with --input-samples.");
    }
}

}  // namespace

Dem read_raw(const std::filesystem::path& path, bool floats, std::optional<Extent<int>> samples,
             ReadState& state) {
    InputStream file(path);
    Dem dem = {.format = floats ? "raw 32-bit" : "raw 16-bit",
               .values = allocate_raw_grid(file.size(), floats ? sizeof(float) : sizeof(std::uint16_t),
                                           samples, state)};
    if (!samples) {
        dem.notes.push_back(
            fmt::format("It was taken as a square of {0} x {0} samples; if it is not, give --input-samples.",
                        dem.values.width()));
    }
    if (floats) {
        read_float_samples(dem, file, state.context);
    } else {
        read_uint16_samples(dem, file, state.context);
    }
    warn_if_misread(dem, state.context);
    return dem;
}

}  // namespace tafoni::io
