#include "formats/mesh/mesh_file.hpp"

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "formats/mesh/mesh_formats.hpp"
#include "formats/mesh/three_mf.hpp"
#include "formats/step/step_file.hpp"

#include <utility>

namespace dexcut {
namespace {

/// Returns the file's format in the form of an extension, such as ".stl".
std::string format_of(std::string_view bytes, const std::string& name) {
    if (bytes.starts_with("PK\3\4") && bytes.find(".model") != std::string_view::npos) {
        throw InputError(name, "is a 3MF file, so its name must end in .3mf");
    }
    if (is_binary_stl(bytes)) {
        return ".stl";
    }
    const std::string start = lower_case(decode_text(std::string(bytes.substr(0, 4096))));
    std::string_view rest = start;
    const std::string_view first = take_word(rest);
    if (first == "ply") {
        return ".ply";
    }
    if (first.starts_with("iso-10303-21")) {
        throw InputError(name, "is a STEP file, so its name must end in .step or .stp");
    }
    if (first == "solid") {
        return ".stl";
    }
    if (!is_mesh_file(name) && (first == "v" || start.find("\nv ") != std::string::npos)) {
        return ".obj";
    }
    return extension_of(name);
}

} // namespace

bool is_mesh_file(const std::string& path) {
    const std::string extension = extension_of(path);
    return extension == ".obj" || extension == ".stl" || extension == ".ply";
}

bool has_bodies(const std::string& path) { return is_step_file(path) || is_3mf_file(path); }

bool is_model_file(const std::string& path) { return is_mesh_file(path) || has_bodies(path); }

bool is_surface_file(const std::string& path) { return is_mesh_file(path) || is_3mf_file(path); }

Mesh parse_mesh(std::string bytes, const std::string& name) {
    const std::string format = format_of(bytes, name);
    if (format == ".obj") {
        return parse_obj(std::move(bytes), name);
    }
    if (format == ".stl") {
        return parse_stl(std::move(bytes), name);
    }
    if (format == ".ply") {
        return parse_ply(std::move(bytes), name);
    }
    throw InputError(name, "is not an OBJ, STL or PLY mesh");
}

Mesh read_mesh(const std::string& path) {
    const auto check_count = [&](std::string_view head, std::size_t size) {
        if (const std::size_t count = binary_stl_count(head, size).value_or(0); count > max_triangles) {
            throw InputError(path, too_many_triangles(count));
        }
    };
    return parse_mesh(read_file(path, check_count), path);
}

} // namespace dexcut
