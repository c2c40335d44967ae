#pragma once

#include <tafoni/core/parameters.h>
#include <tafoni/output/remark.h>

#include "output/folder/ownership.h"
#include "output/folder/staging.h"

#include <functional>
#include <set>

namespace tafoni::folder {

/// A file that a run is to write.
struct Arrival {
    /// As the user spelt it.
    std::filesystem::path path;
    /// The folder that was asked for or, for a file that was named, the one that it is in.
    std::filesystem::path folder;
    Request request = Request::named;
    std::string family;
    bool is_tile = false;
    bool force = false;
    /// It is an input stored beside a recipe. That may be the only copy, and so never goes stale.
    bool is_input = false;
    /// Where it is written meanwhile. A `.prj` may turn out not to be needed.
    std::filesystem::path staged;
};

/// What a run makes.
struct Identity {
    const Parameters* parameters = nullptr;
    std::string world;
    /// Fingerprints of the whole recipe and the target: as it was given, and as the run saves it. The second
    /// may have to measure the result.
    std::function<std::string()> as_given;
    std::function<std::string()> as_saved;
};

/// What one run does to one folder: which files it may replace, which go stale, and the new manifest.
class Update {
public:
    /// Throws an Error of kind `bad_value` if one of `arrivals`, which must outlive it, would replace the
    /// user's own work.
    Update(std::filesystem::path folder, std::vector<const Arrival*> arrivals, Identity identity,
           const Context& context);

    /// Checks the same again once the files are written and the folder is locked, and writes the manifest.
    /// Returns the changes that go before the arrivals. Files at the `spared` places stay.
    std::vector<Staging::Change> prepare(Staging& staging, const std::set<std::filesystem::path>& spared,
                                         const Context& context);

    /// Once the changes are made.
    void remark_on_stale_files(const RemarkListener& remark) const;

private:
    [[nodiscard]] bool has(Request request) const;
    void check_world() const;
    void check(const Arrival& arrival, bool is_written, const Context& context);
    [[nodiscard]] bool is_stale(const ManifestEntry& entry, const std::set<std::string>& families) const;
    [[nodiscard]] Manifest arrivals_listed(const Context& context) const;

    std::filesystem::path folder_;
    std::vector<const Arrival*> arrivals_;
    Identity identity_;
    Ownership ownership_;
    std::vector<std::filesystem::path> removed_;
    /// Stale files that stay, since the user has changed them.
    std::vector<std::filesystem::path> edited_;
};

}  // namespace tafoni::folder
