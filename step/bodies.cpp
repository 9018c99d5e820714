#include "step/bodies.hpp"

#include "step/fault.hpp"

#include <BRep_Tool.hxx>
#include <StepData_StepModel.hxx>
#include <StepShape_ManifoldSolidBrep.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS_Iterator.hxx>
#include <TransferBRep.hxx>
#include <Transfer_TransientProcess.hxx>
#include <XSControl_TransferReader.hxx>
#include <XSControl_WorkSession.hxx>
#include <fmt/core.h>

#include <set>

namespace dexcut::step {
namespace {

using Shells = std::set<const TopoDS_TShape*>;

/// Returns the shells of all that the file calls a solid. OpenCASCADE makes a mere shell of one that does not close.
Shells shells_of_solids(const STEPControl_Reader& reader) {
    const opencascade::handle<Transfer_TransientProcess>& process = reader.WS()->TransferReader()->TransientProcess();
    Shells shells;
    for (int i = 1; i <= process->NbMapped(); ++i) {
        const opencascade::handle<Standard_Transient>& entity = process->Mapped(i);
        if (!entity->IsKind(STANDARD_TYPE(StepShape_ManifoldSolidBrep))) {
            continue;
        }
        const TopoDS_Shape solid = TransferBRep::ShapeResult(process, entity);
        if (solid.IsNull() || !TopExp_Explorer(solid, TopAbs_FACE).More()) {
            const int label = reader.StepModel()->IdentLabel(entity);
            throw Fault(fmt::format("the solid #{} cannot be built from its faces", label), label);
        }
        for (TopExp_Explorer shell(solid, TopAbs_SHELL); shell.More(); shell.Next()) {
            shells.insert(shell.Current().TShape().get());
        }
    }
    return shells;
}

} // namespace

std::vector<TopoDS_Shape> build_bodies(STEPControl_Reader& reader) {
    reader.SetSystemLengthUnit(1);
    if (reader.TransferRoots() == 0) {
        return {};
    }
    const Shells of_solids = shells_of_solids(reader);
    const TopoDS_Shape whole = reader.OneShape();
    std::vector<TopoDS_Shape> bodies;
    for (std::vector<TopoDS_Shape> pending{whole}; !pending.empty();) {
        const TopoDS_Shape shape = pending.back();
        pending.pop_back();
        const TopAbs_ShapeEnum kind = shape.ShapeType();
        if (kind == TopAbs_SOLID ||
            (kind == TopAbs_SHELL && (of_solids.contains(shape.TShape().get()) || BRep_Tool::IsClosed(shape)))) {
            bodies.push_back(shape);
        } else if (kind == TopAbs_COMPOUND || kind == TopAbs_COMPSOLID) {
            std::vector<TopoDS_Shape> parts;
            for (TopoDS_Iterator part(shape); part.More(); part.Next()) {
                parts.push_back(part.Value());
            }
            pending.insert(pending.end(), parts.rbegin(), parts.rend());
        }
    }
    if (bodies.empty() && TopExp_Explorer(whole, TopAbs_FACE).More()) {
        bodies.push_back(whole);
    }
    return bodies;
}

} // namespace dexcut::step
