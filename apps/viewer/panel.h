// The viewer's Dear ImGui panel: presets, saving and export, the parameters of the recipe (the generator and
// its settings), and display settings.
#pragma once

#include "viewer/input.h"
#include "viewer/landmark_editor.h"
#include "viewer/presenter.h"
#include "viewer/session.h"

namespace tafoni::viewer {

/// The controls at the window's left edge.
class Panel {
public:
    Panel();

    /// Edits the recipe through `session`, and the camera through `presenter`. Returns the actions whose
    /// buttons were pressed.
    std::vector<ViewerAction> draw(Session& session, Presenter& presenter, DisplaySettings& display);

    /// The file name that the user has entered for saving the recipe.
    [[nodiscard]] const std::string& recipe_path() const { return recipe_path_; }

    bool is_shown = true;  ///< Landmarks' handles show with it.
    LandmarkEditor editor;

private:
    void action_button(const char* label, std::string_view help, ViewerAction action);
    void draw_presets(Session& session);
    void draw_file_controls(Session& session);
    void draw_view_settings(Presenter& presenter, DisplaySettings& display);

    /// The generator at the last draw. Changing it resets the preset and the recipe's path.
    const Generator* generator_ = nullptr;
    std::string preset_;  ///< The name of the preset last chosen.
    std::string search_;  ///< The text that filters the parameters.
    std::string recipe_path_;
    std::string export_path_;
    std::vector<ViewerAction> actions_;
};

/// A file name that is free in the current folder: the stem and the extension, with a number between them if
/// needed.
std::string unused_name(std::string_view stem, std::string_view extension);

}  // namespace tafoni::viewer
