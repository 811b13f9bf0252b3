// input: dense<[-5.0e-01, 2.5e-01]> : tensor<2xf32>
// expect: dense<[2.0943952e+00, 1.3181161e+00]> : tensor<2xf32>
// sharpness: 1
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r = chlo.acos %a : tensor<2xf32> -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// input: dense<[1.5e+00, 1.0e+02]> : tensor<2xf32>
// expect: dense<[9.624236e-01, 5.298292e+00]> : tensor<2xf32>
// sharpness: 1
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r = chlo.acosh %a : tensor<2xf32> -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// input: dense<[-5.0e-01, 2.5e-01]> : tensor<2xf32>
// expect: dense<[-5.235988e-01, 2.5268024e-01]> : tensor<2xf32>
// sharpness: 1
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r = chlo.asin %a : tensor<2xf32> -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// input: dense<[-3.0e+00, 2.5e-01]> : tensor<2xf32>
// expect: dense<[-1.8184465e+00, 2.4746646e-01]> : tensor<2xf32>
// sharpness: 1
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r = chlo.asinh %a : tensor<2xf32> -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// input: dense<[-3.0e+00, 2.5e-01]> : tensor<2xf32>
// expect: dense<[-1.2490457e+00, 2.4497867e-01]> : tensor<2xf32>
// sharpness: 1
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r = chlo.atan %a : tensor<2xf32> -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// input: dense<[-5.0e-01, 2.5e-01]> : tensor<2xf32>
// expect: dense<[-5.4930615e-01, 2.5541282e-01]> : tensor<2xf32>
// sharpness: 1
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r = chlo.atanh %a : tensor<2xf32> -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// input: dense<[-5.0e-01, 4.0e+01]> : tensor<2xf32>
// expect: dense<[-1.564208e-01, 6.248223e-02]> : tensor<2xf32>
// sharpness: 1
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r = chlo.bessel_i1e %a : tensor<2xf32> -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// input: dense<[-3.0e+00, 2.5e-01]> : tensor<2xf32>
// expect: dense<[1.0067662e+01, 1.0314131e+00]> : tensor<2xf32>
// sharpness: 1
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r = chlo.cosh %a : tensor<2xf32> -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// input: dense<[-2.25e+00, 7.0e+00]> : tensor<2xf32>
// expect: dense<[4.1585836e+00, 1.8727844e+00]> : tensor<2xf32>
// sharpness: 1
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r = chlo.digamma %a : tensor<2xf32> -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// input: dense<[-5.0e-01, 2.0e+00]> : tensor<2xf32>
// expect: dense<[-5.204999e-01, 9.953223e-01]> : tensor<2xf32>
// sharpness: 1
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r = chlo.erf %a : tensor<2xf32> -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// input: dense<[-5.0e-01, 9.6875e-01]> : tensor<2xf32>
// expect: dense<[-4.7693628e-01, 1.5230194e+00]> : tensor<2xf32>
// sharpness: 1
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r = chlo.erf_inv %a : tensor<2xf32> -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// input: dense<[-5.0e-01, 5.0e+00]> : tensor<2xf32>
// expect: dense<[1.5204998e+00, 1.5374598e-12]> : tensor<2xf32>
// sharpness: 1
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r = chlo.erfc %a : tensor<2xf32> -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// input: dense<[-1.5e+00, 7.0e+00]> : tensor<2xf32>
// expect: dense<[8.6004704e-01, 6.5792513e+00]> : tensor<2xf32>
// sharpness: 1
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r = chlo.lgamma %a : tensor<2xf32> -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// input: dense<[-3.0e+00, 2.5e-01]> : tensor<2xf32>
// expect: dense<[-1.0017875e+01, 2.5261232e-01]> : tensor<2xf32>
// sharpness: 1
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r = chlo.sinh %a : tensor<2xf32> -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// input: dense<[-3.0e+00, 2.5e-01]> : tensor<2xf32>
// expect: dense<[9.0e+00, 6.25e-02]> : tensor<2xf32>
// sharpness: 1
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r = chlo.square %a : tensor<2xf32> -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// input: dense<[-3.0e+00, 2.5e-01]> : tensor<2xf32>
// expect: dense<[1.4254655e-01, 2.5534192e-01]> : tensor<2xf32>
// sharpness: 1
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r = chlo.tan %a : tensor<2xf32> -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// input: dense<[(5.0e-01, 2.0e+00), (-3.0e+00, -2.5e-01)]> : tensor<2xcomplex<f32>>
// expect: dense<[(1.3497777e+00, -1.4657154e+00), (3.0534759e+00, 1.7668693e+00)]> : tensor<2xcomplex<f32>>
// sharpness: 1
func.func @main(%a: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  %r = chlo.acos %a : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  return %r : tensor<2xcomplex<f32>>
}

// -----

// input: dense<[(5.0e-01, 2.0e+00), (-3.0e+00, -2.5e-01)]> : tensor<2xcomplex<f32>>
// expect: dense<[(1.4657154e+00, 1.3497777e+00), (1.7668693e+00, -3.0534759e+00)]> : tensor<2xcomplex<f32>>
// sharpness: 1
func.func @main(%a: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  %r = chlo.acosh %a : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  return %r : tensor<2xcomplex<f32>>
}

// -----

// input: dense<[(5.0e-01, 2.0e+00), (-3.0e+00, -2.5e-01)]> : tensor<2xcomplex<f32>>
// expect: dense<[(2.2101864e-01, 1.4657154e+00), (-1.4826795e+00, -1.7668693e+00)]> : tensor<2xcomplex<f32>>
// sharpness: 1
func.func @main(%a: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  %r = chlo.asin %a : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  return %r : tensor<2xcomplex<f32>>
}

// -----

// input: dense<[(5.0e-01, 2.0e+00), (-3.0e+00, -2.5e-01)]> : tensor<2xcomplex<f32>>
// expect: dense<[(1.3618009e+00, 1.2930421e+00), (-1.8214042e+00, -7.891728e-02)]> : tensor<2xcomplex<f32>>
// sharpness: 1
func.func @main(%a: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  %r = chlo.asinh %a : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  return %r : tensor<2xcomplex<f32>>
}

// -----

// input: dense<[(5.0e-01, 2.0e+00), (-3.0e+00, -2.5e-01)]> : tensor<2xcomplex<f32>>
// expect: dense<[(1.4215468e+00, 5.0037e-01), (-1.2509115e+00, -2.4865199e-02)]> : tensor<2xcomplex<f32>>
// sharpness: 1
func.func @main(%a: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  %r = chlo.atan %a : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  return %r : tensor<2xcomplex<f32>>
}

// -----

// input: dense<[(5.0e-01, 2.0e+00), (-3.0e+00, -2.5e-01)]> : tensor<2xcomplex<f32>>
// expect: dense<[(9.641562e-02, 1.1265564e+00), (-3.4367222e-01, -1.5398282e+00)]> : tensor<2xcomplex<f32>>
// sharpness: 1
func.func @main(%a: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  %r = chlo.atanh %a : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  return %r : tensor<2xcomplex<f32>>
}

// -----

// input: dense<[(5.0e-01, 2.0e+00), (-3.0e+00, -2.5e-01)]> : tensor<2xcomplex<f32>>
// expect: dense<[(-4.6925798e-01, 4.738306e-01), (9.754683e+00, 2.478462e+00)]> : tensor<2xcomplex<f32>>
// sharpness: 1
func.func @main(%a: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  %r = chlo.cosh %a : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  return %r : tensor<2xcomplex<f32>>
}

// -----

// input: dense<[(5.0e-01, 2.0e+00), (-3.0e+00, -2.5e-01)]> : tensor<2xcomplex<f32>>
// expect: dense<[(-2.1685216e-01, 1.0253474e+00), (-9.706444e+00, -2.4907794e+00)]> : tensor<2xcomplex<f32>>
// sharpness: 1
func.func @main(%a: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  %r = chlo.sinh %a : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  return %r : tensor<2xcomplex<f32>>
}

// -----

// input: dense<[(5.0e-01, 2.0e+00), (-3.0e+00, -2.5e-01)]> : tensor<2xcomplex<f32>>
// expect: dense<[(5.0e-01, -2.0e+00), (-3.0e+00, 2.5e-01)]> : tensor<2xcomplex<f32>>
// sharpness: 1
func.func @main(%a: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  %r = chlo.conj %a : tensor<2xcomplex<f32>> -> tensor<2xcomplex<f32>>
  return %r : tensor<2xcomplex<f32>>
}

// -----

// input: dense<[2.0, 3.0, 2.0, 1.0, 0.5]> : tensor<5xf32>
// input: dense<[1.0, 0.5, -0.5, 2.0, 2.0]> : tensor<5xf32>
// expect: dense<[1.644934e+00, 8.414398e+00, 8.934802e+00, 0x7F800000, 0x7FC00000]> : tensor<5xf32>
func.func @main(%a: tensor<5xf32>, %b: tensor<5xf32>) -> tensor<5xf32> {
  %r = chlo.zeta %a, %b : tensor<5xf32>, tensor<5xf32> -> tensor<5xf32>
  return %r : tensor<5xf32>
}

// -----

// input: dense<[0.0, 1.0, 2.0, 0.5]> : tensor<4xf32>
// input: dense<[1.0, 0.5, 3.0, 2.0]> : tensor<4xf32>
// expect: dense<[-5.772157e-01, 4.934802e+00, -1.541138e-01, 0x7FC00000]> : tensor<4xf32>
// sharpness: 1
func.func @main(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %r = chlo.polygamma %a, %b : tensor<4xf32>, tensor<4xf32> -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// input: dense<[0x7F800000, 0xFF800000, 0x7FC00000, 1.0]> : tensor<4xf32>
// expect: dense<[true, true, false, false]> : tensor<4xi1>
func.func @main(%a: tensor<4xf32>) -> tensor<4xi1> {
  %r = chlo.is_inf %a : tensor<4xf32> -> tensor<4xi1>
  return %r : tensor<4xi1>
}

// -----

// input: dense<[0x7F800000, 0xFF800000, 0x7FC00000, 1.0]> : tensor<4xf32>
// expect: dense<[true, false, false, false]> : tensor<4xi1>
func.func @main(%a: tensor<4xf32>) -> tensor<4xi1> {
  %r = chlo.is_pos_inf %a : tensor<4xf32> -> tensor<4xi1>
  return %r : tensor<4xi1>
}

// -----

// input: dense<[0x7F800000, 0xFF800000, 0x7FC00000, 1.0]> : tensor<4xf32>
// expect: dense<[false, true, false, false]> : tensor<4xi1>
func.func @main(%a: tensor<4xf32>) -> tensor<4xi1> {
  %r = chlo.is_neg_inf %a : tensor<4xf32> -> tensor<4xi1>
  return %r : tensor<4xi1>
}

// -----

// input: dense<[1.0, 1.0, 0.0, 0x7C00, 65504.0, 0x8001]> : tensor<6xf16>
// input: dense<[2.0, 0.0, -1.0, 0.0, 0x7C00, 1.0]> : tensor<6xf16>
// expect: dense<[0x3C01, 0x3BFF, 0x8001, 65504.0, 0x7C00, -0.0]> : tensor<6xf16>
func.func @main(%a: tensor<6xf16>, %b: tensor<6xf16>) -> tensor<6xf16> {
  %r = chlo.next_after %a, %b : tensor<6xf16>, tensor<6xf16> -> tensor<6xf16>
  return %r : tensor<6xf16>
}

// -----

// input: dense<[-128, 100, -1]> : tensor<3xi8>
// input: dense<[-128, -100, 1]> : tensor<3xi8>
// expect: dense<[64, -40, -1]> : tensor<3xi8>
func.func @main(%a: tensor<3xi8>, %b: tensor<3xi8>) -> tensor<3xi8> {
  %r = chlo.mulhi %a, %b : tensor<3xi8>, tensor<3xi8> -> tensor<3xi8>
  return %r : tensor<3xi8>
}

// -----

// input: dense<18446744073709551615> : tensor<ui64>
// input: dense<18446744073709551615> : tensor<ui64>
// expect: dense<18446744073709551614> : tensor<ui64>
func.func @main(%a: tensor<ui64>, %b: tensor<ui64>) -> tensor<ui64> {
  %r = chlo.mulhi %a, %b : tensor<ui64>, tensor<ui64> -> tensor<ui64>
  return %r : tensor<ui64>
}

// -----

// error: operand 0
func.func @main(%a: tensor<i1>, %b: tensor<i1>) -> tensor<i1> {
  %r = chlo.mulhi %a, %b : tensor<i1>, tensor<i1> -> tensor<i1>
  return %r : tensor<i1>
}

// -----

// expect: dense<[1, 2]> : tensor<2xi32>
func.func @main() -> tensor<2xi32> {
  %r = chlo.constant dense<[1, 2]> : tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// input: dense<1> : tensor<3xi8>
// expect: dense<2.5> : tensor<3xf32>
func.func @main(%a: tensor<3xi8>) -> tensor<3xf32> {
  %r = "chlo.constant_like"(%a) {value = 2.5 : f32} : (tensor<3xi8>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// error: doesn't match
func.func @main(%a: tensor<3xi8>) -> tensor<3xi8> {
  %r = "chlo.constant_like"(%a) {value = 2.5 : f32} : (tensor<3xi8>) -> tensor<3xi8>
  return %r : tensor<3xi8>
}

// -----

// input: dense<[1.0, 3.0]> : tensor<2xf32>
// observed: dense<[4.8e-7, 0.693147]> : tensor<2xf32>
// verdict: agree
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r = chlo.lgamma %a : tensor<2xf32> -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// input: dense<[1.0, 3.0]> : tensor<2xf32>
// observed: dense<[1.0e-4, 0.693147]> : tensor<2xf32>
// verdict: miscompile
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  %r = chlo.lgamma %a : tensor<2xf32> -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// input: dense<3.0> : tensor<f16>
// observed: dense<3.0> : tensor<f16>
// verdict: miscompile
func.func @main(%a: tensor<f16>) -> tensor<f16> {
  %r = chlo.atan %a : tensor<f16> -> tensor<f16>
  return %r : tensor<f16>
}

// -----

// input: dense<-2.0> : tensor<f32>
// expect: dense<0x7FC00000> : tensor<f32>
// sharpness: 0
func.func @main(%a: tensor<f32>) -> tensor<f32> {
  %r = chlo.digamma %a : tensor<f32> -> tensor<f32>
  return %r : tensor<f32>
}
