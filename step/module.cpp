// The entry point of the module that reads STEP files through OpenCASCADE.
#include "formats/step/step_module.hpp"
#include "step/bodies.hpp"
#include "step/entities.hpp"
#include "step/fault.hpp"
#include "step/tessellation.hpp"

#include <Message.hxx>
#include <Message_Messenger.hxx>
#include <Standard_OutOfMemory.hxx>
#include <fmt/core.h>

#include <new>
#include <sstream>
#include <utility>

namespace dexcut {
namespace step {
namespace {

/// Keeps OpenCASCADE from printing to standard output. The program that has loaded dexcut may use it too, so its
/// printers are put back.
class Silence {
  public:
    Silence() { printers_.Append(Message::DefaultMessenger()->ChangePrinters()); }
    Silence(const Silence&) = delete;
    Silence& operator=(const Silence&) = delete;
    ~Silence() { Message::DefaultMessenger()->ChangePrinters().Append(printers_); }

  private:
    Message_SequenceOfPrinters printers_;
};

void read(const std::string& text, int body, StepReading& result) {
    check_lists(text);
    const Silence silence;
    STEPControl_Reader reader;
    std::istringstream stream(text);
    if (reader.ReadStream("", stream) != IFSelect_RetDone) {
        throw Fault("does not have the header and the data section of a STEP file");
    }
    check_entities(*reader.StepModel(), text);
    for (const TopoDS_Shape& each : build_bodies(reader)) {
        ++result.bodies;
        if (body == 0 || std::cmp_equal(body, result.bodies)) {
            tessellate(each, result.mesh);
        }
    }
}

} // namespace
} // namespace step

void dexcut_read_step(const std::string& text, int body, StepReading& result) {
    try {
        step::read(text, body, result);
    } catch (const step::Fault& fault) {
        result = {{}, 0, fault.what(), fault.line, fault.entity};
    } catch (const Standard_OutOfMemory&) {
        throw std::bad_alloc();
    } catch (const Standard_Failure& failure) {
        result.fault = fmt::format("has geometry that cannot be built ({}: {})", failure.DynamicType()->Name(),
                                   failure.GetMessageString());
    }
}

} // namespace dexcut
