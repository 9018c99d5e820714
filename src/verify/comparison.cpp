#include "verify/comparison.hpp"

#include "verify/compare_kernel.hpp"
#include "verify/regions.hpp"

#include <algorithm>

namespace dexcut {
namespace {

struct Gouge {
    CollisionPoint touch;
    std::uint32_t move;
};

/// Returns the deepest gouge of each region in each cut. `by_move` holds the deepest gouge of each move, and `cuts`
/// lists the first move of each cut.
std::vector<Gouge> deepest_gouges(std::span<const CollisionPoint> by_move, std::span<const std::uint32_t> cuts,
                                  Regions& regions) {
    constexpr std::size_t unseen = ~std::size_t{0};
    std::vector<Gouge> found;
    // For each region, this holds the index in `found` of its latest gouge.
    std::vector<std::size_t> latest(regions.size(), unseen);
    std::size_t first_of_cut = 0;
    Int3 brick{-1, -1, -1};
    std::size_t region = 0;
    for (std::uint32_t move = 0; move < by_move.size(); ++move) {
        if (!cuts.empty() && cuts.front() == move) {
            cuts = cuts.subspan(1);
            first_of_cut = found.size();
        }
        const CollisionPoint touch = by_move[move];
        if (touch.bits == 0) {
            continue;
        }
        if (const Int3 here = touch.place() / brick_steps; here != brick) {
            brick = here;
            region = regions.of(brick);
        }
        if (latest[region] == unseen || latest[region] < first_of_cut) {
            latest[region] = found.size();
            found.push_back({touch, move});
        } else if (touch.depth() > found[latest[region]].touch.depth()) {
            found[latest[region]] = {touch, move};
        }
    }
    return found;
}

} // namespace

Comparison compare(Stream& stream, const Stock& stock, std::uint32_t moves, std::span<const std::uint32_t> cuts,
                   const std::shared_ptr<const Bvh>& target, double tolerance, const Allowed& is_allowed) {
    const Lattice& lattice = stock.lattice();
    ResidentBvh resident;
    Buffer<PageFaults> page_buffer;
    Buffer<CollisionPoint> gouge_buffer;
    page_buffer.assign_zeros(stream, stock.page_extent());
    gouge_buffer.assign_zeros(stream, std::size_t{moves} + 1);
    const Frame frame{Matrix::of(lattice.axes.transposed() * lattice.pitch),
                      (lattice.origin - target->origin).as<float>()};
    // The error from rounding to steps and to floats must not be reported as a fault, even at a tolerance of 0.
    const double least = 4 * lattice.step() + 1e-6 * length(lattice.bounds.size());
    stream.launch(CompareKernel{stock.view(), resident.hold(stream, target), frame,
                                static_cast<float>(std::max(tolerance, least)), static_cast<float>(1 / lattice.step()),
                                page_buffer.data(), gouge_buffer.data(), moves, stock.page_extent()});
    LargeArray<PageFaults> pages(stock.page_extent());
    LargeArray<CollisionPoint> gouges(std::size_t{moves} + 1);
    page_buffer.download_to(pages);
    gouge_buffer.download_to(gouges);
    const auto deviation = [&](std::uint32_t move, CollisionPoint touch) {
        return Deviation{move, lattice.to_world(touch.place().as<double>()), touch.depth() * lattice.step()};
    };
    const auto drop_if_allowed = [&](CollisionPoint& touch) {
        const Deviation fault = touch.bits != 0 ? deviation(0, touch) : Deviation{};
        touch.bits = fault.depth > 0 && is_allowed(fault.at, fault.depth) ? 0 : touch.bits;
    };
    if (is_allowed) {
        std::ranges::for_each(gouges, drop_if_allowed);
        std::ranges::for_each(pages, drop_if_allowed, &PageFaults::excess);
    }

    Comparison result;
    std::vector<Int3> gouged;
    std::vector<Int3>& with_excess = result.excess_bricks;
    for (const PageFaults& page : pages) {
        if (page.gouged != 0) {
            gouged.push_back(page.place.brick());
        }
        if (page.excess.bits != 0) {
            with_excess.push_back(page.place.brick());
        }
    }
    Regions gouge_regions(gouged);
    for (const Gouge& gouge : deepest_gouges(gouges, cuts, gouge_regions)) {
        result.gouges.push_back(deviation(gouge.move, gouge.touch));
    }
    Regions excess_regions(with_excess);
    std::vector<std::pair<Counter, Counter>> worst(excess_regions.size());
    for (const PageFaults& page : pages) {
        if (page.excess.bits != 0) {
            std::pair<Counter, Counter>& held = worst[excess_regions.of(page.place.brick())];
            held = std::max(held, {page.excess.bits, page.excess_move});
        }
    }
    std::erase(worst, std::pair<Counter, Counter>{});
    std::sort(worst.rbegin(), worst.rend());
    for (const auto& [touch, move] : worst) {
        result.excess.push_back(deviation(static_cast<std::uint32_t>(move), {touch}));
    }
    return result;
}

} // namespace dexcut
