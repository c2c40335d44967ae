// Keeps recipes (saved parameter files) of format revision 1 reproducible. Tafoni 0.1, which wrote them, took
// a DEM's cell size and height unit from only a few of its tags. This file recomputes what 0.1 would have
// read, and compares it with the current reading. If the two agree within a tolerance, the old values are
// used, so the output is bit-identical. If 0.1 was wrong, the current values are used, and a description of
// the error is added to `ReadState::corrections` for the user.
#pragma once

#include <tafoni/asset/heightfield.h>

#include "io/dem.h"
#include "output/plan.h"

namespace tafoni {

/// Replaces the DEM's cell size and map coordinates with those that 0.1 read, unless they were wrong.
void restore_revision_1_georeference(io::Dem& dem, const std::filesystem::path& path,
                                     const ElevationOptions& options, io::ReadState& state);

/// Adds a correction to `state` if 0.1 read the heights with another unit, scale, offset or no-data value.
void report_revision_1_height_errors(const io::Dem& dem, const std::filesystem::path& path,
                                     io::ReadState& state);

/// Tafoni 0.1 moved scattered stones vertically to meet a simplified terrain mesh. Tells the user of the
/// difference if a recipe of revision 1 is about to write such a mesh.
void warn_of_moved_stones(const Recipe& recipe, std::span<const PlannedFile> files,
                          const RemarkListener& remark);

/// Tafoni 0.1 lined the rivers of eroded land with berms. Tells the user of a recipe of revision 1 that they
/// are gone.
void warn_of_lowered_berms(const Recipe& recipe, const RemarkListener& remark);

}  // namespace tafoni
