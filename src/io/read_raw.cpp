// Headerless heights, whose size must come from the user or from the file's length.
#include "asset/bands.h"
#include "core/text.h"
#include "io/readers.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace tafoni::io {

namespace {

std::size_t side_within(std::size_t samples) {
    return static_cast<std::size_t>(std::sqrt(static_cast<double>(samples)));
}

bool is_square_of(std::size_t bytes, std::size_t sample_bytes) {
    const std::size_t side = side_within(bytes / sample_bytes);
    return side * side * sample_bytes == bytes;
}

[[noreturn]] void reject_length(std::size_t bytes, std::size_t sample_bytes) {
    const bool floats = sample_bytes == sizeof(float);
    const std::size_t side = side_within(bytes / sample_bytes);
    std::string other;
    if (is_square_of(bytes, floats ? 2 : 4)) {
        other = floats ? ", or name it .r16 if it holds 16 bits" : ", or name it .r32 if it holds floats";
    } else if (is_square_of(bytes, 1)) {
        other = ", or export 16 bits if it holds 8";
    }
    reject(
        "Its {0} bytes make no square of {1}-bit samples: {2} x {2} take {3}, and {4} x {4} take {5}. "
        "Give its size with --input-samples WxH{6}.",
        bytes, 8 * sample_bytes, side, side * side * sample_bytes, side + 1,
        (side + 1) * (side + 1) * sample_bytes, other);
}

Grid<float> grid_for(std::size_t bytes, std::size_t sample_bytes, std::optional<Extent<int>> given,
                     Intake& intake) {
    if (static_cast<double>(bytes) > largest_square * largest_square * static_cast<double>(sample_bytes)) {
        reject("It is over {0}, the limit of {1} x {1} samples. Crop or coarsen it.",
               bytes_text(largest_square * largest_square * static_cast<double>(sample_bytes)),
               largest_square);
    }
    if (!given) {
        if (!is_square_of(bytes, sample_bytes)) reject_length(bytes, sample_bytes);
        const auto side = static_cast<double>(side_within(bytes / sample_bytes));
        return claimed_grid(side, side, intake);
    }
    const std::size_t needed = sample_bytes * given->width * given->height;
    if (needed != bytes) {
        reject("It has {} bytes, and {} x {} samples of {} bits take {}. Correct --input-samples.", bytes,
               given->width, given->height, 8 * sample_bytes, needed);
    }
    return claimed_grid(given->width, given->height, intake);
}

/// Calls take(bytes, samples) for each band of the grid, so that the file is never held whole.
template <class Take>
void read_bands(InputStream& file, Grid<float>& values, const Context& context, const Take& take) {
    const std::size_t sample_bytes = file.size() / values.size();
    for (const Region& band : bands_of(region_of(values))) {
        report_progress(context, reading_stage, static_cast<double>(band.z) / values.height());
        take(file.read(sample_bytes * band.size()), samples_in(values, band));
    }
}

int swap_bytes(int word) {
    return (word & 255) << 8 | word >> 8;
}

/// The high byte of a height changes slowly from one sample to the next, and the low byte is nearly noise.
class ByteOrderGuess {
public:
    /// `word` was read as little-endian.
    void add(int word) {
        const int last = last_.value_or(word);
        little_steps_ += std::abs(word - last);
        big_steps_ += std::abs(swap_bytes(word) - swap_bytes(last));
        first_varies_ = first_varies_ || (word & 255) != (last & 255);
        last_ = word;
    }

    /// With a constant first byte, it is 8-bit shades that were widened.
    [[nodiscard]] bool is_big_endian() const {
        constexpr std::uint64_t convincing_ratio = 4;
        return first_varies_ && convincing_ratio * big_steps_ < little_steps_;
    }

private:
    std::optional<int> last_;
    std::uint64_t little_steps_ = 0;
    std::uint64_t big_steps_ = 0;
    bool first_varies_ = false;
};

void read_words(Survey& survey, InputStream& file, const Context& context) {
    ByteOrderGuess order;
    read_bands(file, survey.values, context, [&](std::string_view bytes, std::span<float> samples) {
        for (std::size_t i = 0; i < samples.size(); ++i) {
            const int word =
                static_cast<std::uint8_t>(bytes[2 * i]) | static_cast<std::uint8_t>(bytes[2 * i + 1]) << 8;
            order.add(word);
            samples[i] = static_cast<float>(word);
        }
    });
    survey.white = 65535;
    if (!order.is_big_endian()) return;
    survey.notes.emplace_back("It is smooth only with the high byte first (Mac order), and was read so.");
    transform_samples(context, survey.values,
                      [](float word) { return static_cast<float>(swap_bytes(static_cast<int>(word))); });
}

/// Other bytes taken for floats have every magnitude, where heights and marks of no-data have few.
void read_floats(Survey& survey, InputStream& file, const Context& context) {
    constexpr std::size_t rarity = 50;
    read_bands(file, survey.values, context, [](std::string_view bytes, std::span<float> samples) {
        std::memcpy(samples.data(), bytes.data(), bytes.size());
    });
    const auto is_absurd = [](float value) { return std::abs(value) > 1e7F && std::abs(value) < 1e30F; };
    if (rarity * count_samples(context, survey.values, is_absurd) > survey.values.size())
        reject("It holds no little-endian floats. Export those, or name it .r16 if it holds 16 bits.");
}

/// Ground changes little from one sample to the next, and about as much in either direction.
void note_doubts(Survey& survey, const Context& context) {
    constexpr float to_no_data = 1e5;
    constexpr int least_side = 16;
    // Noise changes nearly as much in one step as in several.
    constexpr double noisy_share = 0.8;
    // At a wrong width, the sample below lies far along a row.
    constexpr double sheared_ratio = 4;
    const Grid<float>& values = survey.values;
    if (std::min(values.width(), values.height()) < least_side) return;
    const auto change = [&](int columns, int rows) {
        return mean_change(values, columns, rows, to_no_data, context);
    };
    const double across = change(1, 0);
    if (across > noisy_share * change(least_side / 2, 0)) {
        survey.notes.emplace_back(
            "It looks like noise. Floats must be named .r32, and 16 bits .r16 or .raw.");
    } else if (change(0, 1) > sheared_ratio * across) {
        survey.notes.emplace_back(
            "Its rows do not seem to join. Check its width and height, and give them with --input-samples.");
    }
}

}  // namespace

Survey read_raw(const std::filesystem::path& path, bool floats, std::optional<Extent<int>> samples,
                Intake& intake) {
    InputStream file(path);
    Survey survey = {
        .format = floats ? "raw 32-bit" : "raw 16-bit",
        .values = grid_for(file.size(), floats ? sizeof(float) : sizeof(std::uint16_t), samples, intake)};
    if (!samples) {
        survey.notes.push_back(
            fmt::format("It was taken as a square of {0} x {0} samples; if it is not, give --input-samples.",
                        survey.values.width()));
    }
    if (floats) {
        read_floats(survey, file, intake.context);
    } else {
        read_words(survey, file, intake.context);
    }
    note_doubts(survey, intake.context);
    return survey;
}

}  // namespace tafoni::io
