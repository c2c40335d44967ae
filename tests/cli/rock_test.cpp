// `tafoni rock`, checked through the files that it writes.
#include <tafoni/recipe/presets.h>

#include "cli/program.h"
#include "support/mesh_checks.h"

#include <fmt/format.h>

#include <cstdlib>

namespace tafoni::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;

class RockProgram : public Program {
protected:
    /// Writes a GLB of each preset, and returns the file names.
    std::vector<std::string> write_presets() {
        std::vector<std::string> files;
        for (const Preset& preset : presets_of(find_generator("rock"))) {
            files.push_back(std::string(preset.name) + ".glb");
            succeed("rock --pixels 64 --triangles 400 --preset " + std::string(preset.name) + " -o " +
                    files.back());
        }
        return files;
    }
};

TEST_F(RockProgram, WritesTheDefaultSetAndTheSameAgainFromItsRecipe) {
    const std::string report =
        succeed("rock --preset slate --size 2 --axes 4:3:1 --triangles 600,100 --pixels 128 -o a/");
    EXPECT_THAT(report,
                testing::ContainsRegex("genome +[0-4]{8}(-[0-4]{8}){4}\n +mass .*\n +volume .*inertia"));
    EXPECT_THAT(files_in("a"), ElementsAre(Key("collider.glb"), Key("mesh_LOD0.glb"), Key("mesh_LOD1.glb"),
                                           Key("preview.png"), Key("recipe.toml")));
    for (const char* name : {"a/collider.glb", "a/mesh_LOD0.glb", "a/mesh_LOD1.glb"}) expect_valid(name);
    EXPECT_EQ(read_solids(folder / "a/mesh_LOD1.glb").at(0).size(), 100);
    succeed("make a/recipe.toml --threads 1 -o b/");
    EXPECT_EQ(files_in("a"), files_in("b"));
}

TEST_F(RockProgram, GivesEachRockOfAKitAFileThatTheCountDoesNotChange) {
    const std::string small = "rock --size 1..3 --triangles 100 --pixels 64 ";
    succeed(small + "--count 2 --first 6 -o few/");
    succeed(small + "--count 9 -o mesh=many/ -o row.obj");
    EXPECT_THAT(files_in("few"),
                ElementsAre(Key("colliders/rock_006.glb"), Key("colliders/rock_007.glb"), Key("preview.png"),
                            Key("recipe.toml"), Key("rock_006.glb"), Key("rock_007.glb")));
    EXPECT_EQ(files_in("many").size(), 9);
    EXPECT_EQ(files_in("few").at("rock_007.glb"), files_in("many").at("rock_007.glb"));
    succeed(small + "--first 0 --name 'grey flint' -o mesh=one/");
    EXPECT_THAT(files_in("one"), ElementsAre(Key("grey flint_000.glb")));
    succeed("rock --count 3 --pixels 8192 --memory 50MB -o unpainted.stl");
    const std::vector<Soup> row = read_solids(folder / "row.obj");
    EXPECT_EQ(row.size(), 9);
    EXPECT_EQ(check_solids(row, box_soup({1, 1, 1})).overlapping, 0);
}

TEST_F(RockProgram, ReportsWhatTheFileHolds) {
    const std::string json = succeed(
        "rock --density 1000 --pixels 0 --fragments 5 --impact -0.4,0.2,0 --json -o f.obj -o collider=c.obj");
    const std::vector<Soup> fragments = read_solids(folder / "f.obj");
    ASSERT_EQ(fragments.size(), 5);
    double volume = 0;
    for (const Soup& fragment : fragments) {
        EXPECT_EQ(flaws_of(fragment), "");
        volume += volume_of(fragment);
    }
    EXPECT_NEAR(std::stod(from_json(json, "report.facts.mass")), 1000 * volume, 1e-3);
    EXPECT_NEAR(std::stod(from_json(json, "report.items[4].volume")), volume_of(fragments[4]), 1e-6);
    EXPECT_EQ(from_json(json, "report.items[4].inertia.length"), "6");
    EXPECT_EQ(read_solids(folder / "c.obj").size(), 5);
}

TEST_F(RockProgram, TakesBackTheGenomeThatItPrints) {
    const std::string genome =
        from_json(succeed("rock --pixels 0 --json -o a.stl -o skeleton=a.ply"), "report.facts.genome");
    succeed("rock --pixels 0 -o b.stl -o skeleton=b.ply --genome " + genome);
    EXPECT_EQ(read_file(folder / "a.stl"), read_file(folder / "b.stl"));
    EXPECT_EQ(read_file(folder / "a.ply"), read_file(folder / "b.ply"));
}

TEST_F(RockProgram, WritesValidGlbForEveryPresetAndForFragments) {
    for (const std::string& name : write_presets()) expect_valid(name);
    succeed(
        "rock --pixels 64 --triangles 400 --count 2 --fragments 9 -o broken.glb -o skeleton=skeleton.glb -o "
        "normal=n.png");
    succeed("rock --pixels 0 --triangles 20 -o bare.glb");
    for (const char* name : {"broken.glb", "skeleton.glb", "bare.glb"}) expect_valid(name);
    EXPECT_EQ(read_with_gdal(folder / "n.png").width(), 64);
}

TEST_F(RockProgram, WritesGlbThatBlenderOpensTextured) {
    if (!std::getenv("TAFONI_FULL_TESTS")) GTEST_SKIP() << "It needs Blender. Run scripts/test --full.";
    const std::vector<std::string> presets = write_presets();
    succeed("rock --pixels 0 --triangles 20 -o bare.glb");
    succeed("rock --pixels 64 --fragments 7 -o broken.glb");
    const std::string out = import_in_blender("*.glb");
    EXPECT_THAT(out, HasSubstr("bare.glb: 1 meshes, 20 triangles, []"));
    EXPECT_THAT(out, testing::ContainsRegex("broken.glb: 7 meshes, [0-9]+ triangles, .'Base Color'"));
    for (const std::string& name : presets) {
        const std::string normal = name == "low-poly.glb" ? "" : "'Normal', ";
        EXPECT_THAT(out, HasSubstr(fmt::format(
                             "{}: 1 meshes, 400 triangles, ['Base Color', 'Metallic', {}'Roughness']", name,
                             normal)));
    }
}

TEST_F(RockProgram, BreaksAMeshOfTheUsersOwn) {
    const std::string faces = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\n";
    write_file(folder / "open.obj", faces);
    write_file(folder / "closed.obj", faces + "f 2 3 4\n");
    succeed("rock closed.obj --fragments 4 -o shards.obj -o shards.glb -o again.toml");
    expect_valid("shards.glb");
    double volume = 0;
    for (const Soup& shard : read_solids(folder / "shards.obj")) volume += volume_of(shard);
    EXPECT_NEAR(volume, 1.0 / 6, 1e-6);
    succeed("make again.toml -o again.obj");
    EXPECT_EQ(read_file(folder / "again.obj"), read_file(folder / "shards.obj"));
    EXPECT_THAT(shell("tafoni rock closed.obj --size 9 -o big.obj").err, HasSubstr("keeps its size"));
    expect_failure("rock open.obj --fragments 4", 1, "open along 3 edges");
    expect_failure("rock closed.obj -o a.obj -o skeleton=s.obj", 2, "no skeleton");
}

TEST_F(RockProgram, ExplainsWhatIsWrong) {
    expect_failure("rock --triangles 10", 2, "from 20 to 200000");
    expect_failure("rock --triangles 100,500", 2, "largest first");
    expect_failure("rock --triangles 1.5", 2, "whole numbers with commas");
    expect_failure("rock --axes 3:2", 2, "A:B:C");
    expect_failure("rock --axes 50:2:1", 2, "10 times the shortest");
    expect_failure("rock --size 3..1", 2, "backwards");
    expect_failure("rock --genome 1234", 2, "4 digits");
    expect_failure("rock --pixels 16", 2, "at least 64");
    expect_failure("rock --pixels 0 -o a.obj -o color=c.png", 2, "--pixels 0");
    expect_failure("rock --name ../up", 2, "cannot begin a file");
    expect_failure("rock --preset granit", 2, "Did you mean 'granite'");
    expect_failure("rock --count 9000 -o all.glb", 2, "in place of a folder");
}

}  // namespace
}  // namespace tafoni::test
