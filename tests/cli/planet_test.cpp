// `tafoni planet`: globes, maps, landing sites and input masks.
#include <tafoni/io/write.h>

#include "cli/program.h"
#include "planet/worlds.h"

#include <cstdlib>

namespace tafoni::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;

class PlanetProgram : public Program {
protected:
    std::string small(const std::string& arguments) {
        return succeed("planet --pixels 256 --subdivisions 4 " + arguments);
    }

    /// Writes a world map with land in its western quarter.
    void paint(const std::string& name, int width, Pixel land, Pixel sea) {
        Image image(width, 32, sea);
        for (int row = 0; row < 32; ++row) std::fill_n(image.row(row).begin(), width / 4, land);
        RasterSource<Pixel> source = raster_of(image);
        source.has_alpha = true;
        write_image(folder / name, source);
    }
};

TEST_F(PlanetProgram, WritesTheDefaultSetAndTheSameAgainFromItsRecipe) {
    const std::string report = small("--method fractal --ocean 0.4 --json -o a/");
    EXPECT_THAT(files_in("a"),
                ElementsAre(Key("biome.legend.json"), Key("biome.png"), Key("color.png"), Key("height.tif"),
                            Key("koppen.legend.json"), Key("koppen.png"), Key("mesh.glb"), Key("normal.png"),
                            Key("preview.png"), Key("rainfall.tif"), Key("recipe.toml"),
                            Key("temperature.tif"), Key("water.tif")));
    expect_valid("a/mesh.glb");
    EXPECT_THAT(read_file(folder / "a/mesh.glb"), HasSubstr(R"("wrapT":33071)"));
    EXPECT_NEAR(fraction_below_zero(read_with_gdal(folder / "a/height.tif")), 0.4, 0.01);
    EXPECT_THAT(report, HasSubstr("\"scenic\""));
    EXPECT_THAT(shell("gdalinfo a/height.tif").out, testing::AllOf(HasSubstr("(-180.0000000,  90.0000000)"),
                                                                   HasSubstr("( 180.0000000, -90.0000000)")));
    succeed("make a/recipe.toml --threads 1 -o b/");
    EXPECT_EQ(files_in("a"), files_in("b"));
}

TEST_F(PlanetProgram, LandsWithTerrainsLayers) {
    succeed("planet --samples 65 --spacing 256 -o a/ -o rivers=a/rivers.geojson -o flow=a/flow.tif");
    expect_valid("a/mesh.glb");
    EXPECT_GT(std::ranges::max(read_with_gdal(folder / "a/height.tif")), 500);
    EXPECT_THAT(read_file(folder / "a/recipe.toml"), HasSubstr("at = ["));
    succeed("make a/recipe.toml -o b.tif");
    EXPECT_EQ(read_file(folder / "b.tif"), read_file(folder / "a/height.tif"));
}

TEST_F(PlanetProgram, LandsFromAGlobesRecipeWithTheSitesOwnRange) {
    small("--method fractal -o globe.toml");
    succeed("make globe.toml --samples 33 --spacing 64 -o site.png");
    const auto [low, high] = std::ranges::minmax(read_with_gdal(folder / "site.png"));
    EXPECT_EQ(low, 0);
    EXPECT_EQ(high, 65535);
}

TEST_F(PlanetProgram, WritesCubeMaps) {
    small("--method classic --cubemap -o h.tif");
    const Grid<float> faces = read_with_gdal(folder / "h.tif");
    EXPECT_EQ(faces.width(), 6 * 64);
    EXPECT_EQ(faces.height(), 64);
}

TEST_F(PlanetProgram, ReadsMasksAndHeights) {
    paint("grey.png", 64, {255, 255, 255, 255}, {0, 0, 0, 255});
    paint("cut.png", 50, {0, 0, 0, 255}, {255, 255, 255, 9});
    paint("atlas.png", 64, {30, 90, 20, 255}, {120, 190, 250, 255});
    succeed("planet atlas.png --method fractal --pixels 64 -o atlas.tif");
    EXPECT_THAT(shell("tafoni planet grey.png --method fractal --pixels 64 -o grey.tif").err,
                HasSubstr("land mask"));
    EXPECT_THAT(shell("tafoni planet cut.png --method fractal --pixels 64 -o cut.tif").err,
                HasSubstr("stretched"));
    succeed("planet grey.png --input-range -3000..900 --method fractal --pixels 64 -o ranged.tif");
    // The same map, but from Greenwich eastwards.
    shell("gdal_translate -q -a_srs EPSG:4326 -a_ullr 0 90 360 -90 ranged.tif east.tif");
    succeed("planet east.tif --method fractal --pixels 64 -o rolled.tif");
    for (const std::string name : {"grey", "cut", "atlas", "ranged", "rolled"}) {
        const Grid<float> heights = read_with_gdal(folder / (name + ".tif"));
        EXPECT_NEAR(fraction_below_zero(heights), 0.75, 0.02) << name;
        EXPECT_GT(heights(name == "rolled" ? 40 : 8, 16), 0) << name;
    }
    EXPECT_NEAR(read_with_gdal(folder / "ranged.tif")(8, 16), 900, 1);
}

TEST_F(PlanetProgram, SaysWhatIsWrong) {
    paint("blank.png", 64, {9, 9, 9, 255}, {9, 9, 9, 255});
    shell("gdal_create -q -outsize 8 4 -a_srs EPSG:4326 -a_ullr 6 47 8 46 -burn 900 alps.tif");
    expect_failure("planet blank.png -o a.tif", 1, "all one shade");
    expect_failure("planet alps.tif -o a.tif", 1, "spans only 2 degrees");
    expect_failure("planet --method classic --at 120,10 -o a.tif", 2, "latitude from -90 to 90");
    expect_failure("planet --method classic --pixels 1001 -o a.tif", 2, "Give 1004");
    expect_failure("planet --method classic -o rivers=a.geojson", 2, "--at");
    expect_failure("planet --method classic --samples 9 -o overview=a.png", 2, "whole globe");
    EXPECT_THAT(
        shell("tafoni planet --method classic --ocean 0.99 --at 0,0 --samples 9 --pixels 64 -o a.tif").err,
        testing::AllOf(HasSubstr("all sea. Try --at"), HasSubstr("change nothing")));
}

TEST_F(PlanetProgram, GivesASiteWithoutAirABlackSky) {
    const auto blue_of_sky = [&](const std::string& air) {
        succeed("planet --method classic --at 0,0 --samples 9 --size 100 " + air + " -o perspective=a.png");
        return read_with_gdal(folder / "a.png", 3)(0, 0);
    };
    EXPECT_LT(blue_of_sky("--no-air"), 30);
    EXPECT_GT(blue_of_sky("--air"), 120);
}

TEST_F(PlanetProgram, OpensInBlender) {
    if (!std::getenv("TAFONI_FULL_TESTS")) GTEST_SKIP() << "Blender is only in the full tests";
    small("--method fractal -o globe.glb");
    EXPECT_THAT(import_in_blender("globe.glb"), HasSubstr("5120"));
}

}  // namespace
}  // namespace tafoni::test
