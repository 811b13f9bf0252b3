// input: dense<[0.0, 1.5]> : tensor<2xf32>
// expect: dense<[0.0, 1.5]> : tensor<2xf32>
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  check.expect_eq_const %a, dense<[-0.0, 1.5]> : tensor<2xf32>
  return %a : tensor<2xf32>
}

// -----

// input: dense<[1.0, 0x7FC00000]> : tensor<2xf32>
// error: element [1] is nan, but should be nan, and no NaN equals another
func.func @main(%a: tensor<2xf32>) {
  check.expect_eq %a, %a : tensor<2xf32>
  return
}

// -----

// input: dense<(1.0, 2.0)> : tensor<complex<f32>>
// error: is (1.0, 2.0), but should be (1.0, 3.0)
func.func @main(%a: tensor<complex<f32>>) {
  check.expect_eq_const %a, dense<(1.0, 3.0)> : tensor<complex<f32>>
  return
}

// -----

// input: dense<[1.0, 0x7FC00000]> : tensor<2xf32>
// expect: dense<[1.0, 0x7FC00000]> : tensor<2xf32>
func.func @main(%a: tensor<2xf32>) -> tensor<2xf32> {
  check.expect_almost_eq_const %a, dense<[1.00009, 0x7FC00000]> : tensor<2xf32>
  return %a : tensor<2xf32>
}

// -----

// input: dense<1.0> : tensor<f32>
// error: within 0.0001 of 1.0002
func.func @main(%a: tensor<f32>) {
  check.expect_almost_eq_const %a, dense<1.0002> : tensor<f32>
  return
}

// -----

// input: dense<1.0> : tensor<f32>
// input: dense<1.5> : tensor<f32>
// expect: dense<1.0> : tensor<f32>
func.func @main(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  check.expect_almost_eq %a, %b, tolerance = 0.5 : tensor<f32>
  return %a : tensor<f32>
}

// -----

// input: dense<0x00000001> : tensor<f32>
// input: dense<0x80000001> : tensor<f32>
// expect: dense<0x00000001> : tensor<f32>
func.func @main(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  check.expect_close %a, %b, max_ulp_difference = 2, min_ulp_difference = 2 : tensor<f32>, tensor<f32>
  return %a : tensor<f32>
}

// -----

// input: dense<1.0> : tensor<f32>
// error: 1 to 2 ULP
func.func @main(%a: tensor<f32>) {
  check.expect_close %a, %a, max_ulp_difference = 2, min_ulp_difference = 1 : tensor<f32>, tensor<f32>
  return
}

// -----

// input: dense<0x7F7FFFFF> : tensor<f32>
// input: dense<0x7F800000> : tensor<f32>
// error: 0 to 9 ULP from inf
func.func @main(%a: tensor<f32>, %b: tensor<f32>) {
  check.expect_close %a, %b, max_ulp_difference = 9 : tensor<f32>, tensor<f32>
  return
}

// -----

// error: to have one type
func.func @main(%a: tensor<f32>, %b: tensor<f64>) {
  check.expect_close %a, %b, max_ulp_difference = 1 : tensor<f32>, tensor<f64>
  return
}
