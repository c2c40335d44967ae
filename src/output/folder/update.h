// Decides which files in an output folder a run may overwrite, and which it must delete. It relies on the
// manifest: a hidden list of the files that Tafoni wrote there, which this also rewrites. The user can ask
// for the generator's default set of files (-o DIR/), for one layer such as the heightmap (-o LAYER=DIR/), or
// for a named file (-o DIR/FILE). A file of an earlier run is stale if this run makes it outdated without
// overwriting it, such as a tile left over from a larger terrain.
#pragma once

#include <tafoni/core/parameters.h>
#include <tafoni/output/remark.h>

#include "output/folder/ownership.h"
#include "output/folder/staging.h"

#include <functional>
#include <set>
#include <span>

namespace tafoni::folder {

/// A file that a run is to write.
struct PendingFile {
    /// The final path, as the user spelt it.
    std::filesystem::path path;
    /// The folder that was asked for or, for a named file, its parent.
    std::filesystem::path folder;
    RequestKind request = RequestKind::named;
    /// Files with the same family, such as the tiles of one raster, are only valid together. Writing any of
    /// them makes the family's other old files stale.
    std::string family;
    bool is_tile = false;  ///< Whether it is one of the tiles into which a named file was cut.
    bool force = false;    ///< Whether it may replace a file that the user made or edited.
    /// Whether it is an input stored beside a recipe. That may be the only copy, so it is never removed as
    /// stale.
    bool is_input = false;
    /// The temporary path at which it is written. No file appears there if it is a `.prj` (a coordinate
    /// system sidecar) that turns out not to be needed.
    std::filesystem::path staged;
};

/// Identifies what a run generates, for comparison with a folder's manifest.
struct RunIdentity {
    const Parameters* parameters = nullptr;
    std::function<std::string()>
        world;  ///< A hash of the seed and the world-shaping parameters, with the generator's name.
    /// The part of the world that the run shows, from `window_text`. It may have to search for a landing
    /// site.
    std::function<std::string()> window;
    /// Whether the run makes things that stand alone, so that a folder may gather those of many seeds.
    bool is_kit = false;
    /// Hashes of all the parameters and the export target: as given, and as the run saves them, with
    /// automatic values filled in. `as_saved` may have to compute the result.
    std::function<std::string()> as_given;
    std::function<std::string()> as_saved;
};

/// One run's changes to one folder.
class FolderUpdate {
public:
    /// Throws an Error of kind `bad_value` if one of `pending_files` would replace the user's own work, or
    /// would lie beside files of other ground. They must outlive this object. The run's `inputs` may show any
    /// ground.
    FolderUpdate(std::filesystem::path folder, std::vector<const PendingFile*> pending_files,
                 RunIdentity identity, std::span<const std::filesystem::path> inputs, const Context& context);

    /// Repeats the checks once the files are staged and the folder is locked, and stages the new manifest.
    /// Returns the changes that precede the pending files: the manifest, and the removal of stale files.
    /// Files in `protected_paths` are never removed.
    std::vector<Staging::Change> prepare(Staging& staging,
                                         const std::set<std::filesystem::path>& protected_paths,
                                         const Context& context);

    /// Call it after the changes are published.
    void remark_on_earlier_files(const RemarkListener& remark) const;

private:
    [[nodiscard]] bool has_request(RequestKind request) const;
    [[nodiscard]] bool adds_layers_only() const;
    [[nodiscard]] const PendingFile* first_unforced() const;
    void check_not_bake() const;
    void check_keeps_target() const;
    [[nodiscard]] std::string other_ground_in(const ManifestEntry& entry) const;
    void check_ground();
    void check_replaceable(const PendingFile& pending, bool is_staged, const Context& context);
    [[nodiscard]] bool is_stale(const ManifestEntry& entry, const std::set<std::string>& families) const;
    [[nodiscard]] bool has_other_recipe(const ManifestEntry& entry) const;
    void note_if_at_odds(const std::filesystem::path& name, const ManifestEntry& entry);
    [[nodiscard]] Manifest manifest_of_pending_files(const Context& context) const;

    std::filesystem::path folder_;
    std::vector<const PendingFile*> pending_files_;
    RunIdentity identity_;
    Ownership ownership_;
    std::set<std::filesystem::path> inputs_;  ///< With links resolved.
    /// If the run replaces a layer of other ground, and so makes that ground's layers stale: what it was.
    std::string superseded_ground_;
    std::vector<std::filesystem::path> removed_;  ///< Stale files that the run removes.
    /// Stale files that are not removed, since the user has edited them.
    std::vector<std::filesystem::path> edited_;
    /// Files that stay beside the run's layers, by what they show or were made with instead.
    std::map<std::string, std::vector<std::filesystem::path>> at_odds_;
};

}  // namespace tafoni::folder
