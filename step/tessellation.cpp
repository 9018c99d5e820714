#include "step/tessellation.hpp"

#include "step/fault.hpp"

#include <BRepBndLib.hxx>
#include <BRepGProp.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRep_Tool.hxx>
#include <Bnd_Box.hxx>
#include <GProp_GProps.hxx>
#include <Poly_Triangulation.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <TopoDS_Face.hxx>
#include <fmt/core.h>

#include <cmath>
#include <utility>

namespace dexcut::step {
namespace {

/// How far a triangle may be from the true surface, as a share of the body's diagonal. That is about a tenth of the
/// pitch at grid 2048.
constexpr double deflection_share = 1.0 / 30'000;
/// The most that a curve turns along one side of a triangle, in radians. This keeps small holes round.
constexpr double largest_turn = 0.25;

double diagonal_of(const TopoDS_Shape& body) {
    Bnd_Box box;
    BRepBndLib::AddOptimal(body, box, false);
    if (box.IsVoid() || box.IsOpen() || !(box.SquareExtent() > 0 && box.SquareExtent() < 1e20)) {
        throw Fault("a body has no size, or a face without bounds");
    }
    return std::sqrt(box.SquareExtent());
}

/// A face that is smaller than the deflection leaves only a seam, which the repair of meshes closes.
void check_is_negligible(const TopoDS_Face& face, double deflection) {
    GProp_GProps surface;
    BRepGProp::SurfaceProperties(face, surface);
    GProp_GProps border;
    BRepGProp::LinearProperties(face, border);
    if (!(std::abs(surface.Mass()) <= deflection * border.Mass())) {
        const gp_Pnt centre = surface.CentreOfMass();
        throw Fault(
            fmt::format("the face about ({:.6g}, {:.6g}, {:.6g}) mm cannot be turned into triangles; export the "
                        "model again, or as STL",
                        centre.X(), centre.Y(), centre.Z()));
    }
}

void append_face(const Poly_Triangulation& face, const gp_Trsf& placement, bool is_reversed, Mesh& mesh) {
    if (mesh.triangles.size() + face.NbTriangles() > max_triangles) {
        throw Fault(fmt::format("needs more than the limit of {} triangles", max_triangles));
    }
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (int i = 1; i <= face.NbNodes(); ++i) {
        const gp_Pnt point = face.Node(i).Transformed(placement);
        mesh.vertices.push_back({point.X(), point.Y(), point.Z()});
    }
    for (int i = 1; i <= face.NbTriangles(); ++i) {
        const auto corner = [&](int which) { return first + static_cast<std::uint32_t>(face.Triangle(i)(which) - 1); };
        mesh.triangles.push_back({corner(1), corner(is_reversed ? 3 : 2), corner(is_reversed ? 2 : 3)});
    }
}

} // namespace

void tessellate(const TopoDS_Shape& body, Mesh& mesh) {
    // Measured before it is placed, so that all copies of a part in an assembly share one mesh.
    const TopoDS_Shape part = body.Located({});
    IMeshTools_Parameters parameters;
    parameters.Deflection = diagonal_of(part) * deflection_share;
    parameters.Angle = largest_turn;
    parameters.InParallel = true;
    const BRepMesh_IncrementalMesh mesher(part, parameters);

    for (TopExp_Explorer each(body, TopAbs_FACE); each.More(); each.Next()) {
        const TopoDS_Face& face = TopoDS::Face(each.Current());
        TopLoc_Location location;
        const opencascade::handle<Poly_Triangulation>& triangles = BRep_Tool::Triangulation(face, location);
        if (triangles.IsNull() || triangles->NbTriangles() == 0) {
            check_is_negligible(face, parameters.Deflection);
            continue;
        }
        const gp_Trsf& placement = location.Transformation();
        append_face(*triangles, placement, (face.Orientation() == TopAbs_REVERSED) != placement.IsNegative(), mesh);
    }
}

} // namespace dexcut::step
