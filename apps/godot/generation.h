// The class TafoniNative: one recipe, and all that is made from it. It is private to the add-on.
#pragma once

#include "godot/stream.h"

#include <mutex>
#include <optional>

namespace tafoni::godot {

/// GDScript calls `open` first, and then any method from any thread. Each gives a dictionary, which after a
/// failure holds only "error". The comments name the arguments. Points are the bytes of three doubles each.
class Generation {
public:
    using Arguments = const std::vector<Variant>&;

    Generation();

    /// A generator, a preset or "", and ""; or "", TOML and the folder of its inputs; or "", a file and "".
    /// Then settings. Gives "generator".
    Variant open(Arguments arguments);
    /// The folder from which its inputs are named. Gives "text".
    Variant text(Arguments arguments);
    Variant describe(Arguments arguments);
    /// A generator. Gives each preset's help, by its name.
    Variant presets(Arguments arguments);
    /// Lowers the calling thread's priority.
    Variant give_way(Arguments arguments);
    /// Text such as "500MB". Call it before anything is made.
    Variant set_memory(Arguments arguments);
    Variant cancel(Arguments arguments);

    /// Waits for the result. Gives "remarks".
    Variant make(Arguments arguments);
    Variant facts(Arguments arguments);
    /// A layer, and a part or "".
    Variant layer(Arguments arguments);
    /// A layer. Gives "parts".
    Variant parts(Arguments arguments);
    /// Positions, normals, UVs, tangents and triangles, and settings.
    Variant break_mesh(Arguments arguments);

    /// Gives the members of `tafoni_ground_info`.
    Variant ground_info(Arguments arguments);
    /// Points and a spacing. The first gives "heights" and "normals".
    Variant sample(Arguments arguments);
    Variant survey(Arguments arguments);
    /// A point, a radius, the least size and a spacing.
    Variant stones(Arguments arguments);
    /// Its index.
    Variant model(Arguments arguments);
    Variant textures(Arguments arguments);

    /// Settings.
    Variant start_stream(Arguments arguments);
    Variant stop_stream(Arguments arguments);
    /// As for `Stream::update`.
    Variant update(Arguments arguments);
    /// The members of `StoneView`. Gives "models".
    Variant batch_stones(Arguments arguments);
    /// A point and a direction together. Gives "distance".
    Variant cast_ray(Arguments arguments);

private:
    const tafoni_result* result();
    const tafoni_ground* ground();
    /// Call it with `stream_mutex_` held.
    Stream& stream();

    Owned<tafoni_context> context_;
    Owned<tafoni_recipe> recipe_;

    std::recursive_mutex making_mutex_;
    Owned<tafoni_result> result_;
    Owned<tafoni_ground> ground_;
    std::string failure_;  ///< Of making the result, which is not tried again.
    std::vector<std::string> remarks_;

    std::mutex stream_mutex_;
    std::optional<Stream> stream_;
};

}  // namespace tafoni::godot
