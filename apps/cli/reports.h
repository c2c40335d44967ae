// The reports that commands print, as text or as JSON. In each, `remarks` are notes and warnings for the
// user, and `seconds` is the elapsed time.
#pragma once

#include <tafoni/io/elevation.h>
#include <tafoni/output/bake.h>
#include <tafoni/output/target.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tafoni::cli {

/// The report of `tafoni GENERATOR` and `tafoni make`.
struct RunReport {
    std::string_view generator;
    Outcome outcome;    ///< Named values that describe the result.
    Delivery delivery;  ///< The files written, and how to import them into an engine.
    std::vector<std::string> remarks;
    double seconds = 0;
    int threads = 0;
    std::string simd;  ///< The instruction set in use.
};

/// The report of `tafoni bake`, which writes a tile pyramid.
struct TilesReport {
    std::string folder;
    BakePlan plan;  ///< The tiles that were to be written.
    /// The tiles that were written. Unset for a dry run.
    std::optional<BakeReport> done;
    std::vector<std::string> remarks;
    double seconds = 0;
};

/// The report of `tafoni inspect` on a DEM.
struct ElevationReport {
    std::string file;
    Elevation elevation;
    Range heights;  ///< The lowest and the highest, in metres.
    /// The highest sample's position, in metres east and south of the north-west sample.
    glm::dvec2 summit;
    std::string hash;  ///< The hash of the file's contents.

    /// Metres from the first sample to the last.
    [[nodiscard]] Extent<double> size() const {
        const Heightfield& field = elevation.field;
        return {(field.heights.width() - 1) * field.place.spacing,
                (field.heights.height() - 1) * field.place.spacing};
    }
};

/// The report of `tafoni inspect` on a figure: a 2D outline or a closed mesh.
struct FigureReport {
    std::string file;
    std::vector<Fact> facts;  ///< Named values, such as its size.
    std::vector<std::string> remarks;
};

/// The report of `tafoni inspect` on a recipe: a saved file of a generator's parameters.
struct RecipeReport {
    std::filesystem::path file;
    Recipe recipe;
    std::vector<std::string> remarks;
};

/// The report of `tafoni presets`.
struct PresetsReport {
    std::span<const Generator> generators;
};

/// A run's text report omits its remarks, which are printed as they occur.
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
