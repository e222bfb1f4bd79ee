if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64 OR NOT CMAKE_OBJDUMP OR NOT TERRAZZO_HAS_image)
    return()
endif()

add_custom_target(test_arm64 DEPENDS terrazzo terrazzo_image)
add_test(NAME arm64.KernelsUseNeon COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/neon_test.sh
    ${CMAKE_OBJDUMP} ${PROJECT_SOURCE_DIR}/src ${PROJECT_BINARY_DIR}/src)
set_tests_properties(arm64.KernelsUseNeon PROPERTIES LABELS arm64)
