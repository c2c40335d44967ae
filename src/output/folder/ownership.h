#pragma once

#include <tafoni/core/context.h>

#include "output/folder/manifest.h"

namespace tafoni::folder {

/// Tells the files in a folder that are Tafoni's from those that are the user's.
class Ownership {
public:
    enum class Verdict : std::uint8_t { absent, own, edited, foreign };

    /// `adopts` looks into a folder that has no manifest, too.
    Ownership(std::filesystem::path folder, bool adopts);

    /// Reads the manifest again, since another run may have changed it.
    void refresh();

    [[nodiscard]] bool has_manifest() const { return has_manifest_; }
    /// Inferred, if the folder has none.
    [[nodiscard]] const Manifest& manifest() const { return manifest_; }

    [[nodiscard]] Verdict judge(const std::filesystem::path& name, const Context& context);

    /// A file is read again only if it has changed.
    [[nodiscard]] const std::string& hash_of(const std::filesystem::path& name, const Context& context);

private:
    struct Reading {
        std::filesystem::file_time_type time;
        std::string hash;
    };

    std::filesystem::path folder_;
    bool adopts_;
    bool has_manifest_ = false;
    Manifest manifest_;
    std::map<std::filesystem::path, Reading> readings_;
};

}  // namespace tafoni::folder
