// Ray-marches a quaternion Julia set above a floor, with soft shadows and ambient occlusion. One work-item shades one
// pixel, so neighbouring lanes take different paths.

static float dot3(float3 a, float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static float root(float x) { return __builtin_amdgcn_sqrtf(x); }
static float3 unit(float3 v) { return v * __builtin_amdgcn_rsqf(dot3(v, v)); }
static float saturate(float x) { return __builtin_fminf(__builtin_fmaxf(x, 0.0f), 1.0f); }
static float3 blend(float3 a, float3 b, float t) { return a + (b - a) * t; }

#define BOUND 1.45f
#define FLOOR -1.05f

// A lower bound on the distance to the set, and how near the point's orbit comes to the origin.
static float2 distanceToSet(float3 p) {
    const float4 c = (float4)(-0.2f, 0.6f, 0.2f, 0.2f);
    float4 z = (float4)(p, 0.0f);
    float size = dot3(p, p), slope = 1.0f, nearest = size;
    for (int i = 0; i < 10 && size < 16.0f; ++i) {
        slope *= 4.0f * size;
        z = (float4)(z.x * z.x - dot3(z.yzw, z.yzw), 2.0f * z.x * z.yzw) + c;
        size = z.x * z.x + dot3(z.yzw, z.yzw);
        nearest = __builtin_fminf(nearest, size);
    }
    return (float2)(0.17f * root(size / slope) * __builtin_amdgcn_logf(size), nearest);
}

// Where the ray enters and leaves the sphere that holds the set. It leaves before it enters if it misses.
static float2 span(float3 from, float3 along) {
    float middle = -dot3(from, along), reach = middle * middle - dot3(from, from) + BOUND * BOUND;
    return reach > 0.0f ? (float2)(__builtin_fmaxf(middle - root(reach), 0.0f), middle + root(reach)) : (float2)(1, 0);
}

// How far the ray goes before it meets the set, or -1.
static float march(float3 from, float3 along) {
    float2 range = span(from, along);
    float t = range.x;
    for (int i = 0; i < 160 && t < range.y; ++i) {
        float step = distanceToSet(from + along * t).x;
        if (step < 0.0006f) return t;
        t += step;
    }
    return -1.0f;
}

static float sunlight(float3 from, float3 sun) {
    float2 range = span(from, sun);
    float light = 1.0f, t = range.x + 0.01f;
    for (int i = 0; i < 40 && t < range.y && light > 0.01f; ++i) {
        float step = distanceToSet(from + sun * t).x;
        light = __builtin_fminf(light, 28.0f * step / t);
        t += __builtin_fmaxf(step, 0.015f);
    }
    return saturate(light);
}

static float3 normalAt(float3 p) {
    float3 sum = 0.0f;
    for (int corner = 0; corner < 4; ++corner) { // of a tetrahedron
        float3 v = (float3)(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner == 1 || corner == 2 ? -1 : 1);
        sum += v * distanceToSet(p + v * 0.0005f).x;
    }
    return unit(sum);
}

static float3 shade(float3 eye, float3 ray) {
    const float3 sun = unit((float3)(0.55f, 0.75f, 0.4f)), warm = (float3)(1.5f, 1.3f, 1.05f);
    const float3 sky = (float3)(0.16f, 0.22f, 0.34f), haze = (float3)(0.03f, 0.045f, 0.08f);
    float t = march(eye, ray);
    if (t < 0.0f) {
        if (ray.y >= 0.0f) return haze;
        float3 p = eye + ray * ((FLOOR - eye.y) / ray.y);
        float3 lit = 0.3f * (sky + 0.6f * warm * sunlight(p, sun));
        return blend(haze, lit, __builtin_amdgcn_exp2f(-0.22f * (p.x * p.x + p.z * p.z)));
    }
    float3 p = eye + ray * t, normal = normalAt(p);
    float3 paint = blend((float3)(0.02f, 0.3f, 0.45f), (float3)(0.9f, 0.35f, 0.06f), saturate(2.6f * distanceToSet(p).y));
    float open = saturate(0.25f + 14.0f * distanceToSet(p + normal * 0.1f).x);
    float direct = saturate(dot3(normal, sun)) * sunlight(p + normal * 0.004f, sun);
    float gloss = __builtin_amdgcn_exp2f(48.0f * __builtin_amdgcn_logf(saturate(dot3(normal, unit(sun - ray)))));
    return paint * (sky * open * (1.4f + 0.8f * normal.y) + warm * direct) + warm * gloss * direct;
}

static uint toByte(float light) { return (uint)(255.0f * root(saturate(light / (1.0f + 0.3f * light))) + 0.5f); }

kernel __attribute__((reqd_work_group_size(16, 16, 1))) void julia(int width, int height, global uint* pixels) {
    int x = __builtin_amdgcn_workgroup_id_x() * 16 + __builtin_amdgcn_workitem_id_x();
    int y = __builtin_amdgcn_workgroup_id_y() * 16 + __builtin_amdgcn_workitem_id_y();
    if (x >= width || y >= height) return;

    const float3 eye = (float3)(0.9f, 1.3f, 3.3f), ahead = unit((float3)(0.0f, -0.1f, 0.0f) - eye);
    const float3 right = unit((float3)(-ahead.z, 0.0f, ahead.x)), up = right.yzx * ahead.zxy - right.zxy * ahead.yzx;
    float u = (x + 0.5f - 0.5f * width) / height, v = (0.5f * height - y - 0.5f) / height;
    float3 light = shade(eye, unit(ahead * 1.35f + right * u + up * v));
    pixels[y * width + x] = toByte(light.x) | toByte(light.y) << 8 | toByte(light.z) << 16 | 0xff000000u;
}
