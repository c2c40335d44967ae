// Recipes, results and contexts through the C API, compared with the C++ API.
#include <tafoni/output/save.h>

#include "capi/handles.h"
#include "core/text.h"
#include "support/files.h"
#include "support/process.h"

#include <cmath>
#include <set>
#include <thread>

namespace tafoni::test {
namespace {

const std::map<std::string, TextSettings> small_settings = {
    {"terrain", {{"method", "fractal"}, {"samples", "33"}, {"seed", "driftwood"}}},
    {"planet", {{"method", "classic"}, {"at", "10,20"}, {"samples", "9"}}},
    {"rock", {{"pixels", "64"}, {"triangles", "100"}}},
    {"plant", {{"pixels", "64"}, {"triangles", "300"}}},
    {"pile", {{"size", "1x0.5x1"}, {"pixels", "0"}}},
    {"fill", {{"count", "30"}, {"pixels", "16"}}},
    {"belt", {{"size", "2000"}, {"shapes", "2"}, {"triangles", "60"}}},
};

Recipe cpp_recipe(const std::string& generator) {
    Recipe recipe = {&find_generator(generator), find_generator(generator).defaults};
    for (const auto& [name, text] : small_settings.at(generator)) recipe.parameters.set(name, text);
    return recipe;
}

template <class T>
T cpp_layer(const Product& product, std::string_view name) {
    return std::get<LayerMaker<T>>(std::ranges::find(product.layers, name, &Layer::name)->make)({});
}

void expect_same(const tafoni_node& view, const Node& node) {
    const Mesh& mesh = *node.mesh;
    ASSERT_EQ(view.mesh->vertex_count, mesh.positions.size());
    ASSERT_EQ(view.mesh->triangle_count, mesh.triangles.size());
    EXPECT_TRUE(has_bytes_of(view.mesh->positions, mesh.positions));
    EXPECT_TRUE(has_bytes_of(view.mesh->triangles, mesh.triangles));
    EXPECT_EQ(has_bytes_of(view.mesh->uvs, mesh.uvs), !mesh.uvs.empty());
    const auto& [at, turn, scale] = node.transform;
    EXPECT_THAT(view.translation, testing::ElementsAre(at.x, at.y, at.z));
    EXPECT_THAT(view.rotation, testing::ElementsAre(turn.x, turn.y, turn.z, turn.w));
    EXPECT_EQ(view.scale, scale);
}

class EachGenerator : public testing::TestWithParam<std::string> {};

TEST_P(EachGenerator, GivesTheMeshAndTheFilesOfCpp) {
    const Recipe recipe = cpp_recipe(GetParam());
    const Product product = recipe.generator->make(recipe.parameters, {});
    auto result = result_of(GetParam(), small_settings.at(GetParam()));

    const TemporaryDirectory folder;
    save(recipe, product, {{folder / "cpp.glb"}, {folder / "cpp.toml"}});
    const std::string glb = folder / "c.glb";
    const std::string toml = folder / "c.toml";
    require(
        tafoni_result_save(result.get(), std::array{glb.c_str(), toml.c_str()}.data(), 2, nullptr, nullptr));
    EXPECT_TRUE(read_file(glb) == read_file(folder / "cpp.glb"));
    EXPECT_EQ(read_file(toml), read_file(folder / "cpp.toml"));

    const auto data = data_from(tafoni_result_layer, result.get(), "mesh", nullptr, nullptr);
    result.reset();
    const auto scene = cpp_layer<Scene>(product, "mesh");
    ASSERT_FALSE(scene.nodes.empty());
    for (std::size_t i = 0; i < scene.nodes.size(); ++i)
        expect_same(*tafoni_data_node(data.get(), i), scene.nodes[i]);
    EXPECT_EQ(tafoni_data_node(data.get(), scene.nodes.size()), nullptr);
}

INSTANTIATE_TEST_SUITE_P(, EachGenerator,
                         testing::Values("terrain", "planet", "rock", "plant", "pile", "fill", "belt"),
                         [](const auto& test) { return test.param; });

TEST(Catalogue, ListsEveryGeneratorAndItsParameters) {
    ASSERT_EQ(generators().size(), small_settings.size());
    for (std::size_t i = 0; i < generators().size(); ++i) {
        const Generator& generator = generators()[i];
        ASSERT_EQ(tafoni_generator_at(i)->name, generator.name);
        const auto data = data_from(tafoni_recipe_describe, recipe_of(tafoni_generator_at(i)->name).get());
        std::set<std::string> paths;
        while (const tafoni_parameter* parameter = tafoni_data_parameter(data.get(), paths.size()))
            ASSERT_TRUE(paths.insert(parameter->path).second);
        for (const Entry& entry : generator.defaults.entries())
            EXPECT_TRUE(paths.contains(entry.path)) << entry.path;
    }
    EXPECT_EQ(tafoni_generator_at(generators().size()), nullptr);
    EXPECT_EQ(tafoni_preset_at("volcano", 0), nullptr);
}

TEST(Grids, HoldTheSamplesOfCppAndSayWhereTheyLie) {
    const Recipe recipe = cpp_recipe("terrain");
    const auto source =
        cpp_layer<RasterSource<float>>(recipe.generator->make(recipe.parameters, {}), "height");
    const auto result = result_of("terrain", small_settings.at("terrain"));
    const auto data = data_from(tafoni_result_layer, result.get(), "height", nullptr, nullptr);
    const tafoni_grid& grid = *tafoni_data_grid(data.get(), 0);
    ASSERT_EQ(std::tuple(grid.type, grid.width, grid.height, grid.channels),
              std::tuple(TAFONI_FLOAT32, 33, 33, 1));
    EXPECT_TRUE(has_bytes_of(grid.samples, read_whole(source, {})));
    EXPECT_THAT(grid.origin, testing::ElementsAre(source.place.origin.x, source.place.origin.y));
    EXPECT_EQ(grid.spacing, source.place.spacing);
}

TEST(Parts, AreFoundByTheNamesListed) {
    const auto result = result_of("rock", {{"count", "2"}, {"triangles", "100,40"}, {"pixels", "0"}});
    std::vector<std::size_t> triangles;
    while (const char* part = tafoni_result_part_at(result.get(), "mesh", triangles.size())) {
        const auto data = data_from(tafoni_result_layer, result.get(), "mesh", part, nullptr);
        triangles.push_back(tafoni_data_node(data.get(), 0)->mesh->triangle_count);
    }
    EXPECT_THAT(triangles, testing::ElementsAre(100, 40, 100, 40));
    tafoni_data* data = nullptr;
    expect_refusal(tafoni_result_layer(result.get(), "mesh", "rock_002_LOD0", nullptr, &data),
                   "Unknown part");
}

TEST(Errors, NameTheCauseAndChangeNothing) {
    const auto recipe = recipe_of("rock");
    const auto text = [&] {
        return std::string(tafoni_data_text(data_from(tafoni_recipe_text, recipe.get(), nullptr).get()));
    };
    const std::string before = text();
    expect_refusal(tafoni_recipe_set(recipe.get(), "rundness", "1"), "roundness");
    expect_refusal(tafoni_recipe_set_number(recipe.get(), "roundness", NAN), "roundness");
    const std::array<tafoni_setting, 2> settings = {{{"seed", "9"}, {"target", "crayon"}}};
    expect_refusal(tafoni_recipe_apply(recipe.get(), settings.data(), 2), "crayon");
    expect_refusal(tafoni_recipe_set_heights(recipe.get(), nullptr, 2, 2), "takes no heights");
    EXPECT_EQ(text(), before);

    tafoni_recipe* other = recipe.get();
    expect_refusal(tafoni_recipe_load("absent.toml", &other), "absent.toml", TAFONI_BAD_INPUT);
    EXPECT_EQ(other, nullptr);
    expect_refusal(tafoni_recipe_new("rock", nullptr, nullptr), "NULL");
    tafoni_result* result = nullptr;
    expect_refusal(tafoni_make(nullptr, nullptr, &result), "'recipe' is NULL");
    std::thread([] { EXPECT_STREQ(tafoni_last_error(), ""); }).join();
}

TEST(Contexts, ReportProgressAndCancelWithoutSpoilingTheResult) {
    const auto context = owned(tafoni_context_free, tafoni_context_new);
    require(tafoni_context_set(context.get(), "threads", "2"));
    expect_refusal(tafoni_context_set(context.get(), "memory", "plenty"), "plenty");
    const auto cancel = [](void* user, const char* /*stage*/, double /*done*/) {
        tafoni_context_cancel(static_cast<tafoni_context*>(user));
    };
    tafoni_context_on_progress(context.get(), cancel, context.get());

    const auto result = result_of("fill", {{"count", "20000"}});
    tafoni_data* none = nullptr;
    EXPECT_EQ(tafoni_result_layer(result.get(), "placements", nullptr, context.get(), &none),
              TAFONI_CANCELLED);
    const auto data = data_from(tafoni_result_layer, result.get(), "placements", nullptr, nullptr);
    EXPECT_EQ(tafoni_data_placements(data.get())->count, 20000);
}

TEST(Contexts, KeepACallbacksExceptionFromCrossing) {
    const auto context = owned(tafoni_context_free, tafoni_context_new);
    tafoni_context_on_progress(
        context.get(), [](void*, const char*, double) { throw 7; }, nullptr);
    tafoni_data* none = nullptr;
    expect_refusal(tafoni_result_layer(result_of("fill", {{"count", "20000"}}).get(), "placements", nullptr,
                                       context.get(), &none),
                   "callback", TAFONI_FAILED);
}

TEST(Fracture, KeepsTheVolumeAndRefusesABrokenMesh) {
    const std::array<float, 12> positions = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
    std::array<std::uint32_t, 12> triangles = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    const tafoni_mesh mesh = {
        .vertex_count = 4, .triangle_count = 4, .positions = positions.data(), .triangles = triangles.data()};
    const tafoni_setting five = {"fragments", "5"};
    const auto data = data_from(tafoni_break_mesh, &mesh, &five, 1, nullptr);
    EXPECT_NE(tafoni_data_node(data.get(), 4), nullptr);
    double volume = 0;
    for (std::size_t i = 0; const tafoni_fact* fact = tafoni_data_fact(data.get(), i); ++i)
        volume += std::string_view(fact->name) == "volume" ? fact->value->numbers[0] : 0;
    EXPECT_NEAR(volume, 1.0 / 6, 1e-6);

    tafoni_data* none = nullptr;
    triangles.back() = 4;
    expect_refusal(tafoni_break_mesh(&mesh, &five, 1, nullptr, &none), "vertex 4 of 4", TAFONI_BAD_INPUT);
}

TEST(Library, ExportsTheHeadersFunctionsAndNothingElse) {
    const std::string header = source_directory() / "include/tafoni.h";
    const Finished declared =
        run_program({"sh", "-c", "grep -oP 'tafoni_\\w+(?=\\()' \"$0\" | sort", header});
    const Finished exported =
        run_program({"sh", "-c", "nm -D --defined-only -j \"$0\" | sort", TAFONI_LIBRARY});
    EXPECT_GT(split(declared.out, "\n").size(), 50);
    EXPECT_EQ(exported.out, declared.out);
}

}  // namespace
}  // namespace tafoni::test
