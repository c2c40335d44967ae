#include "output/folder/staging.h"

#include "core/fail.h"
#include "io/disk.h"
#include "io/output_file.h"
#include "output/folder/stand_in.h"

#include <set>
#include <tuple>

namespace tafoni::folder {
namespace {

namespace fs = std::filesystem;

constexpr const char* workspace_lock_name = "lock";
/// Is in the workspace of a `Staging` that is exclusive.
constexpr const char* exclusive_mark = "exclusive";

/// Renames within a folder, which are undone unless they are kept.
class Moves {
public:
    explicit Moves(fs::path folder) : folder_(std::move(folder)) {}
    ~Moves() {
        std::error_code ignored;
        for (; !done_.empty(); done_.pop_back()) fs::rename(done_.back().second, done_.back().first, ignored);
    }
    Moves(const Moves&) = delete;
    Moves& operator=(const Moves&) = delete;

    [[nodiscard]] std::error_code add(const fs::path& from, const fs::path& to) {
        std::error_code error;
        fs::create_directories((folder_ / to).parent_path(), error);
        if (!error) fs::rename(folder_ / from, folder_ / to, error);
        if (!error) done_.emplace_back(folder_ / from, folder_ / to);
        return error;
    }

    void keep() { done_.clear(); }

private:
    fs::path folder_;
    std::vector<std::pair<fs::path, fs::path>> done_;
};

void remove_unfinished_files(const fs::path& folder) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (io::is_unfinished(entry) && entry.is_regular_file(ignored)) fs::remove(entry, ignored);
    }
}

/// Syncs the folders that the changes were made in, and removes the subfolders that they emptied.
void finish(const fs::path& folder, std::span<const Staging::Change> changes) {
    std::set<fs::path> subfolders;
    for (const Staging::Change& change : changes) subfolders.insert(change.name.parent_path());
    subfolders.erase("");
    std::error_code ignored;
    for (const fs::path& subfolder : subfolders) {
        remove_unfinished_files(folder / subfolder);
        if (fs::is_empty(folder / subfolder, ignored)) fs::remove(folder / subfolder, ignored);
        std::ignore = io::sync_to_disk(folder / subfolder);
    }
    // The files are in place whether or not a folder can be synced.
    std::ignore = io::sync_to_disk(folder);
}

}  // namespace

void sweep_workspaces(const fs::path& folder, bool wants_folder) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (!io::is_unfinished(entry) || !fs::is_directory(entry.symlink_status(ignored))) continue;
        if (io::FileLock(entry.path() / workspace_lock_name).try_lock() != std::errc::operation_would_block) {
            fs::remove_all(entry, ignored);
        } else if (wants_folder && fs::exists(entry.path() / exclusive_mark, ignored)) {
            fail(ErrorKind::bad_output,
                 "Another run is writing to {}. Wait for it to end, or choose another folder.",
                 folder.string());
        }
    }
}

Staging::Staging(fs::path folder, bool is_exclusive, const Context& context)
    : folder_(std::move(folder)),
      is_exclusive_(is_exclusive),
      existing_(folder_),
      workspace_(folder_ / io::unfinished_name()),
      folder_lock_(folder_ / io::folder_lock_name),
      workspace_lock_(workspace_ / workspace_lock_name) {
    std::error_code error;
    while (existing_.has_relative_path() && !fs::exists(existing_, error))
        existing_ = existing_.parent_path();
    fs::create_directories(folder_, error);
    if (error) io::cannot_write(folder_, error);
    folder_lock_.lock(context);
    sweep_workspaces(folder_, is_exclusive);
    if (is_exclusive) remove_unfinished_files(folder_);
    StandIn::sweep(folder_);
    fs::create_directories(is_exclusive ? workspace_ / exclusive_mark : workspace_, error);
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
    while (folder != existing_ && fs::remove(folder, ignored)) folder = folder.parent_path();
}

fs::path Staging::new_file(const fs::path& extension) {
    return workspace_ / (std::to_string(count_++) + extension.string());
}

void Staging::rename_all(const fs::path& real_folder, std::span<const Change> changes) {
    Moves moves(real_folder);
    const auto move = [&](const fs::path& from, const fs::path& to, const fs::path& name) {
        if (const std::error_code error = moves.add(from, to)) io::cannot_write(folder_ / name, error);
    };
    // A lone file replaces the old one in a single step.
    const bool is_lone = changes.size() == 1 && !changes.front().source.empty();
    std::error_code ignored;
    for (auto change = changes.rbegin(); change != changes.rend() && !is_lone; ++change) {
        if (fs::exists(fs::symlink_status(real_folder / change->name, ignored)))
            move(change->name, new_file(".old").lexically_relative(folder_), change->name);
    }
    for (const auto& [name, source] : changes) {
        if (!source.empty()) move(source.lexically_relative(folder_), name, name);
    }
    moves.keep();
}

void Staging::publish(std::span<const Change> changes) {
    if (is_exclusive_) {
        std::map<fs::path, fs::path> sources;
        for (const Change& change : changes) sources.emplace(change.name, change.source);
        const StandIn stand_in(folder_, sources, workspace_);
        rename_all(stand_in.real_folder(), changes);
    } else {
        rename_all(folder_, changes);
    }
    finish(folder_, changes);
}

}  // namespace tafoni::folder
