// `tafoni pile`, checked through the files that it writes.
#include "cli/program.h"
#include "support/pile_checks.h"

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <set>

namespace tafoni::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;

/// Too small a heap to bury a rock, so that `merged` holds them all.
const std::string unburied = "--size 2.5 --no-cull ";

class PileProgram : public Program {
protected:
    /// Makes a pile of about 150 rocks.
    std::string small(const std::string& arguments) {
        return succeed("pile --size 3 --rock-size 0.5 --spread 3 --pixels 64 " + arguments);
    }

    void expect_sound(const std::string& mesh, const std::string& contacts,
                      const GroundHeight& ground = flat_ground) {
        const std::vector<Soup> rocks = read_solids(folder / mesh);
        const std::vector<ContactPoint> touching = read_contacts(folder / contacts);
        EXPECT_EQ(check_pile(rocks, touching, ground), PileFaults{}) << mesh;
        EXPECT_GE(contacts_per_rock(touching, rocks.size()), 3) << mesh;
    }
};

TEST_F(PileProgram, WritesTheDefaultSetSoundAtEveryLevelAndTheSameAgainFromItsRecipe) {
    small("--rock granite --set rock.lichen=0 --triangles 200,100,60 -o a/");
    EXPECT_THAT(files_in("a"), ElementsAre(Key("collider.glb"), Key("contacts.csv"), Key("mesh_LOD0.glb"),
                                           Key("mesh_LOD1.glb"), Key("mesh_LOD2.glb"), Key("placements.csv"),
                                           Key("preview.png"), Key("recipe.toml")));
    for (const char* name : {"a/mesh_LOD0.glb", "a/mesh_LOD1.glb", "a/mesh_LOD2.glb"})
        expect_sound(name, "a/contacts.csv");
    for (const char* name : {"a/mesh_LOD0.glb", "a/collider.glb"}) expect_valid(name);
    EXPECT_THAT(
        read_file(folder / "a/recipe.toml"),
        testing::AllOf(HasSubstr("speckle = 0.8"), HasSubstr("erosion = 0.4"), HasSubstr("at = \"auto\"")));
    succeed("make a/recipe.toml --threads 1 -o mesh=b/ -o contacts=b/");
    for (const auto& [name, hash] : files_in("b")) EXPECT_EQ(hash, files_in("a")[name]) << name;
}

TEST_F(PileProgram, WritesAShellForEachLevelAndPrefersItForAFile) {
    small("--shell 400,100 -o a/ -o one.glb");
    for (const auto& [name, budget] :
         {std::pair("a/shell_LOD0.glb", 400), {"a/shell_LOD1.glb", 100}, {"one.glb", 400}}) {
        expect_valid(name);
        const std::vector<Soup> solids = read_solids(folder / name);
        ASSERT_EQ(solids.size(), 1) << name;
        EXPECT_EQ(solids.front().size(), budget) << name;
    }
    EXPECT_EQ(files_in("a").count("mesh.glb"), 1);
}

TEST_F(PileProgram, GivesTheSameRocksAsObjectsAsOneMeshAndAsPlacements) {
    const std::string report =
        small(unburied + "--json -o a.obj -o merged=one.glb -o a.csv -o contacts=c.csv");
    expect_sound("a.obj", "c.csv");
    expect_valid("one.glb");
    const std::vector<Soup> rocks = read_solids(folder / "a.obj");
    const std::vector<Soup> merged = read_solids(folder / "one.glb");
    ASSERT_EQ(merged.size(), 1);
    double volume = 0;
    for (const Soup& rock : rocks) volume += volume_of(rock);
    EXPECT_NEAR(volume_of(merged[0]), volume, 1e-5 * volume);

    const std::string placements = read_file(folder / "a.csv");
    const std::vector<std::string_view> rows = split(trim(placements), "\n");
    ASSERT_EQ(rows.size(), rocks.size() + 1);
    for (std::size_t i = 0; i < rocks.size(); ++i) {
        const std::vector<std::string_view> row = split(rows[i + 1], ",");
        EXPECT_TRUE(holds(rocks[i], {*parse_number(row[2]), *parse_number(row[3]), *parse_number(row[4])}))
            << i;
    }
    EXPECT_THAT(report, HasSubstr(fmt::format("\"count\": {}", rocks.size())));
}

TEST_F(PileProgram, LeavesOnlyBuriedRocksOutOfTheMergedMesh) {
    succeed(
        "pile --region box --size 5 --rock-size 0.5 --spread 1.5 --triangles 20 --pixels 0 --no-cull -o "
        "a.obj -o merged=b.obj");
    std::set<std::array<double, 3>> merged_vertices;
    const auto rounded = [](const glm::dvec3& point) {
        return std::array{std::round(1e3 * point.x), std::round(1e3 * point.y), std::round(1e3 * point.z)};
    };
    const std::vector<Soup> merged = read_solids(folder / "b.obj");
    for (const auto& face : merged.at(0)) {
        for (const glm::dvec3& corner : face) merged_vertices.insert(rounded(corner));
    }
    const std::vector<Soup> rocks = read_solids(folder / "a.obj");
    std::size_t left_out = 0;
    for (const Soup& rock : rocks) {
        if (std::ranges::any_of(rock,
                                [&](const auto& face) { return merged_vertices.contains(rounded(face[0])); }))
            continue;
        ++left_out;
        const glm::dvec3 corner = rock[0][0];
        EXPECT_LT(std::max({std::abs(corner.x), corner.y - 2.5, std::abs(corner.z)}), 2.35);
    }
    EXPECT_GT(left_out, rocks.size() / 4);
}

TEST_F(PileProgram, StoresAShapeOnceHoweverManyRocksHaveIt) {
    succeed("pile --size 24 --rock-size 0.8..1 --triangles 60 --pixels 0 -o a.glb -o a.csv");
    const std::string placements = read_file(folder / "a.csv");
    const std::vector<std::string_view> rows = split(trim(placements), "\n");
    std::set<std::string_view> shapes;
    for (const std::string_view row : std::span(rows).subspan(1)) shapes.insert(split(row, ",")[1]);
    EXPECT_LT(shapes.size(), rows.size() * 3 / 4);
    const std::string glb = read_file(folder / "a.glb");
    EXPECT_EQ(split(glb, "\"POSITION\"").size() - 1, shapes.size());
}

TEST_F(PileProgram, TakesItsRegionPathAndGroundFromFiles) {
    write_file(folder / "path.csv", "x,z\n1,1\n3,1\n4,3\n");
    write_file(folder / "slope.csv", "0,1,2\n0,1,2\n0,1,2\n");
    write_file(
        folder / "disc.svg",
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>)");
    small(
        "--path path.csv --size 1x0.9x0.7 --ground slope.csv --cell 4 -o wall.obj -o contacts=wall.csv -o "
        "wall.toml");
    expect_sound("wall.obj", "wall.csv", [](double x, double /*z*/) { return x / 4; });
    small("--region disc.svg --height 0.5 -o disc.obj -o contacts=disc.csv -o disc.toml");
    expect_sound("disc.obj", "disc.csv");
    for (const std::string name : {"wall", "disc"}) {
        succeed(fmt::format("make {}.toml -o again.obj", name));
        EXPECT_EQ(files_in(".")["again.obj"], files_in(".")[name + ".obj"]);
    }
}

TEST_F(PileProgram, FillsRealMeshesAndStandsOnARealDem) {
    SKIP_WITHOUT_DATA();
    small("--region " + data_file("mesh/spot.obj").string() + " --size 4 -o cow.glb -o contacts=cow.csv");
    expect_sound("cow.glb", "cow.csv", nullptr);
    small("--size 4 --ground " + data_file("elevation/volcano.csv").string() +
          " --cell 10 -o contacts=c.csv");
    const std::vector<ContactPoint> contacts = read_contacts(folder / "c.csv");
    EXPECT_THAT(contacts, testing::Contains(testing::Field(&ContactPoint::b, -1)));
    EXPECT_NEAR(contacts.front().point.y, 161, 4);
}

TEST_F(PileProgram, RemarksOnWhatTheUserMayNotHaveMeant) {
    write_file(folder / "plot.geojson",
               R"({"type": "Polygon", "coordinates": [[[0, 0], [9, 0], [9, 9], [0, 0]]]})");
    const std::map<std::string, std::string> notes = {
        {"--region wall --size 5x1.5x0.1", "Most of the region is empty"},
        {"--region wall --size 3x3x0.6 --batter 20", "The sides meet at a height of 0.824 m"},
        {"--size 3 --ring 0.4", "only an arch"},
        {"--size 3 --triangles 40", "up to 60"},
        {"--size 3x1x3 --region plot.geojson", "--size auto"},
        {"--size 3 --ground in/hill.csv --cell 200 --at 1,300", "edge of the ground"},
    };
    for (const auto& [flags, note] : notes)
        EXPECT_THAT(shell("tafoni pile -o a.csv " + flags).err, HasSubstr(note));
    EXPECT_EQ(shell("tafoni pile -o a.csv").err, "");
}

TEST_F(PileProgram, SaysWhatIsWrongAndWritesNothing) {
    write_file(folder / "open.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nv 0 0 9\nf 1 3 2\nf 1 2 4\nf 1 4 3\n");
    expect_failure("pile --region open.obj -o out/", 1, "open along 3 edges");
    expect_failure("pile --size 0.2 --rock-size 1 -o out/", 2, "smaller than one rock");
    expect_failure("pile --size 2km -o out/", 2, "larger --rock-size");
    expect_failure("pile --region wal -o out/", 2, "Did you mean 'wall'?");
    expect_failure("pile --rock granit -o out/", 2, "Did you mean 'granite'?");
    expect_failure("pile --triangles 60,200 -o out/", 2, "fine to coarse");
    expect_failure("pile --pixels 0 -o color=c.png", 2, "no maps");
}

TEST_F(PileProgram, WritesGlbThatBlenderOpensTextured) {
    if (!std::getenv("TAFONI_FULL_TESTS")) GTEST_SKIP() << "It needs Blender. Run scripts/test --full.";
    small(unburied + "-o rocks.glb -o merged=one.glb");
    const std::string out = import_in_blender("rocks.glb one.glb");
    const std::size_t triangles = read_solids(folder / "one.glb").at(0).size();
    const std::string rest =
        fmt::format("meshes, {} triangles, ['Base Color', 'Metallic', 'Normal', 'Roughness']", triangles);
    EXPECT_THAT(out,
                HasSubstr(fmt::format("rocks.glb: {} {}", read_solids(folder / "rocks.glb").size(), rest)));
    EXPECT_THAT(out, HasSubstr("one.glb: 1 " + rest));
}

}  // namespace
}  // namespace tafoni::test
