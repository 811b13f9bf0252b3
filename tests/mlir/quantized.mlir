// StableHLO adds the zero point, and then rounds a tie to even.
// input: dense<[0.25, 0.75, -0.25, 1000.0, -1000.0]> : tensor<5xf32>
// expect: dense<[2, 2, 0, 127, -128]> : tensor<5xi8>
// sharpness: 1
func.func @main(%x: tensor<5xf32>) -> tensor<5x!quant.uniform<i8:f32, 0.5:1>> {
  %0 = stablehlo.uniform_quantize %x : (tensor<5xf32>) -> tensor<5x!quant.uniform<i8:f32, 0.5:1>>
  return %0 : tensor<5x!quant.uniform<i8:f32, 0.5:1>>
}

// -----
// tfl rounds it away from zero, and then adds the zero point.
// input: dense<[0.25, 0.75, -0.25, 1000.0, -1000.0]> : tensor<5xf32>
// expect: dense<[2, 3, 0, 127, -128]> : tensor<5xi8>
func.func @main(%x: tensor<5xf32>) -> tensor<5x!quant.uniform<i8:f32, 0.5:1>> {
  %0 = "tfl.quantize"(%x) : (tensor<5xf32>) -> tensor<5x!quant.uniform<i8:f32, 0.5:1>>
  return %0 : tensor<5x!quant.uniform<i8:f32, 0.5:1>>
}

// -----
// Near a tie, either neighbour will do, and the element is still sharp.
// input: dense<[0.25, 0.52]> : tensor<2xf32>
// observed: dense<[2, 5]> : tensor<2xi8>
// verdict: agree
// sharpness: 1
func.func @main(%x: tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 0.1>> {
  %0 = stablehlo.uniform_quantize %x : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 0.1>>
  return %0 : tensor<2x!quant.uniform<i8:f32, 0.1>>
}

// -----
// The other neighbour.
// input: dense<[0.25, 0.52]> : tensor<2xf32>
// observed: dense<[3, 5]> : tensor<2xi8>
// verdict: agree
// sharpness: 1
func.func @main(%x: tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 0.1>> {
  %0 = stablehlo.uniform_quantize %x : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 0.1>>
  return %0 : tensor<2x!quant.uniform<i8:f32, 0.1>>
}

// -----
// Away from a tie, one step is too much.
// input: dense<[0.25, 0.52]> : tensor<2xf32>
// observed: dense<[2, 6]> : tensor<2xi8>
// verdict: miscompile
// sharpness: 1
func.func @main(%x: tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 0.1>> {
  %0 = stablehlo.uniform_quantize %x : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 0.1>>
  return %0 : tensor<2x!quant.uniform<i8:f32, 0.1>>
}

// -----
// Each row has its scale, and the range is narrower than the storage.
// input: dense<[[3.0, -9.0], [1.0, 9.0]]> : tensor<2x2xf32>
// expect: dense<[[11, 1], [6, 14]]> : tensor<2x2xui4>
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2x!quant.uniform<u4<1:14>:f32:0, {1.0:8,0.25:2}>> {
  %0 = stablehlo.uniform_quantize %x : (tensor<2x2xf32>) -> tensor<2x2x!quant.uniform<u4<1:14>:f32:0, {1.0:8,0.25:2}>>
  return %0 : tensor<2x2x!quant.uniform<u4<1:14>:f32:0, {1.0:8,0.25:2}>>
}

// -----
// A hybrid dot dequantises its weights.
// input: dense<[[1.0, 2.0]]> : tensor<1x2xf32>
// expect: dense<[[3.5, 20.0]]> : tensor<1x2xf32>
func.func @main(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %w = "stablehlo.constant"() {value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>} : () -> tensor<2x2x!quant.uniform<i8:f32:1, {0.5,2.0}>>
  %0 = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<1x2xf32>, tensor<2x2x!quant.uniform<i8:f32:1, {0.5,2.0}>>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}

// -----
// Moving elements loses none of the digits that the expressed type lacks.
// input: dense<[32767, -32765]> : tensor<2xi16>
// expect: dense<[-32765, 32767]> : tensor<2xi16>
func.func @main(%x: tensor<2x!quant.uniform<i16:f16, 0.5>>) -> tensor<2x!quant.uniform<i16:f16, 0.5>> {
  %0 = stablehlo.reverse %x, dims = [0] : tensor<2x!quant.uniform<i16:f16, 0.5>>
  return %0 : tensor<2x!quant.uniform<i16:f16, 0.5>>
}

// -----
// The sums are 16, 42 and -5, which stand for 2, 21 and -2.5 before the activation.
// input: dense<[[-8, -6]]> : tensor<1x2xi8>
// expect: dense<[[-92, -76, -100]]> : tensor<1x3xi8>
// sharpness: 1
func.func @main(%x: tensor<1x2x!quant.uniform<i8:f32, 0.5:-10>>) -> tensor<1x3x!quant.uniform<i8:f32, 0.25:-100>> {
  %w = "tfl.pseudo_qconst"() {value = dense<[[1, 2], [7, 7], [-3, 0]]> : tensor<3x2xi4>} : () -> tensor<3x2x!quant.uniform<i4:f32:0, {0.25,1.0,1.0}>>
  %b = "tfl.pseudo_qconst"() {value = dense<[6, 0, 1]> : tensor<3xi32>} : () -> tensor<3x!quant.uniform<i32:f32:0, {0.125,0.5,0.5}>>
  %0 = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "RELU6"} : (tensor<1x2x!quant.uniform<i8:f32, 0.5:-10>>, tensor<3x2x!quant.uniform<i4:f32:0, {0.25,1.0,1.0}>>, tensor<3x!quant.uniform<i32:f32:0, {0.125,0.5,0.5}>>) -> tensor<1x3x!quant.uniform<i8:f32, 0.25:-100>>
  return %0 : tensor<1x3x!quant.uniform<i8:f32, 0.25:-100>>
}

// -----
// Signed weights have no zero point.
// input: dense<[[-8, -6]]> : tensor<1x2xi8>
// error: needs weights with a zero point of 0
func.func @main(%x: tensor<1x2x!quant.uniform<i8:f32, 0.5:-10>>) -> tensor<1x3x!quant.uniform<i8:f32, 0.25:-100>> {
  %w = "tfl.pseudo_qconst"() {value = dense<[[1, 2], [7, 7], [-3, 0]]> : tensor<3x2xi4>} : () -> tensor<3x2x!quant.uniform<i4:f32, 1.0:1>>
  %b = "tfl.pseudo_qconst"() {value = dense<[6, 0, 1]> : tensor<3xi32>} : () -> tensor<3x!quant.uniform<i32:f32:0, {0.125,0.5,0.5}>>
  %0 = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "RELU6"} : (tensor<1x2x!quant.uniform<i8:f32, 0.5:-10>>, tensor<3x2x!quant.uniform<i4:f32, 1.0:1>>, tensor<3x!quant.uniform<i32:f32:0, {0.125,0.5,0.5}>>) -> tensor<1x3x!quant.uniform<i8:f32, 0.25:-100>>
  return %0 : tensor<1x3x!quant.uniform<i8:f32, 0.25:-100>>
}

// -----
// Padding is the zero point.
// input: dense<[0, 255]> : tensor<2xui8>
// expect: dense<[7, 0, 255, 7]> : tensor<4xui8>
func.func @main(%x: tensor<2x!quant.uniform<u8:f32, 0.5:7>>) -> tensor<4x!quant.uniform<u8:f32, 0.5:7>> {
  %p = "tfl.pseudo_const"() {value = dense<1> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %0 = "tfl.pad"(%x, %p) : (tensor<2x!quant.uniform<u8:f32, 0.5:7>>, tensor<1x2xi32>) -> tensor<4x!quant.uniform<u8:f32, 0.5:7>>
  return %0 : tensor<4x!quant.uniform<u8:f32, 0.5:7>>
}

// -----
// A kernel that copies cannot change the scale.
// input: dense<[0, 255]> : tensor<2xui8>
// error: needs one scale and zero point
func.func @main(%x: tensor<2x!quant.uniform<u8:f32, 0.5:7>>) -> tensor<4x!quant.uniform<u8:f32, 0.25:7>> {
  %p = "tfl.pseudo_const"() {value = dense<1> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %0 = "tfl.pad"(%x, %p) : (tensor<2x!quant.uniform<u8:f32, 0.5:7>>, tensor<1x2xi32>) -> tensor<4x!quant.uniform<u8:f32, 0.25:7>>
  return %0 : tensor<4x!quant.uniform<u8:f32, 0.25:7>>
}

// -----
// A kernel of dynamic range may quantise its input, so that 0.3 is lost beside 127.
// input: dense<[[127.0, 0.3]]> : tensor<1x2xf32>
// observed: dense<127.0> : tensor<1x1xf32>
// verdict: agree
func.func @main(%x: tensor<1x2xf32>) -> tensor<1x1xf32> {
  %w = "tfl.pseudo_qconst"() {value = dense<[[1, 9]]> : tensor<1x2xi8>} : () -> tensor<1x2x!quant.uniform<i8:f32, 1.0>>
  %b = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "NONE"} : (tensor<1x2xf32>, tensor<1x2x!quant.uniform<i8:f32, 1.0>>, none) -> tensor<1x1xf32>
  return %0 : tensor<1x1xf32>
}

// -----
// It may not lose more than that.
// input: dense<[[127.0, 0.3]]> : tensor<1x2xf32>
// observed: dense<126.0> : tensor<1x1xf32>
// verdict: miscompile
func.func @main(%x: tensor<1x2xf32>) -> tensor<1x1xf32> {
  %w = "tfl.pseudo_qconst"() {value = dense<[[1, 9]]> : tensor<1x2xi8>} : () -> tensor<1x2x!quant.uniform<i8:f32, 1.0>>
  %b = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.fully_connected"(%x, %w, %b) {fused_activation_function = "NONE"} : (tensor<1x2xf32>, tensor<1x2x!quant.uniform<i8:f32, 1.0>>, none) -> tensor<1x1xf32>
  return %0 : tensor<1x1xf32>
}

// -----
// Each channel is divided by one more than the squares beside it and its own.
// input: dense<[[[[1.0, 0.0, 1.0]]]]> : tensor<1x1x1x3xf32>
// expect: dense<[[[[0.5, 0.0, 0.5]]]]> : tensor<1x1x1x3xf32>
func.func @main(%x: tensor<1x1x1x3xf32>) -> tensor<1x1x1x3xf32> {
  %0 = "tfl.local_response_normalization"(%x) {radius = 1 : i32, bias = 1.0 : f32, alpha = 1.0 : f32, beta = 1.0 : f32} : (tensor<1x1x1x3xf32>) -> tensor<1x1x1x3xf32>
  return %0 : tensor<1x1x1x3xf32>
}
