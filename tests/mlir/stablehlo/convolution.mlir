// input: dense<[[[1, 2, 3, 4]]]> : tensor<1x1x4xi32>
// input: dense<[[[10, 1]]]> : tensor<1x1x2xi32>
// expect: dense<[[[12, 23, 34]]]> : tensor<1x1x3xi32>
// sharpness: 1
func.func @main(%a: tensor<1x1x4xi32>, %b: tensor<1x1x2xi32>) -> tensor<1x1x3xi32> {
  %r = stablehlo.convolution(%a, %b) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {}
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x4xi32>, tensor<1x1x2xi32>) -> tensor<1x1x3xi32>
  return %r : tensor<1x1x3xi32>
}
// -----
// The padded input is 2 3 4 0 0.
// input: dense<[[[1, 2, 3, 4]]]> : tensor<1x1x4xi32>
// input: dense<[[[10, 1]]]> : tensor<1x1x2xi32>
// expect: dense<[[[23, 40]]]> : tensor<1x1x2xi32>
// has: window = {stride = [2], pad = [[-1, 2]]}
func.func @main(%a: tensor<1x1x4xi32>, %b: tensor<1x1x2xi32>) -> tensor<1x1x2xi32> {
  %r = stablehlo.convolution(%a, %b) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [2], pad = [[-1, 2]]}
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x4xi32>, tensor<1x1x2xi32>) -> tensor<1x1x2xi32>
  return %r : tensor<1x1x2xi32>
}
// -----
// The dilated input is 1 0 2 0 3 0 4.
// input: dense<[[[1, 2, 3, 4]]]> : tensor<1x1x4xi32>
// input: dense<[[[10, 1]]]> : tensor<1x1x2xi32>
// expect: dense<[[[1, 30, 2, 40]]]> : tensor<1x1x4xi32>
// has: reverse = [true]
func.func @main(%a: tensor<1x1x4xi32>, %b: tensor<1x1x2xi32>) -> tensor<1x1x4xi32> {
  %r = stablehlo.convolution(%a, %b) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {lhs_dilate = [2], rhs_dilate = [3], reverse = [1]}
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x4xi32>, tensor<1x1x2xi32>) -> tensor<1x1x4xi32>
  return %r : tensor<1x1x4xi32>
}
// -----
// Feature groups.
// input: dense<[[1, 2, 3, 4]]> : tensor<1x4xi32>
// input: dense<[[1, 10, 100, 1000], [2, 20, 200, 2000]]> : tensor<2x4xi32>
// expect: dense<[[5, 50, 1100, 11000]]> : tensor<1x4xi32>
func.func @main(%a: tensor<1x4xi32>, %b: tensor<2x4xi32>) -> tensor<1x4xi32> {
  %r = stablehlo.convolution(%a, %b) dim_numbers = [b, f]x[i, o]->[b, f], window = {}
      {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<1x4xi32>, tensor<2x4xi32>) -> tensor<1x4xi32>
  return %r : tensor<1x4xi32>
}
// -----
// Batch groups, into a transposed result.
// input: dense<[[1], [2], [3], [4]]> : tensor<4x1xi32>
// input: dense<[[1, 10]]> : tensor<1x2xi32>
// expect: dense<[[1, 2], [30, 40]]> : tensor<2x2xi32>
func.func @main(%a: tensor<4x1xi32>, %b: tensor<1x2xi32>) -> tensor<2x2xi32> {
  %r = stablehlo.convolution(%a, %b) dim_numbers = [b, f]x[i, o]->[f, b], window = {}
      {batch_group_count = 2 : i64, feature_group_count = 1 : i64} : (tensor<4x1xi32>, tensor<1x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// -----
// Spatial dimensions are matched by their numbers, not by their order.
// input: dense<[[[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]]]> : tensor<1x1x2x3xf32>
// input: dense<[[[[10.0], [1.0]]]]> : tensor<1x1x2x1xf32>
// expect: dense<[[[[12.0, 45.0], [23.0, 56.0]]]]> : tensor<1x1x2x2xf32>
// sharpness: 1
func.func @main(%a: tensor<1x1x2x3xf32>, %b: tensor<1x1x2x1xf32>) -> tensor<1x1x2x2xf32> {
  %r = stablehlo.convolution(%a, %b) dim_numbers = [b, f, 0, 1]x[o, i, 1, 0]->[b, f, 1, 0], window = {}
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x2x3xf32>, tensor<1x1x2x1xf32>) -> tensor<1x1x2x2xf32>
  return %r : tensor<1x1x2x2xf32>
}
// -----
// Narrow operands are summed in the type of the result.
// input: dense<100> : tensor<1x2x1xi8>
// input: dense<100> : tensor<2x1x1xi8>
// expect: dense<20000> : tensor<1x1x1xi32>
func.func @main(%a: tensor<1x2x1xi8>, %b: tensor<2x1x1xi8>) -> tensor<1x1x1xi32> {
  %r = stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {}
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x2x1xi8>, tensor<2x1x1xi8>) -> tensor<1x1x1xi32>
  return %r : tensor<1x1x1xi32>
}
// -----
// A window longer than its input has no position.
// input: dense<1> : tensor<1x2x1xi8>
// input: dense<1> : tensor<3x1x1xi8>
// expect: dense<> : tensor<1x0x1xi8>
func.func @main(%a: tensor<1x2x1xi8>, %b: tensor<3x1x1xi8>) -> tensor<1x0x1xi8> {
  %r = stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {}
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x2x1xi8>, tensor<3x1x1xi8>) -> tensor<1x0x1xi8>
  return %r : tensor<1x0x1xi8>
}
// -----
// A compiler may multiply the padding by an infinity, or skip it.
// input: dense<2.0> : tensor<1x1x1xf32>
// input: dense<[[[0x7F800000]], [[1.0]]]> : tensor<2x1x1xf32>
// observed: dense<[[[2.0], [0x7F800000]]]> : tensor<1x2x1xf32>
// verdict: inconclusive
func.func @main(%a: tensor<1x1x1xf32>, %b: tensor<2x1x1xf32>) -> tensor<1x2x1xf32> {
  %r = stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {pad = [[1, 1]]}
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x1xf32>, tensor<2x1x1xf32>) -> tensor<1x2x1xf32>
  return %r : tensor<1x2x1xf32>
}
// -----
// input: dense<[[[1, 2, 3, 4]]]> : tensor<1x1x4xi32>
// input: dense<[[[10, 1]]]> : tensor<1x1x2xi32>
// expect: dense<[[[12, 23, 34]]]> : tensor<1x1x3xi32>
// has: [b, f, 0]x[o, i, 0]->[b, f, 0]
func.func @main(%a: tensor<1x1x4xi32>, %b: tensor<1x1x2xi32>) -> tensor<1x1x3xi32> {
  %r = "stablehlo.convolution"(%a, %b) {dimension_numbers = #stablehlo.conv<raw input_batch_dimension = 0, input_feature_dimension = 1,
      input_spatial_dimensions = [2], kernel_input_feature_dimension = 1, kernel_spatial_dimensions = [2],
      output_feature_dimension = 1, output_spatial_dimensions = [2]>,
      batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x4xi32>, tensor<1x1x2xi32>) -> tensor<1x1x3xi32>
  return %r : tensor<1x1x3xi32>
}
// -----
// input: dense<[[[1, 2, 3, 4]]]> : tensor<1x1x4xi32>
// input: dense<[[[10, 1]]]> : tensor<1x1x2xi32>
// input: dense<[[1, -1]]> : tensor<1x2xi64>
// expect: dense<[[[1, 12, 23]]]> : tensor<1x1x3xi32>
func.func @main(%a: tensor<1x1x4xi32>, %b: tensor<1x1x2xi32>, %c: tensor<1x2xi64>) -> tensor<1x1x3xi32> {
  %r = "stablehlo.dynamic_conv"(%a, %b, %c) {dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>,
      batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x4xi32>, tensor<1x1x2xi32>, tensor<1x2xi64>) -> tensor<1x1x3xi32>
  return %r : tensor<1x1x3xi32>
}
// -----
// input: dense<[[[1, 2, 3, 4]]]> : tensor<1x1x4xi32>
// input: dense<[[[10, 1]]]> : tensor<1x1x2xi32>
// input: dense<[[1, 1]]> : tensor<1x2xi64>
// error: inferred type 'tensor<1x1x5xi32>'
func.func @main(%a: tensor<1x1x4xi32>, %b: tensor<1x1x2xi32>, %c: tensor<1x2xi64>) -> tensor<1x1x3xi32> {
  %r = "stablehlo.dynamic_conv"(%a, %b, %c) {dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>,
      batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x4xi32>, tensor<1x1x2xi32>, tensor<1x2xi64>) -> tensor<1x1x3xi32>
  return %r : tensor<1x1x3xi32>
}
// -----
// error: input dimension numbers must be distinct
func.func @main(%a: tensor<1x1x4xi32>, %b: tensor<1x1x2xi32>) -> tensor<1x1x3xi32> {
  %r = "stablehlo.convolution"(%a, %b) {dimension_numbers = #stablehlo.conv<raw input_batch_dimension = 0, input_feature_dimension = 0,
      input_spatial_dimensions = [2], kernel_input_feature_dimension = 1, kernel_spatial_dimensions = [2],
      output_feature_dimension = 1, output_spatial_dimensions = [2]>,
      batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x4xi32>, tensor<1x1x2xi32>) -> tensor<1x1x3xi32>
  return %r : tensor<1x1x3xi32>
}
// -----
// error: a label occurs twice
func.func @main(%a: tensor<1x1x4xi32>, %b: tensor<1x1x2xi32>) -> tensor<1x1x3xi32> {
  %r = stablehlo.convolution(%a, %b) dim_numbers = [b, f, f]x[o, i, 0]->[b, f, 0], window = {}
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x4xi32>, tensor<1x1x2xi32>) -> tensor<1x1x3xi32>
  return %r : tensor<1x1x3xi32>
}
// -----
// error: lack 'b', 'f' or a spatial one
func.func @main(%a: tensor<1x1x4xi32>, %b: tensor<1x1x2xi32>) -> tensor<1x1x3xi32> {
  %r = stablehlo.convolution(%a, %b) dim_numbers = [b, f, 1]x[o, i, 0]->[b, f, 0], window = {}
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x4xi32>, tensor<1x1x2xi32>) -> tensor<1x1x3xi32>
  return %r : tensor<1x1x3xi32>
}
// -----
// error: 'stride' is given twice
func.func @main(%a: tensor<1x1x4xi32>, %b: tensor<1x1x2xi32>) -> tensor<1x1x3xi32> {
  %r = stablehlo.convolution(%a, %b) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1], stride = [1]}
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x4xi32>, tensor<1x1x2xi32>) -> tensor<1x1x3xi32>
  return %r : tensor<1x1x3xi32>
}
// -----
// error: expected [low, high]
func.func @main(%a: tensor<1x1x4xi32>, %b: tensor<1x1x2xi32>) -> tensor<1x1x3xi32> {
  %r = stablehlo.convolution(%a, %b) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {pad = [[1, 2, 3]]}
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x4xi32>, tensor<1x1x2xi32>) -> tensor<1x1x3xi32>
  return %r : tensor<1x1x3xi32>
}
// -----
// error: rhs_dilation must be 1 positive
func.func @main(%a: tensor<1x1x4xi32>, %b: tensor<1x1x2xi32>) -> tensor<1x1x3xi32> {
  %r = stablehlo.convolution(%a, %b) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {rhs_dilate = [0]}
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x4xi32>, tensor<1x1x2xi32>) -> tensor<1x1x3xi32>
  return %r : tensor<1x1x3xi32>
}
// -----
// error: must be divisible into 2 groups
func.func @main(%a: tensor<1x1x4xi32>, %b: tensor<1x1x2xi32>) -> tensor<1x1x3xi32> {
  %r = stablehlo.convolution(%a, %b) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {}
      {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<1x1x4xi32>, tensor<1x1x2xi32>) -> tensor<1x1x3xi32>
  return %r : tensor<1x1x3xi32>
}
// -----
// error: must be positive, and one must be 1
func.func @main(%a: tensor<1x1x4xi32>, %b: tensor<1x1x2xi32>) -> tensor<1x1x3xi32> {
  %r = stablehlo.convolution(%a, %b) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {}
      {batch_group_count = 1 : i64, feature_group_count = 0 : i64} : (tensor<1x1x4xi32>, tensor<1x1x2xi32>) -> tensor<1x1x3xi32>
  return %r : tensor<1x1x3xi32>
}
// -----
// error: the kernel takes 2 features
func.func @main(%a: tensor<1x1x4xi32>, %b: tensor<1x2x2xi32>) -> tensor<1x1x3xi32> {
  %r = stablehlo.convolution(%a, %b) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {}
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x4xi32>, tensor<1x2x2xi32>) -> tensor<1x1x3xi32>
  return %r : tensor<1x1x3xi32>
}
