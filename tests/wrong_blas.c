/* A BLAS that gets one element of each product wrong, and says on standard error that it has. */
#include <stdint.h>
#include <stdio.h>

enum { TRANSPOSED = 112 };

/* NOLINTBEGIN(bugprone-macro-parentheses): `type` is a type */
#define GEMM(name, type)                                                                           \
    void name(int order, int a_form, int b_form, int m, int n, int k, type alpha, const type *a,   \
              int a_step, const type *b, int b_step, type beta, type *c, int c_step)
#define DEFINE_GEMM(name, type)                                                                    \
    GEMM(name, type);                                                                              \
    GEMM(name, type) {                                                                             \
        for (int64_t i = 0; i < m; i++) {                                                          \
            for (int64_t j = 0; j < n; j++) {                                                      \
                type sum = 0;                                                                      \
                for (int64_t p = 0; p < k; p++)                                                    \
                    sum += a[a_form == TRANSPOSED ? p * a_step + i : i * a_step + p] *             \
                           b[b_form == TRANSPOSED ? j * b_step + p : p * b_step + j];              \
                c[i * c_step + j] = sum;                                                           \
            }                                                                                      \
        }                                                                                          \
        c[(int64_t)(m - 1) * c_step + n - 1] += 5;                                                 \
        fputs(#name " went wrong\n", stderr);                                                      \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_GEMM(cblas_sgemm, float)
DEFINE_GEMM(cblas_dgemm, double)
