// Independent orbits around a unit mass, by the leapfrog method in double precision.
// `state` is four planes of n values: x, y, vx, vy.
__kernel void orbits(int n, int steps, double dt, __global double *state) {
    int i = get_global_id(0);
    if (i >= n)
        return;

    double2 position = (double2)(state[i], state[n + i]);
    double2 velocity = (double2)(state[2 * n + i], state[3 * n + i]);
    for (int step = 0; step < steps; step++) {
        position += 0.5 * dt * velocity;
        double squared = position.x * position.x + position.y * position.y;
        velocity -= dt / (squared * sqrt(squared)) * position;
        position += 0.5 * dt * velocity;
    }
    state[i] = position.x;
    state[n + i] = position.y;
    state[2 * n + i] = velocity.x;
    state[3 * n + i] = velocity.y;
}
