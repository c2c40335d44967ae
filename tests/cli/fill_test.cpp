// `tafoni fill`, checked through the files that it writes.
#include <tafoni/recipe/presets.h>

#include "cli/program.h"
#include "support/external_checkers.h"
#include "support/overlaps.h"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <cmath>

namespace tafoni::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::StartsWith;

struct Ball {
    glm::dvec3 centre;
    double radius;
};

class Fill : public Program {
protected:
    /// Runs a filling, and returns the coverage that it reports.
    double fill(const std::string& arguments) {
        const std::string report = succeed("fill --json " + arguments);
        return std::strtod(&report.at(report.find("\"coverage\":") + 11), nullptr);
    }

    FlatVerdict expect_sound_drawing(const std::string& arguments) {
        SCOPED_TRACE(arguments);
        const double coverage = fill("--count 300 -o a.svg " + arguments);
        FlatVerdict findings = check_drawing(folder / "a.svg");
        // A periodic filling's drawing repeats the shapes that cross its edges.
        if (arguments.find("--periodic") != std::string::npos) {
            EXPECT_GT(std::exchange(findings.faults.outside, 0), 0);
        }
        EXPECT_EQ(findings.faults, Faults{});
        EXPECT_NEAR(findings.coverage, coverage, 1e-3);
        return findings;
    }

    void expect_sound_solids(const std::string& arguments, const Soup& container,
                             const glm::dvec3& period = {0, 0, 0}) {
        SCOPED_TRACE(arguments);
        const double coverage = fill(arguments + " -o a.glb");
        const std::vector<Soup> solids = read_solids(folder / "a.glb");
        EXPECT_EQ(check_solids(solids, container, period), Faults{});
        double volume = 0;
        for (const Soup& solid : solids) volume += volume_of(solid);
        EXPECT_NEAR(volume / volume_of(container), coverage, 0.03 * coverage);
    }

    std::vector<Ball> read_balls(std::string_view name) {
        const std::string text = read_file(folder / name);
        EXPECT_THAT(text, StartsWith("index,shape,x,y,z,scale,qx,qy,qz,qw\n0,"));
        std::vector<Ball> balls;
        for (const std::string_view line : split(trim(text), "\n")) {
            const std::vector<std::string_view> fields = split(line, ",");
            const auto number = [&](int i) { return std::strtod(fields[i].data(), nullptr); };
            if (fields[0] != "index") balls.push_back({{number(2), number(3), number(4)}, number(5)});
        }
        return balls;
    }

    static std::string data(std::string_view name) { return "'" + data_file(name).string() + "' "; }
};

/// Counts the pairs in a unit box that are closer than `gap` times the smaller one's size, by sweep and prune
/// along X.
int count_too_close(std::vector<Ball> balls, bool periodic, double gap) {
    const auto padded_radius = [gap](const Ball& ball) { return ball.radius * (1 + 2 * gap); };
    for (std::size_t i = 0, count = balls.size(); i < count && periodic; ++i) {
        const Ball ball = balls[i];
        const double shift = ball.centre.x < 0.5 ? 1 : -1;
        if (std::abs(ball.centre.x - 0.5) + padded_radius(ball) > 0.5)
            balls.push_back({ball.centre + glm::dvec3(shift, 0, 0), ball.radius});
    }
    std::ranges::sort(balls, {}, [&](const Ball& ball) { return ball.centre.x - padded_radius(ball); });
    int count = 0;
    const Ball* end = balls.data() + balls.size();
    for (const Ball* a = balls.data(); a != end; ++a) {
        for (const Ball* b = a + 1;
             b != end && b->centre.x - padded_radius(*b) < a->centre.x + padded_radius(*a); ++b) {
            const double min_distance = a->radius + b->radius + 2 * gap * std::fmin(a->radius, b->radius);
            const double along_z = std::fabs(a->centre.z - b->centre.z);
            if (along_z > min_distance && along_z < 1 - min_distance) continue;
            const glm::dvec3 apart = a->centre - b->centre;
            count += glm::length(periodic ? apart - glm::round(apart) : apart) < min_distance ? 1 : 0;
        }
    }
    return count;
}

TEST_F(Fill, KeepsBallsApartToTheLastBitInEachDimension) {
    for (const int dimensions : {1, 2, 3}) {
        for (const bool periodic : {false, true}) {
            const double gap = periodic ? 0 : 0.02;
            // Enough circles that a batch's candidate positions are generated in several chunks.
            const int count = dimensions == 2 ? 70000 : 3000;
            fill(fmt::format("--dim {} --periodic={} --gap {} --count {} -o a.csv", dimensions, periodic, gap,
                             count));
            const std::vector<Ball> balls = read_balls("a.csv");
            ASSERT_EQ(balls.size(), count);
            EXPECT_EQ(count_too_close(balls, periodic, gap), 0) << dimensions << periodic;
            EXPECT_GT(count_too_close(balls, periodic, gap + 0.01), 0) << "The check must be able to fail";
            const auto crosses = [](const Ball& ball) {
                return std::abs(ball.centre.x - 0.5) + ball.radius > 0.5;
            };
            EXPECT_EQ(std::ranges::any_of(balls, crosses), periodic);
        }
    }
}

TEST_F(Fill, DrawsEveryFlatShapeApartAndInside) {
    for (const char* shape :
         {"circle", "square", "rectangle", "ellipse", "triangle", "polygon", "star", "pebble", "lily"})
        expect_sound_drawing(fmt::format("--shape {} --container circle --size 3x2", shape));
    EXPECT_GT(expect_sound_drawing("--shape ring").in_holes, 20);
    expect_sound_drawing("--shape square --rotation fixed --size 5x1");
}

TEST_F(Fill, DrawsShapesApartInAThinContainerAndAtWideSizeRatios) {
    expect_sound_drawing("--shape circle --shape star --size 200x1");
    expect_sound_drawing("--exponent 1.4 --count 3000");
    const std::vector<double> sizes =
        numbers_from(succeed("fill --exponent 1.4 --count 3000 --json -o a.csv"), "report.facts.sizes");
    EXPECT_GT(sizes[1] / sizes[0], 50);
}

TEST_F(Fill, DrawsFlatShapesApartAcrossTheWrap) {
    for (const char* shapes :
         {"circle", "square", "ellipse", "star", "ring", "ring --shape star:2 --shape circle --gap 0.03"})
        expect_sound_drawing(fmt::format("--periodic --shape {}", shapes));
    // These rectangles are longer than the periodic tile is wide.
    expect_sound_drawing(
        "--periodic --shape rectangle --set shapes.0.aspect=0.05 --size 2x0.5 --max-size 0.9 --exponent "
        "1.05");
}

TEST_F(Fill, TakesEachRealSvgAsShapeAndAsContainer) {
    SKIP_WITHOUT_DATA();
    for (const auto& file : std::filesystem::directory_iterator(data_file("svg"))) {
        const std::string svg = data("svg/" + file.path().filename().string());
        expect_sound_drawing("--periodic --shape " + svg);
        expect_sound_drawing("--shape circle --shape star --container " + svg);
    }
    EXPECT_GT(expect_sound_drawing("--shape " + data("svg/svgnest_settings.svg")).in_holes, 0);
}

TEST_F(Fill, LinesUpWithTheContainersOwnPicture) {
    SKIP_WITHOUT_DATA();
    const std::string leaf = data("svg/gameicons_maple-leaf.svg");
    fill("--count 2000 -o a.csv --container " + leaf);
    ASSERT_EQ(shell("rsvg-convert -w 1000 -o leaf.png " + leaf).status, 0);
    const Grid<float> red = read_with_gdal(folder / "leaf.png");
    for (const auto& [centre, radius] : read_balls("a.csv")) {
        for (int step = 0; step < 16; ++step) {
            const glm::dvec3 point = 1000.0 * centre + std::max(1000 * radius - 1.5, 0.0) *
                                                           glm::dvec3(std::cos(step), 0, std::sin(step));
            ASSERT_GT(red(static_cast<int>(point.x), static_cast<int>(point.z)), 127);
        }
    }
}

TEST_F(Fill, ExportsEverySolidApartAndInside) {
    for (const char* shape : {"sphere", "cube", "box", "ellipsoid", "tetrahedron", "torus"})
        expect_sound_solids(fmt::format("--shape {} --count 120 --size 2x1x1.5", shape),
                            box_soup({2, 1, 1.5}));
    expect_sound_solids("--shape cube --rotation fixed --count 200", box_soup({1, 1, 1}));
}

TEST_F(Fill, ExportsSolidsApartAcrossTheWrap) {
    expect_sound_solids(
        "--periodic --count 150 --shape torus:3 --shape sphere --shape box --shape tetrahedron --shape "
        "ellipsoid",
        box_soup({1, 1, 1}), {1, 1, 1});
}

TEST_F(Fill, ExportsFlatShapesAndSegmentsAsClosedMeshes) {
    fill("--shape ring --shape star --shape lily --shape circle --count 150 -o a.obj");
    EXPECT_EQ(check_solids(read_solids(folder / "a.obj"), {}, {9, 9, 9}), Faults{});
    fill("--dim 1 --count 150 -o a.obj");
    EXPECT_EQ(check_solids(read_solids(folder / "a.obj"), {}, {9, 9, 9}), Faults{});
}

TEST_F(Fill, WritesTheSameSolidsInEveryMeshFormat) {
    fill("--shape cube --shape tetrahedron --count 200 -o a.glb -o a.obj -o a.stl -o a.ply");
    const GltfReport findings = validate_gltf(folder / "a.glb");
    EXPECT_EQ(findings.errors + findings.warnings, 0) << findings.messages;
    const std::vector<Soup> solids = read_solids(folder / "a.obj");
    ASSERT_EQ(solids.size(), 200);
    EXPECT_EQ(check_solids(solids, box_soup({1, 1, 1})), Faults{});
    EXPECT_LT(glm::distance(solids[99][3][1], read_solids(folder / "a.glb")[99][3][1]), 1e-6);
    EXPECT_THAT(shell("admesh a.stl").out, ContainsRegex("Number of parts +: +200 "));
    EXPECT_THAT(succeed("inspect a.ply"), ContainsRegex("parts +200\n"));
}

TEST_F(Fill, TakesEachRealMeshAsShape) {
    SKIP_WITHOUT_DATA();
    std::string shapes;
    for (const auto& file : std::filesystem::directory_iterator(data_file("mesh")))
        shapes += "--shape " + data("mesh/" + file.path().filename().string());
    expect_sound_solids(shapes + "--count 100", box_soup({1, 1, 1}));
}

TEST_F(Fill, TakesEachRealMeshAsContainer) {
    SKIP_WITHOUT_DATA();
    for (const auto& file : std::filesystem::directory_iterator(data_file("mesh"))) {
        // Assimp's own program turns the other formats into one that the check reads.
        const std::string mesh = data("mesh/" + file.path().filename().string());
        ASSERT_EQ(shell("assimp export " + mesh + "container.obj -tri -ptv").status, 0);
        const Soup container = read_solids(folder / "container.obj").at(0);
        expect_sound_solids("--shape cube:4 --shape sphere --count 100 --container " + mesh, container);
    }
}

TEST_F(Fill, ChecksOfOverlapSeeEachKindOfFault) {
    write_file(folder / "bad.svg", R"svg(<svg viewBox="0 0 10 10">
<path id="backdrop" d="M0 0L9 0L9 9L0 9Z" transform="translate(0 0)"/>
<circle cx="3" cy="3" r="2"/>
<circle cx="3" cy="3" r="0.1"/>
<circle cx="5.99" cy="3" r="1"/>
<circle cx="8.5" cy="8" r="0.51"/>)svg");
    EXPECT_EQ(check_drawing(folder / "bad.svg").faults, (Faults{2, 1, 0}));

    const auto cube = [](double side, const glm::dvec3& corner) {
        Soup soup = box_soup(glm::dvec3(side));
        for (auto& face : soup) face = {face[0] + corner, face[1] + corner, face[2] + corner};
        return soup;
    };
    std::vector<Soup> solids = {cube(3, {1, 1, 1}), cube(1, {2, 2, 2}), cube(1, {3.99, 1.3, 1.4}),
                                cube(2, {8.01, 1.2, 1.1})};
    EXPECT_EQ(check_solids(solids, box_soup({10, 10, 10})), (Faults{2, 1, 0}));
    EXPECT_EQ(check_solids(solids, {}, {9, 9, 9}).overlapping, 3);
    solids[1].pop_back();
    EXPECT_EQ(check_solids(solids, box_soup({10, 10, 10})).open, 1);
}

TEST_F(Fill, LaysSegmentsAlongAPath) {
    write_file(folder / "bend.csv", "x,z\n0,0\n3,0\n3,4\n");
    fill("--path bend.csv --count 500 -o out/ --pixels 32");
    std::vector<Ball> along = read_balls("out/placements.csv");
    for (Ball& ball : along) {
        ASSERT_TRUE(ball.centre.z == 0 || ball.centre.x == 3);
        ball = {{(ball.centre.x + ball.centre.z) / 7, 0, 0}, ball.radius / 7};
        ASSERT_LT(std::abs(ball.centre.x - 0.5) + ball.radius, 0.5);
    }
    EXPECT_EQ(count_too_close(along, false, 0), 0);
    EXPECT_THAT(read_file(folder / "out/drawing.svg"), HasSubstr("L3 0L3 "));
    EXPECT_EQ(validate_gltf(folder / "out/mesh.glb").errors, 0);
    expect_failure("fill --path bend.csv --periodic", 2, "ends where it starts");
}

TEST_F(Fill, DrawsASliceWithoutOverlap) {
    fill("--shape torus --shape sphere --shape cube --count 400 --slice 0.4 -o a.svg");
    const FlatVerdict findings = check_drawing(folder / "a.svg");
    EXPECT_EQ(findings.faults, Faults{});
    EXPECT_GT(findings.coverage, 0.1);
}

TEST_F(Fill, KeepsWhatWasPlacedWhenRoomRunsOut) {
    const Finished full = shell("tafoni fill --exponent 1.8 --first-index 30 --pixels 16 -o out/");
    EXPECT_EQ(full.status, 3);
    EXPECT_THAT(full.err, ContainsRegex("Ran out of room after [0-9]+ of 10000 shapes.*Try --exponent 1.3 "));
    EXPECT_GT(read_balls("out/placements.csv").size(), 5);
    EXPECT_EQ(check_drawing(folder / "out/drawing.svg").faults, Faults{});

    const Finished impatient =
        shell("tafoni fill --shape star --exponent 1.6 --first-index 30 --patience 0.01 -o a.csv");
    EXPECT_EQ(impatient.status, 3);
    EXPECT_THAT(impatient.err, HasSubstr("Gave up seeking room"));

    EXPECT_EQ(shell("tafoni fill --size 9x0.1 --first-index 1 --pixels 16 -o none/").status, 3);
    EXPECT_EQ(read_file(folder / "none/placements.csv"), "index,shape,x,y,z,scale,qx,qy,qz,qw\n");
}

TEST_F(Fill, GivesAdviceThatWorksWhenAppended) {
    for (const char* flags :
         {"--max-size 0.3 --fractal-dimension 1.1", "--preset craters --size 1",
          "--size 1x0.1 --first-index 1 --periodic", "--dim 3 --exponent 1.4 --min-size 0.001"}) {
        const Finished first = shell(fmt::format("tafoni fill -q -o a.csv {}", flags));
        ASSERT_GE(first.status, 2) << flags;
        const std::size_t start =
            first.err.find(" --", std::min(first.err.find("Try"), first.err.find("smaller")));
        const std::string advice = first.err.substr(start, first.err.rfind('.') - start);
        fill(fmt::format("-o a.csv {} {}", flags, split(advice, ",").front()));
    }
}

TEST_F(Fill, KeepsTheMeshOfAFarPathNearItsOwnOrigin) {
    write_file(folder / "far.csv", "500000,4000000\n500020,4000000\n");
    EXPECT_THAT(shell("tafoni fill --path far.csv --count 200 -o a.obj").err,
                HasSubstr("relative to 500000,0,4000000"));
    const std::vector<Soup> rods = read_solids(folder / "a.obj");
    EXPECT_EQ(rods.size(), 200);
    EXPECT_EQ(check_solids(rods, {}, {99, 99, 99}), Faults{});
}

TEST_F(Fill, RefusesBeforeAnyWork) {
    expect_failure("fill --exponent 1", 2, "Try --exponent 1.3.");
    expect_failure("fill --coverage 1", 2, "Try --coverage 0.9");
    expect_failure("fill --count 50000000", 2, "--count 21474836 would do");
    expect_failure("fill --shape circel", 2, "Did you mean 'circle'?");
    expect_failure("fill --shape star:many", 2, "star:0.5");
    expect_failure("fill --shape sphere --dim 2", 2, "the shape 'sphere'");
    expect_failure("fill --color red", 2, "'#c0a080'");
    expect_failure("fill --shape nowhere.svg", 1, "no such file");
}

TEST_F(Fill, MakesTheSameFilesFromItsRecipeWithoutTheSvg) {
    write_file(
        folder / "in/my, \"drop\".svg",
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M1 1L8 2Q8 8 2 8Z"/></svg>)");
    fill(
        "--shape in/my*.svg --shape star:0.5 --container circle --coverage 0.5 --color 123 --pixels 32 -o "
        "first/");
    std::filesystem::remove_all(folder / "in");
    succeed("make first/recipe.toml -o second/");
    auto first = files_in("first");
    auto second = files_in("second");
    EXPECT_EQ(first.erase("recipe.shapes.0.file.geojson") + first.erase("recipe.toml") +
                  second.erase("recipe.toml"),
              3);
    EXPECT_EQ(first, second);
    EXPECT_THAT(read_file(folder / "second/placements.csv"), HasSubstr(R"(,"my, ""drop""",)"));
}

TEST_F(Fill, ReadsShorthandsInARecipeAsOnTheCommandLine) {
    write_file(folder / "in/box.geojson", R"({"type":"Polygon","coordinates":[[[0,0],[4,0],[4,3],[0,0]]]})");
    write_file(folder / "in/a.toml", R"(generator = "fill"
shapes = ["hexagon:2", {kind = "ring", inner = 0.3}]
container = "box.geojson"
palette = "#102030"
rotation = "fixed"
count = 50)");
    succeed("make in/a.toml -o a.svg");
    fill(
        "--shape hexagon:2 --shape ring --set shapes.1.inner=0.3 --container in/box.geojson --color 102030 "
        "--rotation 0 --count 50 -o b.svg");
    EXPECT_EQ(read_file(folder / "a.svg"), read_file(folder / "b.svg"));
    EXPECT_NEAR(check_drawing(folder / "a.svg").backdrop_share, 0.5, 1e-9);
}

/// Runs the commands in the manual that reproduce the examples of Bourke's paper.
TEST_F(Fill, RunsTheManualsExamples) {
    const std::string manual = read_file(source_directory() / "docs/fill.md");
    const std::string_view section = split(split(manual, "## Bourke's examples").at(1), "```").at(1);
    const Finished run =
        shell(fmt::format("set -e; tafoni() {{ command tafoni \"$@\" --pixels 32; }}\n{}", section));
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(run.out, ContainsRegex("count +100000\n.*count +10000\n.*count.*count.*count"));
}

TEST_F(Fill, StartsEveryPresetWithoutARemark) {
    for (const Preset& preset : presets_of(find_generator("fill"))) {
        const Finished run =
            shell(fmt::format("tafoni fill --preset {} --count 500 --pixels 48 -o a.png", preset.name));
        EXPECT_EQ(run.status, 0) << preset.name;
        EXPECT_EQ(run.err, "") << preset.name;
    }
}

}  // namespace
}  // namespace tafoni::test
