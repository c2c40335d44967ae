// Outputs made from a DEM have the DEM's georeference, as GDAL reads both.
#include "cli/program.h"

#include <fmt/format.h>
#include <glm/vec2.hpp>

namespace tafoni::test {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;

class Gis : public Program {
protected:
    Gis() {
        write_file(
            folder / "in/a.asc",
            "ncols 4\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 20 3 9\n40 90 60 8\n7 80 9 7\n");
    }

    /// The map positions of a raster's samples.
    std::vector<double> places(const std::string& file, std::initializer_list<glm::dvec2> samples,
                               const std::string& system = "") {
        std::string lines;
        for (const glm::dvec2& sample : samples)
            lines += fmt::format("{} {}\n", sample.x + 0.5, sample.y + 0.5);
        write_file(folder / "samples.txt", lines);
        const Finished run = shell(
            fmt::format("gdaltransform -output_xy {} {} < samples.txt | xargs | tr ' ' ,", system, file));
        EXPECT_EQ(run.err, "");
        return numbers_from("[" + run.out + "]", "report");
    }
};

TEST_F(Gis, ARefinedWindowLiesOnItsDemInAnySystem) {
    for (const std::string frame :
         {"-a_srs EPSG:32619 -a_ullr 300000 4900090 300120 4900000",
          "-a_srs EPSG:2222 -a_ullr 700000 90090 700120 90000",
          "-a_srs EPSG:32619 -a_ullr 300000 4900090 300120 4900000 -mo AREA_OR_POINT=Point",
          "-a_srs '+proj=laea +lat_0=12 +lon_0=34 +ellps=GRS80' -a_ullr 0 90 120 0"}) {
        ASSERT_EQ(shell("gdal_translate -q in/a.asc a.tif " + frame).status, 0);
        const double cell = numbers_from(succeed("inspect a.tif --json"), "report.spacing")[0];
        succeed(fmt::format(
            "terrain a.tif --method fractal --origin {0},{0} --spacing {1} --samples 9x5 -o b.tif", cell,
            cell / 4));
        EXPECT_THAT(places("b.tif", {{0, 0}, {8, 4}}, "-t_srs EPSG:4326"),
                    Pointwise(DoubleNear(1e-9), places("a.tif", {{1, 1}, {3, 2}}, "-t_srs EPSG:4326")))
            << frame;
        EXPECT_NEAR(read_with_gdal(folder / "b.tif")(0, 0), 90 * cell / 30, 1e-4) << frame;
    }
}

TEST_F(Gis, ADemThatRunsSouthToNorthStaysInPlace) {
    ASSERT_EQ(
        shell("gdal_translate -q -a_srs EPSG:32619 -a_ullr 300000 4900000 300120 4900090 in/a.asc a.tif")
            .status,
        0);
    succeed("terrain a.tif --method fractal --spacing 30 -o b.tif");
    EXPECT_THAT(places("b.tif", {{1, 0}}), Pointwise(DoubleNear(1e-6), places("a.tif", {{1, 2}})));
    EXPECT_EQ(read_with_gdal(folder / "b.tif")(1, 0), 80);
}

TEST_F(Gis, ATileInDegreesKeepsItsPlaceItsPeakAndItsTrueExtent) {
    SKIP_WITHOUT_DATA();
    const std::string tile = "'" + data_file("elevation/N44W072.hgt").string() + "'";
    const std::string report =
        succeed("terrain " + tile + " --method fractal --spacing 100 --json -o a.tif -o a.asc");
    // A degree of longitude and of latitude on WGS 84, at 44.5 degrees north.
    EXPECT_THAT(numbers_from(report, "report.facts.size"), Pointwise(DoubleNear(200), {79526.0, 111122.0}));
    for (const std::string file : {"a.tif", "a.asc"}) {
        EXPECT_THAT(places(file, {{0, 0}}), Pointwise(DoubleNear(1e-9), {-72.0, 45.0})) << file;
        const std::string mount_washington =
            shell("gdallocationinfo -valonly -geoloc " + file + " -71.3033 44.2706").out;
        EXPECT_NEAR(parse_number(trim(mount_washington)).value_or(0), 1900, 40) << file;
    }
}

TEST_F(Gis, RiversAndPicturesShareTheHeightsSystem) {
    ASSERT_EQ(
        shell("gdal_translate -q -a_srs EPSG:32619 -a_ullr 300000 4909000 312000 4900000 in/a.asc a.tif")
            .status,
        0);
    succeed("terrain a.tif --spacing 250 -o rivers.geojson -o color=color.tif");
    EXPECT_THAT(shell("gdalsrsinfo -o epsg color.tif").out, HasSubstr("EPSG:32619"));
    EXPECT_THAT(shell("gdalsrsinfo -o epsg rivers.geojson").out, HasSubstr("EPSG:32619"));
    EXPECT_THAT(numbers_from(read_file(folder / "rivers.geojson"),
                             "report.features[0].geometry.coordinates[0].slice(0, 2)"),
                Pointwise(DoubleNear(6000), {306000.0, 4904500.0}));
}

TEST_F(Gis, RiversSayWhenTheirFileCannotNameTheSystem) {
    const auto remarks_in = [&](const std::string& system) {
        EXPECT_EQ(shell("gdal_translate -q -a_ullr 0 9000 12000 0 in/a.asc a.tif " + system).status, 0);
        return from_json(succeed("terrain a.tif --spacing 250 --json -o rivers.geojson"), "report.remarks");
    };
    const auto says_so = HasSubstr("rivers.geojson: GeoJSON cannot name");
    EXPECT_THAT(remarks_in("-a_srs '+proj=laea +lat_0=12 +lon_0=34 +ellps=GRS80'"), says_so);
    EXPECT_THAT(remarks_in("-a_srs EPSG:32619"), testing::Not(says_so));
    EXPECT_THAT(remarks_in(""), testing::Not(says_so));
}

}  // namespace
}  // namespace tafoni::test
