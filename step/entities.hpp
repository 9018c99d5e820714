// Checks the entities of a STEP file. OpenCASCADE passes over what it cannot read, which would give a wrong part.
#pragma once

#include <StepData_StepModel.hxx>

#include <string_view>

namespace dexcut::step {

/// Throws Fault for a loop or a curve that has an empty list. OpenCASCADE crashes on one, so this comes before it
/// reads.
void check_lists(std::string_view text);

/// Throws Fault for bad syntax, or for a damaged entity that the shape, its place or its unit may depend on. Faults in
/// names, colours and annotations are common, and do no harm. It also throws for an assembly that keeps parts in other
/// files.
void check_entities(const StepData_StepModel& model, std::string_view text);

} // namespace dexcut::step
