// The words of `tafoni view`, which both the command line and the viewer's own program read.
#pragma once

#include <tafoni/core/context.h>

#include "job.h"

#include <functional>
#include <optional>

namespace tafoni::cli {

struct ViewParams {
    Extent<int> window = {1280, 720};
    std::string record;
    int frames = 120;
    std::optional<double> speed;
    double pixel_error = 2;

    static const Schema& schema();
};

struct ViewRequest {
    /// Reads the recipe anew each time.
    std::function<Job()> read_job;
    /// The recipe's file. Empty for a generator.
    std::string file;
    ViewParams params;
    Context context;
    bool quiet = false;
};

/// Nothing if the words ask for help, which is then printed.
std::optional<ViewRequest> read_view_request(Words words);

}  // namespace tafoni::cli
