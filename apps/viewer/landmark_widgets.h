// The Dear ImGui side of editing landmarks: their buttons in the panel, and their handles over the picture.
#pragma once

#include "viewer/landmark_editor.h"

namespace tafoni::viewer {

/// Hands the mouse to the editor, and draws the handles. Returns whether the editor has taken the mouse.
bool edit_landmarks_on_screen(LandmarkEditor& editor, const GroundOnScreen& ground, Session& session);

/// The buttons that add and delete, and the parameters of the selected landmark.
void landmark_widgets(LandmarkEditor& editor, Session& session);

}  // namespace tafoni::viewer
