// From the values in a file to heights, with a note of whatever had to be assumed.
#pragma once

#include "io/survey.h"

#include <new>

namespace tafoni::io {

/// As `naming_file`, where `read` may also run out of memory.
template <class Read>
auto reading_grid(const std::filesystem::path& path, const Read& read) {
    return naming_file(path, [&] {
        try {
            return read();
        } catch (const std::bad_alloc&) {
            reject("It does not fit in memory. Crop or coarsen it.");
        }
    });
}

/// The stage that all between decoding and the finished value reports, but for filling voids.
inline constexpr std::string_view preparing_stage = "preparing the input";

/// Metres in a unit of the survey's heights: as the file says, or else as its map suggests.
double height_unit_of(const Survey& survey);

/// `given` is what the user says that black and white stand for, and `unit` overrides the file's.
void convert_to_metres(Survey& survey, const std::optional<Range>& given, std::optional<HeightUnit> unit,
                       Intake& intake);

/// Returns how many there were.
std::size_t fill_voids(Survey& survey, const Intake& intake);

}  // namespace tafoni::io
