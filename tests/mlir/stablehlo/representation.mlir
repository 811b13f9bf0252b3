// input: dense<[1.0, -0.0]> : tensor<2xf32>
// input: dense<[2.0, 0x7F800000]> : tensor<2xf32>
// expect: dense<[(1.0, 2.0), (-0.0, 0x7F800000)]> : tensor<2xcomplex<f32>>
// sharpness: 1
func.func @main(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xcomplex<f32>> {
  %r = stablehlo.complex %a, %b : tensor<2xcomplex<f32>>
  return %r : tensor<2xcomplex<f32>>
}

// -----

// error: must hold f32 or f64
func.func @main(%a: tensor<f16>, %b: tensor<f16>) -> tensor<complex<f32>> {
  %r = stablehlo.complex %a, %b : (tensor<f16>, tensor<f16>) -> tensor<complex<f32>>
  return %r : tensor<complex<f32>>
}

// -----

// input: dense<(1.0, 2.0)> : tensor<complex<f32>>
// expect: dense<1.0> : tensor<f32>
func.func @main(%a: tensor<complex<f32>>) -> tensor<f32> {
  %r = stablehlo.real %a : (tensor<complex<f32>>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// input: dense<(1.0, 2.0)> : tensor<complex<f32>>
// expect: dense<2.0> : tensor<f32>
func.func @main(%a: tensor<complex<f32>>) -> tensor<f32> {
  %r = stablehlo.imag %a : (tensor<complex<f32>>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// The type has no zero, and XLA gives NaN.
// input: dense<4.0> : tensor<f8E8M0FNU>
// observed: dense<0xFF> : tensor<f8E8M0FNU>
// verdict: inconclusive
func.func @main(%a: tensor<f8E8M0FNU>) -> tensor<f8E8M0FNU> {
  %r = stablehlo.imag %a : tensor<f8E8M0FNU>
  return %r : tensor<f8E8M0FNU>
}

// -----

// input: dense<3.0> : tensor<f16>
// expect: dense<0.0> : tensor<f16>
func.func @main(%a: tensor<f16>) -> tensor<f16> {
  %r = stablehlo.imag %a : tensor<f16>
  return %r : tensor<f16>
}

// -----

// input: dense<[1.0, -2.0]> : tensor<2xf32>
// expect: dense<[[0, 16256], [0, 49152]]> : tensor<2x2xui16>
// sharpness: 1
func.func @main(%a: tensor<2xf32>) -> tensor<2x2xui16> {
  %r = stablehlo.bitcast_convert %a : (tensor<2xf32>) -> tensor<2x2xui16>
  return %r : tensor<2x2xui16>
}

// -----

// input: dense<[1, 2, 3, -1]> : tensor<4xi8>
// expect: dense<-16580095> : tensor<i32>
func.func @main(%a: tensor<4xi8>) -> tensor<i32> {
  %r = stablehlo.bitcast_convert %a : (tensor<4xi8>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// input: dense<[1, -2]> : tensor<2xi4>
// expect: dense<225> : tensor<ui8>
func.func @main(%a: tensor<2xi4>) -> tensor<ui8> {
  %r = stablehlo.bitcast_convert %a : (tensor<2xi4>) -> tensor<ui8>
  return %r : tensor<ui8>
}

// -----

// input: dense<126> : tensor<i8>
// expect: dense<448.0> : tensor<f8E4M3FN>
func.func @main(%a: tensor<i8>) -> tensor<f8E4M3FN> {
  %r = stablehlo.bitcast_convert %a : (tensor<i8>) -> tensor<f8E4M3FN>
  return %r : tensor<f8E4M3FN>
}

// -----

// input: dense<0x7FC00000> : tensor<f32>
// sharpness: 0
func.func @main(%a: tensor<f32>) -> tensor<i32> {
  %r = stablehlo.bitcast_convert %a : (tensor<f32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// error: last dimension to have size 4
func.func @main(%a: tensor<3xi8>) -> tensor<i32> {
  %r = stablehlo.bitcast_convert %a : (tensor<3xi8>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// error: between real and complex
func.func @main(%a: tensor<complex<f32>>) -> tensor<i64> {
  %r = stablehlo.bitcast_convert %a : (tensor<complex<f32>>) -> tensor<i64>
  return %r : tensor<i64>
}

// -----

// input: dense<[65519.0, 65520.0, -6.0e-5, 1.00048828125, 1.00146484375]> : tensor<5xf32>
// expect: dense<[65504.0, 0x7F800000, -0.0, 1.0, 1.001953125]> : tensor<5xf32>
// sharpness: 1
func.func @main(%a: tensor<5xf32>) -> tensor<5xf32> {
  %r = stablehlo.reduce_precision %a, format = e5m10 : tensor<5xf32>
  return %r : tensor<5xf32>
}

// -----

// input: dense<[1.5, 3.0, 6.0, 5.0]> : tensor<4xf32>
// expect: dense<[2.0, 2.0, 8.0, 4.0]> : tensor<4xf32>
func.func @main(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = stablehlo.reduce_precision %a, format = e8m0 : tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// In a wider type, with another bias, the other exponent is the even one.
// input: dense<6.0> : tensor<f8E4M3FNUZ>
// observed: dense<8.0> : tensor<f8E4M3FNUZ>
// verdict: inconclusive
func.func @main(%a: tensor<f8E4M3FNUZ>) -> tensor<f8E4M3FNUZ> {
  %r = stablehlo.reduce_precision %a, format = e10m0 : tensor<f8E4M3FNUZ>
  return %r : tensor<f8E4M3FNUZ>
}

// -----

// input: dense<1.001> : tensor<f32>
// observed: dense<1.001> : tensor<f32>
// verdict: miscompile
func.func @main(%a: tensor<f32>) -> tensor<f32> {
  %r = stablehlo.reduce_precision %a, format = e8m7 : tensor<f32>
  return %r : tensor<f32>
}

// -----

// error: exponent_bits must be a positive
func.func @main(%a: tensor<f32>) -> tensor<f32> {
  %r = stablehlo.reduce_precision %a, format = e0m7 : tensor<f32>
  return %r : tensor<f32>
}

// -----

// error: a format such as e5m10
func.func @main(%a: tensor<f32>) -> tensor<f32> {
  %r = stablehlo.reduce_precision %a, format = e5m : tensor<f32>
  return %r : tensor<f32>
}
