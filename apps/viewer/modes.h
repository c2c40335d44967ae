// The viewer's two modes: recording frames to files, and the interactive window. The `Subject` is the
// generated terrain, planet, asteroid belt or model to show, and the `ViewRequest` holds the command line's
// options.
#pragma once

#include "cli/view_request.h"
#include "viewer/subject.h"

namespace tafoni::viewer {

/// Flies the camera along its automatic path, and writes each frame as a PNG file.
void record(const Subject& subject, const cli::ViewRequest& request);

/// Returns when the user closes the window.
void show_in_window(const Subject& subject, const cli::ViewRequest& request);

}  // namespace tafoni::viewer
