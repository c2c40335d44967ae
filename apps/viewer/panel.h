#pragma once

#include "viewer/input.h"
#include "viewer/session.h"
#include "viewer/stage.h"

namespace tafoni::viewer {

/// The controls at the window's left edge.
class Panel {
public:
    Panel();

    /// Gives the actions whose buttons were pressed.
    std::vector<Action> draw(Session& session, Stage& stage, Display& display);

    [[nodiscard]] const std::string& recipe_path() const { return recipe_path_; }

    bool is_shown = true;

private:
    void button(const char* label, std::string_view help, Action action);
    void presets(Session& session);
    void files(Session& session);
    void view(Stage& stage, Display& display);

    const Generator* generator_ = nullptr;
    std::string preset_;
    std::string search_;
    std::string recipe_path_;
    std::string export_path_;
    std::vector<Action> actions_;
};

/// In the current folder: the stem and the extension, with a number between if that is taken.
std::string unused_name(std::string_view stem, std::string_view extension);

}  // namespace tafoni::viewer
