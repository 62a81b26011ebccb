// One explicit step of the heat equation in double precision, on a cube with fixed faces.
__kernel void heat3d(int n, double rate, __global const double *u, __global double *next) {
    int x = get_global_id(0);
    int y = get_global_id(1);
    int z = get_global_id(2);
    if (x >= n || y >= n || z >= n)
        return;

    int i = (z * n + y) * n + x;
    double value = u[i];
    if (x > 0 && y > 0 && z > 0 && x < n - 1 && y < n - 1 && z < n - 1) {
        double around = u[i - 1] + u[i + 1] + u[i - n] + u[i + n] + u[i - n * n] + u[i + n * n];
        value += rate * (around - 6.0 * value);
    }
    next[i] = value;
}
