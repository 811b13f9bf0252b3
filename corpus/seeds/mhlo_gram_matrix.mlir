// A matrix times its own transpose, held to a ceiling.
// input: dense<[[1, 2, 3], [0, -1, 4]]> : tensor<2x3xi32>
// expect: dense<[[14, 10], [10, 15]]> : tensor<2x2xi32>
func.func @main(%x: tensor<2x3xi32>) -> tensor<2x2xi32> {
  %ceiling = mhlo.constant dense<15> : tensor<2x2xi32>
  %turned = "mhlo.transpose"(%x) {permutation = dense<[1, 0]> : tensor<2xi64>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %gram = "mhlo.dot"(%x, %turned) : (tensor<2x3xi32>, tensor<3x2xi32>) -> tensor<2x2xi32>
  %r = mhlo.minimum %gram, %ceiling : tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
