// --target: sizes, guides, colliders, instancing and prints.
#include "cli/program.h"
#include "support/mesh_checks.h"
#include "support/stone_checks.h"

#include <fmt/format.h>

namespace tafoni::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Key;

const std::string dry_terrain = "terrain --method fractal --origin 0,0 --sea-level -9km ";
const std::string boulder_flags =
    " --scatter boulders --set scatter.0.shapes=2 --set scatter.0.triangles=80,20 --set "
    "scatter.0.pixels=64 ";

struct GeneratorCase {
    std::string arguments;
    /// A JavaScript expression on the report, for the number of objects that the GLB should hold.
    std::string objects;
};

const std::vector<GeneratorCase> generator_cases = {
    {"terrain --method fractal --size 16 --samples 33 --sea-level -9km --min-stone 0.5" + boulder_flags,
     "1 + report.facts.stones"},
    {"planet --method fractal --pixels 64 --subdivisions 3", "1"},
    {"rock --count 3 --triangles 200 --pixels 64", "3"},
    {"plant --preset fern --count 2 --pixels 64", "2"},
    {"pile --size 1.5 --triangles 40 --pixels 64", "report.facts.count"},
    {"fill --shape sphere --shape cube --count 40", "40"},
    {"belt --size 600 --shapes 2 --triangles 80 --pixels 64", "report.facts.count"},
};

class Targets : public Program {
protected:
    std::string load_in_three(const std::string& name) {
        return run_program({"node", source_directory() / "tests/tools/load_in_three.js", folder / name}).out;
    }

    std::string names_in(const std::string& name) {
        return from_json(load_in_three(name), "report.objects.map(each => each.name)");
    }

    std::string admesh(const std::string& name) { return shell("admesh " + name).out; }

    static auto is_closed() {
        return AllOf(ContainsRegex("Total disconnected facets +: +0 "),
                     ContainsRegex("Degenerate facets +: +0\n"), ContainsRegex("Facets reversed +: +0\n"),
                     ContainsRegex("Backwards edges +: +0\n"));
    }
};

/// The flags that an error message suggests for keeping the window's whole area.
std::string advice_in(const std::string& refusal) {
    const std::size_t start = refusal.find("--samples auto");
    return refusal.substr(start, refusal.rfind('.') - start);
}

TEST_F(Targets, RefuseASizeWithTheNearestThatWouldDo) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"unity --samples 1024",
         "Unity takes no terrain of 1024 x 1024 samples. Give --samples 513 or 1025."},
        {"unity --samples 20", "--samples 33."},
        {"unity --samples 6000", "--samples 4097 or 8193."},
        {"unity --samples 1000x500", "--samples 769x257 or 1025x513."},
        {"unity --size 1km --spacing 1", "--samples 513 or 1025."},
        {"unity --samples 1025 --tile-samples 100", "one of 33, 65, 129"},
        {"unreal --samples 1025", "--samples 1021 or 1055."},
        {"unreal --samples 1010x505",
         "Unreal takes no terrain of 1010 x 505 samples. Give --samples 1009x505 or 1017x509."},
        {"unreal --samples 2018", "--samples 2017 or 2033."},
        {"unity --samples 61x87 --spacing 10",
         "give --samples auto --spacing auto --size 600x860 --output-range auto"},
        {"unreal --samples 65537", "--samples 65281."},
        {"unreal --samples 2017 --tile-samples 505", ", or --tile-samples 2017."},
        {"unreal --samples 8161",
         "none of up to 8129 samples add up to 8161 x 8161. Give --samples 8129 or 8671."},
        {"godot --samples 1025x300", "--samples 1024x256 or 1280x512."},
        {"godot --samples 256 --spacing 0.1",
         "multiples of 0.25 m, up to 100, and this is 0.1. Give --spacing 0.25."},
        {"godot --samples 256 --spacing 1.3", "Give --spacing 1.25 or 1.5."},
        {"godot --samples 256 --spacing 128", "Give --spacing 100."},
        {"godot --samples 256 --size 10", "Give --spacing 0.25."},
        {"godot --size 2000km", "Give a smaller --size, or --spacing 100."},
        {"godot --samples 4352x256 --tile-samples 256", "Give --tile-samples a multiple of 512"},
        {"godot --tile-samples 300", "a multiple of 256, up to 16384"},
        {"web --tile-samples 513", "--tile-samples needs"},
        {"unrael", "Did you mean 'unreal'?"},
        {"print --print-size 100", "--print-size"},
    };
    for (const auto& [arguments, words] : cases)
        expect_failure(fmt::format("{}-o out/ --target {}", dry_terrain, arguments), 2, words);
}

TEST_F(Targets, ChooseASizeThatKeepsWhatWasAskedFor) {
    const auto window = [&](const std::string& arguments) {
        return numbers_from(succeed(dry_terrain + "--json -o a.toml --output-range 0..1 " + arguments),
                            "[report.facts.samples, report.facts.size]");
    };
    EXPECT_THAT(window("--target unreal --spacing 2"), ElementsAre(1009, 1009, 2016, 2016));
    EXPECT_THAT(window("--target unity --size 2kmx1km"), ElementsAre(1025, 513, 2000, 1000));
    EXPECT_THAT(window("--target unreal --size 2016x300"), ElementsAre(1009, 1009, 2016, 2016));
    EXPECT_THAT(window("--target godot --size 1023x300"), ElementsAre(1024, 512, 1023, 511));
    EXPECT_THAT(window("--target godot --size 500"), ElementsAre(1024, 1024, 511.5, 511.5));
    EXPECT_THAT(window("--target godot --size 300"), ElementsAre(1280, 1280, 319.75, 319.75));
    EXPECT_THAT(window("--target godot --size 1km --samples 512"), ElementsAre(512, 512, 1022, 1022));
    EXPECT_THAT(window("--target unity in/hill.csv --cell 1km"), ElementsAre(1025, 1025, 3000, 3000));
    EXPECT_THAT(window("--target unity in/hill.csv --cell 1km --spacing 20"),
                ElementsAre(257, 257, 5120, 5120));
    EXPECT_THAT(succeed(dry_terrain + "--json -o a.toml --target unreal --size 2kmx300"),
                HasSubstr("the window grows"));
}

TEST_F(Targets, ChooseASpacingThatTheEngineTakesAndSayThatTheWindowGrows) {
    const std::string report = succeed("terrain --method fractal --size 200 --target godot --json -o a.exr");
    EXPECT_EQ(from_json(report, "[report.facts.samples, report.import.facts['vertex-spacing']]"),
              "1024,1024,0.25");
    EXPECT_THAT(report, HasSubstr("from 200 x 200 m to 255.75 x 255.75 m"));
}

TEST_F(Targets, LeaveAnySpacingToAMeshAndAdviseOnARecipesHeights) {
    succeed(dry_terrain + "--target godot --samples 256 --spacing 1.3 -o a.glb -o a.toml");
    const std::string command = "make a.toml --target godot -o a.exr";
    const std::string report = succeed(command + " --json " + advice_in(shell("tafoni " + command).err));
    EXPECT_THAT(numbers_from(report, "report.facts.size"), testing::Each(testing::Ge(255 * 1.3)));
}

TEST_F(Targets, WriteOneTileThatIsLargerThanTheMemory) {
    const std::string job = dry_terrain + "--target godot --samples 2048 ";
    succeed(job + "-o height=held/");
    succeed(job + "-o height=streamed/ --memory 16MB");
    EXPECT_EQ(files_in("streamed"), files_in("held"));
}

TEST_F(Targets, SayWhenAPrintsFacetsWouldShow) {
    const std::string command = "tafoni rock --triangles 2000 --target print -o a.stl --print-size ";
    EXPECT_THAT(shell(command + "10cm").err, HasSubstr("facets"));
    EXPECT_THAT(shell(command + "1cm").err, testing::Not(HasSubstr("facets")));
}

TEST_F(Targets, GiveEpicsScaleAndPutSeaLevelAtZero) {
    succeed(dry_terrain +
            "--target unreal --samples 505 --spacing 30 --output-range -1000..3207 -o a.png -o a.txt");
    EXPECT_THAT(read_file(folder / "a.txt"), AllOf(ContainsRegex("scale +3000, 3000, 821.6796875\n"),
                                                   ContainsRegex("position +0, 0, 110350\n")));
    write_file(folder / "in/shore.csv", "0,0,0\n0,0,0\n0,-40,700\n");
    const std::string report =
        succeed(dry_terrain + "in/shore.csv --cell 252 --target unreal --samples 505 --json -o b.png");
    const std::vector<double> settings =
        numbers_from(report, "[report.import.facts.scale[2], report.import.facts.position[2]]");
    EXPECT_NEAR(settings[1] + (read_with_gdal(folder / "b.png")(0, 0) - 32768) / 128 * settings[0], 0,
                settings[0] / 128);
}

TEST_F(Targets, KeepOneRangeForATileMadeLaterAndSayWhatItClips) {
    const std::string first =
        succeed(dry_terrain + "--target unity --samples 65 --spacing 100 --json -o a.raw -o a.toml");
    EXPECT_EQ(from_json(first, "report.remarks"), "");
    const std::string neighbour = "make a.toml --origin 6400,0 --target unity --json -o b.raw";
    expect_failure(neighbour, 2, "--output-range -402..-181");
    const std::string later =
        succeed(neighbour + " --output-range " + from_json(first, "report.import.facts.heights.join('..')"));
    EXPECT_EQ(from_json(later, "report.import.facts.heights"),
              from_json(first, "report.import.facts.heights"));
    EXPECT_THAT(from_json(later, "report.remarks"), HasSubstr("were clipped"));
    const std::string west = read_file(folder / "a.raw");
    const std::string east = read_file(folder / "b.raw");
    for (std::size_t row = 0; row < 65; ++row)
        ASSERT_EQ(west.substr(row * 130 + 128, 2), east.substr(row * 130, 2));
}

TEST_F(Targets, NameTilesByEachEnginesRule) {
    succeed(dry_terrain + "--target unity --samples 65 --tile-samples 33 -o height=unity/");
    EXPECT_THAT(files_in("unity"), ElementsAre(Key("height_0_0.raw"), Key("height_0_1.raw"),
                                               Key("height_1_0.raw"), Key("height_1_1.raw")));
    succeed(dry_terrain +
            "--target unity --samples 33 --origin 1024,0 --output-range -5km..9km -o north_east.raw");
    succeed(dry_terrain + "--target unity --samples 65 --tile-samples 33 --output-range -5km..9km -o a.raw");
    EXPECT_EQ(read_file(folder / "a_1_1.raw"), read_file(folder / "north_east.raw"));
    succeed(dry_terrain + "--target unreal --samples 694x505 --tile-samples 505 -o height=unreal/");
    EXPECT_THAT(files_in("unreal"), ElementsAre(Key("height_x0_y0.png"), Key("height_x1_y0.png")));
    EXPECT_THAT(succeed(dry_terrain + "--target unity --samples 33 --json -o a.tif"),
                HasSubstr("Unity takes heights as .raw"));
}

TEST_F(Targets, TakeTheirOwnAdviceOnARecipeOfAnotherSize) {
    succeed(dry_terrain + "--samples 61x87 --spacing 10 -o a.toml");
    const std::string command = "make a.toml --target unity -o a.raw";
    const std::string report = succeed(command + " --json " + advice_in(shell("tafoni " + command).err));
    EXPECT_THAT(numbers_from(report, "report.facts.size"), ElementsAre(860, 860));
    EXPECT_THAT(report, testing::Not(HasSubstr("clipped")));
}

TEST_F(Targets, WarnOfTilesThatTheImporterWouldNotPlace) {
    const auto remarks = [&](const std::string& size) {
        const std::string job = dry_terrain + "--target godot --tile-samples 256 --spacing 32 --json ";
        return from_json(succeed(job + fmt::format("--samples {0} -o height={0}/", size)), "report.remarks");
    };
    EXPECT_EQ(remarks("512x256"), "");
    EXPECT_THAT(remarks("768x256"), HasSubstr("positions up to 8192"));
    EXPECT_THAT(remarks("256x768"), HasSubstr("positions up to 8192"));
}

TEST_F(Targets, WriteALandingSitesSetAndTheSameAgain) {
    succeed(
        "planet --method fractal --at 22,42 --samples 33 --spacing 1 --texture-pixels 64 --target unity -o "
        "a/" +
        boulder_flags);
    EXPECT_THAT(files_in("a"), IsSupersetOf({Key("IMPORT.txt"), Key("height.raw"), Key("weights.png"),
                                             Key("preview.png"), Key("prototypes/boulders_1_LOD1.glb")}));
    succeed("make a/recipe.toml --target unity -o b/");
    EXPECT_EQ(files_in("b"), files_in("a"));
}

TEST_F(Targets, PutCollidersWhereEachEngineLooksForThem) {
    const std::string kit = "rock --count 2 --triangles 300,60 --pixels 64 --target ";
    succeed(kit + "godot -o mesh=godot/");
    EXPECT_EQ(names_in("godot/rock_001_LOD0.glb"), "rock_001_LOD0,rock_001_LOD0_00-convcolonly");
    EXPECT_EQ(names_in("godot/rock_001_LOD1.glb"), "rock_001_LOD1");
    succeed(kit + "unreal -o mesh=unreal/");
    EXPECT_EQ(names_in("unreal/rock_000_LOD0.glb"), "rock_000_LOD0,UCX_rock_000_LOD0_00");
    expect_valid("unreal/rock_000_LOD0.glb");
    const std::vector<Soup> rock = read_solids(folder / "unreal/rock_000_LOD0.glb");
    EXPECT_GT(overlap_fraction(rock.at(0), rock.at(1)), 0.95);
    succeed(kit + "unity -o mesh=unity/ -o collider=unity/");
    EXPECT_EQ(names_in("unity/rock_000_LOD0.glb"), "rock_000_LOD0");
    EXPECT_LE(read_solids(folder / "unity/colliders/rock_000.glb").at(0).size(), 255);
    succeed("pile --size 1.5 --triangles 40 --pixels 64 --target unreal -o merged=pile/");
    EXPECT_THAT(names_in("pile/merged.glb"), testing::StartsWith("pile,UCX_pile_00"));
}

TEST_F(Targets, MirrorSpinsWithTheAxes) {
    const auto first_spin = [&](const std::string& target) {
        succeed("belt --size 600 -o spins=a.csv --target " + target);
        const std::string text = read_file(folder / "a.csv");
        return numbers_from("[" + std::string(split(text, "\n").at(1)) + "]", "report.slice(1)");
    };
    const std::vector<double> spin = first_spin("none");
    EXPECT_THAT(first_spin("blender"), ElementsAre(spin[0], -spin[2], spin[1]));
    EXPECT_THAT(first_spin("unreal"), ElementsAre(-spin[0], -spin[2], -spin[1]));
}

TEST_F(Targets, ThreeJsFindsEveryObjectOfEachGeneratorInItsPlace) {
    // Instancing changes the order, and rounds to floats.
    const std::string places =
        "['x', 'y', 'z'].map(axis => report.objects.reduce((sum, each) => sum + each.corner[axis] ** 2, 0))";
    for (const auto& [arguments, objects] : generator_cases) {
        const std::string expected = from_json(succeed(arguments + " --json -o plain.glb"), objects);
        succeed(arguments + " --target web -o web.glb");
        expect_valid("web.glb");
        const std::string plain = load_in_three("plain.glb");
        const std::string web = load_in_three("web.glb");
        EXPECT_EQ(from_json(plain, "[report.objects.length, report.draws]"), fmt::format("{0},{0}", expected))
            << arguments;
        EXPECT_EQ(from_json(web, "report.objects.length"), expected) << arguments;
        const std::vector<double> sums = numbers_from(plain, places);
        EXPECT_THAT(numbers_from(web, places),
                    testing::Pointwise(DoubleNear(1e-5 * std::ranges::max(sums)), sums))
            << arguments;
    }
    EXPECT_EQ(from_json(load_in_three("web.glb"), "report.draws"), "2");
}

TEST_F(Targets, BlenderFindsEveryObjectOfEachGenerator) {
    if (!std::getenv("TAFONI_FULL_TESTS")) GTEST_SKIP() << "scripts/test --full runs Blender";
    std::vector<std::string> lines;
    for (const auto& [arguments, objects] : generator_cases) {
        const std::string report =
            succeed(fmt::format("{} --target blender --json -o {}.glb", arguments, lines.size()));
        lines.push_back(fmt::format("{}.glb: {} objects", lines.size(), from_json(report, objects)));
    }
    const std::string counts = import_in_blender("*.glb", "count_in_blender.py");
    for (const std::string& line : lines) EXPECT_THAT(counts, HasSubstr(line));
}

TEST_F(Targets, AdmeshFindsEachGeneratorsPrintClosed) {
    for (const auto& [arguments, objects] : generator_cases) {
        if (arguments.starts_with("plant")) continue;  // Leaves enclose nothing.
        const std::string report = succeed(arguments + " --target print --print-size 8cm --json -o a.stl");
        EXPECT_THAT(admesh("a.stl"), AllOf(is_closed(), ContainsRegex("Min Z = +-?0\\.000000"),
                                           ContainsRegex("Max . = +(80\\.0000|79\\.9999)")))
            << arguments;
        EXPECT_NEAR(numbers_from(report, "Math.max(...report.import.facts['print-millimetres'])")[0], 80,
                    1e-9);
    }
    succeed("fill --shape star --shape ring --count 50 --target print -o flat.stl");
    EXPECT_THAT(admesh("flat.stl"), is_closed());
    succeed(dry_terrain + "--samples 9 -o open.stl");
    EXPECT_THAT(admesh("open.stl"), testing::Not(is_closed()));
}

TEST_F(Targets, PrintGroundAsOneSolidWithNorthAlongY) {
    succeed(
        "terrain in/hill.csv --method fractal --cell 100 --spacing 10 --max-error 1 --target print -o a/ -o "
        "a.obj" +
        boulder_flags);
    EXPECT_THAT(files_in("a"),
                ElementsAre(Key("IMPORT.txt"), Key("mesh.stl"), Key("preview.png"), Key("recipe.toml")));
    EXPECT_THAT(admesh("a/mesh.stl"), AllOf(is_closed(), ContainsRegex("Number of parts +: +1 ")));
    const Soup solid = read_solids(folder / "a.obj").at(0);
    EXPECT_EQ(flaws_of(solid), "");
    const auto height_at = [&](double x, double y) {
        double top = 0;
        for (const auto& triangle : solid) {
            for (const glm::dvec3& corner : triangle)
                top = glm::distance(glm::dvec2(corner), {x, y}) < 1e-3 ? std::max(top, corner.z) : top;
        }
        return top;
    };
    // The corners are 1 m in the north-west, 9 in the north-east and 5 in the south-west, at 1 to 3000.
    EXPECT_NEAR(height_at(100, 100) - height_at(0, 100), 8.0 / 3, 1e-3);
    EXPECT_NEAR(height_at(0, 0) - height_at(0, 100), 4.0 / 3, 1e-3);
}

TEST_F(Targets, BedStonesInAnAdaptiveMesh) {
    const std::string report = succeed(
        "terrain --method fractal --size 40 --samples 161 --max-error 2 --min-stone 0.3 --json -o a.glb -o "
        "a.toml" +
        boulder_flags);
    EXPECT_THAT(read_file(folder / "a.toml"), HasSubstr("max-error = 2.0"));
    const std::vector<Soup> solids = read_solids(folder / "a.glb");
    // The full grid has 51,200 triangles. Most of those that remain are for the stones to rest on.
    EXPECT_LT(solids.at(0).size(), 1000);
    const auto count = static_cast<std::size_t>(numbers_from(report, "report.facts.stones")[0]);
    ASSERT_GT(count, 200);
    const auto over_ground = above(solids[0]);
    const auto beside = [&](const glm::dvec3& corner) { return std::isnan(over_ground(corner)) ? 1 : 0; };
    std::size_t hidden = 0;
    for (const Soup& stone : std::span(solids).last(count)) {
        const auto [lowest, highest] = clearances(stone, over_ground);
        ASSERT_TRUE(lowest < 0 || clearances(stone, beside).second > 0);
        hidden += highest < 0 ? 1 : 0;
    }
    EXPECT_LT(hidden, count / 20);
}

}  // namespace
}  // namespace tafoni::test
