// The distance of each row from one point.
// input: dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi32>
// input: dense<[[2, 2, 2]]> : tensor<1x3xi32>
// expect: dense<[[6], [13]]> : tensor<2x1xi32>
func.func @main(%a: tensor<2x3xi32>, %b: tensor<1x3xi32>) -> tensor<2x1xi32> {
  %d = tosa.sub %a, %b : (tensor<2x3xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
  %m = tosa.abs %d : (tensor<2x3xi32>) -> tensor<2x3xi32>
  %s = tosa.reduce_sum %m {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2x1xi32>
  return %s : tensor<2x1xi32>
}
