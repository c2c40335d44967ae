// A streamer whose frames are given as what has changed, in the layouts that Godot uploads.
#pragma once

#include "godot/data.h"

#include <map>

namespace tafoni::godot {

class Stream {
public:
    Stream(const tafoni_ground& ground, const Settings& settings);

    /// `numbers` are the eye, the forward and the up vector, the field of view, the width and height, and
    /// then the limits "error", "texel" and "jump". addons/tafoni/land/tiles.gd reads the result.
    Variant update(std::span<const double> numbers);

    [[nodiscard]] const tafoni_streamer* handle() const { return streamer_.get(); }

private:
    /// Those of one tile's pieces that are drawn.
    struct Pieces {
        std::vector<float> instances;  ///< As a MultiMesh's buffer, with colours and custom data.
        std::string parent;
        std::array<double, 6> bounds;  ///< The lowest and the highest corner, from the tile's origin.

        friend bool operator==(const Pieces&, const Pieces&) = default;
    };

    [[nodiscard]] std::map<std::string, Pieces> pieces_by_tile() const;
    Variant changed_tiles();

    Owned<tafoni_streamer> streamer_;
    std::map<std::string, Pieces> drawn_;
};

}  // namespace tafoni::godot
