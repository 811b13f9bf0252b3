// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<1> : tensor<2x2x1x1xi32>
// input: dense<[[[[0]], [[0]]], [[[0]], [[1]]], [[[0]], [[0]]], [[[1]], [[0]]], [[[0]], [[0]]]]> : tensor<5x2x1x1xi32>
// input: dense<0> : tensor<i32>
// expect: dense<[[[[0]], [[0]]], [[[0]], [[2]]], [[[0]], [[0]]], [[[2]], [[0]]], [[[0]], [[0]]]]> : tensor<5x2x1x1xi32>
// observed: dense<[[[[0]], [[0]]], [[[0]], [[0]]], [[[0]], [[0]]], [[[4]], [[0]]], [[[0]], [[0]]]]> : tensor<5x2x1x1xi32>
// why: Of two equal maxima in a window, the later one is selected, although the comparison keeps the first.
module {
  func.func @main(%arg0: tensor<2x2x1x1xi32>, %arg1: tensor<5x2x1x1xi32>, %arg2: tensor<i32>) -> tensor<5x2x1x1xi32> {
    %0 = "stablehlo.select_and_scatter"(%arg1, %arg0, %arg2) <{padding = dense<[[0, 0], [1, 0], [0, 0], [0, 0]]> : tensor<4x2xi64>, window_dimensions = array<i64: 4, 2, 1, 1>}> ({
    ^bb0(%arg3: tensor<i32>, %arg4: tensor<i32>):
      %1 = stablehlo.compare GE, %arg3, %arg4 : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %1 : tensor<i1>
    }, {
    ^bb0(%arg3: tensor<i32>, %arg4: tensor<i32>):
      %2 = stablehlo.add %arg3, %arg4 : tensor<i32>
      stablehlo.return %2 : tensor<i32>
    }) : (tensor<5x2x1x1xi32>, tensor<2x2x1x1xi32>, tensor<i32>) -> tensor<5x2x1x1xi32>
    return %0 : tensor<5x2x1x1xi32>
  }
}
