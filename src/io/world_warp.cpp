// From a map of a world in any projection to the equirectangular one that a planet takes.
#include "asset/bands.h"
#include "core/work.h"
#include "io/readers.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace tafoni::io {
namespace {

/// A map whose shape is further than this share from 2:1 is not plainly a whole world's.
constexpr double shape_tolerance = 0.06;

bool is_twice_as_wide(const Grid<float>& values) {
    return std::abs(values.width() / (2.0 * values.height()) - 1) <= shape_tolerance;
}

void check_shape(Survey& survey) {
    const int width = survey.values.width();
    const int height = survey.values.height();
    if (is_twice_as_wide(survey.values)) return;
    if (survey.cell || std::min(width, height) < 2) {
        reject(
            "It is {} x {}, and the map of a whole world is twice as wide as high. Give such a map, or use "
            "`tafoni terrain`.",
            width, height);
    }
    survey.notes.push_back(fmt::format(
        "It is {} x {}, not twice as wide as high, and was stretched over the whole world.", width, height));
}

/// A map of nodes overhangs by half a pixel, which is no reason to warp it.
bool is_whole_world(const Survey& survey, const Rectangle& edges) {
    const MapFrame& frame = *survey.map;
    const glm::dvec2 slack = 0.75 * glm::dvec2(frame.per_x.x, -frame.per_z.y);
    return frame.is_geographic() && frame.is_north_up() && is_twice_as_wide(survey.values) &&
           std::abs(edges.high.x - edges.low.x - 360) < 2 * slack.x &&
           std::abs(edges.high.y - 90) < slack.y && std::abs(edges.low.y + 90) < slack.y;
}

/// Returns whether it moved the map.
bool start_at_date_line(Survey& survey, double west) {
    const int width = survey.values.width();
    const double turns = (-180 - west) / 360;
    const int columns = static_cast<int>((turns - std::floor(turns)) * width + 0.25) % width;
    if (columns == 0) return false;
    for (int row = 0; row < survey.values.height(); ++row) {
        const std::span<float> values = survey.values.row(row);
        std::rotate(values.begin(), values.begin() + columns, values.end());
    }
    survey.notes.push_back(
        fmt::format("It starts at longitude {:.4g}, and was rolled to start at -180.", west));
    return true;
}

/// Calls visit(column, row, where that pixel of a world so wide lies among the survey's samples), for the
/// pixels that the survey covers.
template <class Visit>
void for_each_covered(const Survey& survey, int width, const Context& context, const Visit& visit) {
    constexpr int strip_pixels = 1 << 18;
    const int strip_rows = std::max(strip_pixels / width, 1);
    const MapFrame& frame = *survey.map;
    const gis::CoordinateSystem degrees = gis::degrees_of(*frame.system);
    const glm::dvec2 last(survey.values.width() - 1, survey.values.height() - 1);
    const double west = edges_of(survey).low.x;
    const double turn = 360 / frame.system->unit;
    for (int first = 0; first < width / 2; first += strip_rows) {
        report_progress(context, "warping the map", 2.0 * first / width);
        std::vector<glm::dvec2> points(static_cast<std::size_t>(width) *
                                       std::min(strip_rows, width / 2 - first));
        const auto pixel = [&](int i) { return glm::ivec2(i % width, first + i / width); };
        for (int i = 0; i < std::ssize(points); ++i)
            points[i] =
                ((glm::dvec2(pixel(i)) + 0.5) * (360.0 / width) - glm::dvec2(180, 90)) * glm::dvec2(1, -1);
        gis::reproject(points, degrees, *frame.system);
        for (int i = 0; i < std::ssize(points); ++i) {
            if (frame.is_geographic()) points[i].x -= turn * std::floor((points[i].x - west) / turn);
            const glm::dvec2 place = frame.xz_of(points[i]);
            const glm::dvec2 within = glm::clamp(place, glm::dvec2(0), last);
            if (std::abs(place.x - within.x) <= 0.5 && std::abs(place.y - within.y) <= 0.5)
                visit(pixel(i).x, pixel(i).y, within);
        }
    }
}

/// Bilinear, among those of the four samples that have data.
float sample_at(const Grid<float>& values, const glm::dvec2& place) {
    double sum = 0;
    double weights = 0;
    for (const glm::ivec2 step : {glm::ivec2(0, 0), glm::ivec2(1, 0), glm::ivec2(0, 1), glm::ivec2(1, 1)}) {
        const glm::ivec2 node = glm::ivec2(place) + step;
        const double weight = (1 - std::abs(place.x - node.x)) * (1 - std::abs(place.y - node.y));
        if (weight <= 0 || std::isnan(values(node.x, node.y))) continue;
        sum += weight * values(node.x, node.y);
        weights += weight;
    }
    return weights > 0.25 ? static_cast<float>(sum / weights) : no_data;
}

/// Whether the survey already has every place where stretching it over the world would, in whatever units.
bool is_equirectangular(const Survey& survey) {
    constexpr int width = 24;
    const glm::dvec2 size(survey.values.width(), survey.values.height());
    int in_place = 0;
    for_each_covered(survey, width, {}, [&](int column, int row, const glm::dvec2& place) {
        const glm::dvec2 error =
            glm::abs((glm::dvec2(column, 2 * row + 0.5) + 0.5) / double{width} * size - 0.5 - place);
        in_place += std::max(error.x, error.y) < 0.75 ? 1 : 0;
    });
    return in_place == width * width / 2 && is_twice_as_wide(survey.values);
}

bool covers_world(const Survey& survey, Intake& intake) {
    constexpr int width = 72;
    // SRTM, from 56 degrees south to 60 north, covers 0.64.
    constexpr double least_cover = 0.55;
    double cover = 0;
    for_each_covered(survey, width, {}, [&](int, int, const glm::dvec2&) { cover += 2.0 / (width * width); });
    if (cover < least_cover)
        intake.doubt(
            "It covers only {:.0f}% of a world. Give a map of the whole world, or use `tafoni terrain`.",
            100 * cover);
    return cover >= least_cover;
}

void warp(Survey& survey, int width, bool is_painted, Intake& intake) {
    Grid<float> world = claimed_grid(width, width / 2.0, intake);
    parallel_for_samples(intake.context, world, [&](int column, int row) { world(column, row) = no_data; });
    // The first and last row that the survey covers in each column.
    std::vector<glm::ivec2> covered(width, {-1, -1});
    for_each_covered(survey, width, intake.context, [&](int column, int row, const glm::dvec2& place) {
        world(column, row) = sample_at(survey.values, place);
        covered[column] = {covered[column].x < 0 ? row : covered[column].x, row};
    });
    for (int row = 0; is_painted && row < world.height(); ++row) {
        throw_if_stopped(intake.context);
        for (int column = 0; column < width; ++column) {
            const glm::ivec2 rows = covered[column];
            if (rows.x >= 0) world(column, row) = world(column, std::clamp(row, rows.x, rows.y));
        }
    }
    intake.held_bytes -= bytes_of(survey.values);
    survey.values = std::move(world);
    survey.notes.push_back(fmt::format("It was warped from {} to {} x {} pixels of the whole world.",
                                       survey.map->system->name, width, width / 2));
}

}  // namespace

void fit_to_world(Survey& survey, bool is_painted, Intake& intake) {
    constexpr double least_span = 360 * (1 - shape_tolerance);
    if (!survey.map) return check_shape(survey);
    MapFrame& frame = *survey.map;
    const Rectangle edges = edges_of(survey);
    const double span = (edges.high.x - edges.low.x) * (frame.system ? frame.system->unit : 1);
    const bool names_degrees = frame.is_geographic() && frame.system->definition != gis::wgs84().definition;
    const double overhang = frame.per_x.x / 2;
    if (!frame.system && span >= least_span && fits_globe({edges.low + overhang, edges.high - overhang}))
        frame.system = gis::wgs84();
    if (!frame.is_on_body()) return check_shape(survey);
    if (frame.is_geographic() && span < least_span) {
        // A guess of degrees is no reason to refuse a map of the right shape.
        if (!names_degrees && is_twice_as_wide(survey.values)) return;
        reject(
            "It spans only {:.4g} degrees of longitude. Give a map of the whole world, or use `tafoni "
            "terrain`.",
            span);
    }
    // Beside a recipe, Tafoni stores the map as a planet took it, whatever its shape.
    if (survey.origin && frame.is_geographic() && std::abs(edges.low.x + 180) + std::abs(span - 360) < 1e-6)
        return;
    if (is_whole_world(survey, edges)) {
        const bool was_rolled = start_at_date_line(survey, edges.low.x);
        if (was_rolled && !(names_degrees && survey.format == "GeoTIFF"))
            intake.corrections.emplace_back("it took the map to start at longitude -180");
        return;
    }
    if (is_equirectangular(survey) || !covers_world(survey, intake)) return;
    const double pixels = survey.values.width() * (frame.is_geographic() ? 360 / span : 1);
    warp(survey, 2 * std::max(static_cast<int>(std::lround(pixels / 2)), 2), is_painted, intake);
    intake.corrections.emplace_back(
        "it stretched the map over the world, whatever its projection and extent");
    intake.is_portable = false;
}

}  // namespace tafoni::io
