#include "dialect/all.h"
#include "dialect/quant/quant.h"
#include "format/tflite/reader.h"

enum { LONGEST_NAME = 2000, TEXT_OF_A_SCALE = 100 };

const char *mf_tflite_tensor_name(mf_tflite_reader *in, size_t tensor) {
    mf_span name = mf_flat_bytes(&in->file, tensor, TENSOR_NAME);
    return mf_arena_text(&in->module->arena, name.start, MF_MIN(name.length, LONGEST_NAME));
}

static mf_status unsupported(mf_tflite_reader *in, size_t tensor, const char *what) {
    MF_TRY(mf_tflite_spend(in, 0));
    return mf_fail(in->error, MF_UNSUPPORTED, MF_NOWHERE,
                   "the tensor '%.200s' is unsupported: it %s", mf_tflite_tensor_name(in, tensor),
                   what);
}

static mf_status read_shape(mf_tflite_reader *in, size_t tensor, bool allocated, mf_dims *shape) {
    mf_flat_vector sizes = mf_flat_list(&in->file, tensor, TENSOR_SHAPE, 4),
                   signature = mf_flat_list(&in->file, tensor, TENSOR_SIGNATURE, 4);
    bool open = !allocated && signature.count == sizes.count;
    *shape = MF_SCALAR_SHAPE;
    if (sizes.count > MF_MAX_RANK)
        return unsupported(in, tensor, "has too many dimensions");
    MF_EACH (d, sizes) {
        int64_t size = mf_flat_load(&in->file, (open ? signature : sizes).start + 4 * (size_t)d, 4);
        if (size < -open)
            return mf_tflite_damaged(in, "the tensor '%.200s' has a negative size",
                                     mf_tflite_tensor_name(in, tensor));
        mf_dims_push(shape, size < 0 ? MF_DYNAMIC : size);
    }
    return MF_OK;
}

/* One zero point may serve for all the scales. */
static mf_status read_quantized(mf_tflite_reader *in, size_t tensor, mf_element storage,
                                mf_dims shape, const mf_type **type) {
    mf_flat_reader *file = &in->file;
    size_t table = mf_flat_table(file, tensor, TENSOR_QUANTIZATION);
    mf_flat_vector scales = mf_flat_list(file, table, QUANT_SCALES, 4),
                   points = mf_flat_list(file, table, QUANT_ZERO_POINTS, 8);
    if (mf_flat_int(file, table, QUANT_DETAILS_TYPE, 1, 0))
        return unsupported(in, tensor, "is quantised in blocks, or in a custom way");
    if (!scales.count || !mf_is_integer(storage) || storage.bits < 2 || storage.bits > 32)
        return MF_OK;
    MF_TRY(mf_tflite_spend(in, (int64_t)scales.count * TEXT_OF_A_SCALE));
    /* Old converters give a bias the dimension of its weights. */
    int64_t axis = scales.count == 1  ? -1
                   : shape.count == 1 ? 0
                                      : mf_flat_int(file, table, QUANT_AXIS, 4, 0);
    if ((points.count != scales.count && points.count != 1) ||
        (scales.count > 1 &&
         (axis < 0 || axis >= shape.count || !mf_sizes_compatible(shape.at[axis], scales.count))))
        return mf_tflite_damaged(in, "the scales and zero points of '%.200s' do not fit its shape",
                                 mf_tflite_tensor_name(in, tensor));
    mf_quant_parameters parameters =
        mf_quant_parameters_in(&in->module->arena, storage, (int)axis, scales.count);
    MF_EACH (i, scales) {
        float scale;
        memcpy(&scale, file->bytes.start + scales.start + 4 * (size_t)i, sizeof scale);
        parameters.scales[i] = scale;
        parameters.zero_points[i] =
            mf_flat_load(file, points.start + 8 * (size_t)(i % points.count), 8);
    }
    *type = mf_quantized_type(&in->module->arena, &parameters, shape);
    return MF_OK;
}

mf_status mf_tflite_tensor_type(mf_tflite_reader *in, size_t tensor, bool allocated,
                                const mf_type **type) {
    mf_arena *arena = &in->module->arena;
    int64_t code = mf_flat_int(&in->file, tensor, TENSOR_TYPE, 1, 0);
    mf_element element = mf_tflite_element(code);
    mf_dims shape;
    MF_TRY(read_shape(in, tensor, allocated, &shape));
    if (code == MF_TFLITE_RESOURCE) {
        const mf_type_def *def =
            mf_map_get(&in->module->registry->types, mf_span_of("!tf_type.resource"));
        *type = mf_with_shape(arena, mf_bare_type(arena, def), shape);
        return MF_OK;
    }
    if (element.kind == MF_KIND_NONE)
        return unsupported(in, tensor, "holds strings or other things that are not numbers");
    *type = mf_tensor_type(arena, element, shape);
    return read_quantized(in, tensor, element, shape, type);
}

/* In a large model, the data lies after the FlatBuffer. */
static mf_span data_of(mf_tflite_reader *in, size_t tensor) {
    mf_flat_reader *file = &in->file;
    int64_t index = mf_flat_int(file, tensor, TENSOR_BUFFER, 4, 0);
    size_t buffer = index ? mf_flat_item(file, in->buffers, index) : 0;
    uint64_t offset = (uint64_t)mf_flat_int(file, buffer, BUFFER_OFFSET, 8, 0),
             size = (uint64_t)mf_flat_int(file, buffer, BUFFER_SIZE, 8, 0);
    if (offset <= 1)
        return mf_flat_bytes(file, buffer, BUFFER_DATA);
    file->damaged |= offset > file->bytes.length || size > file->bytes.length - offset;
    return file->damaged ? mf_span_of("") : (mf_span){file->bytes.start + offset, size};
}

/* Integers of 2 or 4 bits are packed, the first at the low end. */
static mf_tensor *unpack(mf_span data, mf_element element, mf_dims shape) {
    mf_tensor *values = mf_tensor_new(element, shape);
    if (element.bits >= 8 && values->count)
        memcpy(values->data, data.start, mf_data_size(values));
    for (int64_t i = 0; element.bits < 8 && i < values->count; i++) {
        int64_t bit = i * (mf_is_bool(element) ? 8 : element.bits);
        uint64_t byte = (uint8_t)data.start[bit / 8];
        mf_set_bits(values, i, mf_is_bool(element) ? byte != 0 : byte >> bit % 8);
    }
    return values;
}

mf_status mf_tflite_constant(mf_tflite_reader *in, size_t tensor, mf_op **constant) {
    const mf_type *type;
    MF_TRY(mf_tflite_tensor_type(in, tensor, true, &type));
    if (mf_flat_table(&in->file, tensor, TENSOR_SPARSITY))
        return unsupported(in, tensor, "is sparse");
    if (mf_flat_int(&in->file, tensor, TENSOR_EXTERNAL, 4, 0))
        return unsupported(in, tensor, "has its data in another file");
    mf_element element = mf_stored_element(type);
    mf_dims shape = mf_shape_of(type);
    mf_span data = data_of(in, tensor);
    int64_t bits = mf_is_bool(element) ? 8 : element.bits * mf_parts(element),
            size = (mf_size_multiply(mf_dims_product(shape), bits) + 7) / 8;
    /* A variable starts at zero. */
    bool blank = !data.length && mf_flat_int(&in->file, tensor, TENSOR_IS_VARIABLE, 1, 0);
    MF_TRY(mf_tflite_spend(in, (int64_t)data.length));
    if (element.kind == MF_KIND_NONE || (!blank && (int64_t)data.length < size))
        return mf_tflite_damaged(in,
                                 "no operator gives the tensor '%.200s' before it is used, and it "
                                 "has %zu bytes of the %lld that it needs",
                                 mf_tflite_tensor_name(in, tensor), data.length, (long long)size);
    mf_tensor *values =
        blank ? mf_tensor_new(element, MF_SCALAR_SHAPE) : unpack(data, element, shape);
    *constant = mf_constant_new(in->module, &mf_tfl_dialect, type, values);
    mf_release(values);
    return MF_OK;
}
