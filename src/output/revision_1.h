// Tafoni 0.1 read a survey's units from a few of its tags. A recipe of revision 1 keeps what that gave where
// it was right, and says what changes where it was not.
#pragma once

#include <tafoni/asset/heightfield.h>

#include "io/survey.h"
#include "output/plan.h"

namespace tafoni {

/// Gives the survey the cell and the map that 0.1 gave it if those were true, and otherwise adds a
/// correction.
void migrate_map(io::Survey& survey, const std::filesystem::path& path, const ElevationOptions& options,
                 io::Intake& intake);

/// Adds a correction if 0.1 took the heights in another unit or scale.
void compare_heights(const io::Survey& survey, const std::filesystem::path& path, io::Intake& intake);

/// 0.1 bedded a simplified mesh's stones anew. Says so if a recipe of its own is to give such a mesh.
void remark_on_stones_of_revision_1(const Recipe& recipe, std::span<const PlannedFile> files,
                                    const RemarkListener& remark);

}  // namespace tafoni
