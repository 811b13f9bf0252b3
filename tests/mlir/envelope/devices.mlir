// Each device has its own accuracies, which may be looser than a CPU's.
// input: dense<0.5> : tensor<f32>
// latitude: tpu
// observed: dense<0x3ECFA8BF> : tensor<f32>
// verdict: agree
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = "stablehlo.log_plus_one"(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----
// input: dense<0.5> : tensor<f32>
// latitude: tpu
// observed: dense<0x3ECFA923> : tensor<f32>
// verdict: miscompile
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = "stablehlo.log_plus_one"(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----
// input: dense<0.5> : tensor<f32>
// latitude: gpu
// observed: dense<0x3ECFA8BF> : tensor<f32>
// verdict: miscompile
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = "stablehlo.log_plus_one"(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----
// input: dense<0.5> : tensor<f32>
// latitude: tpu
// observed: dense<0x3F056D24> : tensor<f32>
// verdict: agree
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = "chlo.sinh"(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----
// input: dense<0.5> : tensor<f32>
// latitude: tpu
// observed: dense<0x3EF5774E> : tensor<f32>
// verdict: miscompile
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = "stablehlo.sine"(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----
// input: dense<1.0> : tensor<f32>
// input: dense<3.0> : tensor<f32>
// latitude: tpu
// observed: dense<0x3EAAAB69> : tensor<f32>
// verdict: agree
func.func @main(%x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %0 = "stablehlo.divide"(%x, %y) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----
// input: dense<1.0> : tensor<f32>
// input: dense<3.0> : tensor<f32>
// latitude: gpu
// observed: dense<0x3EAAAB69> : tensor<f32>
// verdict: miscompile
func.func @main(%x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %0 = "stablehlo.divide"(%x, %y) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----
// input: dense<1.5> : tensor<f32>
// input: dense<2.5> : tensor<f32>
// latitude: tpu
// observed: dense<0x40306C9F> : tensor<f32>
// verdict: agree
func.func @main(%x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %0 = "stablehlo.power"(%x, %y) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----
// input: dense<1.5> : tensor<f32>
// input: dense<2.5> : tensor<f32>
// latitude: gpu
// observed: dense<0x40305D03> : tensor<f32>
// verdict: agree
func.func @main(%x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %0 = "stablehlo.power"(%x, %y) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----
// Or tighter.
// input: dense<0.5> : tensor<f64>
// latitude: gpu
// observed: dense<0x3FD9F323ECBF98B0> : tensor<f64>
// verdict: miscompile
func.func @main(%x: tensor<f64>) -> tensor<f64> {
  %0 = "stablehlo.log_plus_one"(%x) : (tensor<f64>) -> tensor<f64>
  return %0 : tensor<f64>
}

// -----
// A TPU emulates f64.
// input: dense<1.0> : tensor<f64>
// latitude: tpu
// observed: dense<0x4005BF0A8B145B51> : tensor<f64>
// verdict: inconclusive
func.func @main(%x: tensor<f64>) -> tensor<f64> {
  %0 = "stablehlo.exponential"(%x) : (tensor<f64>) -> tensor<f64>
  return %0 : tensor<f64>
}

// -----
// A fast convolution rounds whole numbers, and a window of zeros feels its neighbours.
// input: dense<[[[1.0, 2.0, 3.0, 0.0, 0.0, 0.0]]]> : tensor<1x1x6xf32>
// input: dense<[[[1.0, 2.0, 1.0]]]> : tensor<1x1x3xf32>
// latitude: gpu
// observed: dense<[[[8.000001, 7.999999, 3.0, -1.0e-6]]]> : tensor<1x1x4xf32>
// verdict: agree
func.func @main(%x: tensor<1x1x6xf32>, %k: tensor<1x1x3xf32>) -> tensor<1x1x4xf32> {
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x6xf32>, tensor<1x1x3xf32>) -> tensor<1x1x4xf32>
  return %0 : tensor<1x1x4xf32>
}

// -----
// input: dense<[[[1.0, 2.0, 3.0, 0.0, 0.0, 0.0]]]> : tensor<1x1x6xf32>
// input: dense<[[[1.0, 2.0, 1.0]]]> : tensor<1x1x3xf32>
// latitude: relaxed
// observed: dense<[[[8.000001, 7.999999, 3.0, -1.0e-6]]]> : tensor<1x1x4xf32>
// verdict: miscompile
func.func @main(%x: tensor<1x1x6xf32>, %k: tensor<1x1x3xf32>) -> tensor<1x1x4xf32> {
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x6xf32>, tensor<1x1x3xf32>) -> tensor<1x1x4xf32>
  return %0 : tensor<1x1x4xf32>
}

// -----
// input: dense<[[[1.0, 2.0, 3.0, 0.0, 0.0, 0.0]]]> : tensor<1x1x6xf32>
// input: dense<[[[1.0, 2.0, 1.0]]]> : tensor<1x1x3xf32>
// latitude: tpu
// observed: dense<[[[8.000001, 7.999999, 3.0, -1.0e-6]]]> : tensor<1x1x4xf32>
// verdict: miscompile
func.func @main(%x: tensor<1x1x6xf32>, %k: tensor<1x1x3xf32>) -> tensor<1x1x4xf32> {
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x6xf32>, tensor<1x1x3xf32>) -> tensor<1x1x4xf32>
  return %0 : tensor<1x1x4xf32>
}

// -----
// input: dense<[[[1.0, 2.0, 3.0, 0.0, 0.0, 0.0]]]> : tensor<1x1x6xf32>
// input: dense<[[[1.0, 2.0, 1.0]]]> : tensor<1x1x3xf32>
// latitude: gpu
// observed: dense<[[[8.01, 8.0, 3.0, 0.0]]]> : tensor<1x1x4xf32>
// verdict: miscompile
func.func @main(%x: tensor<1x1x6xf32>, %k: tensor<1x1x3xf32>) -> tensor<1x1x4xf32> {
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x6xf32>, tensor<1x1x3xf32>) -> tensor<1x1x4xf32>
  return %0 : tensor<1x1x4xf32>
}

// -----
// It spreads a NaN.
// input: dense<[[[0x7FC00000, 2.0, 3.0, 0.0, 0.0, 0.0]]]> : tensor<1x1x6xf32>
// input: dense<[[[1.0, 2.0, 1.0]]]> : tensor<1x1x3xf32>
// latitude: gpu
// observed: dense<[[[0x7FC00000, 0x7FC00000, 0x7FC00000, 0x7FC00000]]]> : tensor<1x1x4xf32>
// verdict: inconclusive
func.func @main(%x: tensor<1x1x6xf32>, %k: tensor<1x1x3xf32>) -> tensor<1x1x4xf32> {
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x6xf32>, tensor<1x1x3xf32>) -> tensor<1x1x4xf32>
  return %0 : tensor<1x1x4xf32>
}

// -----
// There is none for a stride.
// input: dense<[[[1.0, 2.0, 3.0, 0.0, 0.0, 0.0]]]> : tensor<1x1x6xf32>
// input: dense<[[[1.0, 2.0, 1.0]]]> : tensor<1x1x3xf32>
// latitude: gpu
// observed: dense<[[[8.000001, 3.0]]]> : tensor<1x1x2xf32>
// verdict: miscompile
func.func @main(%x: tensor<1x1x6xf32>, %k: tensor<1x1x3xf32>) -> tensor<1x1x2xf32> {
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [2]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x6xf32>, tensor<1x1x3xf32>) -> tensor<1x1x2xf32>
  return %0 : tensor<1x1x2xf32>
}

// -----
// TensorFlow's products meet the matrix unit too.
// input: dense<1.0002> : tensor<1x1xf32>
// latitude: gpu
// observed: dense<1.0> : tensor<1x1xf32>
// verdict: agree
func.func @main(%x: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %0 = "tf.MatMul"(%x, %x) : (tensor<1x1xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>
  return %0 : tensor<1x1xf32>
}

// -----
// input: dense<1.0002> : tensor<1x1xf32>
// latitude: relaxed
// observed: dense<1.0> : tensor<1x1xf32>
// verdict: miscompile
func.func @main(%x: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %0 = "tf.MatMul"(%x, %x) : (tensor<1x1xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>
  return %0 : tensor<1x1xf32>
}

// -----
// input: dense<[[[[1.0], [1.0], [1.5]]]]> : tensor<1x1x3x1xf32>
// input: dense<[[[[1.0]], [[2.0]]]]> : tensor<1x2x1x1xf32>
// input: dense<[[[[1.0], [2.0]]]]> : tensor<1x1x2x1xf32>
// latitude: gpu
// observed: dense<[[[[1.0], [4.000001], [4.0]]]]> : tensor<1x1x3x1xf32>
// verdict: agree
func.func @main(%x: tensor<1x1x3x1xf32>, %k: tensor<1x2x1x1xf32>, %g: tensor<1x1x2x1xf32>) -> tensor<1x1x3x1xf32> {
  %s = "tf.Const"() {value = dense<[1, 1, 3, 1]> : tensor<4xi32>} : () -> tensor<4xi32>
  %0 = "tf.Conv2DBackpropInput"(%s, %k, %g) {padding = "VALID", strides = [1, 1, 1, 1]} : (tensor<4xi32>, tensor<1x2x1x1xf32>, tensor<1x1x2x1xf32>) -> tensor<1x1x3x1xf32>
  return %0 : tensor<1x1x3x1xf32>
}

// -----
// input: dense<[[[[1.0], [1.0], [1.5]]]]> : tensor<1x1x3x1xf32>
// input: dense<[[[[1.0]], [[2.0]]]]> : tensor<1x2x1x1xf32>
// input: dense<[[[[1.0], [2.0]]]]> : tensor<1x1x2x1xf32>
// latitude: gpu
// observed: dense<[[[[1.0], [4.01], [4.0]]]]> : tensor<1x1x3x1xf32>
// verdict: miscompile
func.func @main(%x: tensor<1x1x3x1xf32>, %k: tensor<1x2x1x1xf32>, %g: tensor<1x1x2x1xf32>) -> tensor<1x1x3x1xf32> {
  %s = "tf.Const"() {value = dense<[1, 1, 3, 1]> : tensor<4xi32>} : () -> tensor<4xi32>
  %0 = "tf.Conv2DBackpropInput"(%s, %k, %g) {padding = "VALID", strides = [1, 1, 1, 1]} : (tensor<4xi32>, tensor<1x2x1x1xf32>, tensor<1x1x2x1xf32>) -> tensor<1x1x3x1xf32>
  return %0 : tensor<1x1x3x1xf32>
}

// -----
// input: dense<[[[[1.0], [1.0], [1.5]]]]> : tensor<1x1x3x1xf32>
// input: dense<[[[[1.0]], [[2.0]]]]> : tensor<1x2x1x1xf32>
// input: dense<[[[[1.0], [2.0]]]]> : tensor<1x1x2x1xf32>
// latitude: gpu
// observed: dense<[[[[3.000001]], [[4.0]]]]> : tensor<1x2x1x1xf32>
// verdict: agree
func.func @main(%x: tensor<1x1x3x1xf32>, %k: tensor<1x2x1x1xf32>, %g: tensor<1x1x2x1xf32>) -> tensor<1x2x1x1xf32> {
  %s = "tf.Const"() {value = dense<[1, 2, 1, 1]> : tensor<4xi32>} : () -> tensor<4xi32>
  %0 = "tf.Conv2DBackpropFilter"(%x, %s, %g) {padding = "VALID", strides = [1, 1, 1, 1]} : (tensor<1x1x3x1xf32>, tensor<4xi32>, tensor<1x1x2x1xf32>) -> tensor<1x2x1x1xf32>
  return %0 : tensor<1x2x1x1xf32>
}

// -----
// input: dense<[[[[1.0], [1.0], [1.5]]]]> : tensor<1x1x3x1xf32>
// input: dense<[[[[1.0]], [[2.0]]]]> : tensor<1x2x1x1xf32>
// input: dense<[[[[1.0], [2.0]]]]> : tensor<1x1x2x1xf32>
// latitude: gpu
// observed: dense<[[[[3.01]], [[4.0]]]]> : tensor<1x2x1x1xf32>
// verdict: miscompile
func.func @main(%x: tensor<1x1x3x1xf32>, %k: tensor<1x2x1x1xf32>, %g: tensor<1x1x2x1xf32>) -> tensor<1x2x1x1xf32> {
  %s = "tf.Const"() {value = dense<[1, 2, 1, 1]> : tensor<4xi32>} : () -> tensor<4xi32>
  %0 = "tf.Conv2DBackpropFilter"(%x, %s, %g) {padding = "VALID", strides = [1, 1, 1, 1]} : (tensor<1x1x3x1xf32>, tensor<4xi32>, tensor<1x1x2x1xf32>) -> tensor<1x2x1x1xf32>
  return %0 : tensor<1x2x1x1xf32>
}
