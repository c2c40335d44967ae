// Notes and warnings for the user.
#pragma once

#include <functional>
#include <string>

namespace tafoni {

/// Receives a sentence for each thing that the user should be told. May be empty.
using RemarkListener = std::function<void(const std::string& remark)>;

}  // namespace tafoni
