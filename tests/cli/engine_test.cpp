// Simulates each engine's importer, by applying its formulas to the exported files and the import guide's
// numbers.
#include "cli/program.h"
#include "support/overlaps.h"

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include <set>

namespace tafoni::test {
namespace {

using Numbers = std::vector<double>;
using Vector = glm::dvec3;

constexpr double import_spacing = 0.25;
constexpr double import_max_error = 0.1;

struct EngineCase {
    std::string name;
    std::string window;
    Vector east;
    Vector north;
    Vector up;
    double per_metre = 1;
    /// How the engine's glTF importer transforms a vertex.
    Vector (*imported)(Vector);

    friend std::ostream& operator<<(std::ostream& out, const EngineCase& engine) {
        return out << engine.name;
    }
};

const std::vector<EngineCase> engine_cases = {
    {"unity",
     "--samples 385x257 --tile-samples 129",
     {1, 0, 0},
     {0, 0, 1},
     {0, 1, 0},
     1,
     [](Vector v) { return Vector(-v.x, v.y, v.z); }},
    {"unreal",
     "--samples 694x568 --tile-samples 505",
     {1, 0, 0},
     {0, -1, 0},
     {0, 0, 1},
     100,
     [](Vector v) { return Vector(v.x, v.z, v.y) * 100.0; }},
    {"godot",
     "--samples 768x256 --tile-samples 512",
     {1, 0, 0},
     {0, 0, -1},
     {0, 1, 0},
     1,
     [](Vector v) { return v; }},
    {"blender",
     "--samples 400x330",
     {1, 0, 0},
     {0, 1, 0},
     {0, 0, 1},
     1,
     [](Vector v) { return Vector(v.x, -v.z, v.y); }},
};

/// An imported terrain tile, in the engine's own axes and units.
struct ImportedTerrain {
    std::string suffix;
    Vector position;
    /// The step from one column of the heightmap to the next, and from one row to the next.
    Vector across;
    Vector along;
    Grid<float> heights;
    double step = 0;
};

Vector vector_of(const Numbers& numbers) {
    return {numbers.at(0), numbers.at(1), numbers.at(2)};
}

double bilinear_at(const Grid<float>& grid, glm::dvec2 at) {
    const glm::ivec2 cell = glm::min(glm::ivec2(at), {grid.width() - 2, grid.height() - 2});
    const auto along = [&](int row) {
        return std::lerp(double{grid(cell.x, row)}, double{grid(cell.x + 1, row)}, at.x - cell.x);
    };
    return std::lerp(along(cell.y), along(cell.y + 1), at.y - cell.y);
}

class Importing : public Program, public testing::WithParamInterface<EngineCase> {
protected:
    void SetUp() override {
        report = succeed(
            fmt::format("terrain in/hill.csv --cell 50 --method fractal --sea-level -50 --origin -20,10 "
                        "--spacing {} --max-error {} --scatter boulders --min-stone 2 --set "
                        "scatter.0.patchiness=0 --set scatter.0.shapes=2 --set scatter.0.triangles=40 --set "
                        "scatter.0.pixels=64 --texture-pixels 0 --json -o out/ --target {} {}",
                        import_spacing, import_max_error, engine.name, engine.window));
        succeed("make out/recipe.toml -o height.tif -o weights=weights.tif -o normal=normal.tif");
        truth = read_with_gdal(folder / "height.tif");
        const std::string names = from_json(report, "report.import.tiles.map(tile => tile.name)");
        for (const std::string_view suffix : split(names, ","))
            terrains.push_back(import_terrain(std::string(suffix)));
        for (const ImportedTerrain& terrain : terrains) {
            for (const Vector& corner :
                 {terrain.position, terrain.position + terrain.along * (terrain.heights.height() - 1.0)})
                north_west = glm::min(
                    north_west, glm::dvec2(glm::dot(corner, engine.east), -glm::dot(corner, engine.north)));
        }
    }

    Numbers fact(const std::string& name) {
        return numbers_from(report, "report.import.facts['" + name + "']");
    }

    ImportedTerrain import_terrain(const std::string& suffix) {
        const std::string tile = "report.import.tiles.find(tile => tile.name == '" + suffix + "').position";
        ImportedTerrain terrain = {suffix,
                                   vector_of(suffix.empty() ? fact("position") : numbers_from(report, tile))};
        const std::string stem = folder / ("out/height" + suffix);
        if (engine.name == "unity") return with_raw(terrain, read_file(stem + ".raw"));
        if (engine.name == "unreal") return with_png(terrain, stem + ".png");
        terrain.heights = read_with_openexr(stem + ".exr");
        const double cell = engine.name == "godot" ? fact("vertex-spacing")[0]
                                                   : fact("size")[0] / (terrain.heights.width() - 1);
        terrain.across = engine.east * cell;
        terrain.along = -engine.north * cell;
        return terrain;
    }

    ImportedTerrain with_raw(ImportedTerrain terrain, const std::string& bytes) {
        const auto side = static_cast<int>(fact("resolution")[0]);
        const Vector size = vector_of(fact("terrain-size"));
        terrain.across = {size.x / (side - 1), 0, 0};
        terrain.along = {0, 0, size.z / (side - 1)};
        terrain.step = size.y / 65536;
        terrain.heights = Grid<float>(side, side);
        EXPECT_EQ(bytes.size(), 2 * terrain.heights.size());
        const auto byte = [&](std::size_t index) { return static_cast<unsigned char>(bytes.at(index)); };
        for (std::size_t i = 0; i < terrain.heights.size(); ++i)
            terrain.heights.data()[i] =
                static_cast<float>((byte(2 * i) + 256 * byte(2 * i + 1)) * terrain.step);
        return terrain;
    }

    ImportedTerrain with_png(ImportedTerrain terrain, const std::string& path) {
        EXPECT_EQ(read_file(path).substr(37, 4), "IDAT") << "No chunk, such as gamma, may come between.";
        const Vector scale = vector_of(fact("scale"));
        terrain.across = {scale.x, 0, 0};
        terrain.along = {0, scale.y, 0};
        terrain.step = scale.z / 128;
        terrain.heights = read_with_gdal(path);
        for (float& value : terrain.heights) value = static_cast<float>((value - 32768) * terrain.step);
        return terrain;
    }

    /// The sample of the whole window, north row first, that lies under a position in the engine.
    [[nodiscard]] glm::ivec2 sample_under(const Vector& position) const {
        const glm::dvec2 from_corner =
            glm::dvec2(glm::dot(position, engine.east), -glm::dot(position, engine.north)) - north_west;
        const glm::ivec2 sample = glm::round(from_corner / (engine.per_metre * import_spacing));
        return glm::clamp(sample, {0, 0}, {truth.width() - 1, truth.height() - 1});
    }

    /// In the engine's units.
    [[nodiscard]] double height_error(const Vector& position) const {
        const glm::ivec2 sample = sample_under(position);
        return std::abs(glm::dot(position, engine.up) - truth(sample.x, sample.y) * engine.per_metre);
    }

    /// The maximum of `measure(column, row, position)` over the terrain.
    template <class Measure>
    double worst_over(const ImportedTerrain& terrain, const Measure& measure) const {
        double worst = 0;
        for (int row = 0; row < terrain.heights.height(); ++row) {
            for (int column = 0; column < terrain.heights.width(); column += 3) {
                const Vector position = terrain.position + terrain.across * double(column) +
                                        terrain.along * double(row) +
                                        engine.up * double(terrain.heights(column, row));
                worst = std::max<double>(worst, measure(column, row, position));
            }
        }
        return worst;
    }

    [[nodiscard]] double height_error(const ImportedTerrain& terrain) const {
        return worst_over(terrain, [&](int, int, const Vector& position) { return height_error(position); });
    }

    /// Engines put an image's first row at the north.
    [[nodiscard]] double picture_error(const ImportedTerrain& terrain, const Grid<float>& picture,
                                       const Grid<float>& whole) const {
        const bool rises_north = glm::dot(terrain.along, engine.north) > 0;
        return worst_over(terrain, [&](int column, int row, const Vector& position) {
            const glm::ivec2 sample = sample_under(position);
            return std::abs(picture(column, rises_north ? picture.height() - 1 - row : row) -
                            whole(sample.x, sample.y));
        });
    }

    void expect_heights() {
        std::size_t samples = 0;
        for (const ImportedTerrain& terrain : terrains) {
            EXPECT_LE(height_error(terrain), 1.01 * terrain.step) << terrain.suffix;
            samples += terrain.heights.size();
        }
        EXPECT_GE(samples, truth.size());
        ImportedTerrain mirrored = terrains.front();
        mirrored.position += mirrored.along * (mirrored.heights.height() - 1.0);
        mirrored.along = -mirrored.along;
        EXPECT_GT(height_error(mirrored), engine.per_metre);
    }

    /// Unity's shaders put the centres of a splat map's outer pixels on the terrain's edges.
    [[nodiscard]] double splat_error(const ImportedTerrain& terrain, const Grid<float>& splat,
                                     const Grid<float>& whole) const {
        const int cells = terrain.heights.width() - 1;
        const glm::dvec2 corner = sample_under(terrain.position + terrain.along * double(cells));
        double worst = 0;
        for (int row = 0; row < splat.height(); ++row) {
            for (int column = 0; column < splat.width(); ++column) {
                const glm::dvec2 at =
                    corner + glm::dvec2(column, row) * double(cells) / (splat.width() - 1.0);
                worst = std::max(worst, std::abs(splat(column, row) - bilinear_at(whole, at)));
            }
        }
        return worst;
    }

    void expect_weights(const ImportedTerrain& terrain) {
        const bool is_split = engine.name == "unreal" || engine.name == "godot";
        const std::array names = {"rock", "plants", "soil", "snow"};
        const int fewer = engine.name == "unity" ? 1 : 0;
        Grid<float> sums(terrain.heights.width() - fewer, terrain.heights.height() - fewer, 0);
        for (int band = 1; band <= 4; ++band) {
            const std::string name = fmt::format(
                "out/weights{}{}.png", is_split ? std::string("_") + names[band - 1] : "", terrain.suffix);
            const Grid<float> weights = read_with_gdal(folder / name, is_split ? 1 : band);
            const Grid<float> whole = read_with_gdal(folder / "weights.tif", band);
            ASSERT_EQ(weights.size(), sums.size()) << name;
            if (engine.name == "unity") {
                EXPECT_LE(splat_error(terrain, weights, whole), 1) << name;
            } else {
                EXPECT_EQ(picture_error(terrain, weights, whole), 0) << name;
            }
            std::ranges::transform(sums, weights, sums.begin(), std::plus());
        }
        EXPECT_EQ(std::ranges::count(sums, 255), std::ssize(sums));
    }

    void expect_normals(const ImportedTerrain& terrain) {
        Grid<float> green = read_with_gdal(folder / ("out/normal" + terrain.suffix + ".png"), 2);
        const Grid<float> green_up = read_with_gdal(folder / "normal.tif", 2);
        if (engine.name == "unreal")
            std::ranges::transform(green, green.begin(), [](float value) { return 255 - value; });
        EXPECT_EQ(picture_error(terrain, green, green_up), 0);
    }

    /// The nodes of mesh.glb, where the guide says to put them.
    std::vector<Soup> import_mesh() {
        const Vector position =
            vector_of(numbers_from(report, "report.import.facts['mesh-position'] ?? [0, 0, 0]"));
        const Vector degrees =
            vector_of(numbers_from(report, "report.import.facts['mesh-rotation'] ?? [0, 0, 0]"));
        std::vector<Soup> nodes = read_solids(folder / "out/mesh.glb");
        for (Soup& soup : nodes) {
            for (auto& triangle : soup) {
                for (Vector& corner : triangle)
                    corner = position + glm::dquat(glm::radians(degrees)) * engine.imported(corner);
            }
        }
        return nodes;
    }

    void expect_stones(std::span<const Soup> nodes) {
        const std::string text = read_file(folder / "out/scatter.csv");
        const std::vector<std::string_view> rows = split(trim(text), "\n");
        ASSERT_GT(rows.size(), 5);
        const std::span<const Soup> stones = nodes.last(rows.size() - 1);
        for (std::size_t i = 0; i < 5; ++i) {
            const std::vector<std::string_view> cells = split(rows[i + 1], ",");
            const auto number = [&](int column) { return parse_number(cells.at(column)).value_or(NAN); };
            const Soup shape = read_solids(folder / fmt::format("out/prototypes/{}.glb", cells[1])).at(0);
            for (std::size_t face = 0; face < shape.size(); ++face) {
                const Vector turned =
                    glm::dquat(number(9), number(6), number(7), number(8)) * engine.imported(shape[face][0]);
                const Vector miss =
                    (Vector(number(2), number(3), number(4)) + turned * number(5) - stones[i].at(face)[0]) /
                    engine.per_metre;
                ASSERT_LT(glm::length(glm::cross(miss, engine.up)), 1e-3);
                // The mesh's stones lie on its own triangles.
                ASSERT_LT(glm::length(miss), 3 * import_max_error);
            }
        }
    }

    const EngineCase& engine = GetParam();
    std::string report;
    Grid<float> truth;
    std::vector<ImportedTerrain> terrains;
    glm::dvec2 north_west = {INFINITY, INFINITY};
};

TEST_P(Importing, GivesTheHeightsBackWithWeightsMeshAndScatterAligned) {
    expect_heights();
    expect_weights(terrains.front());
    expect_weights(terrains.back());
    expect_normals(terrains.back());
    const std::vector<Soup> nodes = import_mesh();
    for (const auto& triangle : nodes.at(0)) ASSERT_LT(height_error(triangle[0]), 1e-4 * engine.per_metre);
    expect_stones(nodes);
}

INSTANTIATE_TEST_SUITE_P(Into, Importing, testing::ValuesIn(engine_cases),
                         [](const auto& each) { return each.param.name; });

/// Tests of what each importer does regardless of the import guide.
class Importers : public Program {
protected:
    std::string export_to(const std::string& arguments) {
        std::filesystem::remove_all(folder / "out");
        return succeed("terrain --method fractal --origin 0,0 --texture-pixels 0 --json --target " +
                       arguments);
    }

    /// Terrain3D 1.0 stores a position as clamped integers, snaps the spacing to 0.05, and finds regions in
    /// single precision.
    void expect_every_region(const std::string& report) {
        const std::vector<double> settings =
            numbers_from(report,
                         "[report.import.facts['vertex-spacing'], report.import.facts['region-size'] ?? 256, "
                         "report.facts.samples]");
        const auto cell = static_cast<float>(std::clamp(std::round(settings[0] * 20) / 20, 0.25, 100.0));
        EXPECT_EQ(cell, settings[0]);
        const auto region = static_cast<int>(settings[1]);
        std::set<std::pair<int, int>> regions;
        for (const auto& [name, hash] : files_in("out")) {
            const std::string tile = fmt::format(
                "report.import.tiles.find(tile => 'height' + tile.name + '.exr' == '{}')?.position ?? "
                "report.import.facts.position",
                name);
            const Vector position =
                glm::clamp(glm::trunc(vector_of(numbers_from(report, tile))), -8192.0, 8192.0);
            const auto location = [&](double metres, int sample) {
                const float scaled = (static_cast<float>(metres) / cell + static_cast<float>(sample)) * cell;
                return static_cast<int>(std::floor(scaled / cell / static_cast<float>(region)));
            };
            const Grid<float> heights = read_with_openexr(folder / ("out/" + name));
            for (int row = 0; row < heights.height(); row += region) {
                for (int column = 0; column < heights.width(); column += region)
                    EXPECT_TRUE(
                        regions.emplace(location(position.x, column), location(position.z, row)).second)
                        << name;
            }
        }
        EXPECT_EQ(regions.size(), std::ceil(settings[2] / region) * std::ceil(settings[3] / region));
        EXPECT_LT(std::max(regions.rbegin()->first, regions.rbegin()->second), 16);
    }

    /// Unreal takes the size of one tile, and multiplies it by the number of tiles.
    glm::ivec2 joined_size() {
        glm::ivec2 counts = {1, 1};
        std::set<std::pair<int, int>> sizes;
        for (const auto& [name, hash] : files_in("out")) {
            const Grid<float> tile = read_with_gdal(folder / ("out/" + name));
            sizes.emplace(tile.width(), tile.height());
            const std::vector<std::string_view> words =
                split(std::string_view(name).substr(0, name.find('.')), "_");
            for (std::size_t i = 1; i < words.size(); ++i) {
                int& count = counts[words[i].front() == 'x' ? 0 : 1];
                count = std::max(count, std::stoi(std::string(words[i].substr(1))) + 1);
            }
        }
        EXPECT_EQ(sizes.size(), 1);
        return counts * glm::ivec2(sizes.begin()->first, sizes.begin()->second);
    }

    /// Whether Unreal would make a landscape of exactly this size, and so not pad it.
    static bool is_landscape(glm::ivec2 samples) {
        const glm::ivec2 quads = samples - 1;
        for (int section = 7; section <= 255; section = 2 * section + 1) {
            for (const int component : {section, 2 * section}) {
                if (quads % component == glm::ivec2(0) && std::max(quads.x, quads.y) <= 32 * component)
                    return true;
            }
        }
        return quads % 510 == glm::ivec2(0);
    }
};

TEST_F(Importers, Terrain3DKeepsTheSpacingAndFillsEveryRegion) {
    for (const std::string window :
         {"--size 500", "--size 1330x300", "--size 120kmx9km", "--size 500 --samples 512",
          "in/hill.csv --cell 130", "in/hill.csv --cell 130 --samples 256", "--samples 4352x256",
          "--samples 768x512 --spacing 4 --tile-samples 256"}) {
        SCOPED_TRACE(window);
        expect_every_region(export_to("godot -o height=out/ " + window));
    }
}

TEST_F(Importers, Terrain3DFindsColoursThatLeaveTheRoughnessAlone) {
    export_to("godot --samples 256 -o color=out/ -o color=plain.tif");
    for (int band = 1; band <= 3; ++band)
        EXPECT_TRUE(std::ranges::equal(read_with_gdal(folder / "out/color.png", band),
                                       read_with_gdal(folder / "plain.tif", band)));
    constexpr std::size_t colour_type = 25;
    ASSERT_EQ(read_file(folder / "out/color.png").at(colour_type), 6) << "RGBA";
    for (const float alpha : read_with_gdal(folder / "out/color.png", 4))
        ASSERT_NEAR(2 * (alpha / 255 - 0.5), 0, 0.004);
}

TEST_F(Importers, GodotIsToldToKeepEveryCsvFile) {
    const std::string belt = "belt --size 600 -o placements=out/ -o spins=out/mine.csv --target ";
    succeed(belt + "blender");
    EXPECT_EQ(files_in("out").size(), 2);
    const std::string report = succeed(belt + "godot --json -o out/guide.txt");
    for (const std::string name : {"out/placements.csv.import", "out/mine.csv.import"}) {
        EXPECT_THAT(report, testing::HasSubstr(name));
        EXPECT_THAT(read_file(folder / name), testing::MatchesRegex("\\[remap\\]\n+importer=\"keep\"\n"));
    }
    EXPECT_EQ(files_in("out").size(), 5);
}

TEST_F(Importers, UnrealJoinsTilesIntoALandscapeThatItNeedNotPad) {
    for (const std::string window :
         {"--size 2kmx1km --tile-samples 505", "--tile-samples 505", "--samples 1009x505",
          "--samples 8671x511", "in/hill.csv --cell 200 --spacing 1 --tile-samples 505"}) {
        const std::string report = export_to("unreal -o height=out/ " + window);
        const glm::ivec2 joined = joined_size();
        EXPECT_TRUE(is_landscape(joined)) << window;
        EXPECT_THAT(numbers_from(report, "report.facts.samples"), testing::ElementsAre(joined.x, joined.y))
            << window;
    }
    EXPECT_FALSE(is_landscape({1010, 505}));
}

TEST_F(Importers, UnrealTakesEverySizeThatARefusalNames) {
    for (const std::string size :
         {"1010x505", "2018", "8130", "20000x300", "65537", "3000 --tile-samples 505"}) {
        const std::string refusal =
            shell("tafoni terrain --target unreal -o a.toml --method fractal --output-range 0..1 --samples " +
                  size)
                .err;
        const std::size_t advice = refusal.find("Give --samples ");
        ASSERT_NE(advice, std::string::npos) << size;
        const std::vector<std::string_view> words =
            split(trim(std::string_view(refusal).substr(advice + 15)), " ");
        for (std::size_t i = 0; i < words.size(); i += 2) {
            const std::string named(words[i]);
            // A square has no x, and npos + 1 is 0.
            EXPECT_TRUE(is_landscape({std::stoi(named), std::stoi(named.substr(named.find('x') + 1))}))
                << refusal;
        }
    }
}

TEST_F(Importers, UnitysTerrainToolsLayTilesInTheOrderOfTheirNames) {
    for (const std::string size : {"353x65", "65x353"}) {
        const std::string report = export_to("unity --tile-samples 33 -o height=out/ --samples " + size);
        // Unity's Terrain Tools fill each column from the south, and the columns from the west.
        const std::string laid = from_json(report,
                                           "report.import.tiles.sort((a, b) => a.position[0] - b.position[0] "
                                           "|| a.position[2] - b.position[2])"
                                           ".map(tile => `height${tile.name}.raw`)");
        std::string sorted;
        for (const auto& [name, hash] : files_in("out")) sorted += (sorted.empty() ? "" : ",") + name;
        EXPECT_EQ(sorted, laid);
    }
}

}  // namespace
}  // namespace tafoni::test
