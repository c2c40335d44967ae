// Tells the files in a folder that Tafoni wrote from those that the user made or edited. The evidence is the
// folder's manifest: a hidden list of the files that Tafoni wrote there, with their hashes.
#pragma once

#include <tafoni/core/context.h>

#include "output/folder/manifest.h"

namespace tafoni::folder {

enum class FileStatus : std::uint8_t {
    absent,
    generated,  ///< Written by Tafoni, and unchanged since.
    edited,     ///< Written by Tafoni, and changed since.
    foreign,    ///< Not in the manifest.
};

/// Compares a folder's files with its manifest.
class Ownership {
public:
    /// With `infers_manifest`, a folder that has no manifest gets one guessed from file names and times.
    Ownership(std::filesystem::path folder, bool infers_manifest);

    /// Reads the manifest again, since another run may have changed it.
    void refresh();

    [[nodiscard]] bool has_manifest() const { return has_manifest_; }
    /// The folder's manifest, or else the inferred one.
    [[nodiscard]] const Manifest& manifest() const { return manifest_; }

    /// `name` is relative to the folder.
    [[nodiscard]] FileStatus status_of(const std::filesystem::path& name, const Context& context);

    /// A file's content hash. The file is read again only if its modification time has changed.
    [[nodiscard]] const std::string& hash_of(const std::filesystem::path& name, const Context& context);

private:
    struct CachedHash {
        std::filesystem::file_time_type time;  ///< The file's modification time when it was hashed.
        std::string hash;
    };

    std::filesystem::path folder_;
    bool infers_manifest_;
    bool has_manifest_ = false;
    Manifest manifest_;
    std::map<std::filesystem::path, CachedHash> hash_cache_;
};

}  // namespace tafoni::folder
