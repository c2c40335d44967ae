// Damaged inputs and failing disks give a message and an exit status, and lose none of the user's files.
#include "cli/program.h"

#include <fmt/format.h>

namespace tafoni::test {
namespace {

using testing::HasSubstr;

const std::string tiny_terrain = "terrain --method fractal --origin 0,0 --sea-level -9km --samples 40 ";
const std::string tiny_rock = "rock --triangles 400 --pixels 0 ";

class FaultHandling : public Program {
protected:
    /// Checks that `command` reads the file, and refuses it once it is truncated, emptied or replaced by
    /// noise.
    void expect_damage_refused(const std::string& command, const std::string& name) {
        const std::string whole = read_file(folder / name);
        succeed(fmt::format("{} {} -o earlier.toml", command, name));
        std::string noise;
        for (unsigned state = 1; noise.size() < 999;)
            noise += static_cast<char>((state = state * 1664525 + 1013904223) >> 24);
        for (const std::string& damaged : {whole.substr(0, whole.size() * 2 / 3 | 1), std::string(), noise}) {
            write_file(folder / name, damaged);
            expect_failure(fmt::format("{} {} -o earlier.toml", command, name), 1, name);
        }
    }
};

TEST_F(FaultHandling, DamagedElevationIsRefusedByName) {
    for (const std::string name : {"a.tif", "a.png", "a.exr", "a.r16", "a.r32", "a.asc"}) {
        succeed(fmt::format("{}-o {}", tiny_terrain, name));
        expect_damage_refused(tiny_terrain, name);
    }
    expect_damage_refused(tiny_terrain, "in/hill.csv");
    write_file(folder / "N10E010.hgt", std::string(std::size_t{2} * 1201 * 1201, '\1'));
    expect_damage_refused(tiny_terrain, "N10E010.hgt");
}

TEST_F(FaultHandling, DamagedFiguresAndPathsAreRefusedByName) {
    for (const std::string name : {"a.obj", "a.stl", "a.ply", "a.glb"}) {
        succeed(fmt::format("{}-o {}", tiny_rock, name));
        expect_damage_refused("rock --mesh", name);
    }
    succeed("fill --count 5 --pixels 64 -o a.svg -o color=a.png");
    write_file(folder / "a.geojson", R"({"type": "Polygon", "coordinates": [[[0, 0], [4, 0], [0, 3]]]})");
    for (const std::string name : {"a.svg", "a.png", "a.geojson"})
        expect_damage_refused("fill --count 5 --container", name);
    write_file(folder / "path.csv", "100,0\n104,300");
    expect_damage_refused("fill --count 5 --path", "path.csv");
}

TEST_F(FaultHandling, NumbersThatAreNotFiniteAreRefusedOrFilled) {
    for (const std::string word : {"nan", "inf", "-inf", "1e999"}) {
        expect_failure(fmt::format("{}--spacing {}", tiny_terrain, word), 2, "--spacing");
        expect_failure(fmt::format("{}--origin 0,{}", tiny_terrain, word), 2, "--origin");
        write_file(folder / "a.toml", "generator = 'rock'\nroughness = " + word);
        expect_failure("make a.toml", 1, "a.toml, line 2");
        write_file(folder / "a.obj",
                   "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 " + word + "\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n");
        expect_failure("rock a.obj", 1, "a.obj");
        write_file(folder / "path.csv", "0,0\n1,1\n2," + word);
        expect_failure("fill --path path.csv", 1, "Line 3");
    }
    write_file(folder / "a.csv", "4,4,4\n4,inf,4\nnan,4,4\n");
    EXPECT_EQ(from_json(succeed("inspect a.csv --json"),
                        "[report['voids-filled'], report.heights.map(Math.round)]"),
              "2,4,4");
}

TEST_F(FaultHandling, AFullDiskLeavesEachEarlierFileWhole) {
    std::vector<std::string> jobs = {"fill --count 200 -o a.svg", "fill --count 200 -o a.csv",
                                     "fill --count 5 --pixels 128 -o preview=b.png", tiny_rock + "-o a.toml"};
    for (const std::string format : {"tif", "png", "exr", "r16", "r32", "asc", "glb", "obj", "ply", "stl"})
        jobs.push_back(fmt::format("{}-o a.{}", tiny_terrain, format));
    for (const std::string& job : jobs) {
        succeed(job);
        const auto before = files_in(".");
        // A limit on the size of files fails a write as a full disk does, and needs no privileges.
        const Finished run = shell("ulimit -f 1; tafoni " + job + " --seed 2 -q");
        EXPECT_EQ(run.status, 1) << job;
        EXPECT_THAT(run.err, HasSubstr("Free some space")) << job;
        EXPECT_EQ(files_in("."), before) << job;
    }
}

TEST_F(FaultHandling, CtrlCStopsEachGeneratorAndLeavesTheEarlierFile) {
    write_file(folder / "a.glb", "the earlier result");
    write_file(folder / "a.raw", "the earlier result");
    const auto before = files_in(".");
    for (const std::string job :
         {"terrain --origin 0,0 --samples 32769 --target unity -o a.raw",
          "terrain --method fractal --origin 0,0 --samples 4097 --max-error 0.1 --memory 9GB -o a.glb",
          "planet --subdivisions 10 --pixels 8192 --memory 9GB -o a.glb",
          "rock --count 5000 --pixels 64 -o a.glb", "pile --size 40 --triangles 2000 -o a.glb",
          "fill --shape star --count 2000000 --memory 9GB -o a.glb",
          "belt --shapes 200 --triangles 100000 -o a.glb"}) {
        // A third thread shows that the work has begun.
        const Finished run =
            shell("env --default-signal=INT tafoni " + job +
                  " --threads 2 -q & "
                  "while [ $(ls /proc/$!/task | wc -l) -lt 3 ] && kill -0 $!; do sleep 0.01; done; "
                  "sleep 0.2; kill -INT $!; wait $!");
        EXPECT_EQ(run.status, 130) << job;
        EXPECT_EQ(run.err, "tafoni: Cancelled.\n") << job;
        EXPECT_EQ(files_in("."), before) << job;
    }
}

TEST_F(FaultHandling, AFolderThatNobodyMayWriteToIsNamed) {
    expect_failure(tiny_terrain + "-o /proc/a.tif", 1, "Cannot write /proc/a.tif");
    expect_failure(tiny_terrain + "-o /proc/new/", 1, "Cannot write /proc/new/");
}

TEST_F(FaultHandling, WhatIsPastALimitIsRefusedBeforeItIsHeld) {
    const std::vector<std::array<std::string, 3>> cases = {
        {"a.asc", "printf 'ncols 30000\\nnrows 30000\\n1 2 3'", "20000 x 20000"},
        {"a.csv", "seq 1000", "512 MB"},
        {"a.r32", "true", "1.5 GB"},
        {"a.obj", "true", "256 MB"},
        {"a.toml", "true", "16 MB"},
        {"a.geojson", "printf %9999s | tr ' ' '['", "nests more than 32"},
    };
    for (const auto& [name, opening, words] : cases) {
        ASSERT_EQ(shell(fmt::format("{} > {}", opening, name)).status, 0);
        // The file is sparse, and takes no disk space.
        if (words.ends_with('B')) std::filesystem::resize_file(folder / name, std::uintmax_t{3} << 30);
        const Finished run = shell("exec tafoni inspect " + name);
        EXPECT_EQ(run.status, 1) << name;
        EXPECT_THAT(run.err, HasSubstr(words));
        EXPECT_LT(run.peak_kilobytes, 400000) << name;
    }
}

TEST_F(FaultHandling, NamesInAnyScriptStayNames) {
    write_file(folder / "моя гора/高 さ.csv", read_file(folder / "in/hill.csv"));
    succeed(tiny_terrain + "'моя гора/高 さ.csv' -o 'моя гора/a.toml' -o a.r32");
    succeed("make 'моя гора/a.toml' -o 'ناتج b.r32'");
    EXPECT_EQ(read_file(folder / "ناتج b.r32"), read_file(folder / "a.r32"));

    const std::string name = R"(=../<b a="1">&,)";
    succeed(
        "terrain --method fractal --size 8 --samples 9 --scatter boulders --set scatter.0.shapes=1 --set "
        "scatter.0.triangles=20 --set scatter.0.pixels=0 --texture-pixels 0 --target blender -o out/ --set "
        "'scatter.0.name=" +
        name + "'");
    EXPECT_THAT(files_in("out/prototypes"), testing::ElementsAre(testing::Key("_____b_a__1_____0.glb")));
    EXPECT_THAT(read_file(folder / "out/scatter.csv"), HasSubstr(R"(,"_=../<b a=""1"">&,_0",)"));
    expect_valid("out/mesh.glb");
    EXPECT_EQ(from_json(succeed("inspect out/recipe.toml --json"), "report.parameters['scatter.0.name']"),
              name);
    succeed("fill --count 3 --shape square --set 'shapes.0.name=" + name + "' -o a.svg");
    EXPECT_EQ(shell("rsvg-convert a.svg -o a.png").status, 0);
    EXPECT_THAT(read_file(folder / "a.svg"), testing::Not(HasSubstr("<b ")));
}

}  // namespace
}  // namespace tafoni::test
