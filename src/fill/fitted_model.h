#pragma once

#include "fill/form.h"

namespace tafoni::fill {

/// A shape's model, and the form that stands for it while it is placed.
class FittedModel {
public:
    FittedModel(std::shared_ptr<const ShapeModel> model, int dimensions);

    [[nodiscard]] const Form& form() const { return form_; }
    [[nodiscard]] std::size_t levels() const { return levels_; }
    /// The levels that lie within the form, finest first and at its scale.
    [[nodiscard]] std::vector<Model::Level> painted(const Context& context) const;

private:
    std::shared_ptr<const ShapeModel> model_;
    Form form_;
    double scale_ = 1;
    /// A solid has just one.
    std::size_t first_level_ = 0;
    std::size_t levels_ = 1;
};

}  // namespace tafoni::fill
