// --scatter, belts, and rocks as the shapes of a filling.
#include "cli/program.h"
#include "support/stone_checks.h"

#include <fmt/format.h>

namespace tafoni::test {
namespace {

using testing::HasSubstr;
using testing::Key;

constexpr std::string_view coarse_stone_flags =
    " --set scatter.0.shapes=2 --set scatter.0.triangles=40 --set scatter.0.pixels=64 ";

class ScatterProgram : public Program {
protected:
    std::string stony(const std::string& arguments) {
        return succeed(fmt::format("terrain --method fractal --size 24 --samples 49 --scatter boulders{}{}",
                                   coarse_stone_flags, arguments));
    }

    /// The bounding spheres in a placements CSV file, whose last column must be the id.
    std::vector<BoundingSphere> orbs_in(const std::string& name) {
        const std::string text = read_file(folder / name);
        const std::vector<std::string_view> rows = split(trim(text), "\n");
        EXPECT_EQ(rows[0], "index,shape,x,y,z,scale,qx,qy,qz,qw,id");
        std::vector<BoundingSphere> spheres;
        for (std::size_t i = 1; i < rows.size(); ++i) {
            const std::vector<std::string_view> cells = split(rows[i], ",");
            const auto number = [&](int column) { return parse_number(cells.at(column)).value_or(NAN); };
            spheres.push_back({{number(2), number(3), number(4)}, number(5)});
        }
        return spheres;
    }
};

TEST_F(ScatterProgram, WritesBeddedStonesAndTheSameAgainFromItsRecipe) {
    const std::string report = stony("--json -o a/ -o prototypes=a/prototypes.glb");
    const std::vector<BoundingSphere> spheres = orbs_in("a/scatter.csv");
    ASSERT_GT(spheres.size(), 500);
    EXPECT_EQ(overlapping_pairs(spheres), 0);
    EXPECT_EQ(from_json(report, "report.facts.stones"), std::to_string(spheres.size()));
    EXPECT_EQ(from_json(report, "report.facts.coverage > 0.1 && report.facts.coverage < 0.5"), "true");
    expect_valid("a/mesh.glb");
    expect_valid("a/prototypes.glb");

    const std::vector<Soup> solids = read_solids(folder / "a/mesh.glb");
    ASSERT_GT(solids.size(), spheres.size());
    const auto ground = above(solids[0]);
    for (const Soup& stone : std::span(solids).last(spheres.size())) {
        const auto outside = [&](const glm::dvec3& corner) { return std::isnan(ground(corner)) ? 1 : 0; };
        ASSERT_TRUE(clearances(stone, ground).first < 0 || clearances(stone, outside).second > 0);
    }
    succeed("make a/recipe.toml --threads 1 -o b/");
    for (const auto& [name, hash] : files_in("b")) EXPECT_EQ(hash, files_in("a")[name]) << name;
    succeed("make a/recipe.toml --scatter none -o c/");
    EXPECT_THAT(files_in("c"), testing::Not(testing::Contains(Key("scatter.csv"))));
    EXPECT_EQ(files_in("c")["height.tif"], files_in("a")["height.tif"]);
    EXPECT_NE(files_in("c")["preview.png"], files_in("a")["preview.png"]);
}

TEST_F(ScatterProgram, TakesSeveralLayersOpenMeshesAndMasks) {
    write_file(folder / "in/fir.obj",
               "v 0 0 0\nv 1 3 0\nv -1 3 0\nv 0 3 1\nv 0 9 0\nf 1 2 5\nf 1 3 5\nf 1 4 5\n");
    succeed("fill --count 3 --pixels 8 -q -o color=in/mask.png");
    stony(
        "--scatter in/fir.obj --set scatter.1.density=900 --set scatter.1.patchiness=0 --set "
        "scatter.0.mask=in/mask.png -o a.csv -o a.glb -o a.toml");
    EXPECT_THAT(read_file(folder / "a.csv"), testing::AllOf(HasSubstr(",fir,"), HasSubstr(",boulders_1,")));
    EXPECT_THAT(read_file(folder / "a.toml"), HasSubstr("mask-size = [24.0, 24.0]"));
    expect_valid("a.glb");
    succeed("make a.toml -o b.csv");
    EXPECT_EQ(read_file(folder / "b.csv"), read_file(folder / "a.csv"));
}

TEST_F(ScatterProgram, EveryPresetFindsGroundThatSuitsIt) {
    const std::string names = from_json(succeed("presets scatter --json"), "report.scatter");
    ASSERT_THAT(names, HasSubstr("riverbed"));
    for (const std::string_view name : split(names, ",")) {
        succeed(fmt::format("terrain --method fractal --size 16 --samples 33 --scatter {}{} -o a.csv", name,
                            coarse_stone_flags));
        EXPECT_GT(orbs_in("a.csv").size(), name == "vegetation" ? 50 : 100) << name;
    }
}

TEST_F(ScatterProgram, ALandingSiteHasStones) {
    succeed(fmt::format(
        "planet --method fractal --size 30 --samples 31 --scatter granite{} -o site.csv -o site.toml",
        coarse_stone_flags));
    EXPECT_GT(orbs_in("site.csv").size(), 300);
    succeed("make site.toml -o again.csv");
    EXPECT_EQ(read_file(folder / "again.csv"), read_file(folder / "site.csv"));
}

TEST_F(ScatterProgram, SaysWhatIsWrong) {
    expect_failure("terrain --scatter bolders", 2, "Did you mean 'boulders'?");
    expect_failure("terrain --method fractal -o a.csv", 2, "--scatter");
    expect_failure("terrain --method fractal --scatter gone.obj", 1, "gone.obj");
    expect_failure("terrain --method fractal --scatter in/hill.csv", 1, "OBJ");
    expect_failure("terrain --method fractal --scatter scree --set scatter.0.biomes=forrest", 2, "'forest'");
    expect_failure("belt --size 1e6 -o a.csv", 2, "smaller region");
    expect_failure("belt --size 1e8x0.001x1e8 -o a.csv", 2, "smaller region");
    expect_failure("belt --asteroid 9223372036854775808", 2, "whole number");
    expect_failure("belt --spin 1e-300", 2, "too short");
    expect_failure("belt --rock granit", 2, "'granite'");
    expect_failure("fill --shape granit", 2, "'granite'");
    expect_failure("fill --shape granite --dim 1", 2, "--dim 2");
    EXPECT_THAT(shell("tafoni belt --density 1e4 --size 300 --rock-size 100..200 -o a.csv").err,
                HasSubstr("Lower --density"));
}

TEST_F(ScatterProgram, ABeltsPrototypesAreTheShapesThatItsPlacementsName) {
    const std::string belt = "belt --size 1km --shapes 2 --triangles 100,20 --pixels 0 ";
    succeed(belt + "-o prototypes=a/ -o a.csv");
    EXPECT_THAT(files_in("a/prototypes"),
                testing::ElementsAre(Key("asteroid_0_LOD0.glb"), Key("asteroid_0_LOD1.glb"),
                                     Key("asteroid_1_LOD0.glb"), Key("asteroid_1_LOD1.glb")));
    EXPECT_THAT(read_file(folder / "a.csv"), testing::HasSubstr(",asteroid_1,"));
    succeed(belt + "--asteroid 1 -o one.glb");
    EXPECT_EQ(volume_of(read_solids(folder / "a/prototypes/asteroid_1_LOD0.glb").at(0)),
              volume_of(read_solids(folder / "one.glb").at(0)));
    EXPECT_THAT(shell("tafoni belt --shapes 0 -o prototypes=b/").err, testing::HasSubstr("--shapes above 0"));
}

TEST_F(ScatterProgram, ABeltWritesItsSetAndAnyAsteroidByItsId) {
    const std::string belt = "belt --origin 1e9,-2km,0 --size 2km --shapes 3 --triangles 100,20 --pixels 64 ";
    succeed(belt + "-o a/");
    EXPECT_THAT(files_in("a"),
                testing::ElementsAre(Key("mesh.glb"), Key("placements.csv"), Key("preview.png"),
                                     Key("recipe.toml"), Key("spins.csv")));
    const std::vector<BoundingSphere> spheres = orbs_in("a/placements.csv");
    const std::vector<Soup> solids = read_solids(folder / "a/mesh.glb");
    ASSERT_GT(spheres.size(), 400);
    ASSERT_EQ(solids.size(), spheres.size());
    expect_valid("a/mesh.glb");
    succeed("make a/recipe.toml -o b.csv");
    EXPECT_EQ(read_file(folder / "b.csv"), read_file(folder / "a/placements.csv"));

    ASSERT_EQ(shell("tafoni " + belt +
                    "--asteroid $(sed -n 2p b.csv | cut -d, -f11) -o one.obj -o one.toml && tafoni make "
                    "one.toml -o two.obj && cmp one.obj two.obj")
                  .status,
              0);
    EXPECT_NEAR(volume_of(read_solids(folder / "one.obj").at(0)) * std::pow(spheres[0].radius, 3) /
                    volume_of(solids[0]),
                1, 1e-3);
    EXPECT_THAT(succeed("belt --shapes 0 --asteroid 9223372036854775807 -o id.toml"),
                HasSubstr("asteroid_9223372036854775807"));
    EXPECT_THAT(succeed("make id.toml -o id.toml"), HasSubstr("asteroid_9223372036854775807"));
    succeed("belt --size 1e7x0.001x1 --memory 100MB -o thin.csv");
    for (const char* preset : {"debris", "ring"}) {
        succeed(fmt::format("belt --preset {} --size 60 -o c.csv", preset));
        EXPECT_GT(orbs_in("c.csv").size(), 100) << preset;
    }
}

TEST_F(ScatterProgram, AFillingOfRocksHasMapsThatShowItsMesh) {
    succeed(
        "fill --shape river-pebble --count 40 --finish stone --pixels 128 -o height=h.tif -o a.glb -o "
        "a.toml");
    expect_valid("a.glb");
    const Grid<float> heights = read_with_gdal(folder / "h.tif");
    const std::vector<Soup> stones = read_solids(folder / "a.glb");
    ASSERT_EQ(stones.size(), 40);
    for (const Soup& stone : stones) {
        glm::dvec3 top(-1);
        for (const auto& face : stone) top = face[0].y > top.y ? face[0] : top;
        EXPECT_NEAR(heights(static_cast<int>(top.x * 128), static_cast<int>(top.z * 128)), top.y,
                    0.12 * top.y);
    }
    EXPECT_THAT(read_file(folder / "a.toml"),
                testing::AllOf(HasSubstr("[[rocks]]"), HasSubstr("gloss = 0.5")));
}

TEST_F(ScatterProgram, AFillingsRocksAreNamedAsItsPlacementsNameThem) {
    const Finished run =
        shell("tafoni fill --shape slate:2 --dim 3 --count 30 --color f00 -o a.csv -o prototypes=a.obj");
    EXPECT_THAT(run.err, HasSubstr("Rocks keep their own colours"));
    const std::string placements = read_file(folder / "a.csv");
    EXPECT_THAT(placements, HasSubstr(",slate_"));
    const std::string shapes = read_file(folder / "a.obj");
    const std::vector<std::string_view> rows = split(trim(placements), "\n");
    ASSERT_EQ(rows.size(), 31);
    for (const std::string_view row : std::span(rows).subspan(1))
        EXPECT_THAT(shapes, HasSubstr(fmt::format("\no {}\n", split(row, ",")[1])));
}

}  // namespace
}  // namespace tafoni::test
