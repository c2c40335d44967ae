#include "output/folder/staging.h"

#include "core/fail.h"
#include "io/output_file.h"
#include "output/folder/file_system.h"
#include "output/folder/folder_swap.h"
#include "platform/disk.h"
#include "platform/utf8.h"

#include <cassert>
#include <set>
#include <tuple>

namespace tafoni::folder {
namespace {

namespace fs = std::filesystem;

constexpr const char* workspace_lock_name = "lock";
/// Its presence in a workspace shows that the `Staging` is exclusive.
constexpr const char* exclusive_marker = "exclusive";

/// A series of renames within a folder, which the destructor undoes unless they are committed.
class RenameJournal {
public:
    explicit RenameJournal(fs::path folder) : folder_(std::move(folder)) {}
    ~RenameJournal() {
        for (; !renames_.empty(); renames_.pop_back())
            std::ignore = platform::move_file(renames_.back().second, renames_.back().first);
    }
    RenameJournal(const RenameJournal&) = delete;
    RenameJournal& operator=(const RenameJournal&) = delete;

    /// Renames a file at once, and records that for undoing. Both paths are relative to the folder.
    [[nodiscard]] std::error_code rename(const fs::path& from, const fs::path& to) {
        std::error_code error;
        fs::create_directories((folder_ / to).parent_path(), error);
        if (!error) error = platform::move_file(folder_ / from, folder_ / to);
        if (!error) renames_.emplace_back(folder_ / from, folder_ / to);
        return error;
    }

    void commit() { renames_.clear(); }

private:
    fs::path folder_;
    std::vector<std::pair<fs::path, fs::path>> renames_;  ///< The old and the new path of each rename.
};

/// Syncs the changed folders to disk, and removes any subfolder that the changes emptied.
void sync_and_prune(const fs::path& folder, std::span<const Staging::Change> changes) {
    std::set<fs::path> subfolders;
    for (const Staging::Change& change : changes) subfolders.insert(change.name.parent_path());
    subfolders.erase("");
    std::error_code ignored;
    for (const fs::path& subfolder : subfolders) {
        remove_unfinished_files(fs::directory_iterator(folder / subfolder, ignored));
        if (fs::is_empty(folder / subfolder, ignored)) fs::remove(folder / subfolder, ignored);
        std::ignore = platform::sync_to_disk(folder / subfolder);
    }
    // The files are in place whether or not a folder can be synced.
    std::ignore = platform::sync_to_disk(folder);
}

}  // namespace

void remove_abandoned_workspaces(const fs::path& folder, bool needs_exclusive) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (!io::has_temporary_name(entry) || !fs::is_directory(entry.symlink_status(ignored))) continue;
        // A workspace that can be locked has no living owner.
        if (io::FileLock(entry.path() / workspace_lock_name).try_lock() != std::errc::operation_would_block) {
            fs::remove_all(entry, ignored);
        } else if (needs_exclusive && fs::exists(entry.path() / exclusive_marker, ignored)) {
            fail(ErrorKind::bad_output,
                 "Another run is writing to {}. Wait for it to end, or choose another folder.",
                 to_utf8(folder));
        }
    }
}

Staging::Staging(fs::path folder, bool is_exclusive, const Context& context)
    : folder_(std::move(folder)),
      is_exclusive_(is_exclusive),
      existing_ancestor_(nearest_existing_folder(folder_)),
      workspace_(folder_ / io::temporary_name()),
      folder_lock_(folder_ / io::folder_lock_name),
      workspace_lock_(workspace_ / workspace_lock_name) {
    assert(folder_.has_root_directory());
    std::error_code error;
    fs::create_directories(folder_, error);
    if (error) io::cannot_write(folder_, error);
    // Under the folder's lock: clear what killed processes left, then create and lock the workspace.
    folder_lock_.lock(context);
    remove_abandoned_workspaces(folder_, is_exclusive);
    std::error_code ignored;
    if (is_exclusive) remove_unfinished_files(fs::directory_iterator(folder_, ignored));
    FolderSwap::remove_abandoned_mirror(folder_);
    fs::create_directories(is_exclusive ? workspace_ / exclusive_marker : workspace_, error);
    if (error) io::cannot_write(folder_, error);
    workspace_lock_.lock(context);
    folder_lock_.unlock();
}

Staging::~Staging() {
    std::error_code ignored;
    workspace_lock_.unlock();
    fs::remove_all(workspace_, ignored);
    folder_lock_.unlock();
    remove_empty_folders();
}

void Staging::remove_empty_folders() const {
    std::error_code ignored;
    fs::path folder = folder_;
    while (folder != existing_ancestor_ && fs::remove(folder, ignored)) folder = folder.parent_path();
}

fs::path Staging::new_file(const fs::path& extension) {
    return workspace_ / path_from_utf8(std::to_string(next_file_number_++) + to_utf8(extension));
}

/// `real_folder` is `folder_`, or the path to which a `FolderSwap` has moved it.
void Staging::rename_all(const fs::path& real_folder, std::span<const Change> changes) {
    RenameJournal journal(real_folder);
    const auto move = [&](const fs::path& from, const fs::path& to, const fs::path& name) {
        if (const std::error_code error = journal.rename(from, to)) io::cannot_write(folder_ / name, error);
    };
    // A single file replaces the old one atomically. Otherwise the old files first move to the workspace.
    const bool is_single_file = changes.size() == 1 && !changes.front().source.empty();
    std::error_code ignored;
    for (auto change = changes.rbegin(); change != changes.rend() && !is_single_file; ++change) {
        if (fs::exists(fs::symlink_status(real_folder / change->name, ignored)))
            move(change->name, new_file(".old").lexically_relative(folder_), change->name);
    }
    for (const auto& [name, source] : changes) {
        if (!source.empty()) move(source.lexically_relative(folder_), name, name);
    }
    journal.commit();
}

void Staging::publish(std::span<const Change> changes) {
    if (is_exclusive_ && platform::may_exchange) {
        // Show other processes a hard-linked copy of the end result while the renames take place.
        std::map<fs::path, fs::path> sources;
        for (const Change& change : changes) sources.emplace(change.name, change.source);
        const FolderSwap swap(folder_, sources, workspace_);
        rename_all(swap.real_folder(), changes);
    } else {
        rename_all(folder_, changes);
    }
    sync_and_prune(folder_, changes);
}

}  // namespace tafoni::folder
