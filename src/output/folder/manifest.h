// The hidden file in which a folder lists what Tafoni wrote there.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace tafoni::folder {

inline constexpr const char* manifest_name = ".tafoni";

/// How a file came to be in its folder.
enum class Request : std::uint8_t {
    usual_set,  ///< -o DIR/
    layer,      ///< -o LAYER=DIR/
    named,      ///< -o DIR/FILE
};

struct ManifestEntry {
    /// Empty in a manifest that was inferred.
    std::string hash;
    Request request = Request::usual_set;
    /// Files that are only right together share it, as the tiles of one raster do.
    std::string family;
    /// For `Request::layer`: a fingerprint of the recipe and the target.
    std::string recipe;
};

struct Manifest {
    /// The `world_of` its usual set. Empty if there is none.
    std::string world;
    /// By their paths from the folder.
    std::map<std::filesystem::path, ManifestEntry> files;
    /// It could not be read, and so lists nothing.
    bool is_damaged = false;

    /// The same files give the same text.
    [[nodiscard]] std::string text() const;
};

/// Unset if the folder has none.
std::optional<Manifest> read_manifest(const std::filesystem::path& folder);

}  // namespace tafoni::folder
