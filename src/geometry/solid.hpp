// A mesh that is known to enclose a volume. Stocks and tools that are meshes are made from one.
#pragma once

#include "base/rigid_motion.hpp"
#include "geometry/edges.hpp"

#include <string>
#include <vector>

namespace dexcut {

class Solid {
  public:
    /// Welds the mesh, repairs each fault that has only one sensible repair (docs/meshes.md) and turns the faces
    /// outward. For any other fault it throws InputError, with a message that starts with `name` and says where the
    /// fault is. Shells may overlap each other and cross themselves.
    Solid(Mesh mesh, std::string name);

    Solid moved(const RigidMotion& motion) const;

    const std::string& name() const { return name_; }
    const Mesh& mesh() const { return mesh_; }
    const std::vector<Edge>& edges() const { return edges_; }
    const Box& bounds() const { return bounds_; }
    /// Returns the number of connected surfaces, including those of cavities.
    std::size_t shell_count() const { return shell_count_; }
    /// Returns one sentence for each repair that was made. Each starts with the solid's name.
    const std::vector<std::string>& repairs() const { return repairs_; }

  private:
    Connections close(double size);
    void turn_outward(Connections& connections);
    /// Returns the number of faces flipped.
    std::size_t settle_clashes(Connections& connections);
    /// Records a repair, unless `count` is 0. It adds an "s" to `noun` if `count` is more than 1.
    void note(const char* verb, std::size_t count, const char* noun, const std::string& more = "");

    std::string name_;
    Mesh mesh_;
    std::vector<Edge> edges_;
    Box bounds_;
    std::size_t shell_count_ = 0;
    std::vector<std::string> repairs_;
};

} // namespace dexcut
