#include "core/paths.h"

#include "platform/paths.h"

namespace tafoni {

std::filesystem::path resolved(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path real = platform::canonical_path(path, error);
    return error ? path.lexically_normal() : real;
}

}  // namespace tafoni
