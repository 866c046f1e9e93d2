#include "kernels.h"

#include <math.h>
#include <stddef.h>

// Six rows of a tile fill twelve of AVX2's sixteen registers.
#define TILE_ROWS 6

// The compiler's vector types give one source for AVX2, SSE and NEON.
#define DEFINE_MULTIPLY(name, lanes)                                                                                  \
  static void name(float *out, const float *a, int row_step, int inner_step, const float *bias, const float *x,      \
                   int rows, int inner, int width) {                                                                  \
    typedef float vector __attribute__((vector_size(4 * lanes), aligned(4), may_alias));                              \
    for (int first = 0; first < rows; first += TILE_ROWS) {                                                           \
      /* A last, short tile repeats its final row. */                                                                 \
      size_t row[TILE_ROWS];                                                                                          \
      const float *weights[TILE_ROWS];                                                                                \
      for (int r = 0; r < TILE_ROWS; r++) {                                                                           \
        row[r] = first + r < rows ? first + r : rows - 1;                                                             \
        weights[r] = a + row[r] * row_step;                                                                           \
      }                                                                                                               \
      for (int t = 0; t < width; t += 2 * lanes) {                                                                    \
        vector left[TILE_ROWS] = {0}, right[TILE_ROWS] = {0};                                                         \
        for (size_t k = 0; k < (size_t)inner; k++) {                                                                  \
          const vector *in = (const vector *)(x + k * width + t);                                                     \
          _Pragma("GCC unroll 6") for (int r = 0; r < TILE_ROWS; r++) {                                               \
            left[r] += weights[r][k * inner_step] * in[0];                                                            \
            right[r] += weights[r][k * inner_step] * in[1];                                                           \
          }                                                                                                           \
        }                                                                                                             \
        _Pragma("GCC unroll 6") for (int r = 0; r < TILE_ROWS; r++) {                                                 \
          vector *result = (vector *)(out + row[r] * width + t);                                                      \
          float offset = bias ? bias[row[r]] : 0;                                                                     \
          result[0] = left[r] + offset;                                                                               \
          result[1] = right[r] + offset;                                                                              \
        }                                                                                                             \
      }                                                                                                               \
    }                                                                                                                 \
  }

DEFINE_MULTIPLY(multiply_plain, 4)
#ifdef __x86_64__
__attribute__((target("avx2,fma"))) DEFINE_MULTIPLY(multiply_avx2, 8)
#else
#define multiply_avx2 multiply_plain
#endif

void multiply(float *out, const float *a, int row_step, int inner_step, const float *bias, const float *x,
              int rows, int inner, int width, int has_avx2) {
  (has_avx2 ? multiply_avx2 : multiply_plain)(out, a, row_step, inner_step, bias, x, rows, inner, width);
}

void gelu(float *x, int rows, int tokens, int width) {
  for (int r = 0; r < rows; r++, x += width)
    for (int t = 0; t < tokens; t++) x[t] *= 0.5f * (1 + erff(x[t] * (float)M_SQRT1_2));
}

void softmax(float *x, int tokens, int width, float scale) {
  for (int t = 0; t < tokens; t++, x++) {
    float largest = -INFINITY, sum = 0;
    for (int r = 0; r < tokens; r++) largest = x[r * width] > largest ? x[r * width] : largest;
    for (int r = 0; r < tokens; r++) sum += x[r * width] = expf((x[r * width] - largest) * scale);
    for (int r = 0; r < tokens; r++) x[r * width] /= sum;
  }
}

void add_and_normalise(float *x, const float *residual, const float *gain, const float *bias, int rows, int tokens, int width, float epsilon) {
  for (int t = 0; t < tokens; t++, x++, residual++) {
    float mean = 0, variance = 0;
    for (int r = 0; r < rows; r++) mean += x[r * width] += residual[r * width];
    mean /= rows;
    for (int r = 0; r < rows; r++) variance += (x[r * width] - mean) * (x[r * width] - mean);
    float scale = 1 / sqrtf(variance / rows + epsilon);
    for (int r = 0; r < rows; r++) x[r * width] = (x[r * width] - mean) * scale * gain[r] + bias[r];
  }
}
