struct Point { float4 position : SV_Position; };
struct Factors { float edge[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
Factors factors(InputPatch<Point, 3> patch) { Factors f = {1, 2, 3, patch[0].position.x}; return f; }
[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)] [patchconstantfunc("factors")]
Point hull(InputPatch<Point, 3> patch, uint id : SV_OutputControlPointID) { return patch[id]; }
[domain("tri")]
Point domain(Factors f, const OutputPatch<Point, 3> patch, float3 at : SV_DomainLocation) { Point p = {patch[1].position * at.x}; return p; }
[maxvertexcount(3)]
void geometry(triangle Point points[3], inout TriangleStream<Point> stream) { stream.Append(points[0]); stream.RestartStrip(); }
RWStructuredBuffer<Point> items; AppendStructuredBuffer<uint> picked; RWByteAddressBuffer bytes; RWTexture2D<uint> image; Buffer<float2> typed;
groupshared uint counts[8];
[numthreads(8, 1, 1)]
void compute(uint3 id : SV_DispatchThreadID, uint index : SV_GroupIndex) {
    uint before, width, height;
    image.GetDimensions(width, height);
    InterlockedAdd(counts[index], width, before);
    GroupMemoryBarrierWithGroupSync();
    items[id.x].position.xy = typed[before];
    bytes.Store2(4 * id.x, bytes.Load2(0));
    image[id.xy] = countbits(height);
    picked.Append(f32tof16(1.5));
}
