// Prepares the arguments of `folder::Transaction`, which moves the files of one run into place all at once.
// It needs to know where each file goes, and enough about the run to recognise the outdated files of earlier
// runs. A recipe is the TOML file of a generator's parameters, a product is the generator's result, and a
// target is the game engine that the files are exported for.
#pragma once

#include <tafoni/output/target.h>

#include "output/folder/transaction.h"
#include "output/plan.h"

namespace tafoni {

/// Converts each `PlannedFile` (what to compute for a file) to a `PendingFile` (its folder, how the user
/// asked for it, and whether it may overwrite their work). Adds the input data that must be stored beside
/// each recipe. The result is in the order in which files are moved into place, so recipes come last.
std::vector<folder::PendingFile> pending_files_of(const Recipe& recipe, std::span<const PlannedFile> files);

/// Hashes the run's parameters, for comparison with the hashes that earlier runs recorded in the folder. The
/// result refers to the arguments, so they must outlive it.
folder::RunIdentity run_identity_of(const Recipe& recipe, const Product& product, const Target& target,
                                    std::span<const PlannedFile> files, const Context& context);

}  // namespace tafoni
