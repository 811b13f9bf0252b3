#include "format/tflite/schema.h"

/* By code. */
static const mf_tflite_operator operators[] = {
    [0] = {"add", 11, "a 0"},
    [1] = {"average_pool_2d", 5, "p stride_w:i stride_h:i filter_width:i filter_height:i a"},
    [2] = {"concatenation", 10, "axis:i a"},
    [3] = {"conv_2d", 1, "p stride_w:i stride_h:i a dilation_w_factor:1 dilation_h_factor:1 B"},
    [4] = {"depthwise_conv_2d", 2,
           "p stride_w:i stride_h:i depth_multiplier:M a dilation_w_factor:1 dilation_h_factor:1"},
    [5] = {"depth_to_space", 94, "block_size:i"},
    [6] = {"dequantize"},
    [7] = {"embedding_lookup"},
    [8] = {"floor"},
    [9] = {"fully_connected", 8,
           "a weights_format:w keep_num_dims:b asymmetric_quantize_inputs:b B"},
    [11] = {"l2_normalization", 12, "a"},
    [13] = {"local_response_normalization", 13, "radius:i bias:f alpha:f beta:f"},
    [14] = {"logistic"},
    [17] = {"max_pool_2d", 5, "p stride_w:i stride_h:i filter_width:i filter_height:i a"},
    [18] = {"mul", 21, "a"},
    [19] = {"relu"},
    [20] = {"relu_n1_to_1"},
    [21] = {"relu6"},
    [22] = {"reshape"},
    [23] = {"resize_bilinear", 15, "- - align_corners:b half_pixel_centers:b"},
    [25] = {"softmax", 9, "beta:f"},
    [26] = {"space_to_depth", 19, "block_size:i"},
    [28] = {"tanh"},
    [34] = {"pad"},
    [36] = {"gather", 23, "axis:i batch_dims:i"},
    [37] = {"batch_to_space_nd"},
    [38] = {"space_to_batch_nd"},
    [39] = {"transpose"},
    [40] = {"mean", 27, "keep_dims:b"},
    [41] = {"sub", 28, "a 0"},
    [42] = {"div", 29, "a"},
    [43] = {"squeeze", 30, "squeeze_dims:d"},
    [45] = {"strided_slice", 32,
            "begin_mask:i end_mask:i ellipsis_mask:i new_axis_mask:i shrink_axis_mask:i offset:b"},
    [47] = {"exp"},
    [48] = {"topk_v2"},
    [49] = {"split", 35, "num_splits:R"},
    [50] = {"log_softmax"},
    [53] = {"cast"},
    [54] = {"prelu"},
    [55] = {"maximum"},
    [56] = {"arg_max", 40, "T"},
    [57] = {"minimum"},
    [58] = {"less"},
    [59] = {"neg"},
    [60] = {"padv2"},
    [61] = {"greater"},
    [62] = {"greater_equal"},
    [63] = {"less_equal"},
    [64] = {"select"},
    [65] = {"slice"},
    [66] = {"sin"},
    [67] = {"transpose_conv", 49, "p stride_w:i stride_h:i a B"},
    [69] = {"tile"},
    [70] = {"expand_dims"},
    [71] = {"equal"},
    [72] = {"not_equal"},
    [73] = {"log"},
    [74] = {"sum", 27, "keep_dims:b"},
    [75] = {"sqrt"},
    [76] = {"rsqrt"},
    [77] = {"shape", 55, "T"},
    [78] = {"pow"},
    [79] = {"arg_min", 57, "T"},
    [81] = {"reduce_prod", 27, "keep_dims:b"},
    [82] = {"reduce_max", 27, "keep_dims:b"},
    [83] = {"pack", 59, "values_count:O axis:i"},
    [84] = {"logical_or"},
    [85] = {"one_hot", 61, "axis:i"},
    [86] = {"logical_and"},
    [87] = {"logical_not"},
    [88] = {"unpack", 64, "num:R axis:i"},
    [89] = {"reduce_min", 27, "keep_dims:b"},
    [90] = {"floor_div"},
    [91] = {"reduce_any", 27, "keep_dims:b"},
    [92] = {"square"},
    [93] = {"zeros_like"},
    [94] = {"fill"},
    [95] = {"floor_mod"},
    [96] = {"range"},
    [97] = {"resize_nearest_neighbor", 74, "align_corners:b half_pixel_centers:b"},
    [98] = {"leaky_relu", 75, "alpha:f"},
    [99] = {"squared_difference"},
    [100] = {"mirror_pad", 77, "mode:m"},
    [101] = {"abs"},
    [102] = {"split_v", 79, "num_splits:R"},
    [103] = {"unique", 80, "T"},
    [104] = {"ceil"},
    [105] = {"reverse_v2"},
    [106] = {"add_n"},
    [107] = {"gather_nd"},
    [108] = {"cos"},
    [109] = {"where"},
    [110] = {"rank"},
    [111] = {"elu"},
    [114] = {"quantize"},
    [116] = {"round"},
    [117] = {"hard_swish"},
    [118] = {"if", 92, "g g"},
    [119] = {"while", 93, "g g"},
    [122] = {"scatter_nd"},
    [123] = {"select_v2"},
    [125] = {"segment_sum"},
    [126] = {"batch_matmul", 101, "adj_x:b adj_y:b asymmetric_quantize_inputs:b"},
    [128] = {"cumsum", 102, "exclusive:b reverse:b"},
    [129] = {"call_once", 103, "g"},
    [130] = {"broadcast_to"},
    [132] = {"conv_3d", 106,
             "p stride_d:i stride_w:i stride_h:i a dilation_d_factor:1 dilation_w_factor:1 "
             "dilation_h_factor:1"},
    [133] = {"imag"},
    [134] = {"real"},
    [135] = {"complex_abs"},
    [140] = {"reduce_all", 27, "keep_dims:b"},
    [142] = {"var_handle", 111, "container:s shared_name:s"},
    [143] = {"read_variable"},
    [144] = {"assign_variable"},
    [145] = {"broadcast_args"},
    [150] = {"gelu", 116, "approximate:b"},
    [151] = {"dynamic_update_slice"},
    [152] = {"relu_0_to_1"},
    [153] = {"unsorted_segment_prod"},
    [154] = {"unsorted_segment_max"},
    [155] = {"unsorted_segment_sum"},
    [156] = {"atan2"},
    [157] = {"unsorted_segment_min"},
    [158] = {"sign"},
    [159] = {"bitcast"},
    [160] = {"bitwise_xor"},
    [161] = {"right_shift"},
};

const mf_tflite_operator *mf_tflite_operator_at(int64_t code) {
    return code >= 0 && code < MF_COUNT(operators) && operators[code].name ? &operators[code]
                                                                           : NULL;
}

int mf_tflite_code_of(const mf_op *op) {
    for (int code = 0; op->kind && mf_starts_with(op->name, "tfl.") && code < MF_COUNT(operators);
         code++)
        if (operators[code].name && mf_streq(operators[code].name, op->def->name))
            return code;
    return -1;
}

/* Strings, resources and variants have no element. */
static const char *const types[] = {
    "f32",          "f16", "i32",  "ui8",          "i64",  "",         "i1",    "i16",
    "complex<f32>", "i8",  "f64",  "complex<f64>", "ui64", "",         "",      "ui32",
    "ui16",         "i4",  "bf16", "i2",           "ui4",  "f8E4M3FN", "f8E5M2"};

mf_element mf_tflite_element(int64_t type) {
    mf_element element;
    if (type < 0 || type >= MF_COUNT(types) || !*types[type])
        return (mf_element){0};
    if (mf_starts_with(types[type], "complex"))
        return mf_as_kind(strstr(types[type], "32") ? MF_F32 : MF_F64, MF_KIND_COMPLEX);
    mf_element_named(mf_span_of(types[type]), &element);
    return element;
}

int mf_tflite_type_of(mf_element element) {
    for (int type = 0; element.kind != MF_KIND_NONE && type < MF_COUNT(types); type++)
        if (mf_same_element(mf_tflite_element(type), element))
            return type;
    return -1;
}
