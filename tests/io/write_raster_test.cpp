// Writing rasters, placements and lines, checked by reading them back with GDAL and OpenEXR.
#include <tafoni/core/random.h>
#include <tafoni/io/write.h>

#include "io/formats.h"
#include "support/errors.h"
#include "support/external_checkers.h"
#include "support/files.h"
#include "support/process.h"

#include <cstring>
#include <string>

namespace tafoni {
namespace {

using test::read_with_gdal;

/// Whole numbers from 0 to 65535: noise, flat runs and ramps, so that a compressor meets all its cases.
Grid<float> test_pattern(int width, int height) {
    const Random random(5);
    Grid<float> grid(width, height);
    for (int z = 0; z < height; ++z) {
        for (int x = 0; x < width; ++x) {
            const std::uint64_t noise = random.bits(x, z) % 65536;
            const std::uint64_t ramp = 7 * x + 3 * z + noise / (1 + random.bits(z, x) % 60000);
            grid(x, z) = static_cast<float>(z % 90 < 20                    ? noise
                                            : x % 400 < 333 && z % 90 < 50 ? 9
                                                                           : ramp % 65536);
        }
    }
    return grid;
}

RasterSource<float> full_range(const Grid<float>& grid) {
    RasterSource<float> source = raster_of(grid, {{100, -40}, 2.5});
    source.range = [](const Context&) { return Range{0, 65535}; };
    return source;
}

template <class T>
Grid<float> read_raw_grid(const std::filesystem::path& path, int width) {
    const std::string bytes = test::read_file(path);
    Grid<float> grid(width, static_cast<int>(bytes.size() / sizeof(T) / width));
    for (std::size_t i = 0; i < grid.size(); ++i) {
        T value{};
        std::memcpy(&value, &bytes[i * sizeof(T)], sizeof(T));
        grid.data()[i] = value;
    }
    return grid;
}

TEST(WriteNumbers, OtherProgramsReadTheSameNumbers) {
    const test::TemporaryDirectory directory;
    for (const Extent<int> size : {Extent<int>{2, 2}, Extent<int>{37, 5}, Extent<int>{811, 700}}) {
        const Grid<float> grid = test_pattern(size.width, size.height);
        for (const std::string_view extension : number_formats()) {
            write_numbers(directory / ("a" + std::string(extension)), full_range(grid));
        }
        for (const char* name : {"a.tif", "a.png", "a.asc"}) {
            EXPECT_TRUE(read_with_gdal(directory / name) == grid) << name << " " << size.width;
        }
        EXPECT_TRUE(read_raw_grid<std::uint16_t>(directory / "a.r16", size.width) == grid);
        EXPECT_TRUE(read_raw_grid<float>(directory / "a.r32", size.width) == grid);
        EXPECT_TRUE(test::read_with_openexr(directory / "a.exr") == grid);
    }
}

TEST(WriteNumbers, GdalFindsTheFirstSampleAtTheOrigin) {
    const test::TemporaryDirectory directory;
    for (const char* name : {"a.tif", "a.asc"}) {
        write_numbers(directory / name, full_range(test_pattern(4, 3)));
        const auto points =
            test::run_program({"gdal_translate", "-q", "-of", "XYZ", name, "/vsistdout/"}, directory.path());
        EXPECT_THAT(points.out, testing::StartsWith("100 40 ")) << name;
        EXPECT_THAT(points.out, testing::HasSubstr("\n107.5 35 ")) << name;
    }
}

TEST(WriteNumbers, CountsWhatSixteenBitsClip) {
    const test::TemporaryDirectory directory;
    Grid<float> grid(3, 1);
    std::ranges::copy(std::array{-1.0F, 5.0F, 11.0F}, grid.begin());
    RasterSource<float> source = raster_of(grid);
    source.range = [](const Context&) { return Range{0, 10}; };
    EXPECT_EQ(write_numbers(directory / "a.r16", source).value().clipped, 2);
    EXPECT_THAT(read_raw_grid<std::uint16_t>(directory / "a.r16", 3).row(0),
                testing::ElementsAre(0, 32768, 65535));
}

TEST(WriteNumbers, AnOldFileSurvivesAFailure) {
    const test::TemporaryDirectory directory;
    RasterSource<float> source = full_range(test_pattern(4, 4));
    source.read = [](int, GridView<float>, const Context&) { throw Error(ErrorKind::cancelled, "Stopped."); };
    for (const std::string_view extension : number_formats()) {
        const auto path = directory / ("a" + std::string(extension));
        test::write_file(path, "old");
        EXPECT_THAT([&] { write_numbers(path, source); }, test::fails_with(ErrorKind::cancelled, "Stopped"));
        EXPECT_EQ(test::read_file(path), "old");
    }
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(directory.path()), {}),
              number_formats().size());
}

TEST(WriteImage, GdalReadsEveryChannel) {
    const test::TemporaryDirectory directory;
    const Grid<float> grid = test_pattern(700, 300);
    const auto channel = [&](std::size_t i, int band) {
        return static_cast<std::uint8_t>(static_cast<int>(grid.data()[i]) >> 2 * band);
    };
    Image image(grid.width(), grid.height());
    for (std::size_t i = 0; i < image.size(); ++i) {
        image.data()[i] = {channel(i, 1), channel(i, 2), channel(i, 3), channel(i, 4)};
    }
    for (const char* name : {"a.png", "a.tif"}) {
        for (const int bands : {3, 4}) {
            RasterSource<Pixel> source = raster_of(image);
            source.has_alpha = bands == 4;
            write_image(directory / name, source);
            for (const int band : {1, bands}) {
                const Grid<float> read = read_with_gdal(directory / name, band);
                for (std::size_t i = 0; i < image.size(); ++i) ASSERT_EQ(read.data()[i], channel(i, band));
            }
        }
    }
}

TEST(WriteCategories, GdalReadsTheIndicesAndThePalette) {
    const test::TemporaryDirectory directory;
    Grid<float> indices = test_pattern(300, 70);
    for (float& index : indices) index = static_cast<float>(static_cast<int>(index) % 3);
    const CategoryMap map = {raster_of(indices),
                             {{"a", {1, 2, 3, 255}}, {"b", {4, 5, 6, 255}}, {"c", {70, 80, 90, 255}}}};
    for (const char* name : {"a.png", "a.tif"}) {
        write_categories(directory / name, map);
        EXPECT_TRUE(read_with_gdal(directory / name) == indices) << name;
    }
    EXPECT_THAT(test::run_program({"gdalinfo", "a.png"}, directory.path()).out,
                testing::HasSubstr("2: 70,80,90,255"));
}

TEST(WriteCategories, RefusesAnEmptyLegend) {
    const test::TemporaryDirectory directory;
    EXPECT_THAT([&] { write_categories(directory / "a.png", {raster_of(Grid<float>(2, 2, 0))}); },
                test::fails_with(ErrorKind::bad_value, "1 to 256"));
}

TEST(WritePlacements, RefusesAShortColumn) {
    const test::TemporaryDirectory directory;
    Placements placements = {.prototype_names = {"a"}, .positions = {{0, 0, 0}, {1, 0, 0}}, .scales = {1}};
    EXPECT_THAT([&] { write_placements(directory / "a.csv", placements); },
                test::fails_with(ErrorKind::bad_value, "every column"));
    placements.scales.push_back(2);
    write_placements(directory / "a.csv", placements);
    EXPECT_THAT(test::read_file(directory / "a.csv"), testing::HasSubstr("1,a,1,0,0,2,"));
}

TEST(WriteLines, GdalReadsThemInTheRastersCoordinates) {
    const test::TemporaryDirectory directory;
    write_lines(directory / "a.geojson", {{"width"}, {{{{1, 50, 2}, {3.5, 40, -4}}, {7.5}}}});
    const test::Finished report = test::run_program({"ogrinfo", "-al", "a.geojson"}, directory.path());
    EXPECT_THAT(report.out, testing::HasSubstr("LINESTRING Z (1 -2 50,3.5 4.0 40)"));
    EXPECT_THAT(report.out, testing::HasSubstr("width (Real) = 7.5"));
    EXPECT_THAT(report.out, testing::Not(testing::HasSubstr("WGS 84")));
}

TEST(WriteLines, RefusesWhatJsonCannotHold) {
    const test::TemporaryDirectory directory;
    for (const Polyline& line : {Polyline{{{0, NAN, 0}, {1, 0, 0}}, {1}}, Polyline{{{0, 0, 0}, {1, 0, 0}}}}) {
        const LineSet set = {{"width"}, {line}};
        EXPECT_THAT([&] { write_lines(directory / "a.geojson", set); },
                    test::fails_with(ErrorKind::bad_value, "finite points"));
    }
}

TEST(Gdal, RefusesADamagedPng) {
    const test::TemporaryDirectory directory;
    write_numbers(directory / "a.png", full_range(test_pattern(64, 64)));
    std::string bytes = test::read_file(directory / "a.png");
    bytes[bytes.size() / 2] ^= 1;
    test::write_file(directory / "a.png", bytes);
    EXPECT_ANY_THROW(read_with_gdal(directory / "a.png"));
}

}  // namespace
}  // namespace tafoni
