// The files of shaders/, built into the program by cmake/embed.cmake.
#pragma once

#include <string_view>

namespace dexcut::embedded {

std::string_view picture_vert();
std::string_view picture_frag();
std::string_view mesh_vert();
std::string_view mesh_frag();
std::string_view path_vert();
std::string_view path_frag();
std::string_view points_vert();
std::string_view points_frag();

} // namespace dexcut::embedded
