#pragma once

#include "output/engine_space.h"
#include "output/plan.h"
#include "output/tiling.h"

namespace tafoni {

/// One product on its way to one engine. The files that it adapts refer to it, and tell it what they
/// measured.
class Export {
public:
    /// Throws an Error of kind `bad_value` if the engine does not take the product's window.
    Export(const Target& target, const Recipe& recipe, const Product& product, const Context& context);
    Export(const Export&) = delete;
    Export& operator=(const Export&) = delete;

    /// The generator's layers, each with its file in the engine's usual set.
    [[nodiscard]] std::vector<UsualFile> usual_set(const Generator& generator, const Product& product) const;

    /// A file in a format that the engine does not take stays as it is. Sidecars, which have
    /// `text` and no layer, come after the files that they describe.
    std::vector<PlannedFile> adapted(PlannedFile file, const Context& context, const RemarkListener& remark);

    /// Once the files are written.
    [[nodiscard]] ImportGuide guide(const Context& context) const;

private:
    std::vector<PlannedFile> layer_files(PlannedFile file, const Context& context,
                                         const RemarkListener& remark);
    std::vector<PlannedFile> raster_files(PlannedFile file, const Context& context,
                                          const RemarkListener& remark);
    void adapt_scene(Layer& layer, std::string_view content, std::string_view format);
    void adapt_places(Layer& layer, std::string_view content);
    Scene scene_to_print(Scene scene, bool is_window, const LayerRequest& request);
    Scene scene_to_import(Scene scene, const Layer& layer, const Context& context);

    Target target_;
    const EngineRules& engine_;
    /// The heights, if the product is a window.
    std::optional<RasterSource<float>> ground_;
    std::vector<EngineTile> tiles_;
    EngineSpace space_;

    /// What the files hold, and so what the guide must explain.
    bool has_terrain_ = false;
    bool has_normals_ = false;
    bool has_meshes_ = false;
    bool has_colliders_ = false;
    bool has_places_ = false;
    std::vector<Fact> mesh_facts_;
};

}  // namespace tafoni
