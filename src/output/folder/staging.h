// Stages files: writes them in a workspace (a hidden temporary subfolder of their destination), and then
// renames them all into place. A run that writes a whole folder is exclusive, which means that a second such
// run into that folder is refused. A run that only adds individually named files is not exclusive.
#pragma once

#include "io/file_lock.h"

#include <filesystem>
#include <span>
#include <vector>

namespace tafoni::folder {

/// Removes the workspaces that killed processes left. With `needs_exclusive`, throws an Error of kind
/// `bad_output` if an exclusive `Staging` is still active. The folder's lock must be held.
void remove_abandoned_workspaces(const std::filesystem::path& folder, bool needs_exclusive);

/// The staged files of one folder. The workspace is removed by the destructor or, if the process is killed,
/// by the next `Staging` there. Every failure throws an Error of kind `bad_output`.
class Staging {
public:
    /// `folder` is absolute, and is created if it is missing. Only one `Staging` of a folder at a time may be
    /// exclusive.
    Staging(std::filesystem::path folder, bool is_exclusive, const Context& context);
    ~Staging();
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;

    /// An unused path in the workspace.
    [[nodiscard]] std::filesystem::path new_file(const std::filesystem::path& extension);

    /// Keeps every other process from changing the folder, until this object is destroyed.
    void lock(const Context& context) { folder_lock_.lock(context); }

    struct Change {
        /// The destination, relative to the folder.
        std::filesystem::path name;
        /// A path from `new_file`. If it is empty, the file at `name` is removed.
        std::filesystem::path source;
    };

    /// Applies all the changes or, if one fails, none. All old files are moved out, in reverse order, before
    /// any new file is moved in. So a concurrent reader never sees a mix of old and new files, and if the
    /// last file in `changes` exists, all the others do too.
    void publish(std::span<const Change> changes);

private:
    void rename_all(const std::filesystem::path& real_folder, std::span<const Change> changes);
    void remove_empty_folders() const;

    std::filesystem::path folder_;
    bool is_exclusive_;
    /// The nearest ancestor that already existed. Folders created below it are removed again if they stay
    /// empty.
    std::filesystem::path existing_ancestor_;
    std::filesystem::path workspace_;
    io::FileLock folder_lock_;
    /// Held while the workspace is in use, which tells it from an abandoned one.
    io::FileLock workspace_lock_;
    std::size_t next_file_number_ = 0;  ///< The number of paths that `new_file` has handed out.
};

}  // namespace tafoni::folder
