#include "tests/support/step_text.hpp"

#include <fmt/format.h>

namespace dexcut::test {
namespace {

std::string step_triple(const char* kind, Double3 value) {
    return fmt::format("{}('',({:.9f},{:.9f},{:.9f}))", kind, value.x, value.y, value.z);
}

} // namespace

StepText::StepText(const std::string& unit) {
    std::string length =
        add(fmt::format("(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT({},.METRE.))", unit == "m" ? "$" : ".MILLI."));
    if (unit == "inch") {
        const std::string factor = add("LENGTH_MEASURE_WITH_UNIT(LENGTH_MEASURE(25.4)," + length + ")");
        const std::string powers = add("DIMENSIONAL_EXPONENTS(1.,0.,0.,0.,0.,0.,0.)");
        length = add(fmt::format("(CONVERSION_BASED_UNIT('INCH',{})LENGTH_UNIT()NAMED_UNIT({}))", factor, powers));
    }
    const std::string angle = add("(NAMED_UNIT(*)PLANE_ANGLE_UNIT()SI_UNIT($,.RADIAN.))");
    context_ = add(fmt::format(
        "(GEOMETRIC_REPRESENTATION_CONTEXT(3)GLOBAL_UNIT_ASSIGNED_CONTEXT(({},{}))REPRESENTATION_CONTEXT('',''))",
        length, angle));
}

std::string StepText::add(const std::string& entity) {
    entities_.push_back(entity);
    return fmt::format("#{}", entities_.size());
}

std::string StepText::frame(Double3 origin, Double3 axis) {
    const std::string point = add(step_triple("CARTESIAN_POINT", origin));
    const std::string z = add(step_triple("DIRECTION", axis));
    const std::string x = add(step_triple("DIRECTION", {1, 0, 0}));
    return add(fmt::format("AXIS2_PLACEMENT_3D('',{},{},{})", point, z, x));
}

std::string StepText::rod_shell(Double3 base, double radius, double height) {
    const auto bound = [&](const std::string& edge, bool forward) {
        const std::string used = add(fmt::format("ORIENTED_EDGE('',*,*,{},{})", edge, forward ? ".T." : ".F."));
        return add("FACE_BOUND(''," + add("EDGE_LOOP('',(" + used + "))") + ",.T.)");
    };
    std::vector<std::string> faces;
    std::vector<std::string> rims;
    for (const bool top : {false, true}) {
        const Double3 centre = base + Double3{0, 0, top ? height : 0};
        const std::string place = frame(centre);
        const std::string vertex =
            add("VERTEX_POINT(''," + add(step_triple("CARTESIAN_POINT", centre + Double3{radius, 0, 0})) + ")");
        const std::string circle = add(fmt::format("CIRCLE('',{},{:.9f})", place, radius));
        const std::string edge = add(fmt::format("EDGE_CURVE('',{0},{0},{1},.T.)", vertex, circle));
        const std::string border = bound(edge, top);
        const std::string plane = add("PLANE(''," + place + ")");
        faces.push_back(add(fmt::format("ADVANCED_FACE('',({}),{},{})", border, plane, top ? ".T." : ".F.")));
        rims.push_back(bound(edge, !top));
    }
    const std::string wall = add(fmt::format("CYLINDRICAL_SURFACE('',{},{:.9f})", frame(base), radius));
    faces.push_back(add(fmt::format("ADVANCED_FACE('',({}),{},.T.)", fmt::join(rims, ","), wall)));
    return add(fmt::format("CLOSED_SHELL('',({}))", fmt::join(faces, ",")));
}

std::string StepText::rod(Double3 base, double radius, double height) {
    return add("MANIFOLD_SOLID_BREP('rod'," + rod_shell(base, radius, height) + ")");
}

std::string StepText::part(const std::vector<std::string>& items, const std::string& kind) {
    return add(fmt::format("{}_REPRESENTATION('',({}),{})", kind, fmt::join(items, ","), context_));
}

std::string StepText::instance(const std::string& part, const std::string& frame) {
    const std::string map = add(fmt::format("REPRESENTATION_MAP({},{})", this->frame({}), part));
    return add(fmt::format("MAPPED_ITEM('',{},{})", map, frame));
}

std::string StepText::file(const std::string& part) {
    const std::string field = add("APPLICATION_CONTEXT('')");
    const std::string product = add("PRODUCT('p','p','',(" + add("PRODUCT_CONTEXT(''," + field + ",'')") + "))");
    const std::string version = add("PRODUCT_DEFINITION_FORMATION('',''," + product + ")");
    const std::string stage = add("PRODUCT_DEFINITION_CONTEXT('part definition'," + field + ",'design')");
    const std::string definition = add(fmt::format("PRODUCT_DEFINITION('','',{},{})", version, stage));
    const std::string shape = add("PRODUCT_DEFINITION_SHAPE('',''," + definition + ")");
    add(fmt::format("SHAPE_DEFINITION_REPRESENTATION({},{})", shape, part));
    std::string text = "ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION((''),'2;1');\nFILE_NAME('','',(''),(''),'','','');\n"
                       "FILE_SCHEMA(('AUTOMOTIVE_DESIGN'));\nENDSEC;\nDATA;\n";
    for (std::size_t i = 0; i < entities_.size(); ++i) {
        text += fmt::format("#{}={};\n", i + 1, entities_[i]);
    }
    return text + "ENDSEC;\nEND-ISO-10303-21;\n";
}

} // namespace dexcut::test
