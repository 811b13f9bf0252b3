// input: dense<1.0> : tensor<f32>
// input: dense<3.0> : tensor<f32>
// observed: dense<0.33333334> : tensor<f32>
// verdict: agree
func.func @main(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  %r = stablehlo.divide %a, %b : tensor<f32>
  return %r : tensor<f32>
}

// -----

// input: dense<1.0> : tensor<f32>
// input: dense<3.0> : tensor<f32>
// observed: dense<0.333334> : tensor<f32>
// verdict: miscompile
func.func @main(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  %r = stablehlo.divide %a, %b : tensor<f32>
  return %r : tensor<f32>
}

// -----

// input: dense<[2.0, 448.0]> : tensor<2xf8E4M3FN>
// input: dense<[3.0, 0.5]> : tensor<2xf8E4M3FN>
// expect: dense<[0.6875, 0x7F]> : tensor<2xf8E4M3FN>
func.func @main(%a: tensor<2xf8E4M3FN>, %b: tensor<2xf8E4M3FN>) -> tensor<2xf8E4M3FN> {
  %r = stablehlo.divide %a, %b : tensor<2xf8E4M3FN>
  return %r : tensor<2xf8E4M3FN>
}

// -----

// input: dense<[0.0, 1.0]> : tensor<2xf8E4M3FN>
// observed: dense<[0x7F, 0.0]> : tensor<2xf8E4M3FN>
// verdict: agree
func.func @main(%a: tensor<2xf8E4M3FN>) -> tensor<2xf8E4M3FN> {
  %r = stablehlo.log %a : tensor<2xf8E4M3FN>
  return %r : tensor<2xf8E4M3FN>
}

// -----

// input: dense<0.0> : tensor<f8E4M3FNUZ>
// expect: dense<0x00> : tensor<f8E4M3FNUZ>
func.func @main(%a: tensor<f8E4M3FNUZ>) -> tensor<f8E4M3FNUZ> {
  %r = stablehlo.negate %a : tensor<f8E4M3FNUZ>
  return %r : tensor<f8E4M3FNUZ>
}

// -----

// input: dense<[1.0, -1.0]> : tensor<2xf8E5M2>
// expect: dense<[2.5, 0.375]> : tensor<2xf8E5M2>
// sharpness: 1
func.func @main(%a: tensor<2xf8E5M2>) -> tensor<2xf8E5M2> {
  %r = stablehlo.exponential %a : tensor<2xf8E5M2>
  return %r : tensor<2xf8E5M2>
}

// -----

// input: dense<[7, -8]> : tensor<2xi4>
// input: dense<[1, -1]> : tensor<2xi4>
// expect: dense<[-8, 7]> : tensor<2xi4>
// sharpness: 1
func.func @main(%a: tensor<2xi4>, %b: tensor<2xi4>) -> tensor<2xi4> {
  %r = stablehlo.add %a, %b : tensor<2xi4>
  return %r : tensor<2xi4>
}

// -----

// input: dense<[-8, -1]> : tensor<2xi4>
// expect: dense<[1, 4]> : tensor<2xi4>
func.func @main(%a: tensor<2xi4>) -> tensor<2xi4> {
  %r = stablehlo.popcnt %a : tensor<2xi4>
  return %r : tensor<2xi4>
}

// -----

// input: dense<[2, 3]> : tensor<2xui2>
// expect: dense<[0, 1]> : tensor<2xui2>
func.func @main(%a: tensor<2xui2>) -> tensor<2xui2> {
  %r = stablehlo.multiply %a, %a : tensor<2xui2>
  return %r : tensor<2xui2>
}

// -----

// input: dense<(1.0, 2.0)> : tensor<complex<f32>>
// input: dense<(3.0, -4.0)> : tensor<complex<f32>>
// expect: dense<(11.0, 2.0)> : tensor<complex<f32>>
// sharpness: 1
func.func @main(%a: tensor<complex<f32>>, %b: tensor<complex<f32>>) -> tensor<complex<f32>> {
  %r = stablehlo.multiply %a, %b : tensor<complex<f32>>
  return %r : tensor<complex<f32>>
}

// -----

// input: dense<(11.0, 2.0)> : tensor<complex<f32>>
// input: dense<(3.0, -4.0)> : tensor<complex<f32>>
// expect: dense<(1.0, 2.0)> : tensor<complex<f32>>
// sharpness: 1
func.func @main(%a: tensor<complex<f32>>, %b: tensor<complex<f32>>) -> tensor<complex<f32>> {
  %r = stablehlo.divide %a, %b : tensor<complex<f32>>
  return %r : tensor<complex<f32>>
}

// -----

// input: dense<(-3.0, 4.0)> : tensor<complex<f32>>
// observed: dense<(1.0, -2.0)> : tensor<complex<f32>>
// verdict: miscompile
func.func @main(%a: tensor<complex<f32>>) -> tensor<complex<f32>> {
  %r = stablehlo.sqrt %a : tensor<complex<f32>>
  return %r : tensor<complex<f32>>
}

// -----

// input: dense<(-4.0, -0.0)> : tensor<complex<f32>>
// expect: dense<(0.0, -2.0)> : tensor<complex<f32>>
// sharpness: 0
func.func @main(%a: tensor<complex<f32>>) -> tensor<complex<f32>> {
  %r = stablehlo.sqrt %a : tensor<complex<f32>>
  return %r : tensor<complex<f32>>
}

// -----

// input: dense<(0.00038139269, -0.0002064141)> : tensor<complex<f32>>
// observed: dense<(0.00038139269, -0.00020644067)> : tensor<complex<f32>>
// verdict: agree
func.func @main(%a: tensor<complex<f32>>) -> tensor<complex<f32>> {
  %r = stablehlo.sine %a : tensor<complex<f32>>
  return %r : tensor<complex<f32>>
}
