#include "app/viewer/exporter.hpp"

#include "base/file.hpp"
#include "formats/mesh/mesh_writer.hpp"
#include "formats/saved_stock/stock_file.hpp"
#include "stock/saved_stock.hpp"

namespace dexcut::app {

Exporter::Exporter(const Session& session, const std::string& file, double simplify) {
    const std::string own = is_stock_file(file) ? session.scene().job.stock.saved_file() : "";
    check_writable(file, own);
    Simulation& simulation = *session.simulation();
    const OutputKind kind = output_kind(file, simulation.lattice().grid.fields() == 1);
    if (kind == OutputKind::mesh) {
        const int threads = session.scene().backend.threads;
        surface_.start(session.simulation(), simplify, threads,
                       [file, threads, pitch = std::max(simulation.lattice().pitch, simplify)](Mesh mesh) {
                           return FileSurface(std::move(mesh), pitch, threads).write(file);
                       });
    } else if (kind == OutputKind::stock) {
        writing_.start([file, own, stock = stock_to_save(simulation, session.bounds())](const Progress&) {
            return write_stock(file, stock, own);
        });
    } else {
        writing_.start([file, points = surface_points(simulation.stock())](const Progress&) {
            write_points(file, points.places, points.normals);
            return WrittenFile{file, "points", points.places.size()};
        });
    }
}

} // namespace dexcut::app
