#include "app/viewer/exporter.hpp"

#include "engine/saving.hpp"
#include "io/file.hpp"
#include "io/mesh_writer.hpp"

#include <chrono>

namespace dexcut::app {

Exporter::Exporter(std::shared_ptr<Simulation> simulation, std::string file, double simplify, int threads)
    : simulation_(std::move(simulation)), file_(std::move(file)), reader_(simulation_->backend(), simulation_->stock()),
      thinner_(simplify / simulation_->lattice().step(), threads) {
    check_writable(file_);
    const OutputKind kind = output_kind(file_, simulation_->lattice().grid.fields() == 1);
    if (kind == OutputKind::mesh) {
        reader_.start();
        return;
    }
    if (kind == OutputKind::stock) {
        work_ =
            std::async(std::launch::async, [this, stock = save_stock(simulation_->backend(), simulation_->stock())] {
                return std::optional(write_stock(file_, stock));
            });
        return;
    }
    work_ = std::async(std::launch::async, [this, points = surface_points(simulation_->stock())] {
        write_points(file_, points.places, points.normals);
        return std::optional(WrittenFile{file_, "points", points.places.size()});
    });
}

std::optional<WrittenFile> Exporter::poll(double wait_ms) {
    if (work_.valid()) {
        if (work_.wait_for(std::chrono::duration<double, std::milli>(wait_ms)) != std::future_status::ready) {
            return std::nullopt;
        }
        if (std::optional<WrittenFile> written = work_.get()) {
            return written;
        }
    }
    if (reading()) {
        work_ = std::async(std::launch::async, [this, batch = reader_.read()] {
            thinner_.add(batch.patches());
            return std::optional<WrittenFile>();
        });
    } else {
        work_ = std::async(std::launch::async, [this] {
            const Mesh mesh = in_world(thinner_.finish(), simulation_->lattice());
            write_mesh(file_, mesh);
            return std::optional(WrittenFile{file_, "triangles", mesh.triangles.size()});
        });
    }
    return std::nullopt;
}

} // namespace dexcut::app
