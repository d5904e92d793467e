// Declares the fog keywords. Use #include_with_pragmas.
#pragma once
#pragma multi_compile_fog
