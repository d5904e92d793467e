// Morton order: the bits of x and y, interleaved.
#ifndef UNITY_SPACE_FILLING_CURVES_INCLUDED
#define UNITY_SPACE_FILLING_CURVES_INCLUDED

uint EncodeMorton2D(uint2 cell)
{
    uint2 bits = 0u;
    [unroll] for (uint place = 0u; place < 16u; place++) bits |= (cell & (1u << place)) << place;
    return bits.x + 2u * bits.y;
}

uint2 DecodeMorton2D(uint code)
{
    uint2 cell = 0u;
    [unroll] for (uint place = 0u; place < 16u; place++) cell |= (code >> uint2(place, place + 1u)) & (1u << place);
    return cell;
}

uint2 DeinterleaveQuad(uint code) { return DecodeMorton2D(code & 3u); }

#endif
