// Operands broadcast.
// input: dense<[[1], [2]]> : tensor<2x1xi32>
// input: dense<[[10, 20]]> : tensor<1x2xi32>
// expect: dense<[[11, 21], [12, 22]]> : tensor<2x2xi32>
func.func @main(%a: tensor<2x1xi32>, %b: tensor<1x2xi32>) -> tensor<2x2xi32> {
  %r = tosa.add %a, %b : (tensor<2x1xi32>, tensor<1x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// -----

// input: dense<[2147483647]> : tensor<1xi32>
// input: dense<[1]> : tensor<1xi32>
// error: has an overflow
func.func @main(%a: tensor<1xi32>, %b: tensor<1xi32>) -> tensor<1xi32> {
  %r = tosa.add %a, %b : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// The specification has no sum of bytes, and MLIR wraps it.
// input: dense<[127]> : tensor<1xi8>
// input: dense<[1]> : tensor<1xi8>
// expect: dense<[-128]> : tensor<1xi8>
func.func @main(%a: tensor<1xi8>, %b: tensor<1xi8>) -> tensor<1xi8> {
  %r = tosa.add %a, %b : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}

// -----

// Before TOSA 1.0, ranks could differ.
// input: dense<[[1.5, 2.0]]> : tensor<1x2xf32>
// input: dense<0.5> : tensor<f32>
// expect: dense<[[1.0, 1.5]]> : tensor<1x2xf32>
func.func @main(%a: tensor<1x2xf32>, %b: tensor<f32>) -> tensor<1x2xf32> {
  %r = tosa.sub %a, %b : (tensor<1x2xf32>, tensor<f32>) -> tensor<1x2xf32>
  return %r : tensor<1x2xf32>
}

// -----

// input: dense<[1, 2]> : tensor<2xi32>
// input: dense<[1, 2, 3]> : tensor<3xi32>
// error: cannot broadcast operand 1
func.func @main(%a: tensor<2xi32>, %b: tensor<3xi32>) -> tensor<3xi32> {
  %r = tosa.sub %a, %b : (tensor<2xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// input: dense<[0x7FC00000, 1.0]> : tensor<2xf32>
// input: dense<[2.0, 3.0]> : tensor<2xf32>
// expect: dense<[0x7FC00000, 3.0]> : tensor<2xf32>
func.func @main(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %r = tosa.maximum %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// input: dense<[0x7FC00000, 1.0, 0x7FC00000]> : tensor<3xf32>
// input: dense<[2.0, 0x7FC00000, 0x7FC00000]> : tensor<3xf32>
// expect: dense<[2.0, 1.0, 0x7FC00000]> : tensor<3xf32>
func.func @main(%a: tensor<3xf32>, %b: tensor<3xf32>) -> tensor<3xf32> {
  %r = tosa.minimum %a, %b {nan_mode = IGNORE} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// As it is printed after LLVM 22.
// input: dense<[0x7FC00000]> : tensor<1xf32>
// input: dense<[2.0]> : tensor<1xf32>
// expect: dense<[2.0]> : tensor<1xf32>
func.func @main(%a: tensor<1xf32>, %b: tensor<1xf32>) -> tensor<1xf32> {
  %r = tosa.maximum %a, %b nan_mode<IGNORE> : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// input: dense<[2.0, 4.0]> : tensor<2xf32>
// input: dense<[3.0, -0.5]> : tensor<2xf32>
// expect: dense<[8.0, 0.5]> : tensor<2xf32>
func.func @main(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %r = tosa.pow %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// input: dense<[-2.0]> : tensor<1xf32>
// input: dense<[2.0]> : tensor<1xf32>
// error: a negative base
func.func @main(%a: tensor<1xf32>, %b: tensor<1xf32>) -> tensor<1xf32> {
  %r = tosa.pow %a, %b : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// input: dense<[12]> : tensor<1xi8>
// input: dense<[10]> : tensor<1xi8>
// expect: dense<[8]> : tensor<1xi8>
func.func @main(%a: tensor<1xi8>, %b: tensor<1xi8>) -> tensor<1xi8> {
  %r = tosa.bitwise_and %a, %b : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}

// -----

// input: dense<[12]> : tensor<1xi8>
// input: dense<[10]> : tensor<1xi8>
// expect: dense<[14]> : tensor<1xi8>
func.func @main(%a: tensor<1xi8>, %b: tensor<1xi8>) -> tensor<1xi8> {
  %r = tosa.bitwise_or %a, %b : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}

// -----

// input: dense<[12]> : tensor<1xi8>
// input: dense<[10]> : tensor<1xi8>
// expect: dense<[6]> : tensor<1xi8>
func.func @main(%a: tensor<1xi8>, %b: tensor<1xi8>) -> tensor<1xi8> {
  %r = tosa.bitwise_xor %a, %b : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}

// -----

// input: dense<[false, true, true]> : tensor<3xi1>
// input: dense<[false, false, true]> : tensor<3xi1>
// expect: dense<[false, false, true]> : tensor<3xi1>
func.func @main(%a: tensor<3xi1>, %b: tensor<3xi1>) -> tensor<3xi1> {
  %r = tosa.logical_and %a, %b : (tensor<3xi1>, tensor<3xi1>) -> tensor<3xi1>
  return %r : tensor<3xi1>
}

// -----

// input: dense<[false, true, true]> : tensor<3xi1>
// input: dense<[false, false, true]> : tensor<3xi1>
// expect: dense<[false, true, true]> : tensor<3xi1>
func.func @main(%a: tensor<3xi1>, %b: tensor<3xi1>) -> tensor<3xi1> {
  %r = tosa.logical_or %a, %b : (tensor<3xi1>, tensor<3xi1>) -> tensor<3xi1>
  return %r : tensor<3xi1>
}

// -----

// input: dense<[false, true, true]> : tensor<3xi1>
// input: dense<[false, false, true]> : tensor<3xi1>
// expect: dense<[false, true, false]> : tensor<3xi1>
func.func @main(%a: tensor<3xi1>, %b: tensor<3xi1>) -> tensor<3xi1> {
  %r = tosa.logical_xor %a, %b : (tensor<3xi1>, tensor<3xi1>) -> tensor<3xi1>
  return %r : tensor<3xi1>
}

// -----

// input: dense<[7, -7]> : tensor<2xi32>
// input: dense<[2, 2]> : tensor<2xi32>
// expect: dense<[3, -3]> : tensor<2xi32>
func.func @main(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.div %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// input: dense<[7, -7]> : tensor<2xi32>
// input: dense<[2, 2]> : tensor<2xi32>
// expect: dense<[3, -3]> : tensor<2xi32>
func.func @main(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.int_div %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// input: dense<[7, -7]> : tensor<2xi32>
// input: dense<[2, 2]> : tensor<2xi32>
// expect: dense<[3, -3]> : tensor<2xi32>
func.func @main(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.intdiv %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// input: dense<[7]> : tensor<1xi32>
// input: dense<[0]> : tensor<1xi32>
// error: a division by zero
func.func @main(%a: tensor<1xi32>, %b: tensor<1xi32>) -> tensor<1xi32> {
  %r = tosa.intdiv %a, %b : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// input: dense<[-2147483648]> : tensor<1xi32>
// input: dense<[-1]> : tensor<1xi32>
// error: an overflow
func.func @main(%a: tensor<1xi32>, %b: tensor<1xi32>) -> tensor<1xi32> {
  %r = tosa.intdiv %a, %b : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// input: dense<[65]> : tensor<1xi8>
// input: dense<[1]> : tensor<1xi8>
// expect: dense<[-126]> : tensor<1xi8>
func.func @main(%a: tensor<1xi8>, %b: tensor<1xi8>) -> tensor<1xi8> {
  %r = tosa.logical_left_shift %a, %b : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}

// -----

// input: dense<[-128]> : tensor<1xi8>
// input: dense<[7]> : tensor<1xi8>
// expect: dense<[1]> : tensor<1xi8>
func.func @main(%a: tensor<1xi8>, %b: tensor<1xi8>) -> tensor<1xi8> {
  %r = tosa.logical_right_shift %a, %b : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}

// -----

// input: dense<[1]> : tensor<1xi8>
// input: dense<[8]> : tensor<1xi8>
// error: a shift out of range
func.func @main(%a: tensor<1xi8>, %b: tensor<1xi8>) -> tensor<1xi8> {
  %r = tosa.logical_right_shift %a, %b : (tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}

// -----

// input: dense<[5, -5, 7]> : tensor<3xi8>
// input: dense<[1, 1, 0]> : tensor<3xi8>
// expect: dense<[3, -2, 7]> : tensor<3xi8>
func.func @main(%a: tensor<3xi8>, %b: tensor<3xi8>) -> tensor<3xi8> {
  %r = tosa.arithmetic_right_shift %a, %b {round = true} : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi8>
  return %r : tensor<3xi8>
}

// -----

// input: dense<[5, -5]> : tensor<2xi8>
// input: dense<[1]> : tensor<1xi8>
// expect: dense<[2, -3]> : tensor<2xi8>
func.func @main(%a: tensor<2xi8>, %b: tensor<1xi8>) -> tensor<2xi8> {
  %r = tosa.arithmetic_right_shift %a, %b {round = false} : (tensor<2xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// Bytes are extended by their signs.
// input: dense<[-128]> : tensor<1xi8>
// input: dense<[100]> : tensor<1xi8>
// input: dense<[0]> : tensor<1xi8>
// expect: dense<[-12800]> : tensor<1xi32>
func.func @main(%a: tensor<1xi8>, %b: tensor<1xi8>, %c: tensor<1xi8>) -> tensor<1xi32> {
  %r = tosa.mul %a, %b, %c : (tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// With no shift it keeps the low bits.
// input: dense<[65537]> : tensor<1xi32>
// input: dense<[65536]> : tensor<1xi32>
// input: dense<[0]> : tensor<1xi8>
// expect: dense<[65536]> : tensor<1xi32>
func.func @main(%a: tensor<1xi32>, %b: tensor<1xi32>, %c: tensor<1xi8>) -> tensor<1xi32> {
  %r = tosa.mul %a, %b, %c : (tensor<1xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// A shift rounds half up.
// input: dense<[3, -3]> : tensor<2xi32>
// input: dense<[2, 2]> : tensor<2xi32>
// expect: dense<[2, -1]> : tensor<2xi32>
func.func @main(%a: tensor<2xi32>, %b: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.mul %a, %b {shift = 2 : i8} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// input: dense<[2147483647]> : tensor<1xi32>
// input: dense<[4]> : tensor<1xi32>
// input: dense<[1]> : tensor<1xi8>
// error: an overflow
func.func @main(%a: tensor<1xi32>, %b: tensor<1xi32>, %c: tensor<1xi8>) -> tensor<1xi32> {
  %r = tosa.mul %a, %b, %c : (tensor<1xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// input: dense<[-3, 4]> : tensor<2xi32>
// expect: dense<[3, 4]> : tensor<2xi32>
func.func @main(%a: tensor<2xi32>) -> tensor<2xi32> {
  %r = tosa.abs %a : (tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// input: dense<[-2147483648]> : tensor<1xi32>
// error: an overflow
func.func @main(%a: tensor<1xi32>) -> tensor<1xi32> {
  %r = tosa.abs %a : (tensor<1xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// input: dense<[5]> : tensor<1xi8>
// expect: dense<[-6]> : tensor<1xi8>
func.func @main(%a: tensor<1xi8>) -> tensor<1xi8> {
  %r = tosa.bitwise_not %a : (tensor<1xi8>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}

// -----

// input: dense<[true, false]> : tensor<2xi1>
// expect: dense<[false, true]> : tensor<2xi1>
func.func @main(%a: tensor<2xi1>) -> tensor<2xi1> {
  %r = tosa.logical_not %a : (tensor<2xi1>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// -----

// input: dense<[0, 1, -1]> : tensor<3xi32>
// expect: dense<[32, 31, 0]> : tensor<3xi32>
func.func @main(%a: tensor<3xi32>) -> tensor<3xi32> {
  %r = tosa.clz %a : (tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// input: dense<4.0> : tensor<f32>
// expect: dense<0.25> : tensor<f32>
func.func @main(%a: tensor<f32>) -> tensor<f32> {
  %r = tosa.reciprocal %a : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// input: dense<0.0> : tensor<f32>
// expect: dense<0.5> : tensor<f32>
func.func @main(%a: tensor<f32>) -> tensor<f32> {
  %r = tosa.sigmoid %a : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// input: dense<-1.5> : tensor<f32>
// expect: dense<-1.0> : tensor<f32>
func.func @main(%a: tensor<f32>) -> tensor<f32> {
  %r = tosa.ceil %a : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// input: dense<-1.5> : tensor<f32>
// expect: dense<-2.0> : tensor<f32>
func.func @main(%a: tensor<f32>) -> tensor<f32> {
  %r = tosa.floor %a : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// input: dense<1.0> : tensor<f32>
// expect: dense<2.7182817> : tensor<f32>
func.func @main(%a: tensor<f32>) -> tensor<f32> {
  %r = tosa.exp %a : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// input: dense<2.0> : tensor<f32>
// expect: dense<0.6931472> : tensor<f32>
func.func @main(%a: tensor<f32>) -> tensor<f32> {
  %r = tosa.log %a : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// input: dense<16.0> : tensor<f32>
// expect: dense<0.25> : tensor<f32>
func.func @main(%a: tensor<f32>) -> tensor<f32> {
  %r = tosa.rsqrt %a : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// input: dense<1.0> : tensor<f32>
// expect: dense<0.7615942> : tensor<f32>
func.func @main(%a: tensor<f32>) -> tensor<f32> {
  %r = tosa.tanh %a : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// input: dense<1.0> : tensor<f32>
// expect: dense<0.8427008> : tensor<f32>
func.func @main(%a: tensor<f32>) -> tensor<f32> {
  %r = tosa.erf %a : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// input: dense<1.0> : tensor<f32>
// expect: dense<0.84147096> : tensor<f32>
func.func @main(%a: tensor<f32>) -> tensor<f32> {
  %r = tosa.sin %a : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// input: dense<1.0> : tensor<f32>
// expect: dense<0.5403023> : tensor<f32>
func.func @main(%a: tensor<f32>) -> tensor<f32> {
  %r = tosa.cos %a : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// input: dense<1.5> : tensor<f32>
// expect: dense<1.5> : tensor<f32>
func.func @main(%a: tensor<f32>) -> tensor<f32> {
  %r = tosa.identity %a : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// -(x - 3) + 5, clipped.
// input: dense<[10, -128]> : tensor<2xi8>
// input: dense<[3]> : tensor<1xi8>
// input: dense<[5]> : tensor<1xi8>
// expect: dense<[-2, 127]> : tensor<2xi8>
func.func @main(%a: tensor<2xi8>, %b: tensor<1xi8>, %c: tensor<1xi8>) -> tensor<2xi8> {
  %r = tosa.negate %a, %b, %c : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// input: dense<[10, -128]> : tensor<2xi8>
// expect: dense<[-2, 127]> : tensor<2xi8>
func.func @main(%a: tensor<2xi8>) -> tensor<2xi8> {
  %r = tosa.negate %a {quantization_info = #tosa.unary_quant<input_zp = 3, output_zp = 5>} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// input: dense<[1]> : tensor<1xi32>
// input: dense<[3]> : tensor<1xi32>
// input: dense<[0]> : tensor<1xi32>
// error: may not have input_zp other than 0
func.func @main(%a: tensor<1xi32>, %b: tensor<1xi32>, %c: tensor<1xi32>) -> tensor<1xi32> {
  %r = tosa.negate %a, %b, %c : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

// input: dense<[-4.0, 9.0, 0x7FC00000]> : tensor<3xf32>
// expect: dense<[-1.0, 6.0, -1.0]> : tensor<3xf32>
func.func @main(%a: tensor<3xf32>) -> tensor<3xf32> {
  %r = tosa.clamp %a {min_val = -1.0 : f32, max_val = 6.0 : f32, nan_mode = #tosa.nan_mode<IGNORE>} : (tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// The old bounds may lie outside the type.
// input: dense<[-128, 127]> : tensor<2xi8>
// expect: dense<[-5, 127]> : tensor<2xi8>
func.func @main(%a: tensor<2xi8>) -> tensor<2xi8> {
  %r = tosa.clamp %a {min_int = -5 : i64, max_int = 1000 : i64, min_fp = 0.0 : f32, max_fp = 0.0 : f32} : (tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// -----

// input: dense<[2.0, 1.0, 0x7FC00000]> : tensor<3xf32>
// input: dense<[1.0]> : tensor<1xf32>
// expect: dense<[false, true, false]> : tensor<3xi1>
func.func @main(%a: tensor<3xf32>, %b: tensor<1xf32>) -> tensor<3xi1> {
  %r = tosa.equal %a, %b : (tensor<3xf32>, tensor<1xf32>) -> tensor<3xi1>
  return %r : tensor<3xi1>
}

// -----

// input: dense<[2.0, 1.0, 0x7FC00000]> : tensor<3xf32>
// input: dense<[1.0]> : tensor<1xf32>
// expect: dense<[true, false, false]> : tensor<3xi1>
func.func @main(%a: tensor<3xf32>, %b: tensor<1xf32>) -> tensor<3xi1> {
  %r = tosa.greater %a, %b : (tensor<3xf32>, tensor<1xf32>) -> tensor<3xi1>
  return %r : tensor<3xi1>
}

// -----

// input: dense<[2.0, 1.0, 0x7FC00000]> : tensor<3xf32>
// input: dense<[1.0]> : tensor<1xf32>
// expect: dense<[true, true, false]> : tensor<3xi1>
func.func @main(%a: tensor<3xf32>, %b: tensor<1xf32>) -> tensor<3xi1> {
  %r = tosa.greater_equal %a, %b : (tensor<3xf32>, tensor<1xf32>) -> tensor<3xi1>
  return %r : tensor<3xi1>
}

// -----

// input: dense<[true, false]> : tensor<2xi1>
// input: dense<[1]> : tensor<1xi8>
// input: dense<[5, 6]> : tensor<2xi8>
// expect: dense<[1, 6]> : tensor<2xi8>
func.func @main(%a: tensor<2xi1>, %b: tensor<1xi8>, %c: tensor<2xi8>) -> tensor<2xi8> {
  %r = tosa.select %a, %b, %c : (tensor<2xi1>, tensor<1xi8>, tensor<2xi8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}
