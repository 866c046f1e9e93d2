// Every matrix of activations has a row for each feature and a column for each token, and `width` columns in all,
// a multiple of TILE_WIDTH. Vectors then run along tokens, and weights are read as the file holds them.
#define TILE_WIDTH 16

// out[r][t] = bias[r] + sum over k of a[r*row_step + k*inner_step] * x[k][t]. bias may be null.
void multiply(float *out, const float *a, int row_step, int inner_step, const float *bias, const float *x,
              int rows, int inner, int width, int has_avx2);
void gelu(float *x, int rows, int tokens, int width);
void softmax(float *x, int tokens, int width, float scale);
// x becomes the layer norm of x + residual.
void add_and_normalise(float *x, const float *residual, const float *gain, const float *bias, int rows, int tokens, int width, float epsilon);
