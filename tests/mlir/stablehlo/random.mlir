// input: dense<4> : tensor<i32>
// input: dense<5> : tensor<i32>
// input: dense<[2, 3]> : tensor<2xi64>
// expect: dense<4> : tensor<2x3xi32>
// sharpness: 0
func.func @main(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<2xi64>) -> tensor<2x3xi32> {
  %r = stablehlo.rng %a, %b, %c, distribution = UNIFORM : (tensor<i32>, tensor<i32>, tensor<2xi64>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}

// -----

// input: dense<4.0> : tensor<f32>
// input: dense<0.0> : tensor<f32>
// input: dense<[3]> : tensor<1xi64>
// expect: dense<4.0> : tensor<3xf32>
// sharpness: 0
func.func @main(%a: tensor<f32>, %b: tensor<f32>, %c: tensor<1xi64>) -> tensor<3xf32> {
  %r = stablehlo.rng %a, %b, %c, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// input: dense<4> : tensor<i32>
// input: dense<4> : tensor<i32>
// input: dense<[2]> : tensor<1xi64>
// error: an empty interval
func.func @main(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<1xi64>) -> tensor<2xi32> {
  %r = stablehlo.rng %a, %b, %c, distribution = UNIFORM : (tensor<i32>, tensor<i32>, tensor<1xi64>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// error: the mean
func.func @main(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<1xi64>) -> tensor<2xi32> {
  %r = stablehlo.rng %a, %b, %c, distribution = NORMAL : (tensor<i32>, tensor<i32>, tensor<1xi64>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

// input: dense<[1, 2]> : tensor<2xui64>
// sharpness: 0
func.func @main(%a: tensor<2xui64>) -> (tensor<2xui64>, tensor<3xui32>) {
  %r:2 = stablehlo.rng_bit_generator %a, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3xui32>)
  return %r#0, %r#1 : tensor<2xui64>, tensor<3xui32>
}
