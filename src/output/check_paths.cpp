#include "output/check_paths.h"

#include "core/fail.h"
#include "core/parameter_tools.h"
#include "gis/source_files.h"

#include <algorithm>
#include <set>

namespace tafoni {
namespace {

namespace fs = std::filesystem;

/// The same for every spelling of one place, whether or not a file is there yet.
fs::path place_of(const fs::path& path) {
    std::error_code error;
    fs::path place = fs::weakly_canonical(fs::absolute(path), error);
    // Where "missing/.." opens the path, the first pass follows no link after it.
    if (!error) place = fs::weakly_canonical(place, error);
    if (error) {
        fail(ErrorKind::bad_output, "Cannot write {}: {}. Choose another path.", path.string(),
             error.message());
    }
    return place;
}

void check_way_is_clear(const fs::path& path, const fs::path& place) {
    std::error_code ignored;
    if (fs::is_directory(place, ignored)) {
        fail(ErrorKind::bad_output,
             "Cannot write {}: a folder has that name. Move it, or choose another path.", path.string());
    }
    if (fs::exists(place, ignored) && !fs::is_regular_file(place, ignored))
        fail(ErrorKind::bad_output, "Cannot write {}: It is a device. Choose another name.", path.string());
    for (fs::path folder = path.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
        if (fs::exists(folder, ignored) && !fs::is_directory(folder, ignored)) {
            fail(ErrorKind::bad_output,
                 "Cannot write {}: {} is not a folder. Move it, or choose another path.", path.string(),
                 folder.string());
        }
    }
}

}  // namespace

std::vector<fs::path> paths_read(const Recipe& recipe) {
    std::vector<fs::path> paths = {recipe.hand_written_file};
    for (const std::string& input : input_paths(recipe.parameters)) {
        for (const fs::path& path : paths_of(recipe.parameters.input_file(input)))
            std::ranges::move(gis::source_paths(path), std::back_inserter(paths));
    }
    return paths;
}

void check_paths(std::span<const folder::Arrival> arrivals, std::span<const fs::path> inputs) {
    std::set<fs::path> taken;
    for (const folder::Arrival& arrival : arrivals) {
        const fs::path& path = arrival.path;
        const fs::path place = place_of(path);
        if (!taken.insert(place).second) {
            fail(ErrorKind::bad_value, "Two outputs would be written to {}. Give each its own path.",
                 path.string());
        }
        for (const fs::path& input : inputs) {
            std::error_code ignored;
            if (!fs::equivalent(place, input, ignored)) continue;
            fail(ErrorKind::bad_value, "Writing {} would overwrite the input {}. Choose another path.",
                 path.string(), input.string());
        }
        check_way_is_clear(path, place);
    }
}

}  // namespace tafoni
