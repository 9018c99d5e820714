// Everything that a back end can be asked to run.
#pragma once

#include "core/jobs/bin.hpp"
#include "core/jobs/blocks.hpp"
#include "core/jobs/carve.hpp"
#include "core/jobs/compare.hpp"
#include "core/jobs/contour.hpp"
#include "core/jobs/deviate.hpp"
#include "core/jobs/draw.hpp"
#include "core/jobs/facets.hpp"
#include "core/jobs/fields.hpp"
#include "core/jobs/fixture.hpp"
#include "core/jobs/measure.hpp"
#include "core/jobs/merge.hpp"
#include "core/jobs/occlude.hpp"
#include "core/jobs/pack.hpp"
#include "core/jobs/points.hpp"
#include "core/jobs/read.hpp"
#include "core/jobs/rods.hpp"
#include "core/jobs/sample.hpp"
#include "core/jobs/shade.hpp"
#include "core/jobs/strips.hpp"
#include "core/jobs/transform.hpp"

#include <variant>

namespace dexcut {

struct Job {
    std::variant<TransformJob, FacesJob, StripsJob, MergeJob, BinJob, CarveJob, CheckJob, MeasureJob, ListJob,
                 PointsJob, ReadJob, ChangesJob, OccupyJob, SampleJob, NumberJob, SurveyJob, TotalJob, MeshJob,
                 FacetsJob, DrawJob, FillJob, RodsJob, SectionJob, OccludeJob, ShadeJob, TraceJob, DeviateJob,
                 CompareJob, GatherJob, ScatterJob, PackJob, UnpackJob, FixtureJob>
        work;
};

} // namespace dexcut
