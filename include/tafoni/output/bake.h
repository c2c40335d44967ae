// Pyramids of tiles, of a window of terrain or of a whole planet. docs/baking.md describes the files.
#pragma once

#include <tafoni/output/remark.h>
#include <tafoni/recipe/recipe.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

namespace tafoni {

enum class TileFormat { tiles_3d, tif };

struct BakeOptions {
    TileFormat format = TileFormat::tiles_3d;
    /// Whole numbers. 0 is the coarsest.
    std::optional<Range> levels;

    static const Schema& schema() {
        static const Schema table = {{
            describe(&BakeOptions::format, {.name = "format",
                                            .help = "3D Tiles 1.1 for Cesium, or heights as GeoTIFF",
                                            .choices = {"3dtiles", "tif"}}),
            describe(&BakeOptions::levels,
                     {.name = "levels",
                      .help = "0 is the coarsest; by default down to a window's spacing, or 0..2 of a planet",
                      .limits = {0, 60},
                      .single = true}),
        }};
        return table;
    }
};

/// One of `count` runs of neighbouring tiles, numbered from 0, that together make the pyramid.
struct Shard {
    int index = 0;
    int count = 1;
};

struct BakePlan {
    Range levels;
    /// Metres between the samples of the finest level.
    double spacing = 0;
    /// Of the shard.
    std::int64_t tiles = 0;
    /// Those that the folder lacks, and about what they will take.
    std::int64_t missing = 0;
    double bytes = 0;
};

struct BakeReport {
    /// What this run wrote.
    std::int64_t tiles = 0;
    double bytes = 0;
    /// Whether the folder now holds every shard's tiles, and their index.
    bool is_complete = false;
};

/// A recipe's tiles in one folder. Any number of processes may run its shards at once, and any may be killed
/// and run again: the folder ends with the same bytes.
class Bake {
public:
    /// Builds the ground, and writes nothing. The recipe's inputs must have been read. Throws an Error of
    /// kind `bad_value` if the recipe has no ground, or if the folder holds anything but this recipe's tiles.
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
