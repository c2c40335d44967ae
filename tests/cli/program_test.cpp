// End-to-end tests of the program's flags, recipes, reports, errors and help.
#include <tafoni/recipe/presets.h>

#include "cli/program.h"
#include "support/external_checkers.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <set>

namespace tafoni::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Key;
using testing::Not;
using testing::StartsWith;

const std::string small_terrain = "terrain --method fractal --samples 33 ";

TEST_F(Program, RefinesARealDem) {
    SKIP_WITHOUT_DATA();
    const fs::path dem = data_file("elevation/white_mountains.tif");
    constexpr int refinement = 8;  // The DEM's cells are 80 m.
    succeed("terrain '" + dem.string() + "' --method fractal --spacing 10 --samples 181 -o out/");
    EXPECT_THAT(files_in("out"), testing::IsSupersetOf({Key("height.tif"), Key("mesh.glb"),
                                                        Key("preview.png"), Key("recipe.toml")}));

    const Grid<float> nodes = read_with_gdal(dem);
    const Grid<float> heights = read_with_gdal(folder / "out/height.tif");
    ASSERT_EQ(heights.size(), 181U * 181U);
    for (int row = 0; row < heights.height(); row += refinement) {
        for (int column = 0; column < heights.width(); column += refinement) {
            ASSERT_EQ(heights(column, row), nodes(column / refinement, row / refinement))
                << column << "," << row;
        }
    }
    const GltfReport findings = validate_gltf(folder / "out/mesh.glb");
    EXPECT_EQ(findings.errors + findings.warnings, 0) << findings.messages;
}

TEST_F(Program, MakesTheSameBytesAfterTheFolderMoves) {
    succeed("terrain in/hill.csv --method fractal --cell 100 --spacing 7 --seed moss -o in/a/ -o in/a/h.png");
    fs::rename(folder / "in", folder / "moved");
    succeed("make moved/a/recipe.toml -o moved/b/ -o moved/b/h.png");
    EXPECT_EQ(files_in("moved/b"), files_in("moved/a"));
    succeed("make moved/b/recipe.toml -o moved/b/");
    EXPECT_EQ(files_in("moved/b"), files_in("moved/a"));
}

TEST_F(Program, MakesTheSameBytesFromAPlaceThatItChose) {
    succeed(small_terrain + "--seed 7 -o a/ -o a/h.r16");
    EXPECT_THAT(read_file(folder / "a/recipe.toml"),
                AllOf(HasSubstr("\norigin = ["), HasSubstr("\noutput-range = [")));
    succeed("make a/recipe.toml -o b/ -o b/h.r16");
    EXPECT_EQ(files_in("b"), files_in("a"));
}

TEST_F(Program, MakesTheSameBytesOnAnyThreadsAndVectors) {
    const std::string job = "tafoni terrain --method fractal --samples 300x270 --spacing 12 ";
    ASSERT_EQ(shell(job + "--threads 1 -o one/").status, 0);
    ASSERT_EQ(shell(job + "--threads 4 -o four/").status, 0);
    EXPECT_EQ(files_in("four"), files_in("one"));
    for (const std::string simd : {"scalar", "sse4", "avx2", "avx512"}) {
        ASSERT_EQ(shell(fmt::format("TAFONI_SIMD={0} {1} -o {0}/", simd, job)).status, 0);
        EXPECT_EQ(files_in(simd), files_in("one")) << simd;
    }
}

TEST_F(Program, ObeysTheVectorCap) {
    EXPECT_THAT(shell("TAFONI_SIMD=scalar tafoni " + small_terrain + "--json -o a.r32").out,
                HasSubstr(R"("simd": "scalar")"));
    const Finished wrong = shell("TAFONI_SIMD=avx3 tafoni " + small_terrain);
    EXPECT_EQ(wrong.status, 2);
    EXPECT_THAT(wrong.err, HasSubstr("TAFONI_SIMD: Unknown vector width 'avx3'"));
}

TEST_F(Program, LetsFlagsOverrideARecipe) {
    write_file(folder / "a.toml", "generator = 'terrain'\nseed = 5\nsamples = 9\nspacing = '2km'");
    succeed("make --seed 6 a.toml --method fractal --origin -5km,-3km -o b.toml");
    EXPECT_THAT(read_file(folder / "b.toml"), AllOf(HasSubstr(R"(seed = "6")"), HasSubstr("spacing = 2000.0"),
                                                    HasSubstr("origin = [-5000.0, -3000.0]")));
}

TEST_F(Program, WritesErodedLandThatRemakesToTheByte) {
    write_file(folder / "a.toml",
               "generator = 'terrain'\nelevation = 'in/hill.csv'\ncell = 300\nsamples = 70\n"
               "[[landmarks]]\nat = [500, 200]\npatch = 'in/hill.csv'\n[[landmarks]]\nat = [90, 700]\nheight "
               "= -3\n");
    const std::string extras = " -o flow={0}/ -o rivers={0}/ -o weights={0}/ -o biome={0}/biome.tif";
    succeed("make a.toml -o one/" + fmt::format(fmt::runtime(extras), "one"));
    succeed("make one/recipe.toml --threads 1 -o two/" + fmt::format(fmt::runtime(extras), "two"));
    EXPECT_EQ(files_in("one"), files_in("two"));
    EXPECT_EQ(files_in("one").size(), 13);
    EXPECT_EQ(from_json(read_file(folder / "one/biome.legend.json"), "report[8].name"), "forest");
    const test::GltfReport findings = test::validate_gltf(folder / "one/mesh.glb");
    EXPECT_EQ(findings.errors + findings.warnings, 0) << findings.messages;
}

TEST_F(Program, PresetsDiffer) {
    std::set<std::string> pictures;
    for (const std::string preset :
         {"alps", "badlands", "canyons", "desert", "dunes", "fjords", "hills", "islands", "lakeland"}) {
        succeed("terrain --samples 33 --spacing 4096 --origin 0,0 -o color=a.png --preset " + preset);
        pictures.insert(read_file(folder / "a.png"));
    }
    EXPECT_EQ(pictures.size(), 9);
}

TEST_F(Program, SaysWhenAWindowShowsNothing) {
    EXPECT_THAT(succeed(small_terrain + "in/hill.csv --origin 300km,0 --json"),
                HasSubstr("misses the input"));
    EXPECT_THAT(succeed(small_terrain + "--sea-level 9km --json"), HasSubstr("all sea"));
    EXPECT_THAT(succeed(small_terrain + "--json"), Not(HasSubstr("all sea")));
}

TEST_F(Program, WritesNoHalfOfASetThatDoesNotFit) {
    expect_failure("terrain --method fractal --samples 1025 --memory 20MB -o out/", 2, "--memory");
}

TEST_F(Program, SaysWhenARecipeOverridesThePreset) {
    const std::string preset(presets_of(find_generator("terrain")).front().name);
    succeed(small_terrain + "-o plain.toml");
    succeed(small_terrain + "-o preset.toml --preset " + preset);
    EXPECT_NE(read_file(folder / "preset.toml"), read_file(folder / "plain.toml"));
    EXPECT_THAT(shell("tafoni make plain.toml -o again.toml --preset " + preset).err,
                HasSubstr("changes nothing"));
    EXPECT_EQ(read_file(folder / "again.toml"), read_file(folder / "plain.toml"));
}

TEST_F(Program, NamesANewFolderAfterGeneratorAndSeed) {
    EXPECT_THAT(succeed(small_terrain), ContainsRegex("terrain-1/height.tif +[0-9]+ kB +height"));
    EXPECT_THAT(succeed(small_terrain), HasSubstr("terrain-1-2/recipe.toml"));
    EXPECT_EQ(files_in("terrain-1-2"), files_in("terrain-1"));
}

TEST_F(Program, ReportsAsJson) {
    const Finished run =
        shell("tafoni " + small_terrain + "--output-range -9000..-8000 --threads 1 --json -o a.r16 -o a.r32");
    EXPECT_THAT(run.err, IsEmpty());
    EXPECT_EQ(from_json(run.out, "Object.keys(report)"),
              "generator,facts,items,files,import,remarks,seconds,threads,simd");
    EXPECT_EQ(from_json(run.out, "[report.generator, report.facts.samples, report.threads]"),
              "terrain,33,33,1");
    EXPECT_EQ(from_json(run.out, "JSON.stringify(report.files)"),
              R"([{"layer":"height","path":"a.r16","bytes":2178,"range":[-9000,-8000]},)"
              R"({"layer":"height","path":"a.r32","bytes":4356,"range":null}])");
    EXPECT_THAT(from_json(run.out, "report.remarks"), HasSubstr("1089 samples lay outside"));
}

TEST_F(Program, PrintsNotesAndNoBarUnlessQuiet) {
    const std::string job = "tafoni " + small_terrain + "--output-range -9000..-8000 -o a.r16";
    EXPECT_THAT(shell(job).err, AllOf(StartsWith("Note: a.r16: 1089 samples"), Not(HasSubstr("\r"))));
    const Finished quiet = shell(job + " --quiet");
    EXPECT_THAT(quiet.out + quiet.err, IsEmpty());
}

TEST_F(Program, FailsIfItCannotPrintItsReport) {
    expect_failure("presets > /dev/full", 1, "Cannot write to standard output");
}

TEST_F(Program, RefusesAWrongFlagWithStatus2) {
    const std::string preset(presets_of(find_generator("terrain")).front().name);
    expect_failure("terain", 2, "Unknown command 'terain'. Did you mean 'terrain'?");
    expect_failure("--seed 2 terrain", 2, "The command comes before any flag");
    expect_failure("presets terain", 2, "Did you mean 'terrain'?");
    expect_failure("make", 2, "make needs a recipe");
    expect_failure("inspect", 2, "inspect needs a file");
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"--spaceing=3", "Unknown flag '--spaceing'. Did you mean '--spacing'?"},
        {"-seed 3", "Unknown flag '-seed'. Did you mean '--seed'?"},
        {"--preset " + preset + "x", "Did you mean '" + preset + "'?"},
        {"--method fractl", "Did you mean 'fractal'?"},
        {"--set sea-levle=1", "Did you mean 'sea-level'?"},
        {"--set seed", "Write --set seed=VALUE"},
        {"-o hieght=a.tif", "Did you mean 'height'?"},
        {"-o a.gbl", "Did you mean '.glb'?"},
        {"-o height=", "An output has no path"},
        {"-o", "-o needs a value"},
        {"--seed --quiet", "--seed needs a value"},
        {"--seed= --quiet", "--seed needs a value"},
        {"--quiet=false", "--quiet takes no value"},
        {"--input-range 9", "--input-range: '9' will not do. It takes LOW..HIGH"},
        {"--spacing 1 --size 1km", "at most 2 of samples, spacing or size"},
        {"--threads 1.5", "--threads: '1.5' will not do"},
        {"--memory 500", "such as 500MB"},
        {"in/hill.csv out/", "Unexpected argument 'out/'"},
        {"''", "The input's name is empty"},
        {"a.toml", "Run it with 'tafoni make a.toml'"},
    };
    for (const auto& [arguments, words] : cases) expect_failure(small_terrain + arguments, 2, words);
}

TEST_F(Program, RefusesAnOversizeWindowWithStatus2) {
    expect_failure("terrain --method fractal --samples 100000 -o a.tif", 2, "65537");
    expect_failure("terrain --method fractal --size 1000km --spacing 1 -o a.tif", 2, "65537");
    expect_failure("terrain --method fractal --samples 4097 --memory 100MB -o a.glb", 2, "budget is 100 MB");
}

TEST_F(Program, RefusesABadFileWithStatus1) {
    const std::string opening = "generator = 'terrain'\nmethod = 'fractal'\n";
    write_file(folder / "value.toml", opening + "roughness = -1");
    write_file(folder / "window.toml", opening + "size = '1000km'\nspacing = 1");
    expect_failure("make value.toml", 1, "value.toml, line 3: roughness: -1 is out of range");
    expect_failure("make window.toml", 1, "window.toml: ");
    expect_failure("make absent.toml", 1, "absent.toml");
    expect_failure(small_terrain + "absent.tif", 1, "absent.tif");
    expect_failure(small_terrain + "-o in/hill.csv/a.tif", 1, "is not a folder");
}

TEST_F(Program, NoticesThatAnInputChanged) {
    succeed("terrain in/hill.csv --method fractal --cell 100 --spacing 10 -o a.toml");
    write_file(folder / "in/hill.csv", "1,2\n3,4\n");
    expect_failure("make a.toml", 1, "in/hill.csv has changed since the recipe was saved");
    succeed("make a.toml --elevation in/hill.csv -o a.toml");
    fs::remove(folder / "in/hill.csv");
    expect_failure("make a.toml", 1, "in/hill.csv is missing");
}

TEST_F(Program, KeepsAHandWrittenRecipe) {
    write_file(folder / "recipe.toml", "# Mine\ngenerator = 'terrain'\nmethod = 'fractal'\nsamples = 9");
    expect_failure("make recipe.toml -o .", 2, "would overwrite the input recipe.toml");
}

TEST_F(Program, LeavesNoPartialFileWhenInterrupted) {
    write_file(folder / "out/a.asc", "the earlier result");
    const auto before = files_in("out");
    for (const std::string signal : {"INT", "TERM"}) {
        // A shell has its background jobs ignore SIGINT. The job is signalled once its file has been begun.
        const Finished run = shell(
            "env --default-signal=INT tafoni terrain --method fractal --samples 16385 -o out/a.asc & "
            "while [ $(ls -A out | wc -l) = 1 ] && kill -0 $!; do sleep 0.01; done; "
            "kill -" +
            signal + " $!; wait $!");
        EXPECT_EQ(run.status, 130) << signal;
        EXPECT_EQ(run.err, "tafoni: Cancelled.\n");
        EXPECT_EQ(files_in("out"), before);
    }
}

TEST_F(Program, InspectsAnElevationFile) {
    EXPECT_THAT(
        succeed("inspect in/hill.csv --cell 2km"),
        AllOf(HasSubstr("4 x 4 samples, 2000 m apart"), HasSubstr("6000 x 6000 m"), HasSubstr("1..90 m")));
    EXPECT_EQ(from_json(succeed("inspect in/hill.csv --cell 5 --json"),
                        "[report.samples, report.spacing, report.heights]"),
              "4,4,5,1,90");
    write_file(folder / "peak.csv", "0,0,9\n0,0,0\n");
    EXPECT_THAT(succeed("inspect peak.csv --cell 30"), ContainsRegex("summit +60,0"));
    succeed(small_terrain + "-o a.png");
    EXPECT_THAT(succeed("inspect a.png --cell 1 --input-range -100..900"),
                ContainsRegex("heights +-(100|99)"));
}

TEST_F(Program, InspectsARecipe) {
    write_file(folder / "in/a.toml", "generator = 'terrain'\nelevation = 'hill.csv'\ncell = '2km'");
    EXPECT_THAT(succeed("inspect in/a.toml"), AllOf(HasSubstr(R"(path = "hill.csv")"),
                                                    HasSubstr("cell = 2000.0"), HasSubstr("roughness = ")));
    EXPECT_EQ(from_json(succeed("inspect in/a.toml --json"), "report.parameters['elevation.cell']"), "2000");
    expect_failure("inspect in/a.toml --cell 1", 2, "holds its own reading options");
}

TEST_F(Program, ListsThePresets) {
    const std::string text = succeed("presets");
    const std::string names = from_json(succeed("presets terrain --json"), "report.terrain");
    std::vector<std::string_view> expected;
    for (const Preset& preset : presets_of(find_generator("terrain"))) {
        EXPECT_THAT(text, AllOf(HasSubstr(preset.name), HasSubstr(preset.summary().substr(0, 40))));
        expected.push_back(preset.name);
    }
    EXPECT_EQ(split(names, ","), expected);
}

TEST_F(Program, OpensEveryHelpPageWithExamples) {
    for (const char* arguments :
         {"", "--help", "help make", "terrain -h", "inspect --help", "presets --help"}) {
        EXPECT_THAT(succeed(arguments), StartsWith("Examples:\n  tafoni ")) << arguments;
    }
    const std::string help = succeed("terrain --help");
    for (const LayerInfo& layer : find_generator("terrain").layers) {
        EXPECT_THAT(help.substr(help.find("\nLayers:")), HasSubstr(fmt::format("\n  {} ", layer.name)));
    }
    EXPECT_THAT(succeed("--version"), testing::MatchesRegex("tafoni [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST_F(Program, HasEveryFlagInTheManual) {
    for (const Generator& generator : generators()) {
        const std::string manual = read_file(source_directory() / "docs/command-line.md") +
                                   read_file(source_directory() / fmt::format("docs/{}.md", generator.name));
        const std::string flags =
            shell(fmt::format("tafoni {} --help | grep -o -e '--[a-z][a-z-]*'", generator.name)).out;
        ASSERT_THAT(flags, HasSubstr("--seed"));
        for (const std::string_view flag : split(trim(flags), "\n")) {
            EXPECT_TRUE(testing::Value(manual, ContainsRegex(fmt::format("{}[^a-z-]", flag)))) << flag;
        }
    }
}

}  // namespace
}  // namespace tafoni::test
