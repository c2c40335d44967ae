#pragma once

#include "output/folder/update.h"

namespace tafoni::folder {

/// The files of one run, which arrive together or not at all.
class Transaction {
public:
    /// Refuses at once to replace the user's work, or to write to a folder that another run is writing to. No
    /// file among `inputs` is removed.
    Transaction(std::vector<Arrival> arrivals, std::span<const std::filesystem::path> inputs,
                const Identity& identity, const Context& context);

    /// Where to write the arrival with this path.
    [[nodiscard]] const std::filesystem::path& staged(const std::filesystem::path& path) const;

    void commit(const Context& context, const RemarkListener& remark);

private:
    Staging& staging_in(const std::filesystem::path& folder, bool is_exclusive, const Context& context);

    std::vector<Arrival> arrivals_;
    std::map<std::filesystem::path, const Arrival*> by_path_;
    std::set<std::filesystem::path> spared_;
    /// These three go by the folder's resolved path, which also orders the locks.
    std::map<std::filesystem::path, Staging> stagings_;
    std::map<std::filesystem::path, Update> updates_;
    std::map<std::filesystem::path, std::vector<Staging::Change>> changes_;
};

}  // namespace tafoni::folder
