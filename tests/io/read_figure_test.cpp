// Reading outlines, meshes, paths and images.
#include <tafoni/io/figures.h>
#include <tafoni/io/write.h>

#include "geometry/meshes.h"
#include "geometry/outlines.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/process.h"

namespace tafoni::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

class Figures : public testing::Test {
protected:
    std::filesystem::path file(std::string_view name, std::string_view bytes) {
        write_file(folder / name, bytes);
        return folder / name;
    }

    Reading<Figure> read_svg(const std::string& body, const FigureOptions& options = {}) {
        return read_figure(
            file("a.svg",
                 R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
                 R"(viewBox="0 0 100 50">)" +
                     body + "</svg>"),
            options);
    }

    static double covered_fraction(const Reading<Figure>& reading) {
        const auto& [loops, canvas] = std::get<Outline>(reading.value);
        return area_of(loops) / (canvas.high.x * canvas.high.y);
    }

    TemporaryDirectory folder;
};

const std::string tetrahedron_corners = "v 0 0 0\nv 6 0 0\nv 0 1 0\nv 0 0 1\n";

TEST_F(Figures, AreFoundHoweverTheyArePainted) {
    const std::string frame = R"(<path fill-rule="evenodd" d="M10 10h50v30h-50zM20 20h10v10h-10z" )";
    const std::string paper = R"(<rect width="100" height="50" )";
    const std::vector<std::pair<std::string, std::string>> pictures = {
        {frame + "fill='white'/>", "opaque"},
        {paper + "fill='#eee'/>" + frame + "fill='navy'/>", "dark"},
        {paper + "fill='#321'/>" + frame + "fill='gold'/>", "light"},
        {frame + "fill='none' stroke='red' stroke-width='0.01'/>", "lines"},
        {paper + "fill='white'/>" + frame + "fill='none' stroke='black' stroke-width='0.1'/>", "lines"}};
    for (const auto& [body, ink] : pictures) {
        const Reading<Figure> reading = read_svg(body);
        EXPECT_NEAR(covered_fraction(reading), 0.28, ink == "lines" ? 0.006 : 0.0005) << body;
        EXPECT_EQ(std::get<Outline>(reading.value).loops.size(), 2) << body;
        EXPECT_THAT(reading.notes, Contains(HasSubstr(ink))) << body;
    }
    EXPECT_NEAR(covered_fraction(read_svg(pictures[1].first, {Ink::light})), 0.72, 0.0005);
}

TEST_F(Figures, AreTracedFromAHardMask) {
    Image mask(200, 200);
    for (int i = 0; i < 200 * 200; ++i) {
        const glm::ivec2 from_centre = glm::ivec2(i % 200, i / 200) - 100;
        const std::uint8_t shade =
            from_centre.x * from_centre.x + from_centre.y * from_centre.y < 80 * 80 ? 255 : 0;
        mask.data()[i] = {shade, shade, shade, 255};
    }
    write_image(folder / "disc.png", raster_of(mask));
    const Reading<Figure> disc = read_figure(folder / "disc.png");
    EXPECT_NEAR(covered_fraction(disc), 3.1416 * 0.16, 0.004);
    EXPECT_LT(std::get<Outline>(disc.value).loops.at(0).size(), 120) << "Its stairs are smoothed";

    write_outline(folder / "disc.geojson", std::get<Outline>(disc.value));
    const Reading<Figure> stored = read_figure(folder / "disc.geojson");
    EXPECT_EQ(std::get<Outline>(stored.value).loops, std::get<Outline>(disc.value).loops);
    EXPECT_EQ(covered_fraction(stored), covered_fraction(disc));
}

TEST_F(Figures, TakeAnInchOfAnSvgFor96Pixels) {
    EXPECT_NEAR(covered_fraction(read_svg("<rect width='0.125in' height='9'/>")),
                covered_fraction(read_svg("<rect width='12' height='9'/>")), 1e-6);
}

TEST_F(Figures, OpenNoOtherFile) {
    write_image(folder / "ink.png", raster_of(Image(4, 4, {0, 0, 0, 255})));
    EXPECT_THAT(
        [&] {
            read_svg("<image xlink:href='" + (folder / "ink.png").string() + "' width='30' height='30'/>");
        },
        fails_with(ErrorKind::bad_input, "no figure"));
}

TEST_F(Figures, RealSvgsHaveTheirHoles) {
    SKIP_WITHOUT_DATA();
    const std::map<std::string, std::size_t> loops = {{"gameicons_maple-leaf", 2},
                                                      {"inkscape_color_paint", 1},
                                                      {"svgnest_settings", 2},
                                                      {"inkscape_MIL", 9}};
    for (const auto& [name, count] : loops) {
        const Reading<Figure> reading = read_figure(data_file("svg/" + name + ".svg"));
        EXPECT_EQ(std::get<Outline>(reading.value).loops.size(), count) << name;
        EXPECT_GT(covered_fraction(reading), 0.2) << name;
    }
}

TEST_F(Figures, RealMeshesHaveTheirVolumes) {
    SKIP_WITHOUT_DATA();
    const std::map<std::string, std::pair<std::size_t, double>> facts = {
        {"spot.obj", {5856, 0.718259}},
        {"torus.STL", {8700, 4.91755}},
        {"fuze.ply", {1000, 0.000606689}},
        {"asteroid_ryugu.obj", {5932, 0.376881}},
        {"asteroid_kleopatra.obj", {4092, 708868}}};
    for (const auto& [name, fact] : facts) {
        const Mesh mesh = std::get<Mesh>(read_figure(data_file("mesh/" + name)).value);
        EXPECT_EQ(mesh.triangles.size(), fact.first) << name;
        EXPECT_NEAR(signed_volume(mesh) / fact.second, 1, 1e-5) << name;
    }
    EXPECT_GT(signed_volume(std::get<Mesh>(read_figure(data_file("mesh/spot_control_mesh.obj")).value)),
              0.718259);
    EXPECT_EQ(read_mesh(data_file("mesh/terrain3d_RockA.glb")).value.triangles.size(), 248);
}

TEST_F(Figures, MeshesMayFaceInOrNameAMissingMaterial) {
    const auto inward = file("a.obj", "\xEF\xBB\xBFmtllib gone.mtl\n" + tetrahedron_corners +
                                          "f 1 2 3\nf 1 3 4\nf 1 4 2\nf 2 4 3");
    EXPECT_NEAR(signed_volume(std::get<Mesh>(read_figure(inward).value)), 1, 1e-9);
}

TEST_F(Figures, ThatCannotBeUsedSayWhy) {
    const auto refuses = [&](std::string_view name, const std::string& bytes, const std::string& words) {
        EXPECT_THAT([&] { read_figure(file(name, bytes)); }, fails_with(ErrorKind::bad_input, words));
    };
    refuses("a.obj", tetrahedron_corners + "f 1 2 3\nf 1 3 4\nf 1 4 2\n", "open along 3 edges");
    refuses("a.obj", tetrahedron_corners + "f 1 2 3\nf 1 3 4\nf 1 4 2\nf 2 3 4\n", "Recalculate its normals");
    refuses("a.obj", tetrahedron_corners + "f 1 2 3\nf 1 3 2\n", "no volume");
    refuses("a.obj", tetrahedron_corners + "f 1 2 9\n", "not a valid .obj");
    refuses("a.svg", "<svg", "not a valid SVG");
    refuses("a.png", "hello", "not a PNG");
    refuses("a.glb", "", "empty");
    refuses("a.fbx", "Kaydara", "Convert it");
    refuses("a.json", std::string(100, '['), "nests");
}

TEST_F(Figures, PathsReadAlikeInEveryForm) {
    const std::vector<glm::dvec3> points = {{0, 0, 0}, {1.5, 0, 2}, {3, 0, -4}};
    for (const char* text :
         {"0,0\n1.5,2\n3,-4", "\xEF\xBB\xBFMy road\r\nZ (m);X (m)\r\n0;0\r\n\r\n2;1,5\r\n2;1,5\r\n-4;3\r\n",
          "x,z\nm,m\n0,0\n1.5,2\n3,\u22124", "0 0 0\n1.5 0 2\n3 0 -4\n", "id,x,y\n1,0,0\n2,1.5,2\n3,3,-4\n",
          R"({"type":"Feature","geometry":{"type":"LineString","coordinates":[[0,0],[1.5,-2],[3,4]]}})"}) {
        EXPECT_EQ(read_polyline(file("a.csv", text)).value.points, points) << text;
    }
    EXPECT_THAT([&] { read_polyline(file("a.csv", "x,z\n3,oops\n1,2\n")); },
                fails_with(ErrorKind::bad_input, "Line 2 has 'oops' for Z"));
    EXPECT_THAT([&] { read_polyline(file("a.csv", "1,2\n1,2\n")); },
                fails_with(ErrorKind::bad_input, "two different points"));
}

TEST_F(Figures, PicturesComeFromPngOrJpeg) {
    const Image teal(16, 8, {20, 120, 140, 255});
    write_image(folder / "a.png", raster_of(teal));
    EXPECT_EQ(read_image(folder / "a.png").value, teal);
    ASSERT_EQ(run_program({"gdal_translate", "-of", "JPEG", "a.png", "a.jpg"}, folder.path()).status, 0);
    const Image photo = read_image(folder / "a.jpg").value;
    ASSERT_EQ(photo.width(), 16);
    EXPECT_NEAR(photo(3, 3).blue, 140, 3);
}

}  // namespace
}  // namespace tafoni::test
