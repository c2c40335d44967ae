#include "output/folder/transaction.h"

#include "core/paths.h"
#include "core/work.h"
#include "io/output_file.h"

#include <algorithm>

namespace tafoni::folder {
namespace {

namespace fs = std::filesystem;

/// With no separator at its end.
fs::path resolved_folder(const fs::path& folder) {
    return (resolved(resolved(folder)) / "").parent_path();
}

bool is_within(const fs::path& place, const fs::path& folder) {
    return std::ranges::mismatch(folder, place).in1 == folder.end();
}

}  // namespace

Transaction::Transaction(std::vector<Arrival> arrivals, std::span<const fs::path> inputs,
                         const Identity& identity, const Context& context)
    : arrivals_(std::move(arrivals)) {
    for (const fs::path& input : inputs) spared_.insert(resolved(input));
    std::map<fs::path, std::vector<const Arrival*>> by_folder;
    for (const Arrival& arrival : arrivals_) by_folder[resolved_folder(arrival.folder)].push_back(&arrival);
    for (const auto& [folder, own] : by_folder) {
        const auto is_named = [](const Arrival* arrival) { return arrival->request == Request::named; };
        const bool is_exclusive = !std::ranges::all_of(own, is_named);
        io::naming_as(folder, is_exclusive ? own.front()->folder : own.front()->path,
                      [&, &place = folder] { staging_in(place, is_exclusive, context); });
        updates_.try_emplace(folder, folder, own, identity, context);
    }
    for (Arrival& arrival : arrivals_) {
        // A link stays a link, and may lead to another disk.
        const fs::path place = resolved(resolved(arrival.path));
        fs::path folder = resolved_folder(arrival.folder);
        if (!is_within(place, folder)) folder = place.parent_path();
        arrival.staged = staging_in(folder, false, context).new_file(arrival.path.extension());
        changes_[folder].push_back({place.lexically_relative(folder), arrival.staged});
        by_path_[arrival.path] = &arrival;
        spared_.insert(place);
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
    for (auto& [folder, changes] : changes_)
        std::erase_if(changes, [](const Staging::Change& change) { return !fs::exists(change.source); });
    for (auto& [folder, update] : updates_) {
        const std::vector<Staging::Change> first = update.prepare(stagings_.at(folder), spared_, context);
        changes_[folder].insert(changes_[folder].begin(), first.begin(), first.end());
    }
    // The last chance to stop.
    throw_if_stopped(context);
    for (const auto& [folder, changes] : changes_) stagings_.at(folder).publish(changes);
    stagings_.clear();
    for (const auto& [folder, update] : updates_) update.remark_on_stale_files(remark);
}

}  // namespace tafoni::folder
