// `tafoni bake`: valid tiles, shards, resuming, and refusals.
#include "cli/program.h"

#include <fmt/format.h>

namespace tafoni::test {
namespace {

using testing::HasSubstr;

class Baking : public Program {
protected:
    /// The output of tests/tools/check_tileset.js: any faults, and the number of tiles.
    std::string faults_of(const std::string& tileset) {
        const Finished run =
            run_program({"node", source_directory() / "tests/tools/check_tileset.js", folder / tileset});
        return run.out + run.err;
    }

    /// Gives levels of 1, 2 and 6 tiles, some of them clipped by the window.
    const std::string window =
        "bake terrain --method fractal --sea-level -3km --origin 100,-1000 --spacing 1 --samples 601x301 ";
};

TEST_F(Baking, SaysWhatItWillWriteAndComesClose) {
    EXPECT_THAT(succeed(window + "--dry-run -o out/"), HasSubstr("9 tiles, 9 still to make"));
    EXPECT_FALSE(std::filesystem::exists(folder / "out"));
    const auto expect_as_planned = [&](const std::string& job) {
        const std::string plan = succeed(job + " --json --dry-run");
        const std::string done = succeed(job + " --json");
        EXPECT_NEAR(
            numbers_from(plan, "report['estimated-bytes']")[0] / numbers_from(done, "report.bytes")[0], 1,
            0.2);
        return from_json(done, "[report.tiles, report.written, report.complete]");
    };
    const std::string plain = window + "--no-compress-tiles -o out/";
    EXPECT_EQ(expect_as_planned(plain), "9,9,true");
    EXPECT_EQ(from_json(succeed(plain + " --json"), "[report.missing, report.written]"), "0,0");
    EXPECT_THAT(expect_as_planned("bake terrain --preset hills --spacing 4 --samples 513 -o small/"),
                HasSubstr("true"));
}

TEST_F(Baking, ReportsWhatTheGeneratorRemarksOn) {
    const auto remarks_on = [&](const std::string& command) {
        return from_json(succeed(command + " --dry-run --json -o out/"), "report.remarks");
    };
    EXPECT_THAT(remarks_on(window + "--outside sea"), HasSubstr("--outside and --cell change nothing"));
    EXPECT_THAT(remarks_on("bake planet --method fractal --lakes 1"), HasSubstr("Only --method eroded"));
    EXPECT_EQ(remarks_on("bake planet --method fractal"), "");
}

TEST_F(Baking, WritesValidTilesWithinTheirVolumes) {
    succeed(window + "-o land/");
    succeed("bake planet --method fractal --levels 0 -o globe/");
    // A narrow strip, with enough levels to need an external tileset.
    succeed(
        "bake terrain --method fractal --origin 0,0 --spacing 1 --samples 4100x9 --levels 3..5 -o strip/");
    EXPECT_EQ(faults_of("land/tileset.json"), "9 tiles\n");
    EXPECT_EQ(faults_of("globe/tileset.json"), "10 tiles\n");
    EXPECT_EQ(faults_of("strip/tileset.json"), "31 tiles\n");
    EXPECT_TRUE(std::filesystem::exists(folder / "strip/tiles/4/0/0.json"));
    expect_valid("land/tiles/2/2/1.glb");
    expect_valid("globe/tiles/0/7/0.glb");

    shell("cp globe/tiles/0/7/0.glb globe/tiles/0/2/0.glb");
    EXPECT_THAT(faults_of("globe/tileset.json"), HasSubstr("0/2/0.glb lies outside"));
}

TEST_F(Baking, CompressesTilesToAThirdAndHardlyMovesThem) {
    const std::string job = "bake terrain --preset hills --spacing 4 --samples 257 --levels 0 --json ";
    const auto bytes_of = [&](const std::string& flags) {
        return numbers_from(succeed(job + flags), "report.bytes")[0];
    };
    EXPECT_LT(bytes_of("-o small/"), bytes_of("--no-compress-tiles -o plain/") / 3);
    const std::string report =
        run_program({"node", source_directory() / "tests/tools/compare_meshes.js",
                     folder / "small/tiles/0/0/0.glb", folder / "plain/tiles/0/0/0.glb"})
            .out;
    EXPECT_EQ(from_json(report, "report.sameTriangles"), "true");
    const std::vector<double> errors = numbers_from(report, "[report.position, report.normal, report.uv]");
    EXPECT_GT(errors[0], 0);
    EXPECT_LE(errors[0], 4.0 / 256);
    EXPECT_LE(errors[1], 0.004);
    EXPECT_LE(errors[2], 1e-5);
    expect_valid("plain/tiles/0/0/0.glb");
}

TEST_F(Baking, WritesTheHeightsOfTheWindowAsGeoTiff) {
    const std::string flags =
        "terrain in/hill.csv --method fractal --cell 64 --origin 0,0 --spacing 1 --samples 513x257 ";
    succeed("bake " + flags + "--format tif -o out/");
    succeed(flags + "-o whole.tif");
    ASSERT_EQ(shell("gdalbuildvrt -q all.vrt out/tiles/1/*/*.tif").status, 0);
    EXPECT_TRUE(read_with_gdal(folder / "all.vrt") == read_with_gdal(folder / "whole.tif"));
}

TEST_F(Baking, WritesThePlanetsMapAsGeoTiff) {
    succeed("bake planet --method fractal --format tif --levels 0 -o out/");
    succeed("planet --method fractal --pixels 512 -o whole.tif");
    ASSERT_EQ(shell("gdalbuildvrt -q all.vrt out/tiles/0/*/*.tif").status, 0);
    EXPECT_TRUE(read_with_gdal(folder / "all.vrt") == read_with_gdal(folder / "whole.tif"));
}

TEST_F(Baking, GivesTheSameBytesFromShardsAndFromItsOwnRecipe) {
    succeed(window + "--threads 1 -o whole/");
    succeed(window + "--shard 2/3 -o shards/");
    EXPECT_FALSE(std::filesystem::exists(folder / "shards/tileset.json"));
    EXPECT_EQ(
        shell("tafoni " + window +
              "--shard 0/3 -o shards/ & tafoni bake shards/recipe.toml --shard 1/3 -o shards/ && wait $!")
            .status,
        0);
    EXPECT_EQ(files_in("shards"), files_in("whole"));
}

TEST_F(Baking, ResumesAfterBeingInterruptedOrKilled) {
    const std::string job =
        "bake terrain --method fractal --origin 0,0 --spacing 1 --samples 2049x9 --threads 1 ";
    succeed(job + "-o whole/");
    for (const auto& [signal, status] : {std::pair("TERM", 130), {"KILL", 137}}) {
        const Finished run =
            shell(fmt::format("tafoni {0} -o {1}/ & while [ ! -d {1}/tiles ] && kill -0 $!; do :; done; "
                              "kill -{1} $!; wait $!",
                              job, signal));
        EXPECT_EQ(run.status, status);
        succeed(fmt::format("{} -o {}/", job, signal));
        EXPECT_EQ(files_in(signal), files_in("whole"));
    }
}

TEST_F(Baking, AddsLevelsToWhatIsThere) {
    succeed(window + "-o whole/");
    succeed(window + "--levels 0..1 -o grown/");
    EXPECT_EQ(from_json(succeed(window + "--json -o grown/"), "report.written"), "6");
    EXPECT_EQ(files_in("grown"), files_in("whole"));
    succeed(window + "--levels 1 -o grown/");
    EXPECT_EQ(files_in("grown"), files_in("whole"));
}

TEST_F(Baking, SweepsUpOnlyInFinishedLevels) {
    succeed(window + "--levels 0 -o out/");
    for (const char* level : {"0", "1"})
        write_file(folder / "out/tiles" / level / "0/.tafoni-1.part", "half");
    succeed(window + "--levels 0 -o out/");
    EXPECT_EQ(shell("find out -name '*.part'").out, "out/tiles/1/0/.tafoni-1.part\n");
}

TEST_F(Baking, RefusesWhatWouldMixOrLoseFiles) {
    const std::string hill =
        "bake terrain in/hill.csv --cell 30 --method fractal --format tif --levels 0 -q ";
    succeed(hill + "-o out/");
    expect_failure("terrain --method fractal --samples 9 -q -o out/", 2, "holds a bake");
    expect_failure(hill + "--seed 2 -o out/", 2, "another recipe");
    expect_failure(hill + "--format 3dtiles -o out/", 2, "another recipe or format");
    expect_failure(hill + "-o in/", 2, "holds other files");
    expect_failure(hill + "-o in/hill.csv", 2, "not a folder");
    write_file(folder / "in/hill.csv", "1,20,3,9\n40,91,60,8\n7,80,9,7\n5,6,7,8\n");
    expect_failure(hill + "-o out/", 2, "another recipe");

    const std::string bake_dem = "bake terrain a.tif --method fractal --format tif --levels 0 -q -o placed/";
    const std::string place = "gdal_create -q -outsize 4 4 -burn 9 -a_ullr 0 120 120 0 a.tif -a_srs EPSG:";
    shell(place + "32633");
    succeed(bake_dem);
    shell(place + "32610");
    expect_failure(bake_dem, 2, "another recipe");

    expect_failure(window, 2, "-o tiles/");
    expect_failure(window + "--shard 3/3 -o new/", 2, "no shard 3/3");
    expect_failure(window + "--levels 0..50 -o new/", 2, "no levels 0..50");
    expect_failure("bake planet --method fractal --levels 0..14 -q -o new/", 1, "the disk has");
    expect_failure("bake rock -o new/", 2, "Only terrain and planets");
}

TEST_F(Baking, MakesATileAgainThatWasCutShort) {
    for (const std::string format : {"3dtiles", "tif"}) {
        const std::string job = fmt::format("{}--levels 0 --format {} --json -o {}/", window, format, format);
        succeed(job);
        const auto whole = files_in(format);
        const auto tile = folder / format / (format == "tif" ? "tiles/0/0/0.tif" : "tiles/0/0/0.glb");
        const std::uintmax_t size = std::filesystem::file_size(tile);
        for (const std::uintmax_t length : {std::uintmax_t{3}, size / 2, size - 300, size - 2}) {
            std::filesystem::resize_file(tile, length);
            EXPECT_EQ(from_json(succeed(job), "report.written"), "1") << format << " " << length;
            EXPECT_EQ(files_in(format), whole);
        }
    }
}

TEST_F(Baking, KeepsEveryFinishedLevelInTheIndex) {
    succeed(window + "--levels 0 -o out/");
    succeed(window + "--levels 2 -o out/");
    EXPECT_EQ(faults_of("out/tileset.json"), "7 tiles\n");
    succeed(window + "--levels 0 -o out/");
    EXPECT_EQ(faults_of("out/tileset.json"), "7 tiles\n");
}

}  // namespace
}  // namespace tafoni::test
