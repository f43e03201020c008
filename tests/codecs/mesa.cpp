#include "codecs/mesa.hpp"

#include <GL/osmesa.h>

#include <algorithm>
#include <stdexcept>

#ifdef __SANITIZE_ADDRESS__
#include <cstdlib>
#include <sanitizer/lsan_interface.h>
#endif

namespace unprefab::test {
namespace {

/// It lasts as long as the program.
OSMesaContext make_current_context() {
    // ThreadSanitizer would report the races of Mesa's own threads.
    setenv("LP_NUM_THREADS", "0", 1);
    static uint32_t screen = 0;
    OSMesaContext context = OSMesaCreateContext(OSMESA_RGBA, nullptr);
    if (!OSMesaMakeCurrent(context, &screen, GL_UNSIGNED_BYTE, 1, 1)) throw std::runtime_error("Mesa gives no context");
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    return context;
}

} // namespace

FloatImage decode_with_mesa(GlFormat format, int width, int height, ByteSpan data) {
#ifdef __SANITIZE_ADDRESS__
    const __lsan::ScopedDisabler mesa_leaks;
#endif
    [[maybe_unused]] static OSMesaContext context = make_current_context();
    if (format.layout == 0)
        glCompressedTexImage2D(GL_TEXTURE_2D, 0, format.internal, width, height, 0, data.size(), data.data());
    else
        glTexImage2D(GL_TEXTURE_2D, 0, format.internal, width, height, 0, format.layout, format.type, data.data());
    FloatImage image(width, height);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, image.channels.get());
    if (glGetError() != GL_NO_ERROR) throw std::runtime_error("Mesa refuses the texture");
    // Reading back skips the clamp that sampling applies to the lowest signed value.
    if (format.type == GL_BYTE || format.type == GL_SHORT)
        for (float& value : image.span()) value = std::max(value, -1.0F);
    for (int y = 0; y < height / 2; ++y)
        std::swap_ranges(image.at(0, y), image.at(0, y + 1), image.at(0, height - 1 - y));
    return image;
}

} // namespace unprefab::test
