// What a careless host includes first. libstdc++ turns off `min` and `max`, which MSVC's does not,
// so they are defined once its headers are read.
#include <bits/stdc++.h>
#include <windows.h>

#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))

#include <cellstep/cellstep.h>
