#include "step/entities.hpp"

#include "step/fault.hpp"

#include <Interface_Check.hxx>
#include <StepBasic_Document.hxx>
#include <StepRepr_DefinitionalRepresentation.hxx>
#include <StepRepr_RepresentationItem.hxx>
#include <TCollection_HAsciiString.hxx>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <set>

namespace dexcut::step {
namespace {

/// Returns the number that follows `label` in one of OpenCASCADE's messages, or 0.
int number_after(std::string_view message, std::string_view label) {
    int number = 0;
    if (const std::size_t at = message.find(label); at != std::string_view::npos) {
        std::from_chars(message.data() + at + label.size(), message.data() + message.size(), number);
    }
    return number;
}

bool bears_on_shape(const Standard_Transient& entity) {
    constexpr std::array kinds{"StepBasic_DimensionalExponents",
                               "StepBasic_LengthMeasureWithUnit",
                               "StepBasic_NamedUnit",
                               "StepBasic_PlaneAngleMeasureWithUnit",
                               "StepGeom_GeometricRepresentationItem",
                               "StepRepr_DefinitionalRepresentation",
                               "StepRepr_ItemDefinedTransformation",
                               "StepRepr_MappedItem",
                               "StepRepr_NextAssemblyUsageOccurrence",
                               "StepRepr_RepresentationContext",
                               "StepRepr_RepresentationMap",
                               "StepRepr_ShapeRepresentationRelationship",
                               "StepShape_ContextDependentShapeRepresentation",
                               "StepShape_ShapeDefinitionRepresentation",
                               "StepShape_ShapeRepresentation",
                               "StepShape_TopologicalRepresentationItem"};
    const std::string_view type = entity.DynamicType()->Name();
    return !type.starts_with("StepVisual_") && type != "StepShape_ShapeDimensionRepresentation" &&
           std::ranges::any_of(kinds, [&](const char* kind) { return entity.IsKind(kind); });
}

/// Returns the first of OpenCASCADE's messages about an entity that can mean a wrong shape, or nothing.
std::string_view harm_in(const Interface_Check& check, const Standard_Transient& entity) {
    const auto has = [](std::string_view message, std::string_view part) {
        return message.find(part) != std::string_view::npos;
    };
    for (int i = 1; i <= check.NbFails(); ++i) {
        const std::string_view message = check.CFail(i);
        if (!has(message, "not a quoted String") && !has(message, "not Derived") && !has(message, "(dimensions)")) {
            return message;
        }
    }
    // A reference to the wrong kind is only a warning. A representation may well list annotations of unknown kinds.
    for (int i = 1; i <= check.NbWarnings(); ++i) {
        const std::string_view message = check.CWarning(i);
        if (has(message, "illegal type") && !entity.IsKind("StepShape_ShapeRepresentation")) {
            return message;
        }
    }
    return {};
}

void check_syntax(const Interface_Check& file) {
    for (int i = 1; i <= file.NbFails(); ++i) {
        const std::string_view message = file.CFail(i);
        if (const std::size_t cause = message.find("Incorrect syntax"); cause != std::string_view::npos) {
            const std::string_view detail = message.substr(std::min(message.find(':', cause), message.size()));
            throw Fault(fmt::format("this is not the syntax of STEP{}", detail), 0,
                        std::max(number_after(message, "Line ") - 1, 1));
        }
    }
}

/// Maps each entity that refers to a missing one to that missing one. OpenCASCADE's messages name the missing entities,
/// but do not always say what refers to them.
std::map<int, int> dangling_references(const Interface_Check& file, std::string_view text) {
    std::set<int> missing;
    for (int i = 1; i <= file.NbFails(); ++i) {
        if (const std::string_view message = file.CFail(i); message.starts_with("Unresolved Reference")) {
            missing.insert(number_after(message, "(Id.#"));
        }
    }
    std::map<int, int> dangling;
    int owner = 0;
    for (std::size_t at = text.find('#'); !missing.empty() && at != std::string_view::npos;
         at = text.find('#', at + 1)) {
        const int label = number_after(text.substr(at), "#");
        const std::size_t next = text.find_first_not_of("0123456789 \t\n", at + 1);
        if (next != std::string_view::npos && text[next] == '=') {
            owner = label;
        } else if (missing.contains(label)) {
            dangling.emplace(owner, label);
        }
    }
    return dangling;
}

/// OpenCASCADE crashes if the definition of a curve on a surface is anything but a curve.
bool lacks_its_curve(const Standard_Transient& entity) {
    const auto* definition = dynamic_cast<const StepRepr_DefinitionalRepresentation*>(&entity);
    return definition != nullptr && (definition->NbItems() == 0 || definition->ItemsValue(1).IsNull() ||
                                     !definition->ItemsValue(1)->IsKind("StepGeom_Curve"));
}

/// Returns the name of the STEP file that an entity stands for, or nothing.
std::string other_file_of(const Standard_Transient& entity) {
    const auto* document = dynamic_cast<const StepBasic_Document*>(&entity);
    if (document == nullptr) {
        return {};
    }
    for (const opencascade::handle<TCollection_HAsciiString>& name : {document->Id(), document->Name()}) {
        TCollection_AsciiString lower = name.IsNull() ? TCollection_AsciiString() : name->String();
        lower.LowerCase();
        if (lower.EndsWith(".stp") || lower.EndsWith(".step")) {
            return name->ToCString();
        }
    }
    return {};
}

} // namespace

void check_lists(std::string_view text) {
    constexpr std::array kinds{"B_SPLINE_",    "COMPOSITE_CURVE",    "DEFINITIONAL_REPRESENTATION",
                               "EDGE_LOOP",    "INTERSECTION_CURVE", "POLY_LOOP",
                               "POLYLINE",     "SEAM_CURVE",         "SURFACE_CURVE",
                               "TRIMMED_CURVE"};
    constexpr std::string_view blanks = " \t\n";
    for (std::size_t end = text.find(')'); end != std::string_view::npos; end = text.find(')', end + 1)) {
        const std::size_t start = text.substr(0, end).find_last_not_of(blanks);
        if (start == std::string_view::npos || text[start] != '(') {
            continue;
        }
        // The parts of a complex entity have empty brackets too, but those follow a name.
        const std::size_t before = text.substr(0, start).find_last_not_of(blanks);
        if (before == std::string_view::npos || (text[before] != ',' && text[before] != '(')) {
            continue;
        }
        const std::string_view entity = text.substr(0, start).substr(text.rfind(';', start) + 1);
        const std::string_view type = entity.substr(0, entity.find('\''));
        if (std::ranges::any_of(kinds, [&](const char* kind) { return type.find(kind) != std::string_view::npos; })) {
            const int label = number_after(entity, "#");
            throw Fault(fmt::format("#{} has an empty list where its geometry should be", label), label);
        }
    }
}

void check_entities(const StepData_StepModel& model, std::string_view text) {
    check_syntax(*model.GlobalCheck());
    const std::map<int, int> dangling = dangling_references(*model.GlobalCheck(), text);
    const bool is_assembly = text.find("NEXT_ASSEMBLY_USAGE_OCCURRENCE") != std::string_view::npos;
    for (int number = 1; number <= model.NbEntities(); ++number) {
        const opencascade::handle<Standard_Transient>& entity = model.Value(number);
        const std::string_view harm = harm_in(*model.Check(number, true), *entity);
        const int label = model.IdentLabel(entity);
        const auto reference = dangling.find(label);
        if (reference != dangling.end() && bears_on_shape(*entity)) {
            throw Fault(fmt::format("#{} refers to #{}, which is not in the file", label, reference->second), label);
        }
        if (!harm.empty() && bears_on_shape(*entity)) {
            throw Fault(fmt::format("#{} is damaged ({})", label, harm), label);
        }
        if (lacks_its_curve(*entity)) {
            throw Fault(fmt::format("#{} should hold a curve, and does not", label), label);
        }
        if (const std::string file = other_file_of(*entity); is_assembly && !file.empty()) {
            throw Fault(fmt::format("the assembly keeps a part in '{}'; export the whole model as one file", file),
                        label);
        }
    }
}

} // namespace dexcut::step
