// target: iree:default
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<[[[-5, -2147483648, 3, 1, 3], [5, 0, 3, 0, 2]], [[-4, 4, -5, 2, -3], [-5, 0, 1, 3, 1]]]> : tensor<2x2x5xi32>
// expect: dense<[[[2, 4], [0, 2]], [[1, 3], [3, 2]]]> : tensor<2x2x2xi32>
// observed: dense<[[[2, 4], [0, 2]], [[1, 3], [3, 4]]]> : tensor<2x2x2xi32>
// why: Of two equal elements, the later one is chosen.
module {
  func.func @main(%arg0: tensor<2x2x5xi32>) -> tensor<2x2x2xi32> {
    %0:2 = chlo.top_k(%arg0, k = 2) : tensor<2x2x5xi32> -> (tensor<2x2x2xi32>, tensor<2x2x2xi32>)
    return %0#1 : tensor<2x2x2xi32>
  }
}
