// A move-only owner of an array in device memory.
#pragma once

#include "compute/stream.hpp"

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace dexcut {

template <class T> class Buffer {
  public:
    Buffer() = default;

    /// Allocates `size` items, and leaves their contents undefined.
    Buffer(Stream& stream, std::size_t size)
        : stream_(&stream), data_(size == 0 ? nullptr : static_cast<T*>(stream.allocate(size * item_bytes))),
          size_(size) {}

    Buffer(Stream& stream, std::span<const T> contents) : Buffer(stream, contents.size()) { upload(contents); }

    Buffer(Buffer&& other) noexcept { swap(other); }
    Buffer& operator=(Buffer&& other) noexcept {
        Buffer(std::move(other)).swap(*this);
        return *this;
    }

    ~Buffer() {
        if (data_ != nullptr) {
            stream_->free(data_, size_ * item_bytes);
        }
    }

    T* data() const { return data_; }
    std::size_t size() const { return size_; }

    /// Makes the buffer hold at least `size` items. If it has to grow, it loses its contents and returns true.
    bool ensure_capacity(Stream& stream, std::size_t size) {
        if (size <= size_) {
            return false;
        }
        *this = {};
        *this = Buffer(stream, size);
        return true;
    }

    /// Works like `ensure_capacity`, but adds a quarter when it regrows. Use it when the size varies from call to call.
    void grow_to(Stream& stream, std::size_t size) {
        if (size > size_) {
            ensure_capacity(stream, size_ == 0 ? size : size + size / 4);
        }
    }

    void assign(Stream& stream, std::span<const T> contents) {
        grow_to(stream, contents.size());
        upload(contents);
    }

    void assign_zeros(Stream& stream, std::size_t size) {
        grow_to(stream, size);
        if (size != 0) {
            stream.zero(data_, size * item_bytes);
        }
    }

    void zero() {
        if (size_ != 0) {
            stream_->zero(data_, size_ * item_bytes);
        }
    }

    /// Copies `contents` to the front of the buffer.
    void upload(std::span<const T> contents) {
        if (!contents.empty()) {
            stream_->upload(data_, contents.data(), contents.size_bytes());
        }
    }

    /// Copies the first `count` items to the host.
    std::vector<T> download(std::size_t count) const {
        std::vector<T> contents(count);
        download_to(contents);
        return contents;
    }

    /// Fills `contents` from the front of the buffer.
    void download_to(std::span<T> contents) const {
        if (!contents.empty()) {
            stream_->download(contents.data(), data_, contents.size_bytes());
        }
    }

  private:
    static constexpr std::size_t item_bytes = sizeof(T); // NOLINT(bugprone-sizeof-expression): T may be a pointer.

    void swap(Buffer& other) noexcept {
        std::swap(stream_, other.stream_);
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
    }

    Stream* stream_ = nullptr;
    T* data_ = nullptr;
    std::size_t size_ = 0;
};

} // namespace dexcut
