// The arguments of `tafoni view`, which both the command line and the separate viewer program parse.
#pragma once

#include <tafoni/core/context.h>

#include "job.h"

#include <functional>
#include <optional>

namespace tafoni::cli {

enum class Quality { low, medium, high, ultra };

struct ViewParams {
    Extent<int> window = {1280, 720};  ///< In pixels.
    std::string record;                ///< Unless empty, the folder to write frames to, with no display.
    int frames = 120;                  ///< The number of frames to record.
    std::optional<double> speed;       ///< The automatic flight's speed, in metres a second.
    /// The screen-space error allowed in the terrain's LOD, in pixels. By default the quality sets it.
    std::optional<double> pixel_error;
    Quality quality = Quality::medium;
    bool walk = false;
    bool orbit = false;
    std::string route;  ///< Unless empty, a file with the path to follow.

    static const Schema& schema();
};

struct ViewRequest {
    /// Builds the generator's parameters from the arguments. Reads the recipe (a saved file of parameters)
    /// again on each call, so that the viewer can reload it.
    std::function<Job()> read_job;
    /// The recipe's file. Empty for a generator.
    std::string file;
    ViewParams params;
    Context context;  ///< The thread and memory limits.
    bool quiet = false;
};

/// If help is requested, prints it and returns nothing.
std::optional<ViewRequest> read_view_request(CommandLine words);

}  // namespace tafoni::cli
