// target: iree:default
// versions: reproduces on IREE 3.13.0
// verdict: miscompile
// input: 34 : i32
// input: 0 : i32
// input: dense<0> : tensor<1x1x1xi32>
// input: 0 : index
// expect: dense<34> : tensor<1x1x1xi32>
// expect: dense<0> : tensor<1x1x1xi32>
// expect: dense<0> : tensor<1x1x1xi32>
// observed: dense<34> : tensor<1x1x1xi32>
// observed: dense<34> : tensor<1x1x1xi32>
// observed: dense<34> : tensor<1x1x1xi32>
// why: A generic op has one tensor as both of its outputs, and both results get the values of the first.
module {
  func.func @main(%arg0: i32, %arg1: i32, %arg2: tensor<1x1x1xi32>, %arg3: index) -> (tensor<1x1x1xi32>, tensor<1x1x1xi32>, tensor<1x1x1xi32>) {
    %0:2 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} outs(%arg2, %arg2 : tensor<1x1x1xi32>, tensor<1x1x1xi32>) {
    ^bb0(%arg4: i32, %arg5: i32):
      linalg.yield %arg0, %arg1 : i32, i32
    } -> (tensor<1x1x1xi32>, tensor<1x1x1xi32>)
    %1 = tensor.extract_slice %0#1[0, %arg3, 0] [1, 1, 1] [1, 1, 1] : tensor<1x1x1xi32> to tensor<1x1x1xi32>
    return %0#0, %0#1, %1 : tensor<1x1x1xi32>, tensor<1x1x1xi32>, tensor<1x1x1xi32>
  }
}
