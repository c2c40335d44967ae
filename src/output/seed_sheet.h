// Saves contact sheets that show one recipe with each of several seeds.
#pragma once

#include <tafoni/output/target.h>

#include <span>
#include <string>
#include <vector>

namespace tafoni {

struct SeedSheets {
    std::vector<SavedFile> files;
    /// Has an item for each seed: the seed as its name, and then the facts of its result.
    Outcome outcome;
};

/// Writes a sheet for each output, of its layer or else of "preview". The recipe's inputs must have been
/// read. Each seed then takes the steps of a run of its own: `choose_again`, `fit_window` for `target`, and
/// `make`. The files are checked and written as by `save`.
SeedSheets save_seed_sheets(const Recipe& recipe, std::span<const std::string> seeds, const Target& target,
                            std::vector<Output> outputs, const Context& context,
                            const RemarkListener& remark);

}  // namespace tafoni
