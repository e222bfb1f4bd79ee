#include "support.h"

#include <terrazzo/c/opengl.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

static void* load_function(const char* name) {
    const __eglMustCastToProperFunctionPointerType function = eglGetProcAddress(name);
    void* address;
    memcpy((void*)&address, (const void*)&function, sizeof address);
    return address;
}

static void* load_nothing(const char* name) {
    (void)name;
    return NULL;
}

int main(void) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    const EGLint config_attributes[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_ALPHA_SIZE, 8,
        EGL_NONE};
    EGLConfig config = NULL;
    EGLint config_count = 0;
    CHECK(eglInitialize(display, NULL, NULL) &&
          eglChooseConfig(display, config_attributes, &config, 1, &config_count));
    EGLSurface surface =
        eglCreatePbufferSurface(display, config, (EGLint[]){EGL_WIDTH, 128, EGL_HEIGHT, 96, EGL_NONE});
    EGLContext context =
        eglCreateContext(display, config, NULL, (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE});
    CHECK(eglMakeCurrent(display, surface, surface, context));

    tz_image_cache* images = create_test_images();
    tz_error error;
    CHECK(!tz_create_gl_renderer(load_nothing, images, &error) && strstr(error.message, "gl"));
    tz_renderer* renderer = tz_create_gl_renderer(load_function, images, &error);
    tz_image_cache_destroy(images);
    CHECK_OK(tz_gl_renderer_restore_context(renderer, load_function, &error));
    draw_test_level(renderer);
    tz_color gem;
    ((PFNGLREADPIXELSPROC)eglGetProcAddress("glReadPixels"))(40, 96 - 72, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                                                             &gem);
    CHECK(gem.r == 0 && gem.g == 255 && gem.a == 255);
    CHECK_OK(tz_renderer_destroy(renderer));
    eglTerminate(display);
    return 0;
}
