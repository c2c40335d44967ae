#include "fast_noise.h"

#include "core/text.h"

#include <dlfcn.h>

#include <cstdlib>
#include <stdexcept>
#include <utility>

namespace tafoni::bench {
namespace {

template <class Function>
Function* load_function(void* library, const char* name) {
    void* address = dlsym(library, name);
    if (!address) throw std::runtime_error(std::string("FastNoise2 has no ") + name + "; use version 1.1");
    return reinterpret_cast<Function*>(address);
}

int node_type(void* library, std::string_view name) {
    const int count = load_function<int()>(library, "fnGetMetadataCount")();
    for (int type = 0; type < count; ++type) {
        if (load_function<const char*(int)>(library, "fnGetMetadataName")(type) == name) return type;
    }
    throw std::runtime_error("FastNoise2 has no node " + std::string(name));
}

int variable_index(void* library, int type, std::string_view name) {
    const int count = load_function<int(int)>(library, "fnGetMetadataVariableCount")(type);
    for (int index = 0; index < count; ++index) {
        if (load_function<const char*(int, int)>(library, "fnGetMetadataVariableName")(type, index) == name)
            return index;
    }
    throw std::runtime_error("FastNoise2 has no variable " + std::string(name));
}

void* fractal_perlin(void* library, int octaves) {
    constexpr unsigned widest_instruction_set = ~0U;
    auto* create = load_function<void*(int, unsigned)>(library, "fnNewFromMetadata");
    const int fractal_type = node_type(library, "FractalFBm");
    void* perlin = create(node_type(library, "Perlin"), widest_instruction_set);
    void* fractal = create(fractal_type, widest_instruction_set);
    if (!load_function<bool(void*, int, const void*)>(library, "fnSetNodeLookup")(fractal, 0, perlin) ||
        !load_function<bool(void*, int, int)>(library, "fnSetVariableIntEnum")(
            fractal, variable_index(library, fractal_type, "Octaves"), octaves)) {
        throw std::runtime_error("FastNoise2 refused its settings");
    }
    return fractal;
}

}  // namespace

std::vector<std::shared_ptr<FastNoise>> FastNoise::installed(int octaves) {
    const char* named = std::getenv("TAFONI_FASTNOISE2");
    std::vector<std::shared_ptr<FastNoise>> builds;
    for (const std::string_view name : split(named ? named : "libFastNoise.so", ":")) {
        const std::string path(name);
        // Deep binding keeps each build to its own copies of the symbols that they share.
        if (void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND)) {
            builds.push_back(std::make_shared<FastNoise>(library, path, octaves));
        } else if (named) {
            throw std::runtime_error(dlerror());
        }
    }
    return builds;
}

FastNoise::FastNoise(void* library, std::string path, int octaves)
    : path_(std::move(path)),
      generate_(load_function<Generate>(library, "fnGenUniformGrid2D")),
      generate_at_(load_function<GenerateAt>(library, "fnGenPositionArray3D")),
      node_(fractal_perlin(library, octaves)) {}

void FastNoise::fill(float x, float z, GridView<float> out) const {
    generate_(node_, out.data, x, z, out.width, out.height, 1, 1, 1, nullptr);
}

void FastNoise::fill(const std::array<std::vector<float>, 3>& points, std::span<float> out) const {
    generate_at_(node_, out.data(), static_cast<int>(out.size()), points[0].data(), points[1].data(),
                 points[2].data(), 0, 0, 0, 1, nullptr);
}

}  // namespace tafoni::bench
