#include "output/folder/update.h"

#include "core/fail.h"
#include "core/paths.h"
#include "core/text.h"
#include "core/work.h"
#include "io/file_hash.h"
#include "io/formats.h"
#include "output/bake/tile_folder.h"
#include "output/folder/saved_recipe.h"
#include "output/plan.h"
#include "platform/utf8.h"

#include <algorithm>
#include <cassert>

namespace tafoni::folder {
namespace {

namespace fs = std::filesystem;

fs::path name_in_folder(const PendingFile& pending) {
    return pending.request == RequestKind::named ? pending.path.filename()
                                                 : pending.path.lexically_relative(pending.folder);
}

bool is_from_folder_request(const PendingFile* pending) {
    return pending->request != RequestKind::named;
}

/// Whether writing this file also creates a manifest in its folder. A single named file does not, since its
/// folder may be any of the user's own.
bool needs_manifest(const PendingFile* pending) {
    return is_from_folder_request(pending) || pending->is_tile;
}

/// Throws if a file that the user named would replace a recipe that they wrote or added to.
void check_not_hand_written_recipe(const PendingFile& pending, const Parameters& run) {
    const fs::path& path = pending.path;
    std::error_code error;
    if (extension_of(path) != ".toml" || fs::file_size(path, error) == 0 || error) return;
    if (!is_saved_recipe(path))
        fail(ErrorKind::bad_value,
             "{} is not a recipe that Tafoni saved, and is left as it is. Choose another name.",
             to_utf8(path));
    if (!pending.force && edits_lost_to(run, path) == LostEdits::lines)
        fail(ErrorKind::bad_value,
             "{} has lines that were added since Tafoni saved it. Choose another name, or give --force.",
             to_utf8(path));
}

std::string files_text(const std::vector<fs::path>& names) {
    assert(!names.empty());
    const std::string first = to_utf8(names.front());
    return names.size() == 1 ? first : fmt::format("{} and {} more", first, names.size() - 1);
}

}  // namespace

FolderUpdate::FolderUpdate(fs::path folder, std::vector<const PendingFile*> pending_files,
                           RunIdentity identity, std::span<const fs::path> inputs, const Context& context)
    : folder_(std::move(folder)),
      pending_files_(std::move(pending_files)),
      identity_(std::move(identity)),
      ownership_(folder_, std::ranges::any_of(pending_files_, needs_manifest)) {
    assert(!pending_files_.empty() && identity_.parameters != nullptr);
    for (const fs::path& input : inputs) inputs_.insert(resolved(input));
    check_not_bake();
    check_keeps_target();
    check_ground();
    for (const PendingFile* pending : pending_files_) check_replaceable(*pending, false, context);
}

bool FolderUpdate::has_request(RequestKind request) const {
    return std::ranges::find(pending_files_, request, &PendingFile::request) != pending_files_.end();
}

bool FolderUpdate::adds_layers_only() const {
    return has_request(RequestKind::layer) && !has_request(RequestKind::default_set);
}

/// Null if every file is named, or has --force.
const PendingFile* FolderUpdate::first_unforced() const {
    const auto found = std::ranges::find_if(pending_files_, [](const PendingFile* pending) {
        return is_from_folder_request(pending) && !pending->force;
    });
    return found == pending_files_.end() ? nullptr : *found;
}

void FolderUpdate::check_not_bake() const {
    const PendingFile* unforced = first_unforced();
    if (!unforced || !fs::exists(folder_ / bake::marker_file)) return;
    fail(ErrorKind::bad_value, "{} holds a bake. Choose another folder, or give --force.",
         to_utf8(unforced->folder));
}

/// A recipe does not store its target, so forgetting it would replace an engine's files by plain ones.
void FolderUpdate::check_keeps_target() const {
    const PendingFile* unforced = first_unforced();
    const auto guide = ownership_.manifest().files.find(guide_name);
    if (!unforced || !has_request(RequestKind::default_set) || guide == ownership_.manifest().files.end() ||
        guide->second.request != RequestKind::default_set || !fs::exists(folder_ / guide_name))
        return;
    if (std::ranges::any_of(pending_files_, [](const PendingFile* pending) {
            return name_in_folder(*pending) == guide_name;
        }))
        return;
    fail(ErrorKind::bad_value,
         "{} was written for a --target, which {} names. Give it again, or give --force.",
         to_utf8(unforced->folder), guide_name);
}

/// What an earlier file shows instead of this run's ground. Empty if it is not known to differ.
std::string FolderUpdate::other_ground_in(const ManifestEntry& entry) const {
    if (entry.world.empty() || (identity_.is_kit && entry.request == RequestKind::layer)) return {};
    if (entry.world != identity_.world()) return "another world";
    if (entry.window.empty() || entry.window == identity_.window()) return {};
    return fmt::format("another window of this world ({}, not {})", entry.window, identity_.window());
}

/// Throws if the run would add a layer beside files of other ground: another world, or another window of it.
/// A run that replaces such a layer is a script that starts again, and makes the other layers stale instead.
/// Only a new default set does that to a default set.
void FolderUpdate::check_ground() {
    superseded_ground_.clear();
    const PendingFile* unforced = first_unforced();
    if (!unforced || !adds_layers_only()) return;
    std::set<fs::path> names;
    std::set<std::string> families;
    for (const PendingFile* pending : pending_files_) {
        names.insert(name_in_folder(*pending));
        families.insert(pending->family);
    }
    std::string in_set;
    std::string in_layers;
    for (const auto& [name, entry] : ownership_.manifest().files) {
        const std::string ground = other_ground_in(entry);
        if (ground.empty() || !fs::exists(folder_ / name) || inputs_.contains(resolved(folder_ / name)))
            continue;
        if (entry.request == RequestKind::layer) {
            (families.contains(entry.family) ? superseded_ground_ : in_layers) = ground;
        } else if (!names.contains(name)) {
            in_set = ground;
        }
    }
    if (in_set.empty() && (in_layers.empty() || !superseded_ground_.empty())) return;
    fail(ErrorKind::bad_value,
         "{0} holds {1}. Replace all of it with -o {0}, choose another folder, or give --force.",
         to_utf8(unforced->folder), in_set.empty() ? in_layers : in_set);
}

/// Throws if the file would replace the user's work. `is_staged` says that the staged file exists by now.
void FolderUpdate::check_replaceable(const PendingFile& pending, bool is_staged, const Context& context) {
    if (pending.request == RequestKind::named)
        return check_not_hand_written_recipe(pending, *identity_.parameters);
    if (pending.force) return;
    const fs::path name = name_in_folder(pending);
    const FileStatus status = ownership_.status_of(name, context);
    if (status == FileStatus::absent || status == FileStatus::generated) return;
    if (name == recipe_name && is_saved_recipe(folder_ / name) &&
        edits_lost_to(*identity_.parameters, folder_ / name) == LostEdits::none)
        return;
    // Without a manifest, an existing layer file may still be overwritten if its bytes equal the new file's.
    // That can only be checked once the new file is staged.
    if (pending.request == RequestKind::layer && !ownership_.has_manifest() && !is_staged) return;
    if (is_staged && ownership_.hash_of(name, context) == file_hash(pending.staged, context)) return;
    std::string why = status == FileStatus::edited ? "has been changed since Tafoni wrote it"
                                                   : "is not known to be Tafoni's";
    if (ownership_.manifest().is_damaged)
        why += fmt::format(", since {} beside it is damaged", manifest_name);
    fail(ErrorKind::bad_value,
         "{} {}, and would be replaced. Move it, choose another folder, or give --force.",
         to_utf8(pending.path), why);
}

/// An earlier file is stale in four cases: it belongs to a default set, and this run writes a new one; its
/// family is among `families`, which this run writes; it is a layer made from other parameters, and this run
/// writes a default set; or it is a layer of other ground, and this run replaces such a layer.
bool FolderUpdate::is_stale(const ManifestEntry& entry, const std::set<std::string>& families) const {
    if (entry.request == RequestKind::default_set) return has_request(RequestKind::default_set);
    if (families.contains(entry.family)) return true;
    if (has_request(RequestKind::default_set)) return has_other_recipe(entry);
    return !superseded_ground_.empty() && !other_ground_in(entry).empty();
}

bool FolderUpdate::has_other_recipe(const ManifestEntry& entry) const {
    return entry.request == RequestKind::layer && entry.recipe != identity_.as_given() &&
           entry.recipe != identity_.as_saved();
}

/// Records a file that stays, if it may not suit the layers that this run adds.
void FolderUpdate::note_if_at_odds(const fs::path& name, const ManifestEntry& entry) {
    if (!adds_layers_only()) return;
    if (const std::string ground = other_ground_in(entry); !ground.empty()) {
        at_odds_[ground].push_back(name);
    } else if (has_other_recipe(entry)) {
        at_odds_["what was made with other parameters"].push_back(name);
    }
}

Manifest FolderUpdate::manifest_of_pending_files(const Context& context) const {
    const Manifest& old = ownership_.manifest();
    // A file that was not needed has no hash.
    std::vector<std::string> hashes(pending_files_.size());
    parallel_for(context, hashes.size(), [&](std::size_t i) {
        if (fs::exists(pending_files_[i]->staged))
            hashes[i] = file_hash(pending_files_[i]->staged, quiet(context));
    });
    Manifest manifest;
    for (std::size_t i = 0; i < hashes.size(); ++i) {
        if (hashes[i].empty()) continue;
        const PendingFile* pending = pending_files_[i];
        const fs::path name = name_in_folder(*pending);
        ManifestEntry entry = {hashes[i], pending->request, pending->family};
        // A stored input is listed as a named file in a family of its own, so that it never becomes stale.
        if (pending->is_input) entry = {entry.hash, RequestKind::named, to_utf8(name)};
        // A layer that replaces a file of the default set joins that set.
        const auto old_entry = old.files.find(name);
        const bool was_in_default_set =
            old_entry != old.files.end() && old_entry->second.request == RequestKind::default_set;
        if (entry.request == RequestKind::layer && was_in_default_set &&
            !has_request(RequestKind::default_set))
            entry.request = RequestKind::default_set;
        if (entry.request == RequestKind::layer) entry.recipe = identity_.as_saved();
        if (entry.request == RequestKind::default_set ||
            (entry.request == RequestKind::layer && !identity_.is_kit)) {
            entry.world = identity_.world();
            entry.window = identity_.window();
        }
        manifest.files[name] = entry;
    }
    return manifest;
}

std::vector<Staging::Change> FolderUpdate::prepare(Staging& staging,
                                                   const std::set<fs::path>& protected_paths,
                                                   const Context& context) {
    ownership_.refresh();
    check_not_bake();
    check_ground();
    for (const PendingFile* pending : pending_files_) check_replaceable(*pending, true, context);
    if (!ownership_.has_manifest() && std::ranges::none_of(pending_files_, needs_manifest)) return {};

    Manifest new_manifest = manifest_of_pending_files(context);
    std::set<std::string> families;
    for (const auto& [name, entry] : new_manifest.files) families.insert(entry.family);
    // Put the manifest first. `Staging::publish` then moves the old one out last and the new one in first, so
    // every file present is always listed.
    std::vector<Staging::Change> changes = {{manifest_name, staging.new_file(".json")}};
    // Keep listing the earlier files that are not stale. Delete the stale ones, except that those which the
    // user has edited are only dropped from the manifest.
    for (auto [name, entry] : ownership_.manifest().files) {
        if (new_manifest.files.contains(name) || !fs::is_regular_file(folder_ / name)) continue;
        // A file that is reached through a symbolic link to a folder is never removed.
        const bool has_no_symlinks =
            resolved((folder_ / name).parent_path()) == (folder_ / name).parent_path();
        if (!is_stale(entry, families) || !has_no_symlinks ||
            protected_paths.contains(resolved(folder_ / name))) {
            if (entry.hash.empty()) entry.hash = ownership_.hash_of(name, context);
            new_manifest.files[name] = entry;
            note_if_at_odds(name, entry);
        } else if (ownership_.status_of(name, context) == FileStatus::generated) {
            changes.push_back({removed_.emplace_back(name)});
        } else {
            edited_.push_back(name);
        }
    }
    write_text(changes.front().source, new_manifest.text());
    return changes;
}

void FolderUpdate::remark_on_earlier_files(const RemarkListener& remark) const {
    if (!remark) return;
    const std::string folder = to_utf8(pending_files_.front()->folder);
    if (!removed_.empty()) {
        remark(fmt::format("Removed from {} what an earlier run had written{}{}: {}.", folder,
                           superseded_ground_.empty() ? "" : " of ", superseded_ground_,
                           files_text(removed_)));
    }
    for (const auto& [what, names] : at_odds_)
        remark(fmt::format("{} also holds {}: {}.", folder, what, files_text(names)));
    if (!edited_.empty()) {
        remark(fmt::format("Kept in {} what was changed since an earlier run, and is no part of this: {}.",
                           folder, files_text(edited_)));
    }
}

}  // namespace tafoni::folder
