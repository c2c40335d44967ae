#include "platform/paths.h"

namespace tafoni::platform {

namespace fs = std::filesystem;

fs::path absolute_path(const fs::path& path) {
    std::error_code error;
    const fs::path absolute = fs::absolute(path, error);
    return error ? path : absolute;
}

fs::path canonical_path(const fs::path& path, std::error_code& error) {
    fs::path canonical = fs::absolute(path, error);
    // After a component such as "missing/..", the first pass follows no more links.
    for (int pass = 0; pass < 2 && !error; ++pass) canonical = fs::weakly_canonical(canonical, error);
    return canonical;
}

fs::path folded_case(const fs::path& path) {
    return path;
}

}  // namespace tafoni::platform
