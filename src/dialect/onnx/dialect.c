#include "dialect/all.h"
#include "dialect/onnx/generate.h"

int mf_onnx_opset(const mf_module *module) {
    const mf_attr *opset = mf_attr_of(module->root, "onnx.opset");
    return opset && opset->kind == MF_ATTR_NUMBER && mf_is_integer(opset->element)
               ? (int)MF_MIN(opset->bits, INT32_MAX)
               : 18;
}

void mf_onnx_set_opset(mf_module *module, int opset) {
    mf_set_attr(module->root, "onnx.opset", mf_int_attr(&module->arena, opset));
}

#define SIGNED(bits)                                                                               \
    { MF_KIND_SIGNLESS, bits, 0 }
#define UNSIGNED(bits)                                                                             \
    { MF_KIND_UNSIGNED, bits, 0 }
#define FLOAT(bits, format)                                                                        \
    { MF_KIND_FLOAT, bits, MF_FORMAT_##format }
#define COMPLEX(bits)                                                                              \
    { MF_KIND_COMPLEX, bits, MF_FORMAT_F##bits }

/* By TensorProto.DataType, in which 8 is for strings. */
static const mf_element elements[] = {
    [1] = FLOAT(32, F32),
    [2] = UNSIGNED(8),
    [3] = SIGNED(8),
    [4] = UNSIGNED(16),
    [5] = SIGNED(16),
    [6] = SIGNED(32),
    [7] = SIGNED(64),
    [9] = SIGNED(1),
    [10] = FLOAT(16, F16),
    [11] = FLOAT(64, F64),
    [12] = UNSIGNED(32),
    [13] = UNSIGNED(64),
    [14] = COMPLEX(32),
    [15] = COMPLEX(64),
    [16] = FLOAT(16, BF16),
    [17] = FLOAT(8, F8E4M3FN),
    [18] = FLOAT(8, F8E4M3FNUZ),
    [19] = FLOAT(8, F8E5M2),
    [20] = FLOAT(8, F8E5M2FNUZ),
    [21] = UNSIGNED(4),
    [22] = SIGNED(4),
    [23] = FLOAT(4, F4E2M1FN),
    [24] = FLOAT(8, F8E8M0FNU),
    [25] = UNSIGNED(2),
    [26] = SIGNED(2),
    [27] = FLOAT(6, F6E2M3FN),
    [28] = FLOAT(6, F6E3M2FN),
};

bool mf_onnx_element(int64_t data_type, mf_element *element) {
    if (data_type < 0 || data_type >= MF_COUNT(elements) ||
        elements[data_type].kind == MF_KIND_NONE)
        return false;
    *element = elements[data_type];
    return true;
}

int64_t mf_onnx_data_type(mf_element element) {
    for (int i = 0; element.kind != MF_KIND_NONE && i < MF_COUNT(elements); i++)
        if (mf_same_element(elements[i], element))
            return i;
    return 0;
}

static const char *constant_for(const mf_type *type) {
    return mf_is_tensor(type) && mf_onnx_data_type(type->element) ? "onnx.Constant" : NULL;
}

#define TABLE(name) mf_onnx_##name##_ops,
static const mf_op_table tables[] = {MF_ONNX_TABLES(TABLE) NULL};

const mf_dialect mf_onnx_dialect = {.name = "onnx",
                                    .tables = tables,
                                    .fails_at_run_time = true,
                                    .partial = true,
                                    .verify = mf_onnx_verify,
                                    .constant_for = constant_for,
                                    .plain_ops = "onnx.Abs onnx.Not",
                                    .gen = &mf_onnx_gen};
