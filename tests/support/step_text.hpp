// Writes small STEP files, whose bodies have volumes with closed forms.
#pragma once

#include "base/vec.hpp"

#include <string>
#include <vector>

namespace dexcut::test {

class StepText {
  public:
    /// `unit` is "mm", "m" or "inch".
    explicit StepText(const std::string& unit = "mm");

    /// Each of these returns the name of the entity that it adds, such as "#12".
    std::string add(const std::string& entity);
    /// A closed shell in the shape of an upright rod that stands on `base`.
    std::string rod_shell(Double3 base, double radius, double height);
    std::string rod(Double3 base, double radius, double height);
    std::string frame(Double3 origin, Double3 axis = {0, 0, 1});
    /// A part that holds these items.
    std::string part(const std::vector<std::string>& items, const std::string& kind = "ADVANCED_BREP_SHAPE");
    /// A copy of a part, with its origin and Z axis at those of `frame`.
    std::string instance(const std::string& part, const std::string& frame);

    /// The text of the file, in which this part is the product. Entity N is on line N + 7.
    std::string file(const std::string& part);

  private:
    std::vector<std::string> entities_;
    std::string context_;
};

} // namespace dexcut::test
