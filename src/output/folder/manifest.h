// The manifest: a hidden JSON file that lists what Tafoni wrote in a folder, and so may replace or remove.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace tafoni::folder {

inline constexpr const char* manifest_name = ".tafoni";

/// How the user asked for a file.
enum class RequestKind : std::uint8_t {
    default_set,  ///< -o DIR/, which writes the generator's usual files: its default set.
    layer,        ///< -o LAYER=DIR/
    named,        ///< -o DIR/FILE
};

struct ManifestEntry {
    /// The file's content hash. Empty in an inferred manifest.
    std::string hash;
    RequestKind request = RequestKind::default_set;
    /// A name shared by files that are only valid together, such as the tiles of one raster.
    std::string family;
    /// For `RequestKind::layer`: a hash of the parameters and the export target that produced the file.
    std::string recipe;
    /// The ground that the file shows, as `RunIdentity` gives it. Each is empty if it is unknown, or if the
    /// file may lie beside any other, as one that the user named may.
    std::string world;
    std::string window;
};

struct Manifest {
    /// Keyed by path relative to the folder.
    std::map<std::filesystem::path, ManifestEntry> files;
    /// Whether the manifest could not be parsed. It then lists nothing.
    bool is_damaged = false;

    /// The manifest as JSON. The same files always give the same text.
    [[nodiscard]] std::string text() const;
};

/// Unset if the folder has no manifest.
std::optional<Manifest> read_manifest(const std::filesystem::path& folder);

}  // namespace tafoni::folder
