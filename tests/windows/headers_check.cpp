// Compiles the public headers with the macros of <windows.h>.

#include <version>
#include <windows.h>

// libstdc++ suppresses `min` and `max`, and unlike Microsoft's library does not compile with them.
#ifdef __GLIBCXX__
#include <bits/stdc++.h>
#undef min
#undef max
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#endif
// Microsoft's <rpcndr.h> has this one too.
#define small char

#if !defined(near) || !defined(DrawText) || !defined(TRANSPARENT) || !defined(ERROR)
#error "<windows.h> must define all its macros"
#endif

#include "public_headers.inc"
