/// \file
/// Linkage and visibility of the C API.
#ifndef TERRAZZO_C_API_H
#define TERRAZZO_C_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Marks an exported function. On Windows the CMake target of the shared library defines `TZ_C_SHARED`.
/// Without it, calls to the DLL go through the import library's thunks.
#if defined(_WIN32) && defined(TZ_C_EXPORTS)
#define TZ_API __declspec(dllexport)
#elif defined(_WIN32) && defined(TZ_C_SHARED)
#define TZ_API __declspec(dllimport)
#elif !defined(_WIN32) && defined(__GNUC__)
#define TZ_API __attribute__((visibility("default")))
#else
#define TZ_API
#endif

#ifdef __cplusplus
#define TZ_BEGIN_DECLARATIONS extern "C" {
#define TZ_END_DECLARATIONS }
#else
#define TZ_BEGIN_DECLARATIONS
#define TZ_END_DECLARATIONS
#endif

#endif
