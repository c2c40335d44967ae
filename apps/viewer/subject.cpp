#include "viewer/subject.h"

#include <tafoni/output/inputs.h>

#include "core/fail.h"
#include "core/work.h"
#include "viewer/pose.h"

namespace tafoni::viewer {
namespace {

constexpr std::size_t most_vertices = 4'000'000;
constexpr double least_flying_bytes = 128 << 20;
constexpr int headings = 12;
/// The metres to the ground that may block a view.
constexpr std::array blocking_distances = {30.0, 300.0, 3000.0};

Country country_of(const Land& land, const Context& context) {
    const Surface& surface = *land.surface;
    const glm::dvec3 up = vertical_at(surface.datum(), land.place);
    const glm::dvec3 north =
        level_part(std::abs(up.y) < 0.999 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, -1), up);
    Country country = {land, surface.sample(land.place, 4).height};
    double least_rise = INFINITY;
    for (int i = 0; i < headings; ++i) {
        throw_if_stopped(context);
        const glm::dvec3 heading = turned(north, up, full_turn * i / headings);
        double rise = 0;
        for (const double distance : blocking_distances)
            rise += (surface.sample(land.place + heading * distance, distance / 8).height - country.ground) /
                    distance;
        if (rise >= least_rise) continue;
        least_rise = rise;
        country.heading = heading;
    }
    return country;
}

Scene scene_of(const Product& product, const LayerRequest& request) {
    const auto mesh = std::ranges::find(product.layers, "mesh", &Layer::name);
    if (mesh == product.layers.end()) fail(ErrorKind::bad_value, "This generator makes no mesh to view.");
    if (!mesh->refusal.empty()) throw Error(ErrorKind::bad_value, mesh->refusal);
    return std::get<LayerMaker<Scene>>(mesh->make)(request);
}

}  // namespace

Subject make_subject(const Recipe& recipe, const Context& context) {
    Subject subject = {recipe};
    const RemarkListener remark = [&](const std::string& text) { subject.remarks.push_back(text); };
    Parameters parameters = recipe.parameters;
    read_inputs(parameters, remark);
    const Product product = recipe.generator->make(parameters, context);
    std::ranges::for_each(product.remarks, remark);
    if (product.land) {
        require_memory(context, least_flying_bytes, "Flying over land");
        subject.content = country_of(product.land(), context);
        return subject;
    }
    subject.content = scene_of(product, {context, most_vertices, remark});
    if (const std::string shortfall = product.outcome(context).shortfall; !shortfall.empty())
        remark(shortfall);
    return subject;
}

}  // namespace tafoni::viewer
