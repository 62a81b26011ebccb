// The great-circle length of each trip, from (latitude, longitude) pairs in degrees.
#define EARTH_RADIUS_KM 6371.0f

__kernel void haversine(int n, __global const float2 *origins, __global const float2 *destinations,
                        __global float *kilometres) {
    int i = get_global_id(0);
    if (i >= n)
        return;

    float2 from = radians(origins[i]), to = radians(destinations[i]);
    float north = sin(0.5f * (to.x - from.x)), east = sin(0.5f * (to.y - from.y));
    float h = north * north + cos(from.x) * cos(to.x) * east * east;
    kilometres[i] = 2.0f * EARTH_RADIUS_KM * atan2(sqrt(h), sqrt(1.0f - h));
}
