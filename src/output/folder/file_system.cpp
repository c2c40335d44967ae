#include "output/folder/file_system.h"

#include "core/fail.h"
#include "platform/paths.h"
#include "platform/utf8.h"

namespace tafoni::folder {

namespace fs = std::filesystem;

fs::path canonical_path(const fs::path& path) {
    std::error_code error;
    fs::path canonical = platform::canonical_path(path, error);
    if (error) {
        fail(ErrorKind::bad_output, "Cannot write {}: {}. Choose another path.", to_utf8(path),
             error.message());
    }
    return canonical;
}

fs::path nearest_existing_folder(fs::path folder) {
    std::error_code ignored;
    while (folder.has_relative_path() && !fs::exists(folder, ignored)) folder = folder.parent_path();
    return folder;
}

}  // namespace tafoni::folder
