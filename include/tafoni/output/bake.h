// Baking: writing a rectangle of terrain, or a whole planet, as a pyramid of tile files. docs/baking.md
// describes the files.
#pragma once

#include <tafoni/output/remark.h>
#include <tafoni/recipe/recipe.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

namespace tafoni {

enum class TileFormat { tiles_3d, tif, csv };

struct BakeOptions {
    /// 3D Tiles 1.1 for Cesium, heights as GeoTIFF, or the scatter as lists of instances.
    TileFormat format = TileFormat::tiles_3d;
    /// The levels to write, as whole numbers; 0 is the coarsest. By default down to the recipe's spacing, or
    /// 0..2 of a planet.
    std::optional<Range> levels;

    static const Schema& schema();
};

/// One process's share of the work. The tiles are split into `count` groups of neighbours, and the shard is
/// group number `index`, from 0.
struct Shard {
    int index = 0;
    int count = 1;
};

struct BakePlan {
    Range levels;
    /// Metres between the samples of the finest level.
    double spacing = 0;
    /// The number of tiles in the shard.
    std::int64_t tiles = 0;
    /// How many of those the folder lacks, and an estimate of their size.
    std::int64_t missing = 0;
    double bytes = 0;
};

struct BakeReport {
    /// The number and size of the tiles that this run wrote.
    std::int64_t tiles = 0;
    double bytes = 0;
    /// Whether the folder now holds every shard's tiles, and their index.
    bool is_complete = false;
};

/// Writes the tiles of a recipe (a generator and its parameters) to one folder. Several processes may run
/// different shards at once. A process may be killed and restarted, and the finished folder is
/// byte-identical.
class Bake {
public:
    /// Builds the ground, and writes nothing. The recipe's inputs must have been read. Throws an Error of
    /// kind `bad_value` if the recipe is not of terrain or a planet, or if the folder holds anything but this
    /// recipe's tiles.
    Bake(const Recipe& recipe, const std::filesystem::path& folder, const BakeOptions& options = {},
         const Context& context = {}, const RemarkListener& remark = {});

    [[nodiscard]] BakePlan plan(const Shard& shard = {}) const;

    /// Writes the shard's missing tiles and then, if no other shard misses any, the index.
    BakeReport run(const Shard& shard = {}) const;

private:
    struct Job;
    std::shared_ptr<const Job> job_;
};

}  // namespace tafoni
