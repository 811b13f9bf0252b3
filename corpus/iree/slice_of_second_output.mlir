// target: iree
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: dense<0> : tensor<1x2x1xi32>
// input: dense<0> : tensor<1x1x2xi32>
// expect: dense<0> : tensor<1x2x1xi32>
// expect: dense<1> : tensor<1x1x1xi32>
// observed: dense<0> : tensor<1x2x1xi32>
// observed: dense<0> : tensor<1x1x1xi32>
// why: A slice of one output of a generic op, whose map permutes, reads the wrong element.
module {
  func.func @main(%arg0: tensor<1x2x1xi32>, %arg1: tensor<1x1x2xi32>) -> (tensor<1x2x1xi32>, tensor<1x1x1xi32>) {
    %0 = arith.constant dense<[[[1]], [[2]]]> : tensor<2x1x1xi32>
    %1:2 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d2, d0, d1)>, affine_map<(d0, d1, d2) -> (d2, d1, d0)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%0 : tensor<2x1x1xi32>) outs(%arg0, %arg1 : tensor<1x2x1xi32>, tensor<1x1x2xi32>) {
    ^bb0(%arg2: i32, %arg3: i32, %arg4: i32):
      %2 = arith.constant 0 : i32
      linalg.yield %2, %arg2 : i32, i32
    } -> (tensor<1x2x1xi32>, tensor<1x1x2xi32>)
    %3 = tensor.extract_slice %1#1[0, 0, 0] [1, 1, 1] [1, 1, 1] : tensor<1x1x2xi32> to tensor<1x1x1xi32>
    return %1#0, %3 : tensor<1x2x1xi32>, tensor<1x1x1xi32>
  }
}
