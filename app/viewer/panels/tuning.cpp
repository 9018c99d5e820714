#include "app/viewer/panels/panels.hpp"

#include <string>
#include <utility>

namespace dexcut::app {
namespace {

void block_size_row(Workspace& workspace, const Kernel* kernel, BlockSizeRange range) {
    Stream& stream = workspace.session.simulation()->stream();
    const int size = stream.block_size(kernel);
    int steps = size / range.step;
    label(kernel->traits.name);
    ImGui::PushID(kernel->traits.name);
    // The slider's value is a number of warps, so it can only give valid block sizes. Its label shows the number of
    // threads.
    if (ImGui::SliderInt("##size", &steps, 1, range.most / range.step, std::to_string(size).c_str(),
                         ImGuiSliderFlags_NoInput)) {
        workspace.notices.attempt([&] { stream.set_block_size(kernel, steps * range.step); });
    }
    ImGui::PopID();
    tip(kernel->traits.purpose);
}

void cpu_rows(Workspace& workspace) {
    const BackendOptions& now = workspace.session.scene().backend;
    label("Threads");
    const std::optional<double> count = now.threads > 0 ? std::optional<double>(now.threads) : std::nullopt;
    if (const auto typed = edit_optional("##threads", count, Quantity::count(1, 1024), "One on each core")) {
        workspace.edit(edits::set_cpu_use(static_cast<int>(typed->value_or(0)), now.vectors));
    }
    label("Vectors");
    if (const auto widest = choose("vectors", {"Portable", "AVX2", "AVX-512"}, static_cast<int>(now.vectors))) {
        workspace.edit(edits::set_cpu_use(now.threads, static_cast<Vectors>(*widest)));
    }
    tip("The widest instructions that may be used, if the processor has them");
}

void auto_tune_rows(Workspace& workspace) {
    Tuner& tuner = workspace.tuner;
    const bool running = tuner.progress().has_value();
    if (ImGui::Button(running ? "Cancel###tune" : "Auto-tune###tune", {-em(6), 0})) {
        running ? tuner.cancel() : workspace.start_tuning();
    }
    tip("Times the last moves and this view at each block size, on a copy of the stock, and remembers the best for "
        "this GPU (U)");
    ImGui::SameLine();
    ImGui::BeginDisabled(running || !Tuner::remembers(workspace.session));
    if (ImGui::Button("Forget", {-FLT_MIN, 0})) {
        workspace.notices.attempt([&] { tuner.forget(workspace.session); });
    }
    ImGui::EndDisabled();
    tip("Goes back to the default sizes, now and in later runs");

    if (tuner.result() && ImGui::TreeNodeEx("Time against block size",
                                            ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_DefaultOpen)) {
        wrapped_text("The ring is the default, the dot the choice.", colour::faint);
        for (const KernelCurve& curve : tuner.result()->curves) {
            tuning_plot(curve);
        }
    }
}

} // namespace

void tuning_panel(Workspace& workspace) {
    if (!section("Tuning")) {
        return;
    }
    Session& session = workspace.session;
    label("Back end");
    if (const auto kind = choose("backend", {"CUDA", "CPU"}, static_cast<int>(session.simulation()->stream().kind()))) {
        workspace.edit_queue.add(
            edits::set_backend(static_cast<BackendKind>(*kind), session.simulation()->lattice().pitch));
    }
    tip("Both give the same stock, bit for bit. The carving is kept.");

    const Stream& stream = session.simulation()->stream();
    if (has_block_sizes(stream)) {
        auto_tune_rows(workspace);
    } else {
        cpu_rows(workspace);
    }
    wrapped_text(stream.kind() == BackendKind::cuda ? "Threads in a block" : "Block sizes apply to CUDA only.",
                 colour::faint);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.4F), em(0.1F)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.4F), em(0.2F)});
    bool cuts = true;
    for (const Kernel* kernel : all_kernels()) {
        // The remaining kernels are for drawing and export. They are collapsed by default, because they would push the
        // timings out of sight.
        if (!kernel->traits.cuts && std::exchange(cuts, false) && stream.kind() == BackendKind::cuda &&
            !ImGui::TreeNodeEx("Drawing and export", ImGuiTreeNodeFlags_NoTreePushOnOpen)) {
            break;
        }
        if (const std::optional<BlockSizeRange> range = stream.device().block_size_range(kernel)) {
            block_size_row(workspace, kernel, *range);
        }
    }
    ImGui::PopStyleVar(2);
    ImGui::Spacing();
}

} // namespace dexcut::app
