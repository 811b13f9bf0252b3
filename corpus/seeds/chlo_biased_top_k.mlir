// The two best scores of each row, after a bias that is broadcast.
// input: dense<[[1, 5, 3], [9, 2, 4]]> : tensor<2x3xi32>
// input: dense<[0, 1, 4]> : tensor<3xi32>
// expect: dense<[[7, 6], [9, 8]]> : tensor<2x2xi32>
// expect: dense<[[2, 1], [0, 2]]> : tensor<2x2xi32>
func.func @main(%scores: tensor<2x3xi32>, %bias: tensor<3xi32>) -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  %biased = chlo.broadcast_add %scores, %bias : (tensor<2x3xi32>, tensor<3xi32>) -> tensor<2x3xi32>
  %best:2 = chlo.top_k(%biased, k = 2) : tensor<2x3xi32> -> (tensor<2x2xi32>, tensor<2x2xi32>)
  return %best#0, %best#1 : tensor<2x2xi32>, tensor<2x2xi32>
}
