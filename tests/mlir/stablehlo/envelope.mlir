// A power of two as the dividend does not make a quotient exact.
// input: dense<8.0> : tensor<f32>
// input: dense<3.0> : tensor<f32>
// observed: dense<2.6666667> : tensor<f32>
// verdict: agree
func.func @main(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  %r = stablehlo.divide %a, %b : tensor<f32>
  return %r : tensor<f32>
}
// -----
// Distributed, both products are lost in the rounding of the large term.
// input: dense<-0.54> : tensor<f32>
// input: dense<0.68> : tensor<f32>
// input: dense<8388609.0> : tensor<f32>
// observed: dense<8388609.0> : tensor<f32>
// verdict: agree
func.func @main(%a: tensor<f32>, %b: tensor<f32>, %c: tensor<f32>) -> tensor<f32> {
  %sum = stablehlo.add %a, %a : tensor<f32>
  %product = stablehlo.multiply %sum, %b : tensor<f32>
  %r = stablehlo.add %product, %c : tensor<f32>
  return %r : tensor<f32>
}
// -----
// Distributed over 0 + 2, an infinity gives NaN.
// input: dense<0.0> : tensor<f32>
// input: dense<2.0> : tensor<f32>
// input: dense<0x7F800000> : tensor<f32>
// sharpness: 0
func.func @main(%a: tensor<f32>, %b: tensor<f32>, %c: tensor<f32>) -> tensor<f32> {
  %sum = stablehlo.add %a, %b : tensor<f32>
  %r = stablehlo.multiply %sum, %c : tensor<f32>
  return %r : tensor<f32>
}
// -----
// Even under strict, a product may overflow in another order.
// latitude: strict
// input: dense<[1.0e30, 1.0e-30, 1.0e30]> : tensor<3xf32>
// sharpness: 0
func.func @main(%a: tensor<3xf32>) -> tensor<f32> {
  %one = stablehlo.constant dense<1.0> : tensor<f32>
  %r = stablehlo.reduce(%a init: %one) applies stablehlo.multiply across dimensions = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// -----
// A zero does not hide that.
// latitude: strict
// input: dense<[1.0e30, 0.0, 1.0e30]> : tensor<3xf32>
// sharpness: 0
func.func @main(%a: tensor<3xf32>) -> tensor<f32> {
  %one = stablehlo.constant dense<1.0> : tensor<f32>
  %r = stablehlo.reduce(%a init: %one) applies stablehlo.multiply across dimensions = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
