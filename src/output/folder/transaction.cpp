#include "output/folder/transaction.h"

#include "core/paths.h"
#include "core/work.h"
#include "io/output_file.h"
#include "output/folder/file_system.h"

#include <algorithm>

namespace tafoni::folder {
namespace {

namespace fs = std::filesystem;

/// Canonical, and with no trailing separator.
fs::path canonical_folder(const fs::path& folder) {
    return (canonical_path(folder) / "").parent_path();
}

bool is_within(const fs::path& canonical, const fs::path& folder) {
    return std::ranges::mismatch(folder, canonical).in1 == folder.end();
}

}  // namespace

Transaction::Transaction(std::vector<PendingFile> pending_files, std::span<const fs::path> inputs,
                         const RunIdentity& identity, const Context& context)
    : pending_files_(std::move(pending_files)) {
    for (const fs::path& input : inputs) protected_paths_.insert(resolved(input));
    // Group the files by folder. In each folder, open a staging area and check what would be overwritten. The
    // staging is exclusive (no second such run is allowed) unless the user named every file individually.
    std::map<fs::path, std::vector<const PendingFile*>> by_folder;
    for (const PendingFile& pending : pending_files_)
        by_folder[canonical_folder(pending.folder)].push_back(&pending);
    for (const auto& [folder, files] : by_folder) {
        const auto is_named = [](const PendingFile* pending) {
            return pending->request == RequestKind::named;
        };
        const bool is_exclusive = !std::ranges::all_of(files, is_named);
        io::with_displayed_path(folder, is_exclusive ? files.front()->folder : files.front()->path,
                                [&, &canonical = folder] { staging_in(canonical, is_exclusive, context); });
        updates_.try_emplace(folder, folder, files, identity, inputs, context);
    }
    for (PendingFile& pending : pending_files_) {
        // Write through a symbolic link, so that it stays a link. Its target may be on another disk, and is
        // then staged there.
        const fs::path canonical = canonical_path(pending.path);
        fs::path folder = canonical_folder(pending.folder);
        if (!is_within(canonical, folder)) folder = canonical.parent_path();
        pending.staged = staging_in(folder, false, context).new_file(pending.path.extension());
        changes_[folder].push_back({canonical.lexically_relative(folder), pending.staged});
        by_path_[pending.path] = &pending;
        protected_paths_.insert(canonical);
    }
}

Staging& Transaction::staging_in(const fs::path& folder, bool is_exclusive, const Context& context) {
    return stagings_.try_emplace(folder, folder, is_exclusive, context).first->second;
}

const fs::path& Transaction::staged(const fs::path& path) const {
    return by_path_.at(path)->staged;
}

void Transaction::commit(const Context& context, const RemarkListener& remark) {
    for (auto& [folder, staging] : stagings_) staging.lock(context);
    // Drop the files that turned out not to be needed, and so were never written.
    for (auto& [folder, changes] : changes_)
        std::erase_if(changes, [](const Staging::Change& change) { return !fs::exists(change.source); });
    // The new manifest and the removal of stale files go ahead of each folder's own files.
    for (auto& [folder, update] : updates_) {
        const std::vector<Staging::Change> manifest_changes =
            update.prepare(stagings_.at(folder), protected_paths_, context);
        changes_[folder].insert(changes_[folder].begin(), manifest_changes.begin(), manifest_changes.end());
    }
    for (const PendingFile& pending : pending_files_) {
        throw_if_stopped(context);
        if (fs::exists(pending.staged)) io::finish_sync(pending.staged, pending.path);
    }
    // The last point at which the run can be cancelled.
    throw_if_stopped(context);
    for (const auto& [folder, changes] : changes_) stagings_.at(folder).publish(changes);
    stagings_.clear();
    for (const auto& [folder, update] : updates_) update.remark_on_earlier_files(remark);
}

}  // namespace tafoni::folder
