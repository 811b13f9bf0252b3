// Max pooling whose last window hangs over the edge, and its gradient.
// input: dense<[[1, 7, 2, 0, 4], [3, 5, 6, 8, -9]]> : tensor<2x5xi32>
// expect: dense<[[7, 8, 4]]> : tensor<1x3xi32>
// expect: dense<[[0, 7, 0, 0, 4], [0, 0, 0, 8, 0]]> : tensor<2x5xi32>
func.func @main(%x: tensor<2x5xi32>) -> (tensor<1x3xi32>, tensor<2x5xi32>) {
  %least = stablehlo.constant dense<-2147483648> : tensor<i32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %pooled = "stablehlo.reduce_window"(%x, %least) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %most = stablehlo.maximum %a, %b : tensor<i32>
    stablehlo.return %most : tensor<i32>
  }) {window_dimensions = array<i64: 2, 2>, window_strides = array<i64: 2, 2>, padding = dense<[[0, 0], [0, 1]]> : tensor<2x2xi64>} : (tensor<2x5xi32>, tensor<i32>) -> tensor<1x3xi32>
  %gradient = "stablehlo.select_and_scatter"(%x, %pooled, %zero) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %first = stablehlo.compare GE, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %first : tensor<i1>
  }, {
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %sum = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) {window_dimensions = array<i64: 2, 2>, window_strides = array<i64: 2, 2>, padding = dense<[[0, 0], [0, 1]]> : tensor<2x2xi64>} : (tensor<2x5xi32>, tensor<1x3xi32>, tensor<i32>) -> tensor<2x5xi32>
  return %pooled, %gradient : tensor<1x3xi32>, tensor<2x5xi32>
}
