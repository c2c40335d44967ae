// Bakes a scatter as a pyramid of instance lists. A tile lists what the streamer would show on it, seated on
// the mesh of the 3D tile that has the same key. The models are written once, in place of an index.
#include <tafoni/io/write.h>
#include <tafoni/scatter/layers.h>

#include "core/text.h"
#include "core/work.h"
#include "output/bake/tile_writer.h"
#include "platform/utf8.h"
#include "product/kit_layers.h"
#include "stream/tile_stones.h"

namespace tafoni::bake {
namespace {

constexpr double bytes_per_row = 200;

class ScatterWriter final : public TileWriter {
public:
    explicit ScatterWriter(const BakeSource& source) : TileWriter(source, "csv") {}

    [[nodiscard]] double estimated_bytes(const TileKey& key) const override {
        const auto [first, last] = source().samples_in(key, 1);
        const glm::dvec2 size = glm::dvec2(last - first) * spacing(key.level);
        return bytes_per_row *
               (1 + source().scatter().density_above(stone_samples * spacing(key.level)) * size.x * size.y);
    }

    void write_tile(const std::filesystem::path& path, const TileKey& key,
                    const Context& context) const override {
        std::vector<Stone> stones = stream::stones_on_tile(source().scatter(), source().surface_key(key));
        std::erase_if(stones,
                      [&](const Stone& stone) { return !source().holds(stone.transform.translation); });
        write_placements(path, placements_of(source().scatter(), stones), context);
    }

    void write_index(const std::filesystem::path& folder, const std::set<int>& /*levels*/,
                     const Context& context) const override {
        for (const Model& model : painted_models(source().scatter(), context)) {
            parallel_for(context, model.levels.size(), [&](std::size_t level) {
                const std::string name = level_name(model.name, level, model.levels.size());
                const auto& [mesh, material] = model.levels[level];
                write_scene(folder / "prototypes" / path_from_utf8(safe_name(name) + ".glb"),
                            {{{name, mesh, material}}}, alone(context));
            });
        }
    }
};

}  // namespace

std::unique_ptr<TileWriter> make_scatter_writer(const BakeSource& source) {
    return std::make_unique<ScatterWriter>(source);
}

}  // namespace tafoni::bake
