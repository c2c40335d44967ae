// Writes a run's files, in any number of folders, as one all-or-nothing transaction. Each file is first
// staged (written at a temporary path), and all are renamed into place at the end.
#pragma once

#include "output/folder/update.h"

namespace tafoni::folder {

/// Usage: construct it, write each file at its `staged` path, and `commit`. Destroying it before that
/// discards the files.
class Transaction {
public:
    /// Throws at once if a file would replace the user's work, or if another run is writing to the same
    /// folder. No file among `inputs` is ever removed. `identity` says what the run generates, so that the
    /// files of an earlier run can be recognised as stale.
    Transaction(std::vector<PendingFile> pending_files, std::span<const std::filesystem::path> inputs,
                const RunIdentity& identity, const Context& context);

    /// The temporary path at which to write the pending file with this final path.
    [[nodiscard]] const std::filesystem::path& staged(const std::filesystem::path& path) const;

    void commit(const Context& context, const RemarkListener& remark);

private:
    /// The folder's staging area, which is created on first use.
    Staging& staging_in(const std::filesystem::path& folder, bool is_exclusive, const Context& context);

    std::vector<PendingFile> pending_files_;
    std::map<std::filesystem::path, const PendingFile*> by_path_;  ///< Keyed by final path.
    std::set<std::filesystem::path> protected_paths_;  ///< The run's inputs and outputs: never removed.
    /// These three are keyed by the folder's canonical path, which also gives the locking order.
    std::map<std::filesystem::path, Staging> stagings_;
    std::map<std::filesystem::path, FolderUpdate> updates_;
    std::map<std::filesystem::path, std::vector<Staging::Change>> changes_;
};

}  // namespace tafoni::folder
