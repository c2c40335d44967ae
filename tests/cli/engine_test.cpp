// Each engine's import, acted out by its own formulas on the files and the numbers that it is told.
#include "cli/program.h"
#include "support/overlaps.h"

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

namespace tafoni::test {
namespace {

using Numbers = std::vector<double>;
using Vector = glm::dvec3;

constexpr double spacing = 0.25;
constexpr double max_error = 0.1;

struct Engine {
    std::string name;
    std::string window;
    Vector east;
    Vector north;
    Vector up;
    double per_metre = 1;
    /// What its glTF importer does to a vertex.
    Vector (*imported)(Vector);

    friend std::ostream& operator<<(std::ostream& out, const Engine& engine) { return out << engine.name; }
};

const std::vector<Engine> engines = {
    {"unity",
     "--samples 385x257 --tile-samples 129",
     {1, 0, 0},
     {0, 0, 1},
     {0, 1, 0},
     1,
     [](Vector v) { return Vector(-v.x, v.y, v.z); }},
    {"unreal",
     "--samples 505x1010",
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

/// A terrain in the engine's own axes and units.
struct Terrain {
    std::string suffix;
    Vector position;
    /// From one column of the file to the next, and from one row.
    Vector across;
    Vector along;
    Grid<float> lifts;
    double step = 0;
};

Vector vector_of(const Numbers& numbers) {
    return {numbers.at(0), numbers.at(1), numbers.at(2)};
}

class Importing : public Program, public testing::WithParamInterface<Engine> {
protected:
    void SetUp() override {
        report = succeed(fmt::format(
            "terrain in/hill.csv --cell 50 --method fractal --sea-level -50 --origin -20,10 --spacing {} "
            "--max-error {} "
            "--scatter boulders --min-stone 2 --set scatter.0.patchiness=0 --set scatter.0.shapes=2 "
            "--set scatter.0.triangles=40 --set scatter.0.pixels=64 --json -o out/ --target {} {}",
            spacing, max_error, engine.name, engine.window));
        succeed("make out/recipe.toml -o height.tif -o weights=weights.tif -o normal=normal.tif");
        truth = read_with_gdal(folder / "height.tif");
        const std::string names = from_json(report, "report.import.tiles.map(tile => tile.name)");
        for (const std::string_view suffix : split(names, ","))
            terrains.push_back(import_terrain(std::string(suffix)));
        for (const Terrain& terrain : terrains) {
            for (const Vector& corner :
                 {terrain.position, terrain.position + terrain.along * (terrain.lifts.height() - 1.0)})
                north_west = glm::min(
                    north_west, glm::dvec2(glm::dot(corner, engine.east), -glm::dot(corner, engine.north)));
        }
    }

    Numbers fact(const std::string& name) {
        return numbers_from(report, "report.import.facts['" + name + "']");
    }

    Terrain import_terrain(const std::string& suffix) {
        const std::string tile = "report.import.tiles.find(tile => tile.name == '" + suffix + "').position";
        Terrain terrain = {suffix, vector_of(suffix.empty() ? fact("position") : numbers_from(report, tile))};
        const std::string stem = folder / ("out/height" + suffix);
        if (engine.name == "unity") return with_raw(terrain, read_file(stem + ".raw"));
        if (engine.name == "unreal") return with_png(terrain, stem + ".png");
        terrain.lifts = read_with_openexr(stem + ".exr");
        const double cell = engine.name == "godot" ? fact("vertex-spacing")[0]
                                                   : fact("size")[0] / (terrain.lifts.width() - 1);
        if (engine.name == "godot") terrain.position *= cell;
        terrain.across = engine.east * cell;
        terrain.along = -engine.north * cell;
        return terrain;
    }

    Terrain with_raw(Terrain terrain, const std::string& bytes) {
        const auto side = static_cast<int>(fact("resolution")[0]);
        const Vector size = vector_of(fact("terrain-size"));
        terrain.across = {size.x / (side - 1), 0, 0};
        terrain.along = {0, 0, size.z / (side - 1)};
        terrain.step = size.y / 65536;
        terrain.lifts = Grid<float>(side, side);
        EXPECT_EQ(bytes.size(), 2 * terrain.lifts.size());
        const auto byte = [&](std::size_t index) { return static_cast<unsigned char>(bytes.at(index)); };
        for (std::size_t i = 0; i < terrain.lifts.size(); ++i)
            terrain.lifts.data()[i] =
                static_cast<float>((byte(2 * i) + 256 * byte(2 * i + 1)) * terrain.step);
        return terrain;
    }

    Terrain with_png(Terrain terrain, const std::string& path) {
        EXPECT_EQ(read_file(path).substr(37, 4), "IDAT") << "No chunk, such as gamma, may come between.";
        const Vector scale = vector_of(fact("scale"));
        terrain.across = {scale.x, 0, 0};
        terrain.along = {0, scale.y, 0};
        terrain.step = scale.z / 128;
        terrain.lifts = read_with_gdal(path);
        for (float& value : terrain.lifts) value = static_cast<float>((value - 32768) * terrain.step);
        return terrain;
    }

    /// The sample of the whole window, north row first, that lies under a position in the engine.
    [[nodiscard]] glm::ivec2 sample_under(const Vector& position) const {
        const glm::dvec2 from_corner =
            glm::dvec2(glm::dot(position, engine.east), -glm::dot(position, engine.north)) - north_west;
        const glm::ivec2 sample = glm::round(from_corner / (engine.per_metre * spacing));
        return glm::clamp(sample, {0, 0}, {truth.width() - 1, truth.height() - 1});
    }

    /// In the engine's units.
    [[nodiscard]] double height_error(const Vector& position) const {
        const glm::ivec2 sample = sample_under(position);
        return std::abs(glm::dot(position, engine.up) - truth(sample.x, sample.y) * engine.per_metre);
    }

    /// The greatest that `measure(column, row, position)` gives.
    template <class Measure>
    double worst_over(const Terrain& terrain, const Measure& measure) const {
        double worst = 0;
        for (int row = 0; row < terrain.lifts.height(); ++row) {
            for (int column = 0; column < terrain.lifts.width(); column += 3) {
                const Vector position = terrain.position + terrain.across * double(column) +
                                        terrain.along * double(row) +
                                        engine.up * double(terrain.lifts(column, row));
                worst = std::max<double>(worst, measure(column, row, position));
            }
        }
        return worst;
    }

    [[nodiscard]] double height_error(const Terrain& terrain) const {
        return worst_over(terrain, [&](int, int, const Vector& position) { return height_error(position); });
    }

    /// Engines lay a picture with its first row at the north.
    [[nodiscard]] double picture_error(const Terrain& terrain, const Grid<float>& picture,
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
        for (const Terrain& terrain : terrains) {
            EXPECT_LE(height_error(terrain), 1.01 * terrain.step) << terrain.suffix;
            samples += terrain.lifts.size();
        }
        EXPECT_GE(samples, truth.size());
        Terrain mirrored = terrains.front();
        mirrored.position += mirrored.along * (mirrored.lifts.height() - 1.0);
        mirrored.along = -mirrored.along;
        EXPECT_GT(height_error(mirrored), engine.per_metre);
    }

    void expect_pictures() {
        const Terrain& terrain = terrains.back();
        const bool is_split = engine.name == "unreal" || engine.name == "godot";
        const std::array names = {"rock", "plants", "soil", "snow"};
        Grid<float> sums(terrain.lifts.width(), terrain.lifts.height(), 0);
        for (int band = 1; band <= 4; ++band) {
            const std::string name = fmt::format(
                "out/weights{}{}.png", is_split ? std::string("_") + names[band - 1] : "", terrain.suffix);
            const Grid<float> weights = read_with_gdal(folder / name, is_split ? 1 : band);
            EXPECT_EQ(picture_error(terrain, weights, read_with_gdal(folder / "weights.tif", band)), 0)
                << name;
            std::ranges::transform(sums, weights, sums.begin(), std::plus());
        }
        EXPECT_EQ(std::ranges::count(sums, 255), std::ssize(sums));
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
                ASSERT_LT(glm::length(miss), 3 * max_error);
            }
        }
    }

    const Engine& engine = GetParam();
    std::string report;
    Grid<float> truth;
    std::vector<Terrain> terrains;
    glm::dvec2 north_west = {INFINITY, INFINITY};
};

TEST_P(Importing, GivesTheHeightsBackWithWeightsMeshAndScatterAligned) {
    expect_heights();
    expect_pictures();
    const std::vector<Soup> nodes = import_mesh();
    for (const auto& triangle : nodes.at(0)) ASSERT_LT(height_error(triangle[0]), 1e-4 * engine.per_metre);
    expect_stones(nodes);
}

INSTANTIATE_TEST_SUITE_P(Into, Importing, testing::ValuesIn(engines),
                         [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace tafoni::test
