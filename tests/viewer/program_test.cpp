// Runs `tafoni view` itself, with whatever OpenGL is installed.
#include "cli/program.h"

#include <tafoni/io/figures.h>
#include <tafoni/recipe/recipe.h>

#include <fmt/format.h>

namespace tafoni::test {
namespace {

using testing::HasSubstr;

class ViewCommand : public Program {};

TEST_F(ViewCommand, RefusesWrongWordsBeforeItNeedsOpenGl) {
    expect_failure("view", 2, "needs a recipe or a generator");
    expect_failure("view terain", 2, "Did you mean 'terrain'?");
    expect_failure("view gone.toml", 1, "gone.toml");
    expect_failure("view terrain --window 3x3", 2, "--window");
    expect_failure("view terrain --frames 3", 2, "--record");
    expect_failure("view rock --relief 2", 2, "--relief");
}

TEST_F(ViewCommand, HasEveryFlagInTheManual) {
    const std::string manual = read_file(source_directory() / "docs/command-line.md") +
                               read_file(source_directory() / "docs/viewer.md");
    const std::string flags = shell("tafoni view --help | grep -o -e '--[a-z][a-z-]*'").out;
    ASSERT_THAT(flags, HasSubstr("--record"));
    for (const std::string_view flag : split(trim(flags), "\n"))
        EXPECT_THAT(manual, HasSubstr(std::string(flag)));
    EXPECT_THAT(succeed("view planet --help"), HasSubstr("--ocean"));
}

TEST_F(ViewCommand, IsAllThatNeedsTheViewer) {
    const Finished alone =
        shell(R"(cp "$0/tafoni" . && ./tafoni rock -q -o a.obj && ldd tafoni && ./tafoni view rock)");
    EXPECT_EQ(alone.status, 1);
    EXPECT_THAT(alone.err, HasSubstr("Every other command works without it"));
    EXPECT_THAT(alone.out,
                testing::AllOf(HasSubstr("libc.so"), Not(testing::ContainsRegex("libGL|libEGL|glfw|epoxy"))));
}

class Viewer : public Program {
protected:
    void SetUp() override {
        if (!TAFONI_HAS_VIEWER) GTEST_SKIP() << "The viewer is not built";
    }

    /// Leak detection is off: Mesa keeps memory to the end, and is unloaded before a leak can be traced to
    /// it.
    Finished draw(const std::string& script) {
        return shell("export ASAN_OPTIONS=detect_leaks=0; unset DISPLAY; " + script);
    }

    void record(const std::string& arguments) {
        const Finished run = draw("tafoni view " + arguments + " --window 160x90 --pixel-error 4");
        ASSERT_EQ(run.status, 0) << run.err;
    }

    /// The mean colour of the middle of a row.
    glm::vec3 color_of(const std::string& name, int row) {
        const Image image = read_image(folder / name).value;
        EXPECT_EQ(image.width(), 160);
        glm::vec3 sum(0);
        for (const Pixel& pixel : image.row(row).subspan(70, 20))
            sum += glm::vec3(pixel.red, pixel.green, pixel.blue);
        return sum / 20.0F;
    }
};

TEST_F(Viewer, RecordsTheSameFlightWhateverTheThreads) {
    record("terrain --record a --frames 3 --speed 3000 --threads 1");
    record("terrain --record b --frames 3 --speed 3000 --threads 4");
    auto frames = files_in("a");
    EXPECT_EQ(frames, files_in("b"));
    EXPECT_EQ(frames.size(), 3);
    EXPECT_NE(frames["frame_0000.png"], frames["frame_0002.png"]);
    const glm::vec3 sky = color_of("a/frame_0000.png", 0);
    const glm::vec3 land = color_of("a/frame_0000.png", 85);
    EXPECT_GT(sky.b, sky.r + 20);
    EXPECT_GT(land.g, land.b);
}

TEST_F(Viewer, RecordsADescentFromSpaceToTheGround) {
    record("planet --method fractal --radius 1000km --no-scenery --record . --frames 2");
    EXPECT_GT(color_of("frame_0001.png", 85).g, color_of("frame_0001.png", 85).b)
        << "It is under the ground.";
    EXPECT_LT(color_of("frame_0000.png", 0).b, 40);
    EXPECT_GT(color_of("frame_0000.png", 45).g, 40);
    EXPECT_GT(color_of("frame_0001.png", 0).b, 120);
}

TEST_F(Viewer, RecordsStonesAndAsteroids) {
    const std::string stony =
        "planet --method fractal --radius 1000km --at 10,20 --frames 2 --scatter boulders --set "
        "scatter.0.shapes=1 --set scatter.0.size=0.5..3 --set scatter.0.slope=0..90 --set "
        "scatter.0.patchiness=0 --set scatter.0.pixels=64 ";
    record(stony + "--ocean 0 --set scatter.0.tint=0000ff --record .");
    const auto fraction_of = [&](const std::string& name, const auto& matches) {
        const Image image = read_image(folder / name).value;
        return static_cast<double>(std::ranges::count_if(image, matches)) / static_cast<double>(image.size());
    };
    const auto is_stone = [](const Pixel& pixel) { return pixel.blue > 40 + 2 * pixel.green; };
    EXPECT_EQ(fraction_of("frame_0000.png", is_stone), 0);
    EXPECT_GT(fraction_of("frame_0001.png", is_stone), 0.01);

    record("belt --rock-size 200..900 --shapes 2 --triangles 100,20 --pixels 64 --frames 1 --record .");
    EXPECT_THAT(fraction_of("frame_0000.png", [](const Pixel& pixel) { return pixel.red > 70; }),
                testing::AllOf(testing::Gt(0.005), testing::Lt(0.5)));
}

TEST_F(Viewer, RecordsModelsAgainstTheirBackdrop) {
    for (const char* subject : {"rock", "pile --size 2", "fill --shape sphere --count 300"}) {
        record(fmt::format("{} --record . --frames 1", subject));
        const Image image = read_image(folder / "frame_0000.png").value;
        const auto edges_in = [&](int row) {
            int edges = 0;
            for (int x = 1; x < image.width(); ++x)
                edges += std::abs(image(x, row).red - image(x - 1, row).red) > 8 ? 1 : 0;
            return edges;
        };
        EXPECT_EQ(edges_in(0), 0) << subject;
        EXPECT_GT(edges_in(50), 5) << subject;
    }
}

TEST_F(Viewer, SaysWhatIsMissingWithoutADisplayOrOpenGl) {
    const Finished no_display = draw("tafoni view terrain --method fractal");
    EXPECT_EQ(no_display.status, 1);
    EXPECT_THAT(no_display.err, HasSubstr("--record DIR, which needs no display"));
    const Finished no_driver =
        draw("__EGL_VENDOR_LIBRARY_FILENAMES=none tafoni view terrain --method fractal --record a");
    EXPECT_EQ(no_driver.status, 1);
    EXPECT_THAT(no_driver.err, HasSubstr("needs OpenGL 3.3"));
}

TEST_F(Viewer, FliesChangesAParameterAndSavesInARealWindow) {
    // Without -noreset, the X server restarts whenever xdotool disconnects, and refuses a viewer that is just
    // connecting.
    const Finished run =
        draw(fmt::format("xvfb-run --auto-servernum -s '-screen 0 1280x1024x24 -noreset' '{}'",
                         (source_directory() / "tests/tools/drive_viewer.sh").string()));
    ASSERT_EQ(run.status, 0) << run.out << run.err;
    EXPECT_THAT(run.out, HasSubstr("Flew from"));
    EXPECT_EQ(read_image(folder / "screenshot.png").value.width(), 480);
    EXPECT_GT(std::get<double>(load_recipe(folder / "terrain.toml").parameters.get("relief").value), 1.5);

    succeed("make terrain.toml -o changed.r32");
    succeed("make terrain.toml --relief 1 -o plain.r32");
    EXPECT_NE(read_file(folder / "changed.r32"), read_file(folder / "plain.r32"));
}

}  // namespace
}  // namespace tafoni::test
