#include "output/folder/stand_in.h"

#include "io/disk.h"
#include "io/file_lock.h"

#include <set>

namespace tafoni::folder {
namespace {

namespace fs = std::filesystem;
using Files = std::map<fs::path, fs::path>;

/// A folder with more files of its own is no single world's, and would take long to link.
constexpr std::size_t most_other_files = 2000;

fs::path twin_of(const fs::path& folder) {
    return folder.parent_path() / ("." + folder.filename().string() + ".tafoni-twin");
}

/// What the folder will hold. Empty if it has a subfolder that another program may be at work in.
Files files_after(const fs::path& folder, const Files& changes, const fs::path& workspace) {
    std::set<fs::path> subfolders;
    for (const auto& [name, source] : changes) subfolders.insert(name.parent_path());
    Files files = changes;
    for (fs::recursive_directory_iterator entry(folder); entry != end(entry); ++entry) {
        const fs::path name = entry->path().lexically_relative(folder);
        if (entry->path() == workspace) {
            entry.disable_recursion_pending();
        } else if (!fs::is_directory(entry->symlink_status())) {
            files.emplace(name, entry->path());
        } else if (!subfolders.contains(name)) {
            return {};
        }
        if (files.size() > changes.size() + most_other_files) return {};
    }
    std::erase_if(files, [](const auto& file) { return file.second.empty(); });
    return files;
}

fs::file_time_type time_of(const fs::path& path) {
    std::error_code ignored;
    return fs::last_write_time(path, ignored);
}

}  // namespace

StandIn::StandIn(const fs::path& folder, const Files& changes, const fs::path& workspace)
    : folder_(folder), twin_(twin_of(folder)) {
    try {
        const Files files = files_after(folder, changes, workspace);
        if (files.empty() || !fs::create_directory(twin_, folder)) return;
        fs::permissions(twin_, fs::status(folder).permissions());
        for (const auto& [name, source] : files) {
            fs::create_directories((twin_ / name).parent_path());
            fs::create_hard_link(source, twin_ / name);
            linked_.emplace(name, time_of(source));
        }
        is_in_place_ = io::exchange(folder_, twin_);
    } catch (const fs::filesystem_error&) {
        // There are no hard links here, or the parent is read-only or on another disk.
        is_in_place_ = false;
    }
}

StandIn::~StandIn() {
    // Should the folder not come back, the twin serves as well.
    if (is_in_place_ && io::exchange(folder_, twin_)) rescue_new_files();
    std::error_code ignored;
    fs::remove_all(twin_, ignored);
}

/// Another program may have saved a file into the twin while it stood in.
void StandIn::rescue_new_files() const {
    std::error_code error;
    for (fs::directory_iterator entry(twin_, error); !error && entry != end(entry); entry.increment(error)) {
        const fs::path name = entry->path().filename();
        const auto known = linked_.lower_bound(name);
        const bool is_subfolder =
            known != linked_.end() && known->first != name && *known->first.begin() == name;
        const bool is_unchanged =
            known != linked_.end() && known->first == name && known->second == time_of(*entry);
        std::error_code ignored;
        if (!is_subfolder && !is_unchanged) fs::rename(*entry, folder_ / name, ignored);
    }
}

void StandIn::sweep(const fs::path& folder) {
    const fs::path twin = twin_of(folder);
    std::error_code ignored;
    // The lock was taken once every file was written.
    const fs::path lock = twin / io::folder_lock_name;
    const fs::file_time_type kill_time =
        fs::exists(lock, ignored) ? time_of(lock) : fs::file_time_type::max();
    // It may be the real folder, in which a shell or an editor has gone on working.
    for (const fs::directory_entry& entry : fs::directory_iterator(twin, ignored)) {
        const fs::path home = folder / entry.path().filename();
        if (entry.is_regular_file(ignored) && !home.filename().string().starts_with(".tafoni") &&
            time_of(entry) > std::max(kill_time, time_of(home)))
            fs::rename(entry, home, ignored);
    }
    fs::remove_all(twin, ignored);
}

}  // namespace tafoni::folder
