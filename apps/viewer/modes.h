// The two ways to view a subject.
#pragma once

#include "cli/view_request.h"
#include "viewer/subject.h"

namespace tafoni::viewer {

/// Writes the frames of the automatic path.
void record(const Subject& subject, const cli::ViewRequest& request);

/// Returns when the user closes the window.
void show_in_window(const Subject& subject, const cli::ViewRequest& request);

}  // namespace tafoni::viewer
