#pragma once
#define JOIN(a, b) a##b
#define CALL(f, ...) f(__VA_ARGS__) \
    + JOIN(x, __LINE__)
#define TEXT(x) #x
#define HAS defined(JOIN)
#if HAS && (3 << 2) / 1 % 5 >= -0x10u ? ~0 : !1
CALL(JOIN, 1.5e+3, f) TEXT("a" 'b') /* comment */ __FILE__
#elif 0
#error never
#include "never.hlsl"
#else
#warning never
#endif
#undef TEXT
#ifndef TEXT // comment
#line 3
#endif
