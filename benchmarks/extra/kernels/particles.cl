// Moves an array of structures one step under gravity, bouncing off the floor.
typedef struct {
    float x, y, z;
    float vx, vy, vz;
    float age;
} Particle;

__kernel void particles(int n, float dt, float gravity, __global Particle *all) {
    int i = get_global_id(0);
    if (i >= n)
        return;

    Particle p = all[i];
    if (p.y < 0.0f && p.vy < 0.0f)
        p.vy *= -0.5f;
    p.vy -= gravity * dt;
    p.x += p.vx * dt;
    p.y += p.vy * dt;
    p.z += p.vz * dt;
    p.age += dt;
    all[i] = p;
}
