// Adapts the files of a product (a generator's result, as named layers that are computed on request) to a
// game engine or a 3D printer. Also collects the import guide: the settings and steps that IMPORT.txt lists.
#pragma once

#include "output/engine_space.h"
#include "output/plan.h"
#include "output/tiling.h"

#include <atomic>

namespace tafoni {

/// One export of one product to one engine. The adapted files refer back to this object, and record in it
/// what they measure while being written.
class EngineExport {
public:
    /// Throws an Error of kind `bad_value` if the product is a window (a rectangle of terrain) of a size that
    /// the engine does not take.
    EngineExport(const Target& target, const Recipe& recipe, const Product& product, const Context& context);
    EngineExport(const EngineExport&) = delete;
    EngineExport& operator=(const EngineExport&) = delete;

    /// The product with its materials and textures packed as the engine takes them.
    [[nodiscard]] Product packed(Product product) const;

    /// For each of the product's layers, its file name and whether it is in the engine's default set: the
    /// files written when the user names only a folder.
    [[nodiscard]] std::vector<DefaultFile> default_set(const Generator& generator,
                                                       const Product& product) const;

    /// The files that replace `file`. A file in a format that the engine does not take is returned unchanged.
    /// Sidecars, which have `text` and no layer, follow the files that they describe.
    std::vector<PlannedFile> adapted(PlannedFile file, const Context& context, const RemarkListener& remark);

    /// Call it after the files are written, since it reports what they measured.
    [[nodiscard]] ImportGuide guide(const Context& context) const;

private:
    std::vector<PlannedFile> adapt_layer_file(PlannedFile file, const Context& context,
                                              const RemarkListener& remark);
    std::vector<PlannedFile> adapt_raster_file(PlannedFile file, const Context& context,
                                               const RemarkListener& remark);
    /// These two wrap the function that computes the layer in one that converts its result for the engine.
    /// Instance layers hold the positions and rotations of copies of a mesh, or a table of data about them.
    void adapt_scene(Layer& layer, std::string_view layer_name, std::string_view format);
    void adapt_instance_layer(Layer& layer, std::string_view layer_name);
    /// These two convert a computed scene: to a printable solid, or to the engine's instancing and colliders.
    Scene scene_for_printing(Scene scene, bool is_terrain_mesh, const LayerRequest& request);
    Scene scene_for_engine(Scene scene, const Layer& layer, const Context& context);

    Target target_;
    const EngineRules& engine_;
    /// The heightmap, if the product is a window.
    std::optional<RasterSource<float>> heightmap_;
    std::vector<EngineTile> tiles_;
    EngineSpace space_;

    /// The kinds of file exported, and so what the guide must explain.
    bool has_terrain_ = false;
    bool has_normals_ = false;
    bool has_meshes_ = false;
    bool has_colliders_ = false;
    bool has_placements_ = false;
    std::atomic<bool> has_plants_ = false;  ///< Set as scenes are written, on any thread.
    std::vector<Fact> mesh_settings_;       ///< Named values for the guide, such as the mesh's position.
    Table tile_sizes_;                      ///< Of the materials' textures, if those are exported.
};

}  // namespace tafoni
