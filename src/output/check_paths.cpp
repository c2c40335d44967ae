#include "output/check_paths.h"

#include "core/fail.h"
#include "core/parameter_tools.h"
#include "gis/source_files.h"
#include "output/folder/file_system.h"
#include "platform/paths.h"
#include "platform/utf8.h"

#include <algorithm>
#include <set>

namespace tafoni {
namespace {

namespace fs = std::filesystem;

/// Throws if a folder or a device has the file's name, or if one of its parent folders is a file.
void check_not_blocked(const fs::path& path, const fs::path& canonical) {
    std::error_code ignored;
    if (fs::is_directory(canonical, ignored)) {
        fail(ErrorKind::bad_output,
             "Cannot write {}: a folder has that name. Move it, or choose another path.", to_utf8(path));
    }
    if (fs::exists(canonical, ignored) && !fs::is_regular_file(canonical, ignored))
        fail(ErrorKind::bad_output, "Cannot write {}: It is a device. Choose another name.", to_utf8(path));
    for (fs::path folder = path.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
        if (fs::exists(folder, ignored) && !fs::is_directory(folder, ignored)) {
            fail(ErrorKind::bad_output,
                 "Cannot write {}: {} is not a folder. Move it, or choose another path.", to_utf8(path),
                 to_utf8(folder));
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

void check_paths(std::span<const folder::PendingFile> pending_files, std::span<const fs::path> inputs) {
    std::set<fs::path> taken;
    for (const folder::PendingFile& pending : pending_files) {
        const fs::path& path = pending.path;
        const fs::path canonical = folder::canonical_path(path);
        if (!taken.insert(platform::folded_case(canonical)).second) {
            fail(ErrorKind::bad_value, "Two outputs would be written to {}. Give each its own path.",
                 to_utf8(path));
        }
        for (const fs::path& input : inputs) {
            std::error_code ignored;
            if (!fs::equivalent(canonical, input, ignored)) continue;
            fail(ErrorKind::bad_value, "Writing {} would overwrite the input {}. Choose another path.",
                 to_utf8(path), to_utf8(input));
        }
        check_not_blocked(path, canonical);
    }
}

}  // namespace tafoni
