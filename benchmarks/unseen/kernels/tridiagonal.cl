// Solves one tridiagonal system per work-item by the Thomas algorithm. Row k of every system is stored together.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define MAX_ROWS 64

__kernel void tridiagonal(int systems, int rows, __global const double *lower, __global const double *diagonal,
                          __global const double *upper, __global const double *rhs, __global double *x) {
    int system = get_global_id(0);
    if (system >= systems)
        return;

    double c[MAX_ROWS], d[MAX_ROWS];
    c[0] = upper[system] / diagonal[system];
    d[0] = rhs[system] / diagonal[system];
    for (int k = 1; k < rows; k++) {
        int i = k * systems + system;
        double scale = 1.0 / (diagonal[i] - lower[i] * c[k - 1]);
        c[k] = upper[i] * scale;
        d[k] = (rhs[i] - lower[i] * d[k - 1]) * scale;
    }

    double next = 0.0;
    for (int k = rows - 1; k >= 0; k--) {
        next = d[k] - c[k] * next;
        x[k * systems + system] = next;
    }
}
