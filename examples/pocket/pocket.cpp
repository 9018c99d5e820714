// Mills a pocket, looks at the result, and writes it as pocket.stl.
#include <dexcut/dexcut.hpp>

#include <iostream>

int main() {
    try {
        dexcut::Workpiece part("box:0,0,-10,60,40,0", {0.1});
        const double before = part.volume();

        std::vector<dexcut::ToolPose> path;
        for (int pass = 0; pass <= 5; ++pass) {
            const double y = 10 + 4 * pass;
            path.insert(path.end(), {{{10, y, -4}}, {{50, y, -4}}, {{50, 10, -4}}, {{10, 10, -4}}});
        }
        part.set_tool("flat:6");
        part.cut(path);

        std::cout << "removed " << before - part.volume() << " mm3\n";
        std::cout << "floor at Z " << part.material_at(30, 20).back().top << '\n';
        part.save("pocket.stl");
    } catch (const dexcut::Error& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
