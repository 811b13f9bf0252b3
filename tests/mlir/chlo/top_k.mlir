// input: dense<[[3, -1, 3, 5], [0, 0, 0, 0]]> : tensor<2x4xi8>
// expect: dense<[[5, 3, 3], [0, 0, 0]]> : tensor<2x3xi8>
// expect: dense<[[3, 0, 2], [0, 1, 2]]> : tensor<2x3xi32>
// sharpness: 1
func.func @main(%a: tensor<2x4xi8>) -> (tensor<2x3xi8>, tensor<2x3xi32>) {
  %r:2 = chlo.top_k(%a, k = 3) : tensor<2x4xi8> -> (tensor<2x3xi8>, tensor<2x3xi32>)
  return %r#0, %r#1 : tensor<2x3xi8>, tensor<2x3xi32>
}

// -----

// input: dense<[1.0, 0x7F800000, 0x7FC00000]> : tensor<3xf32>
// expect: dense<[0x7FC00000, 0x7F800000]> : tensor<2xf32>
// expect: dense<[2, 1]> : tensor<2xi32>
func.func @main(%a: tensor<3xf32>) -> (tensor<2xf32>, tensor<2xi32>) {
  %r:2 = chlo.top_k(%a, k = 2) : tensor<3xf32> -> (tensor<2xf32>, tensor<2xi32>)
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xi32>
}

// -----

// input: dense<[3, 3]> : tensor<2xui8>
// observed: dense<3> : tensor<1xui8>
// observed: dense<1> : tensor<1xi32>
// verdict: miscompile
func.func @main(%a: tensor<2xui8>) -> (tensor<1xui8>, tensor<1xi32>) {
  %r:2 = chlo.top_k(%a, k = 1) : tensor<2xui8> -> (tensor<1xui8>, tensor<1xi32>)
  return %r#0, %r#1 : tensor<1xui8>, tensor<1xi32>
}

// -----

// input: dense<[3, 3]> : tensor<2xui8>
// observed: dense<3> : tensor<1xui8>
// observed: dense<1> : tensor<1xi32>
// verdict: agree
func.func @main(%a: tensor<2xui8>) -> (tensor<1xui8>, tensor<1xi32>) {
  %r:2 = chlo.top_k(%a, k = 1, is_stable = false) : tensor<2xui8> -> (tensor<1xui8>, tensor<1xi32>)
  return %r#0, %r#1 : tensor<1xui8>, tensor<1xi32>
}

// -----

// input: dense<[1.0, 1.0000001, 2.0]> : tensor<3xf32>
// observed: dense<[7.389056, 2.7182817]> : tensor<2xf32>
// observed: dense<[2, 0]> : tensor<2xi32>
// verdict: agree
func.func @main(%a: tensor<3xf32>) -> (tensor<2xf32>, tensor<2xi32>) {
  %e = stablehlo.exponential %a : tensor<3xf32>
  %r:2 = chlo.top_k(%e, k = 2) : tensor<3xf32> -> (tensor<2xf32>, tensor<2xi32>)
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xi32>
}

// -----

// input: dense<[1.0, 1.0000001, 2.0]> : tensor<3xf32>
// observed: dense<[7.389056, 2.7182817]> : tensor<2xf32>
// observed: dense<[1, 0]> : tensor<2xi32>
// verdict: miscompile
func.func @main(%a: tensor<3xf32>) -> (tensor<2xf32>, tensor<2xi32>) {
  %e = stablehlo.exponential %a : tensor<3xf32>
  %r:2 = chlo.top_k(%e, k = 2) : tensor<3xf32> -> (tensor<2xf32>, tensor<2xi32>)
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xi32>
}

// -----

// error: must be at least 3
func.func @main(%a: tensor<2xi8>) -> (tensor<3xi8>, tensor<3xi32>) {
  %r:2 = chlo.top_k(%a, k = 3) : tensor<2xi8> -> (tensor<3xi8>, tensor<3xi32>)
  return %r#0, %r#1 : tensor<3xi8>, tensor<3xi32>
}
