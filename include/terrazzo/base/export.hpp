#pragma once

/// TERRAZZO_API marks the classes and functions that a shared library exports. The build defines
/// TERRAZZO_BUILDING_SHARED. No variable is exported, so a program needs no import attribute, and compiles
/// the same way for static and shared libraries.
#if !defined(TERRAZZO_BUILDING_SHARED)
#define TERRAZZO_API
#elif defined(_WIN32)
#define TERRAZZO_API __declspec(dllexport)
#else
#define TERRAZZO_API __attribute__((visibility("default")))
#endif
