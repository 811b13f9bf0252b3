// Average pooling over a dilated window.
// input: dense<[1.0, 2.0, 4.0, 8.0, 16.0]> : tensor<5xf32>
// expect: dense<[2.5, 5.0, 10.0]> : tensor<3xf32>
func.func @main(%x: tensor<5xf32>) -> tensor<3xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %two = stablehlo.constant dense<2.0> : tensor<3xf32>
  %sums = "stablehlo.reduce_window"(%x, %zero) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %sum = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) {window_dimensions = array<i64: 2>, window_dilations = array<i64: 2>} : (tensor<5xf32>, tensor<f32>) -> tensor<3xf32>
  %r = stablehlo.divide %sums, %two : tensor<3xf32>
  return %r : tensor<3xf32>
}
