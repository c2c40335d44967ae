// Writing meshes and tables, checked with the glTF validator, admesh and simple parsers.
#include <tafoni/io/write.h>

#include "support/errors.h"
#include "support/external_checkers.h"
#include "support/files.h"
#include "support/process.h"

#include <glm/geometric.hpp>

#include <cstring>
#include <sstream>
#include <string>

namespace tafoni {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

/// A tetrahedron of volume 4.
Mesh test_tetrahedron() {
    Mesh mesh = {.positions = {{0, 0, 0}, {2, 0, 0}, {0, 3, 0}, {0, 0, 4}},
                 .uvs = {{0, 0}, {1, 0}, {0, 1}, {1, 1}},
                 .triangles = {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}};
    for (const glm::vec3& position : mesh.positions) mesh.normals.push_back(glm::normalize(position - 0.5F));
    return mesh;
}

Scene scene_of(const Mesh& mesh) {
    const Material material = {.name = "moss", .albedo = std::make_shared<Image>(4, 4, Pixel{9, 99, 9, 255})};
    return {{{"stone", std::make_shared<Mesh>(mesh), std::make_shared<Material>(material)}}};
}

double enclosed_volume(const std::vector<glm::vec3>& positions, const std::vector<Triangle>& triangles) {
    double sum = 0;
    for (const auto& [a, b, c] : triangles) {
        sum += glm::dot(positions.at(a), glm::cross(positions.at(b), positions.at(c))) / 6;
    }
    return sum;
}

TEST(WriteScene, GlbSatisfiesTheValidator) {
    const test::TemporaryDirectory directory;
    write_scene(directory / "a.glb", scene_of(test_tetrahedron()));
    const test::GltfReport report = test::validate_gltf(directory / "a.glb");
    EXPECT_EQ(report.errors + report.warnings, 0) << report.messages;
}

TEST(Validator, NoticesALongNormal) {
    const test::TemporaryDirectory directory;
    Mesh mesh = test_tetrahedron();
    mesh.normals[0] *= 2;
    write_scene(directory / "a.glb", scene_of(mesh));
    EXPECT_GT(test::validate_gltf(directory / "a.glb").errors, 0);
}

TEST(WriteScene, AdmeshFindsTheStlClosed) {
    const test::TemporaryDirectory directory;
    write_scene(directory / "a.stl", scene_of(test_tetrahedron()));
    const std::string report = test::run_program({"admesh", "a.stl"}, directory.path()).out;
    EXPECT_THAT(report, ContainsRegex("Total disconnected facets +: +0 "));
    EXPECT_THAT(report, ContainsRegex("Facets reversed +: +0"));
    EXPECT_THAT(report, ContainsRegex("Volume +: +(4\\.0000|3\\.9999)"));
}

TEST(WriteScene, ObjNumbersVerticesThroughTheFile) {
    const test::TemporaryDirectory directory;
    Scene scene = scene_of(test_tetrahedron());
    Mesh larger = {.positions = test_tetrahedron().positions, .triangles = test_tetrahedron().triangles};
    for (glm::vec3& position : larger.positions) position *= 2;
    scene.nodes.push_back({"larger", std::make_shared<Mesh>(larger)});
    write_scene(directory / "a.obj", scene);

    std::istringstream text(test::read_file(directory / "a.obj"));
    Mesh read;
    for (std::string a, b, c, word; text >> word;) {
        if (word != "v" && word != "f") continue;
        text >> a >> b >> c;
        const auto index = [](const std::string& corner) { return std::stoul(corner) - 1; };
        if (word == "v") read.positions.emplace_back(std::stof(a), std::stof(b), std::stof(c));
        if (word == "f")
            read.triangles.push_back(
                {std::uint32_t(index(a)), std::uint32_t(index(b)), std::uint32_t(index(c))});
    }
    EXPECT_NEAR(enclosed_volume(read.positions, read.triangles), 4 + 32, 1e-5);
    EXPECT_THAT(text.str(), HasSubstr("\no larger\n"));
}

TEST(WriteScene, PlyHoldsWhatItsHeaderSays) {
    const test::TemporaryDirectory directory;
    const Mesh bare = {.positions = test_tetrahedron().positions, .triangles = test_tetrahedron().triangles};
    write_scene(directory / "a.ply", {{{"stone", std::make_shared<Mesh>(bare)}}});
    const std::string bytes = test::read_file(directory / "a.ply");
    EXPECT_THAT(bytes, HasSubstr("element vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
                                 "element face 4\nproperty list uchar "));

    const std::size_t body = bytes.find("end_header\n") + 11;
    ASSERT_EQ(bytes.size(), body + 48 + 52);
    Mesh read = {.positions = std::vector<glm::vec3>(4), .triangles = std::vector<Triangle>(4)};
    std::memcpy(read.positions.data(), &bytes[body], 48);
    for (std::size_t i = 0; i < 4; ++i) std::memcpy(read.triangles[i].data(), &bytes[body + 49 + 13 * i], 12);
    EXPECT_NEAR(enclosed_volume(read.positions, read.triangles), 4, 1e-5);
}

TEST(WriteScene, RefusesABrokenMeshAndAnUnknownFormat) {
    const test::TemporaryDirectory directory;
    Mesh mesh = test_tetrahedron();
    EXPECT_THAT([&] { write_scene(directory / "a.gbl", scene_of(mesh)); },
                test::fails_with(ErrorKind::bad_value, ".glb"));
    mesh.triangles[0][0] = 4;
    EXPECT_THAT([&] { write_scene(directory / "a.obj", scene_of(mesh)); },
                test::fails_with(ErrorKind::bad_value, "stone"));
    EXPECT_TRUE(std::filesystem::is_empty(directory.path()));
}

TEST(WriteTable, KeepsEveryDigitAndRefusesRaggedColumns) {
    const test::TemporaryDirectory folder;
    Table table = {{{"=n", std::vector<std::int64_t>{-1, 100000000}}, {"x,y", std::vector{0.1, 1.0 / 3}}}};
    write_table(folder / "a.csv", table);
    EXPECT_EQ(test::read_file(folder / "a.csv"), "_=n,\"x,y\"\n-1,0.1\n100000000,0.3333333333333333\n");
    table.columns.push_back({"short", std::vector{1.0}});
    EXPECT_THAT([&] { write_table(folder / "a.csv", table); },
                test::fails_with(ErrorKind::bad_value, "'short' has 1"));
}

}  // namespace
}  // namespace tafoni
