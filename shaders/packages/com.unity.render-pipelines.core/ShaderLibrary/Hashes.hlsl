// The lattice hashes behind Shader Graph's noise nodes. The digits count inputs and outputs.
#ifndef CELADON_HASHES_INCLUDED
#define CELADON_HASHES_INCLUDED

void Hash_Tchou_2_2_uint(uint2 cell, out uint2 hash)
{
    uint salted = cell.y ^ 1103515245u;
    uint product = (cell.x + salted) * salted;
    uint first = (product ^ (product >> 5)) * 0x27d4eb2du;
    hash = uint2(first, salted ^ (first << 3));
}

void Hash_Tchou_2_1_uint(uint2 cell, out uint hash)
{
    uint2 pair;
    Hash_Tchou_2_2_uint(cell, pair);
    hash = pair.x;
}

void Hash_Tchou_2_3_uint(uint2 cell, out uint3 hash)
{
    uint2 pair;
    Hash_Tchou_2_2_uint(cell, pair);
    hash = uint3(pair, pair.x ^ (pair.y << 5));
}

void Hash_Tchou_3_3_uint(uint3 cell, out uint3 hash)
{
    uint salted = cell.x ^ 1103515245u;
    uint spread = (cell.y ^ (salted + cell.z)) * 134775813u;
    uint third = cell.z + (salted ^ spread);
    uint second = spread + (salted ^ third);
    hash.x = (salted + second * third) * 0x27d4eb2du;
    hash.z = third ^ (hash.x << 3);
    hash.y = second + (hash.z << 3);
}

void Hash_Tchou_3_1_uint(uint3 cell, out uint hash)
{
    uint3 triple;
    Hash_Tchou_3_3_uint(cell, triple);
    hash = triple.x;
}

// The top 24 bits of the nearest cell's hash, as 0..1.
#define CELADON_TCHOU(inputs, outputs, T) \
    void Hash_Tchou_##inputs##_##outputs##_##T(T##inputs position, out T##outputs hash) \
    { \
        uint##outputs bits; \
        Hash_Tchou_##inputs##_##outputs##_uint(asuint(int##inputs(round(position))), bits); \
        hash = (bits >> 8) / 16777215.0; \
    }

#define CELADON_HASHES(T) \
    CELADON_TCHOU(2, 1, T) CELADON_TCHOU(2, 2, T) CELADON_TCHOU(2, 3, T) CELADON_TCHOU(3, 1, T) CELADON_TCHOU(3, 3, T) \
    void Hash_LegacySine_2_1_##T(T##2 p, out T hash) { hash = frac(43758.5453 * sin(dot(p, float2(12.9898, 78.233)))); } \
    void Hash_BetterSine_2_1_##T(T##2 p, out T hash) { Hash_LegacySine_2_1_##T(p / 1000.0, hash); } \
    void Hash_LegacySine_2_2_##T(T##2 p, out T##2 hash) \
    { \
        hash = frac(sin(p.x * float2(15.27, 47.63) + p.y * float2(99.41, 89.98))); \
    } \
    void Hash_LegacyMod_2_1_##T(T##2 p, out T hash) \
    { \
        hash = 2.0 * frac(CeladonPermute289(CeladonPermute289(p.x % 289.0) + p.y % 289.0) / 41.0) - 1.0; \
    }

float CeladonPermute289(float value) { return ((34.0 * value + 1.0) * value) % 289.0; }

CELADON_HASHES(float)
CELADON_HASHES(half)

#endif
