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
};

/// What the one who asks for a layer would like.
struct LayerRequest {
    Context context;
    /// Where set, a mesh is coarsened until it has about this many vertices at most.
    std::optional<std::size_t> vertex_cap;
    /// Hears of anything that the user should be told, such as that the cap was applied.
    std::function<void(const std::string& remark)> remark = [](const std::string& /*remark*/) {};
    /// False if a mesh's textures would be thrown away, so that they need not be painted.
    bool wants_textures = true;
};

template <class T>
using LayerMaker = std::function<T(const LayerRequest& request)>;

/// One named result of a generator. Nothing is computed until its maker is called, and the maker's type
/// tells a writer beforehand which formats can hold it.
struct Layer {
    using Maker =
        std::variant<LayerMaker<RasterSource<float>>, LayerMaker<RasterSource<Pixel>>,
                     LayerMaker<CategoryMap>, LayerMaker<LineSet>, LayerMaker<Scene>, LayerMaker<ReliefMap>,
                     LayerMaker<Shot>, LayerMaker<TextureSet>, LayerMaker<Placements>, LayerMaker<Drawing>,
                     LayerMaker<Table>, LayerMaker<GlobeView>>;

    std::string name;
    Maker make;
    /// If there are any, a folder gets a file for each in place of one for the whole. A part's name is its
    /// path in the folder, without the extension.
    std::vector<Layer> parts;
    /// If these parameters give no such layer: why, and what to change. Its maker is then not to be called.
    std::string refusal;
    /// For a scene that a game collides with: convex hulls for the scene made, each named after the node that
    /// it stands for.
    std::function<std::vector<Node>(const Scene& made, const Context& context)> colliders;
};

}  // namespace tafoni
