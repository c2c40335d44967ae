// The C API's handles and views, as Godot's values.
#pragma once

#include <tafoni.h>

#include "godot/variant.h"

#include <memory>
#include <stdexcept>

namespace tafoni::godot {

inline void check(tafoni_status status) {
    if (status != TAFONI_OK) throw std::runtime_error(tafoni_last_error());
}

struct Free {
    void operator()(tafoni_context* handle) const { tafoni_context_free(handle); }
    void operator()(tafoni_data* handle) const { tafoni_data_free(handle); }
    void operator()(tafoni_ground* handle) const { tafoni_ground_free(handle); }
    void operator()(tafoni_recipe* handle) const { tafoni_recipe_free(handle); }
    void operator()(tafoni_result* handle) const { tafoni_result_free(handle); }
    void operator()(tafoni_streamer* handle) const { tafoni_streamer_free(handle); }
};

template <class Handle>
using Owned = std::unique_ptr<Handle, Free>;

/// Calls a function whose last argument receives a handle.
template <class Handle, class Function, class... Arguments>
Owned<Handle> obtain(Function function, Arguments... arguments) {
    Handle* handle = nullptr;
    check(function(arguments..., &handle));
    return Owned<Handle>(handle);
}

/// From an array in which names and texts alternate.
class Settings {
public:
    explicit Settings(const Variant& words);
    Settings(const Settings&) = delete;
    Settings& operator=(const Settings&) = delete;

    [[nodiscard]] const tafoni_setting* data() const { return settings_.data(); }
    [[nodiscard]] std::size_t size() const { return settings_.size(); }

private:
    std::vector<std::string> words_;
    std::vector<tafoni_setting> settings_;
};

/// Godot's front faces turn clockwise.
std::vector<std::uint32_t> with_other_winding(std::span<const std::uint32_t> triangles);

/// A dictionary of its "width", "height" and "bytes".
Variant grid_value(const tafoni_grid& grid);

/// A dictionary with the arrays "grids", "nodes", "facts" and "parameters", and the dictionaries "columns"
/// and "placements". A material's maps are indices into "maps", or -1.
Variant data_value(const tafoni_data& data);

}  // namespace tafoni::godot
