// Reading binary DEMs: real files, and files converted by GDAL, compared with what GDAL reads.
#include <tafoni/io/elevation.h>
#include <tafoni/io/world_map.h>

#include "support/errors.h"
#include "support/external_checkers.h"
#include "support/files.h"
#include "support/process.h"

#include <algorithm>
#include <string>
#include <vector>

namespace tafoni {
namespace {

using test::data_file;
using test::fails_with;

Elevation read_real_dem(const std::string& name) {
    return read_elevation(data_file("elevation/" + name));
}

/// A small DEM, converted by gdal_translate with `options`.
std::filesystem::path converted_dem(const test::TemporaryDirectory& directory, const std::string& name,
                                    const std::vector<std::string>& options) {
    test::write_file(directory / "source.asc",
                     "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\n0 51 255\n102 204 153\n");
    std::vector<std::string> command = {"gdal_translate", "source.asc", name};
    command.insert(command.end(), options.begin(), options.end());
    const test::Finished finished = test::run_program(command, directory.path());
    EXPECT_EQ(finished.status, 0) << finished.err;
    return directory / name;
}

TEST(RealFiles, GeoTiffsReadAsGdalReadsThem) {
    SKIP_WITHOUT_DATA();
    for (const std::string name : {"white_mountains.tif", "crop_big_endian.tif", "crop_cog_bigtiff.tif",
                                   "crop_float_tiled.tif", "olinda_dem_utm25s.tif"}) {
        EXPECT_TRUE(read_real_dem(name).field.heights == test::read_with_gdal(data_file("elevation/" + name)))
            << name;
    }
    EXPECT_EQ(read_real_dem("white_mountains.tif").field.place.spacing, 80);
}

TEST(RealFiles, HaveTheirPublishedSizesAndHeights) {
    SKIP_WITHOUT_DATA();
    struct PublishedFacts {
        std::string name;
        Extent<int> samples;
        Range heights;
        double tolerance;  // Resampling and filling may move the extremes.
    };
    for (const PublishedFacts& facts :
         std::vector<PublishedFacts>{{"N44W072.hgt", {1201, 1201}, {115, 1908}, 8},
                                     {"colorado_srtm_degrees.asc", {240, 144}, {1943, 3286}, 8},
                                     {"hugo_site.asc", {76, 55}, {1660, 1711}, 2},
                                     {"west_bijou_gully.asc", {43, 89}, {1680.78, 1725.43}, 2},
                                     {"white_mountains.tif", {641, 641}, {141, 1906}, 0.5},
                                     {"olinda_dem_utm25s.tif", {111, 111}, {-1, 88}, 0},
                                     {"volcano.csv", {61, 87}, {94, 195}, 0},
                                     {"mt_bruno_elevation.csv", {24, 25}, {-0.18, 372.88}, 0.01}}) {
        const Elevation elevation = read_real_dem(facts.name);
        const auto [low, high] =
            std::minmax_element(elevation.field.heights.begin(), elevation.field.heights.end());
        EXPECT_EQ(elevation.file_samples, facts.samples) << facts.name;
        EXPECT_NEAR(*low, facts.heights.low, facts.tolerance) << facts.name;
        EXPECT_NEAR(*high, facts.heights.high, facts.tolerance) << facts.name;
    }
    EXPECT_EQ(read_real_dem("hugo_site.asc").voids_filled, 2028);
}

TEST(RealFiles, WorldMapsReadAsPublished) {
    SKIP_WITHOUT_DATA();
    const Grid<float> earth = read_world_map(data_file("world/etopo20.tif")).value.heights;
    EXPECT_TRUE(earth == test::read_with_gdal(data_file("world/etopo20.tif")));
    EXPECT_EQ(std::ranges::min(earth), -9027);
    EXPECT_EQ(std::ranges::max(earth), 6229);
    const auto classes = data_file("world/koppen_720x360.png");
    EXPECT_TRUE(read_world_map(classes, {.range = Range{0, 255}}).value.heights ==
                test::read_with_gdal(classes));
}

TEST(RealFiles, DegreesBecomeTrueMetres) {
    SKIP_WITHOUT_DATA();
    // Three seconds of arc on WGS 84 at 44.5 degrees north.
    const Extent<double> cell = read_real_dem("N44W072.hgt").file_cell;
    EXPECT_NEAR(cell.width, 66.27, 0.05);
    EXPECT_NEAR(cell.height, 92.60, 0.05);
    EXPECT_GT(read_real_dem("colorado_srtm_degrees.asc").file_cell.width, 20);
}

TEST(GeoTiff, EveryEncodingReadsAlike) {
    for (const std::vector<std::string>& options : std::vector<std::vector<std::string>>{
             {"-ot", "Byte"},
             {"-ot", "Int16", "-co", "COMPRESS=LZW", "-co", "PREDICTOR=2", "-co", "ENDIANNESS=BIG"},
             {"-ot", "UInt32", "-co", "BIGTIFF=YES"},
             {"-ot", "Float64", "-co", "TILED=YES", "-co", "COMPRESS=DEFLATE", "-co", "PREDICTOR=3"},
             {"-ot", "Float32", "-b", "1", "-b", "1", "-co", "INTERLEAVE=BAND"}}) {
        const test::TemporaryDirectory directory;
        const Heightfield field = read_elevation(converted_dem(directory, "a.tif", options)).field;
        EXPECT_THAT(std::vector(field.heights.begin(), field.heights.end()),
                    testing::ElementsAre(0, 51, 255, 102, 204, 153))
            << options[1];
        EXPECT_EQ(field.place.spacing, 30);
    }
}

TEST(GeoTiff, FeetBecomeMetres) {
    const test::TemporaryDirectory directory;
    const Heightfield field =
        read_elevation(converted_dem(directory, "a.tif", {"-a_srs", "EPSG:2222"})).field;
    EXPECT_NEAR(field.place.spacing, 30 * 0.3048, 1e-9);
    EXPECT_NEAR(field.heights(2, 0), 255 * 0.3048, 1e-4);
}

TEST(Png, ShadesSpanTheGivenRange) {
    const test::TemporaryDirectory directory;
    const auto path = converted_dem(directory, "a.png", {"-ot", "Byte"});
    const Grid<float> heights = read_elevation(path, {.range = Range{-100, 400}}).field.heights;
    EXPECT_THAT(std::vector(heights.begin(), heights.end()),
                testing::ElementsAre(-100, 0, 400, 100, 300, 200));
}

TEST(DamagedFiles, AreRefusedByName) {
    const test::TemporaryDirectory directory;
    for (const std::string name : {"a.png", "a.tif"}) {
        const auto path = converted_dem(directory, name, {"-ot", "Byte"});
        test::write_file(path, test::read_file(path).substr(0, 45));
        EXPECT_THAT([&] { read_elevation(path); }, fails_with(ErrorKind::bad_input, name));
    }
    test::write_file(directory / "N44W072.hgt", "too short");
    EXPECT_THAT([&] { read_elevation(directory / "N44W072.hgt"); },
                fails_with(ErrorKind::bad_input, "2884802"));
    EXPECT_THAT([&] { read_elevation(directory / "absent.tif"); },
                fails_with(ErrorKind::bad_input, "absent"));
}

}  // namespace
}  // namespace tafoni
