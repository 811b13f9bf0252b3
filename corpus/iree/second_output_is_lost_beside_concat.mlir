// target: iree
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<0> : tensor<2x1xi32>
// input: dense<0> : tensor<1x2xi32>
// expect: dense<[[1, 2]]> : tensor<1x2xi32>
// expect: dense<[[0], [0], [1], [2]]> : tensor<4x1xi32>
// observed: dense<0> : tensor<1x2xi32>
// observed: dense<[[0], [0], [1], [2]]> : tensor<4x1xi32>
// why: Where one output of a generic op goes into a concat, the other, whose map permutes, is never written.
module {
  func.func @main(%arg0: tensor<2x1xi32>, %arg1: tensor<1x2xi32>) -> (tensor<1x2xi32>, tensor<4x1xi32>) {
    %0 = arith.constant dense<[[1], [2]]> : tensor<2x1xi32>
    %1:2 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1, d0)>], iterator_types = ["parallel", "parallel"]} ins(%0 : tensor<2x1xi32>) outs(%arg0, %arg1 : tensor<2x1xi32>, tensor<1x2xi32>) {
    ^bb0(%arg2: i32, %arg3: i32, %arg4: i32):
      %2 = arith.constant 0 : i32
      linalg.yield %2, %arg2 : i32, i32
    } -> (tensor<2x1xi32>, tensor<1x2xi32>)
    %3 = tensor.concat dim(0) %1#0, %0 : (tensor<2x1xi32>, tensor<2x1xi32>) -> tensor<4x1xi32>
    return %1#1, %3 : tensor<1x2xi32>, tensor<4x1xi32>
  }
}
