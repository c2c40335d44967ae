// Layers: the named outputs of a generator ("height", "mesh", "preview"), computed on demand.
#pragma once

#include <tafoni/asset/categories.h>
#include <tafoni/asset/drawing.h>
#include <tafoni/asset/globe_view.h>
#include <tafoni/asset/heightfield.h>
#include <tafoni/asset/image.h>
#include <tafoni/asset/lines.h>
#include <tafoni/asset/placements.h>
#include <tafoni/asset/raster_source.h>
#include <tafoni/asset/scene.h>
#include <tafoni/asset/shot.h>
#include <tafoni/asset/table.h>
#include <tafoni/asset/texture_set.h>
#include <tafoni/core/context.h>

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace tafoni {

/// Coloured ground, to be drawn from above with hill shading.
struct ReliefMap {
    Heightfield surface;
    Image color;  ///< One pixel a sample.
    /// Whether it is the equirectangular map of a whole planet. Its spacing is then that on the equator.
    bool is_whole_planet = false;
};

/// Options for computing a layer.
struct LayerRequest {
    Context context;
    /// Where set, a mesh is coarsened until it has about this many vertices at most.
    std::optional<std::size_t> vertex_cap;
    /// Receives anything that the user should be told, such as that the cap was applied.
    std::function<void(const std::string& remark)> remark = [](const std::string& /*remark*/) {};
    /// False if a mesh's textures would be thrown away, so that they need not be baked.
    bool wants_textures = true;
    /// True if the nodes that share a mesh will be stored as one, so that many cost little.
    bool is_instanced = false;
    /// Where set, a picture will be shrunk to this many pixels on its longer side, and needs no finer detail.
    std::optional<int> thumbnail_side;
    /// The names of all the layers that will be asked for, if they are known, so that they may share work.
    std::vector<std::string> wanted_layers;
};

template <class T>
using LayerMaker = std::function<T(const LayerRequest& request)>;

/// One named output of a generator. Nothing is computed until `make` is called. The variant's alternative
/// gives the result's type in advance, so that a file format can be checked before any work is done.
struct Layer {
    using Maker =
        std::variant<LayerMaker<RasterSource<float>>, LayerMaker<RasterSource<Pixel>>,
                     LayerMaker<CategoryMap>, LayerMaker<LineSet>, LayerMaker<Scene>, LayerMaker<ReliefMap>,
                     LayerMaker<Shot>, LayerMaker<TextureSet>, LayerMaker<Placements>, LayerMaker<Drawing>,
                     LayerMaker<Table>, LayerMaker<GlobeView>>;

    std::string name;
    Maker make;
    /// Sub-layers, such as one for each level of detail. When the layer is saved to a folder, each part is
    /// written as its own file and the whole layer is not. A part's name is its relative path, without the
    /// extension.
    std::vector<Layer> parts;
    /// Empty if the layer is available. Otherwise an error message that explains which parameter to change,
    /// and `make` must not be called.
    std::string refusal;
    /// Optional, for scenes: builds convex collision hulls from the result of `make`. Each hull is named
    /// after the node that it encloses.
    std::function<std::vector<Node>(const Scene& made, const Context& context)> colliders;
    /// Optional: its file's extension in a folder, with the dot. By default a part has its layer's, and a
    /// layer its first format.
    std::string extension;
};

}  // namespace tafoni
