terrazzo_add_tests(base SOURCES executor_test.cpp hash_index_test.cpp math_test.cpp)

# A virtual machine can offer AVX2 without FMA, which Highway's AVX2 kernels use. Sanitizers do not run under QEMU.
find_program(QEMU_X86_64 qemu-x86_64)
if(QEMU_X86_64 AND TARGET terrazzo_cli AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND CMAKE_BUILD_TYPE STREQUAL Release)
    add_test(NAME base.RendersOnAProcessorWithoutFma
        COMMAND ${QEMU_X86_64} -cpu Haswell,-fma $<TARGET_FILE:terrazzo_cli> render --scale 0.3
                ${CMAKE_CURRENT_SOURCE_DIR}/blend-modes.tmx without-fma.png)
    set_tests_properties(base.RendersOnAProcessorWithoutFma PROPERTIES LABELS base)
endif()
