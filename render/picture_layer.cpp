#include "render/picture_layer.hpp"

#include "render/shaders.hpp"

#include <algorithm>

namespace dexcut::render {

PictureLayer::PictureLayer() : program_(embedded::picture_vert(), embedded::picture_frag()) {}

void PictureLayer::allocate(std::size_t capacity) {
    buffer_ = {};
    capacity_ = 0;
    size_ = {0, 0};
    glBindBuffer(GL_TEXTURE_BUFFER, buffer_.name());
    glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(capacity * sizeof(PicturePixel)), nullptr, GL_DYNAMIC_DRAW);
    glBindTexture(GL_TEXTURE_BUFFER, texture_.name());
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RG32UI, buffer_.name());
    check_gl("make a buffer for the stock's picture");
    capacity_ = capacity;
}

void PictureLayer::upload(std::span<const PicturePixel> pixels) const {
    glBindBuffer(GL_TEXTURE_BUFFER, buffer_.name());
    glBufferSubData(GL_TEXTURE_BUFFER, 0, static_cast<GLsizeiptr>(pixels.size_bytes()), pixels.data());
}

std::optional<double> PictureLayer::depth_at(glm::dvec2 place) const {
    PicturePixel pixel{0, nothing_there};
    if (size_.x > 0) {
        const glm::ivec2 at(place * glm::dvec2(size_));
        const GLintptr index = GLintptr{std::min(at.y, size_.y - 1)} * size_.x + std::min(at.x, size_.x - 1);
        glBindBuffer(GL_TEXTURE_BUFFER, buffer_.name());
        glGetBufferSubData(GL_TEXTURE_BUFFER, index * GLintptr{sizeof pixel}, sizeof pixel, &pixel);
    }
    return pixel.depth != nothing_there ? std::optional<double>(pixel.depth) : std::nullopt;
}

void PictureLayer::draw(const glm::dmat4& projection) const {
    if (size_.x == 0) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        return;
    }
    program_.use();
    program_.set("size", size_);
    program_.set("to_clip", glm::vec4(-projection[2][2], projection[3][2], -projection[2][3], projection[3][3]));
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_BUFFER, texture_.name());
    glBindVertexArray(no_vertices_.name());
    glDepthFunc(GL_ALWAYS);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDepthFunc(GL_LESS);
}

} // namespace dexcut::render
