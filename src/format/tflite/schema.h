/* The numbers in a .tflite file, as LiteRT's schema.fbs gives them. */
#ifndef MF_FORMAT_TFLITE_SCHEMA_H
#define MF_FORMAT_TFLITE_SCHEMA_H

#include "format/tflite/flatbuffer.h"
#include "ir/ir.h"

#define MF_TFLITE_MAGIC "TFL3"
enum { MF_TFLITE_VERSION = 3, MF_TFLITE_DEEPEST = 32 /* subgraphs or calls within each other */ };

/* The fields of its tables. */
/* clang-format off */
enum { MODEL_VERSION, MODEL_CODES, MODEL_SUBGRAPHS, MODEL_DESCRIPTION, MODEL_BUFFERS, MODEL_SIGNATURES = 7 };
enum { CODE_SMALL, CODE_CUSTOM, CODE_VERSION, CODE_BUILTIN };
enum { GRAPH_TENSORS, GRAPH_INPUTS, GRAPH_OUTPUTS, GRAPH_OPERATORS, GRAPH_NAME };
enum { TENSOR_SHAPE, TENSOR_TYPE, TENSOR_BUFFER, TENSOR_NAME, TENSOR_QUANTIZATION, TENSOR_IS_VARIABLE,
       TENSOR_SPARSITY, TENSOR_SIGNATURE, TENSOR_HAS_RANK, TENSOR_EXTERNAL = 10 };
enum { QUANT_SCALES = 2, QUANT_ZERO_POINTS, QUANT_DETAILS_TYPE, QUANT_AXIS = 6 };
enum { OPERATOR_CODE, OPERATOR_INPUTS, OPERATOR_OUTPUTS, OPERATOR_OPTIONS_TYPE, OPERATOR_OPTIONS,
       OPERATOR_OPTIONS_2 = 11 };
enum { BUFFER_DATA, BUFFER_OFFSET, BUFFER_SIZE };
enum { SIGNATURE_KEY = 2, SIGNATURE_SUBGRAPH = 4 };
/* clang-format on */

enum { MF_TFLITE_RESOURCE = 13 }; /* among the types of tensors */
enum { MF_TFLITE_CUSTOM = 32, MF_TFLITE_LARGE_CODE = 127, MF_TFLITE_COMPOSITE = 206 };

/* A builtin operator that is one op of tfl. */
typedef struct {
    const char *name;   /* without the dialect */
    int options;        /* the type of its table of options, or 0 */
    const char *fields; /* of that table: see options.c */
} mf_tflite_operator;

/* NULL, or -1, if there is none. */
const mf_tflite_operator *mf_tflite_operator_at(int64_t code);
int mf_tflite_code_of(const mf_op *op);
/* MF_KIND_NONE, or -1, if there is none. */
mf_element mf_tflite_element(int64_t type);
int mf_tflite_type_of(mf_element element);

/* options.c. Between a table of options and an op's attributes. The fields that name subgraphs are
 * in `subgraphs`, in order. Reading returns false if a field has a value that means nothing. */
bool mf_read_tflite_options(mf_flat_reader *in, size_t table, const char *fields, mf_op *op,
                            int64_t subgraphs[2]);
void mf_write_tflite_options(mf_buffer *out, size_t link, const char *fields, const mf_op *op,
                             const int subgraphs[2]);

#endif
