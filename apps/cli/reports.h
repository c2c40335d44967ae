// What the commands report, for people and as JSON.
#pragma once

#include <tafoni/io/elevation.h>
#include <tafoni/output/bake.h>
#include <tafoni/output/target.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tafoni::cli {

struct RunReport {
    std::string_view generator;
    Outcome outcome;
    Delivery delivery;
    std::vector<std::string> remarks;
    double seconds = 0;
    int threads = 0;
    std::string simd;
};

struct TilesReport {
    std::string folder;
    BakePlan plan;
    /// Unset for a dry run.
    std::optional<BakeReport> done;
    std::vector<std::string> remarks;
    double seconds = 0;
};

struct ElevationReport {
    std::string file;
    Elevation elevation;
    Range heights;
    /// X and Z.
    glm::dvec2 summit;
    std::string hash;

    /// Metres from the first sample to the last.
    [[nodiscard]] Extent<double> size() const {
        const Heightfield& field = elevation.field;
        return {(field.heights.width() - 1) * field.place.spacing,
                (field.heights.height() - 1) * field.place.spacing};
    }
};

struct FigureReport {
    std::string file;
    std::vector<Fact> facts;
    std::vector<std::string> remarks;
};

struct RecipeReport {
    std::filesystem::path file;
    Recipe recipe;
    std::vector<std::string> remarks;
};

struct PresetsReport {
    std::span<const Generator> generators;
};

/// A run's remarks are left out, since they are shown as they come.
std::string report_text(const RunReport& report);
std::string plan_text(const BakePlan& plan);
std::string report_text(const TilesReport& report);
std::string report_text(const ElevationReport& report);
std::string report_text(const FigureReport& report);
std::string report_text(const RecipeReport& report);
std::string report_text(const PresetsReport& report);

std::string report_json(const RunReport& report);
std::string report_json(const TilesReport& report);
std::string report_json(const ElevationReport& report);
std::string report_json(const FigureReport& report);
std::string report_json(const RecipeReport& report);
std::string report_json(const PresetsReport& report);

}  // namespace tafoni::cli
