/* The helpers that generated C calls. Each is defined for every operand, so that a result which
 * MLIR calls poison is merely some value. They need no routine of a compiler's own library. */
#include "lower/c/emitter.h"

#define UNARY(name)                                                                                \
    { #name, 1, (void (*)(void))(double (*)(double))(name) }
#define BINARY(name)                                                                               \
    { #name, 2, (void (*)(void))(double (*)(double, double))(name) }

const mf_c_import mf_c_imports[] = {
    UNARY(cbrt),
    UNARY(ceil),
    UNARY(cos),
    UNARY(exp),
    UNARY(exp2),
    UNARY(expm1),
    UNARY(fabs),
    UNARY(floor),
    UNARY(log),
    UNARY(log10),
    UNARY(log1p),
    UNARY(log2),
    UNARY(rint),
    UNARY(round),
    UNARY(sin),
    UNARY(sqrt),
    UNARY(tan),
    UNARY(tanh),
    UNARY(trunc),
    BINARY(atan2),
    BINARY(fmod),
    BINARY(pow),
    {"fma", 3, (void (*)(void))fma},
    {0},
};

#define HELPER(type, name, ...)                                                                    \
    { #name "(", "static " #type " " #name #__VA_ARGS__ "\n" }

/* A helper may call those before it. */
/* clang-format off */
static const struct { const char *call, *definition; } helpers[] = {
    HELPER(void, copy, (U *to, const U *from, I count) { while (count--) *to++ = *from++; }),
    HELPER(void, fill, (U *to, U value, I count) { while (count--) *to++ = value; }),
    HELPER(double, from_f64, (U x) { union { U u; double f; } b; b.u = x; return b.f; }),
    HELPER(U, to_f64, (double x) { union { U u; double f; } b; b.f = x; return b.u; }),
    HELPER(double, from_f32, (U x) { union { unsigned u; float f; } b; b.u = x; return b.f; }),
    HELPER(U, to_f32, (double x) { union { unsigned u; float f; } b; b.f = x; return b.u; }),
    HELPER(double, two_to, (int n) { return from_f64((U)(1023 + n) << 52); }),
    /* A float of 16 bits, m of which are its fraction. */
    HELPER(double, widen, (U x, int m) {
        int top = 0x7fff >> m, e = x >> m & top, f = x & ((1 << m) - 1);
        U size = e == top ? 0x7ffULL << 52 | (U)f << (52 - m)
                          : to_f64((e ? f + (1 << m) : f) * two_to((e ? e : 1) - top / 2 - m));
        return from_f64(size | x >> 15 << 63);
    }),
    HELPER(U, narrow, (double x, int m) {
        int top = 0x7fff >> m, e = (int)(to_f64(x) >> 52 & 0x7ff) - 1023;
        U sign = to_f64(x) >> 63 << 15;
        if (e > top / 2) return sign | top << m | (x != x) << (m - 1);
        if (e < 1 - top / 2) e = 1 - top / 2;
        return sign | (((e + top / 2 - 1) << m) + (int)rint(fabs(x) * two_to(m - e)));
    }),
    HELPER(double, from_f16, (U x) { return widen(x, 10); }),
    HELPER(U, to_f16, (double x) { return narrow(x, 10); }),
    HELPER(double, from_bf16, (U x) { return widen(x, 7); }),
    HELPER(U, to_bf16, (double x) { return narrow(x, 7); }),
    /* For a narrower result these two round to odd, so that rounding again is correct. */
    HELPER(double, to_float, (U x, int negative, int bits) {
        if (negative) x = -x;
        if (bits < 64 && x >> 53 && x & 0x7ff) x = (x | 0x800) >> 11 << 11;
        return from_f64(to_f64((I)(x >> 32) * 4294967296.0 + (I)(x << 32 >> 32)) | (U)negative << 63);
    }),
    HELPER(double, fused, (double a, double b, double c, int bits) {
        double sum = a * b + c, part = sum - a * b, lost = (a * b - (sum - part)) + (c - part);
        if (bits == 64) return fma(a, b, c);
        if (sum - sum != 0 || lost == 0 || to_f64(sum) & 1) return sum;
        return from_f64(to_f64(sum) + ((lost > 0) == (sum > 0) ? 1 : -1));
    }),
    HELPER(U, to_integer, (double x) {
        if (x >= 0x1p63 && x < 0x1p64) return (U)(I)(x - 0x1p63) | 1ULL << 63;
        return x >= -0x1p63 && x < 0x1p63 ? (I)x : 0;
    }),
    HELPER(double, extremum, (double a, double b, int greatest) {
        if (a != a || b != b) return a + b;
        return (a == b ? (int)(to_f64(b) >> 63) : a > b) == greatest ? a : b;
    }),
    /* Rounds towards zero, or up or down for a direction of 1 or -1. */
    HELPER(U, quotient, (I a, I b, int direction) {
        if (b == 0 || b == -1) return -(U)a;
        return a / b + (a % b && ((a < 0) == (b < 0) ? 1 : -1) == direction ? direction : 0);
    }),
    /* The bits of a product from `bits` up. Signed operands are extended to 64 bits. */
    HELPER(U, product_above, (U a, U b, int bits, int is_signed) {
        U a0 = a << 32 >> 32, b0 = b << 32 >> 32, middle = (a >> 32) * b0 + (a0 * b0 >> 32);
        U high = (a >> 32) * (b >> 32) + (middle >> 32) + (((middle << 32 >> 32) + a0 * (b >> 32)) >> 32);
        if (is_signed) high -= (a >> 63) * b + (b >> 63) * a;
        return bits == 64 ? high : high << (64 - bits) | a * b >> bits;
    }),
    HELPER(U, whole_power, (I base, I exponent) {
        U result = 1, factor = base, rest = exponent;
        if (exponent < 0 && base != 1 && base != -1) return 0;
        for (; rest; rest >>= 1, factor *= factor) if (rest & 1) result *= factor;
        return result;
    }),
    HELPER(U, ones, (U x) { U n = 0; for (; x; x &= x - 1) n++; return n; }),
    HELPER(U, length, (U x) { U n = 0; for (; x; x >>= 1) n++; return n; }),
};
/* clang-format on */

void mf_c_prelude(mf_buffer *out, const char *code) {
    static const char *const parameters[] = {"", "(double);\n", "(double, double);\n",
                                             "(double, double, double);\n"};
    bool needed[MF_COUNT(helpers)];
    mf_buffer text = {0};
    for (int i = MF_COUNT(helpers) - 1; i >= 0; i--) {
        needed[i] = strstr(code, helpers[i].call) || strstr(mf_buffer_text(&text), helpers[i].call);
        mf_append(&text, needed[i] ? helpers[i].definition : "");
    }
    mf_append(out, "typedef unsigned long long U;\ntypedef long long I;\n"
                   "enum { RETURNED, OUT_OF_FUEL, UNDEFINED };\nstatic I fuel;\n");
    for (const mf_c_import *import = mf_c_imports; import->name; import++) {
        if (!strstr(code, import->name) && !strstr(mf_buffer_text(&text), import->name))
            continue;
        mf_append(out, "double ");
        mf_append(out, import->name);
        mf_append(out, parameters[import->arity]);
    }
    for (int i = 0; i < MF_COUNT(helpers); i++)
        mf_append(out, needed[i] ? helpers[i].definition : "");
    mf_buffer_free(&text);
}
