// Each work-item turns three bytes into four characters.
__constant char ALPHABET[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

__kernel void base64(int triples, __global const uchar *bytes, __global uchar *text) {
    int i = get_global_id(0);
    if (i >= triples)
        return;
    uint bits = bytes[3 * i] << 16 | bytes[3 * i + 1] << 8 | bytes[3 * i + 2];
    for (int j = 0; j < 4; j++)
        text[4 * i + j] = ALPHABET[bits >> (18 - 6 * j) & 63];
}
