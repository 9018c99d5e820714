// A viewer on a virtual display, whose controls are found by their names and worked by xdotool.
#pragma once

#include "tests/support/display.hpp"

#include <fstream>

namespace dexcut::test {

class InViewerWindow : public OnVirtualDisplay {
  protected:
    struct Control {
        int x = 0;
        int y = 0;
        std::string name;
    };

    /// The command may start with settings of its environment.
    void start(Arguments command) {
        std::filesystem::remove(log_);
        pauses_ = 0;
        command.insert(command.begin(), "DEXCUT_CONTROLS=" + log_);
        command.insert(command.end(), {"--window", "1280x800", "--ui-scale", "1"});
        command = on_display(command);
        // A viewer that waits for an answer must not keep a failing test waiting.
        command.insert(command.begin(), {"timeout", "--signal=KILL", "240"});
        viewer.emplace(command);
        ASSERT_TRUE(viewer_opens()) << viewer->err();
        xdotool("mousemove 600 10");
        settle();
    }

    /// Waits until the viewer has seen all input so far, and has no work left.
    void settle() {
        xdotool("key Pause");
        const std::size_t wanted = pauses_ + 1;
        std::string state;
        ASSERT_TRUE(eventually(
            [&] { return (std::ifstream(log_) >> pauses_ >> state) && pauses_ >= wanted && state == "idle"; }, 20))
            << viewer->err();
    }

    std::vector<Control> controls() const {
        std::ifstream in(log_);
        std::vector<Control> all;
        Control next;
        std::getline(in, next.name);
        while (in >> next.x >> next.y && std::getline(in >> std::ws, next.name)) {
            all.push_back(next);
        }
        return all;
    }

    /// Returns the last control of this name, which is the one on top. A star at the name's end stands for any text.
    std::optional<Control> find(const std::string& name) const {
        std::optional<Control> found;
        for (const Control& control : controls()) {
            found = control.name == name ||
                            (name.ends_with('*') && control.name.starts_with(name.substr(0, name.size() - 1)))
                        ? control
                        : found;
        }
        return found;
    }

    testing::AssertionResult shows(const std::string& name) const {
        testing::AssertionResult result(find(name).has_value());
        for (const Control& control : controls()) {
            result << control.name << " | ";
        }
        return result << "when " << name << " was looked for";
    }

    void click_at(int x, int y) {
        xdotool("mousemove " + std::to_string(x) + " " + std::to_string(y) + " click 1");
        settle();
    }

    /// Throws if there is no such control, since nothing after that would make sense.
    void click(const std::string& name) {
        const std::optional<Control> control = find(name);
        if (!control) {
            throw std::runtime_error(shows(name).message());
        }
        click_at(control->x, control->y);
    }

    void press(const std::string& key) {
        xdotool("key " + key);
        settle();
    }

    /// Replaces the text of the field that has the keys, and presses Enter.
    void enter(const std::string& text) {
        press("ctrl+a");
        ASSERT_EQ(run(on_display({"xdotool", "type", "--delay", "1", "--", text})).status, 0);
        settle();
        press("Return");
    }

    void fill(const std::string& field, const std::string& text) {
        click(field);
        enter(text);
    }

    /// Returns the middle of the scene.
    Control middle() const {
        const Control left = find("Left border").value();
        return {(left.x + find("Right border").value().x) / 2, left.y, ""};
    }

    std::optional<Process> viewer;

  private:
    std::string log_ = scratch.path("controls");
    std::size_t pauses_ = 0;
};

} // namespace dexcut::test
