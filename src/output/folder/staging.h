#pragma once

#include "io/file_lock.h"

#include <filesystem>
#include <span>
#include <vector>

namespace tafoni::folder {

/// Removes what the `Staging` of a killed process left. With `wants_folder`, throws an Error of kind
/// `bad_output` if an exclusive one is at work. The folder's lock must be held.
void sweep_workspaces(const std::filesystem::path& folder, bool wants_folder);

/// Files on their way into one folder. They wait in a hidden subfolder, which goes with this object or, if
/// the process is killed, with the next `Staging` there. Every failure throws an Error of kind `bad_output`.
class Staging {
public:
    /// `folder` is absolute, and is created if it is missing. Only one at a time may be `is_exclusive`.
    Staging(std::filesystem::path folder, bool is_exclusive, const Context& context);
    ~Staging();
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;

    /// A new path at which to write a file.
    [[nodiscard]] std::filesystem::path new_file(const std::filesystem::path& extension);

    /// Keeps every other process from changing the folder, until this object goes.
    void lock(const Context& context) { folder_lock_.lock(context); }

    struct Change {
        /// From the folder.
        std::filesystem::path name;
        /// A `new_file`. If empty, the name is removed.
        std::filesystem::path source;
    };

    /// Makes all the changes or, if one fails, none. The old files leave, last first, before the new arrive
    /// in order. So even a reader who meets the folder half way sees no mixture, and the last file only when
    /// all are there.
    void publish(std::span<const Change> changes);

private:
    void rename_all(const std::filesystem::path& real_folder, std::span<const Change> changes);
    void remove_empty_folders() const;

    std::filesystem::path folder_;
    bool is_exclusive_;
    /// The nearest folder that was there already.
    std::filesystem::path existing_;
    std::filesystem::path workspace_;
    io::FileLock folder_lock_;
    /// Tells a workspace that is in use from one that was left behind.
    io::FileLock workspace_lock_;
    std::size_t count_ = 0;
};

}  // namespace tafoni::folder
