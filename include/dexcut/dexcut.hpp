// dexcut as a library. This header includes all of it, and needs C++17.
//
//   Setup --load--> Job --> Workpiece --run--> Results
//
// A Setup holds what the user chose. `load` reads its files into a Job. A Workpiece simulates the job's stock, and
// running the job on it gives Results. Each step reports trouble as Diagnostics.
#pragma once

#include "dexcut/diagnostic.hpp"
#include "dexcut/job.hpp"
#include "dexcut/job_file.hpp"
#include "dexcut/options.hpp"
#include "dexcut/queries.hpp"
#include "dexcut/results.hpp"
#include "dexcut/setup.hpp"
#include "dexcut/shapes.hpp"
#include "dexcut/system.hpp"
#include "dexcut/workpiece.hpp"
