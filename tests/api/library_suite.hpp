// A suite of tests of the public API that runs on each device.
#pragma once

#include <dexcut/dexcut.hpp>

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <numbers>

namespace dexcut::test {

constexpr double pi = std::numbers::pi;

class Library : public testing::TestWithParam<Device> {
  protected:
    void SetUp() override {
        if (GetParam() == Device::cuda && Workpiece("box:0,0,0,1,1,1", {1}).device() != Device::cuda) {
            GTEST_SKIP() << "no GPU: a workpiece falls back to the CPU";
        }
        std::filesystem::create_directory(folder_);
    }
    void TearDown() override { std::filesystem::remove_all(folder_); }

    static Workpiece block() { return Workpiece("box:-10,-10,-5,10,10,0", {0.1, GetParam()}); }
    std::string file(const char* name) const { return folder_ / name; }

  private:
    std::filesystem::path folder_ = testing::TempDir() + "dexcut-library-" + std::to_string(getpid());
};

} // namespace dexcut::test
