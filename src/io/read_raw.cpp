// Headerless heights, whose size must come from the user or from the file's length.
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

Grid<float> grid_for(std::size_t bytes, std::size_t sample_bytes, std::optional<Extent<int>> given) {
    if (static_cast<double>(bytes) > largest_square * largest_square * static_cast<double>(sample_bytes)) {
        reject("It is over {0}, the limit of {1} x {1} samples. Crop or coarsen it.",
               bytes_text(largest_square * largest_square * static_cast<double>(sample_bytes)),
               largest_square);
    }
    if (!given) {
        if (!is_square_of(bytes, sample_bytes)) reject_length(bytes, sample_bytes);
        const auto side = static_cast<double>(side_within(bytes / sample_bytes));
        return claimed_grid(side, side);
    }
    const std::size_t needed = sample_bytes * given->width * given->height;
    if (needed != bytes) {
        reject("It has {} bytes, and {} x {} samples of {} bits take {}. Correct --input-samples.", bytes,
               given->width, given->height, 8 * sample_bytes, needed);
    }
    return claimed_grid(given->width, given->height);
}

/// The high byte of a height changes slowly from one sample to the next, and the low byte is nearly noise.
bool is_big_endian(std::span<const std::uint8_t> bytes) {
    constexpr std::uint64_t convincing_ratio = 4;
    std::uint64_t little_steps = 0;
    std::uint64_t big_steps = 0;
    bool first_varies = false;
    for (std::size_t i = 2; i < bytes.size(); i += 2) {
        const int first = bytes[i] - bytes[i - 2];
        const int second = bytes[i + 1] - bytes[i - 1];
        little_steps += std::abs(first + 256 * second);
        big_steps += std::abs(256 * first + second);
        first_varies = first_varies || first != 0;
    }
    // With a constant first byte, it is 8-bit shades that were widened.
    return first_varies && convincing_ratio * big_steps < little_steps;
}

void read_words(Survey& survey, std::span<const std::uint8_t> bytes) {
    const int high = is_big_endian(bytes) ? 0 : 1;
    if (high == 0)
        survey.notes.emplace_back("It is smooth only with the high byte first (Mac order), and was read so.");
    for (std::size_t i = 0; i < survey.values.size(); ++i)
        survey.values.data()[i] = static_cast<float>(256 * bytes[2 * i + high] + bytes[2 * i + 1 - high]);
    survey.white = 65535;
}

/// Other bytes taken for floats have every magnitude, where heights and marks of no-data have few.
void read_floats(Survey& survey, std::string_view bytes) {
    constexpr std::ptrdiff_t rarity = 50;
    std::memcpy(survey.values.data(), bytes.data(), bytes.size());
    const auto is_absurd = [](float value) { return std::abs(value) > 1e7F && std::abs(value) < 1e30F; };
    if (rarity * std::ranges::count_if(survey.values, is_absurd) > std::ssize(survey.values))
        reject("It holds no little-endian floats. Export those, or name it .r16 if it holds 16 bits.");
}

/// The mean difference between samples so many columns and rows apart.
double mean_change(const Grid<float>& values, int columns, int rows) {
    constexpr float to_no_data = 1e5;
    double sum = 0;
    for (int row = rows; row < values.height(); ++row) {
        for (int column = columns; column < values.width(); ++column) {
            const float change = std::abs(values(column, row) - values(column - columns, row - rows));
            sum += change < to_no_data ? change : 0;
        }
    }
    return sum / (values.width() - columns) / (values.height() - rows);
}

/// Ground changes little from one sample to the next, and about as much in either direction.
void note_doubts(Survey& survey) {
    constexpr int least_side = 16;
    // Noise changes nearly as much in one step as in several.
    constexpr double noisy_share = 0.8;
    // At a wrong width, the sample below lies far along a row.
    constexpr double sheared_ratio = 4;
    const Grid<float>& values = survey.values;
    if (std::min(values.width(), values.height()) < least_side) return;
    const double across = mean_change(values, 1, 0);
    if (across > noisy_share * mean_change(values, least_side / 2, 0)) {
        survey.notes.emplace_back(
            "It looks like noise. Floats must be named .r32, and 16 bits .r16 or .raw.");
    } else if (mean_change(values, 0, 1) > sheared_ratio * across) {
        survey.notes.emplace_back(
            "Its rows do not seem to join. Check its width and height, and give them with --input-samples.");
    }
}

}  // namespace

Survey read_raw(const std::filesystem::path& path, bool floats, std::optional<Extent<int>> samples) {
    InputStream file(path);
    Survey survey = {
        .format = floats ? "raw 32-bit" : "raw 16-bit",
        .values = grid_for(file.size(), floats ? sizeof(float) : sizeof(std::uint16_t), samples)};
    const std::string bytes = file.read(file.size());
    if (!samples) {
        survey.notes.push_back(
            fmt::format("It was taken as a square of {0} x {0} samples; if it is not, give --input-samples.",
                        survey.values.width()));
    }
    if (floats) {
        read_floats(survey, bytes);
    } else {
        read_words(survey, {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
    }
    note_doubts(survey);
    return survey;
}

}  // namespace tafoni::io
