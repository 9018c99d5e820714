#include "app/viewer/polisher.hpp"

#include "app/outputs.hpp"

namespace dexcut::app {

void Polisher::start_afresh(const Session& session, bool wanted) {
    work_.cancel();
    reader_.reset();
    thinner_.reset();
    surface_.reset();
    simulation_ = wanted ? session.simulation() : nullptr;
    hash_ = session.measurement().hash;
    still_.lap();
}

std::shared_ptr<const Bvh> Polisher::poll(const Session& session, bool wanted) {
    constexpr double patience_ms = 400;
    if (!wanted || simulation_ != session.simulation() || hash_ != session.measurement().hash) {
        start_afresh(session, wanted);
    }
    if (std::optional<std::shared_ptr<const Bvh>> made = work_.poll(0); made && *made) {
        surface_ = *made;
        reader_.reset();
        thinner_.reset();
    }
    if (!busy() || work_.busy() || still_.elapsed() < patience_ms) {
        return surface_;
    }
    const Lattice& lattice = simulation_->lattice();
    if (!reader_) {
        reader_.emplace(simulation_->backend(), simulation_->stock()).start();
        thinner_ =
            std::make_shared<Thinner>(simplify_for({}, lattice) / lattice.step(), session.setup().backend.threads);
    }
    if (reader_->done()) {
        work_.start([thinner = thinner_, lattice](const Progress&) -> std::shared_ptr<const Bvh> {
            return std::make_shared<Bvh>(make_bvh(in_world(thinner->finish(), lattice)));
        });
    } else {
        work_.start([thinner = thinner_, batch = reader_->read()](const Progress&) {
            thinner->add(batch.patches());
            return std::shared_ptr<const Bvh>();
        });
    }
    return nullptr;
}

} // namespace dexcut::app
