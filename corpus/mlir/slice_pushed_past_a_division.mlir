// target: mlir-opt:test-linalg-data-layout-propagation
// versions: reproduces on LLVM 22.1.8; not on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: dense<0> : tensor<1x1xi32>
// input: dense<[[0], [0], [0], [0], [0], [0], [1]]> : tensor<7x1xi32>
// expect: dense<1> : tensor<1x1xi32>
// why: An extract_slice is moved after a division, which then divides by elements outside the slice.
module {
  func.func @main(%arg0: tensor<1x1xi32>, %arg1: tensor<7x1xi32>) -> tensor<1x1xi32> {
    %0 = tensor.extract_slice %arg1[6, 0] [1, 1] [1, 1] : tensor<7x1xi32> to tensor<1x1xi32>
    %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%0 : tensor<1x1xi32>) outs(%arg0 : tensor<1x1xi32>) {
    ^bb0(%arg2: i32, %arg3: i32):
      %2 = arith.divsi %arg2, %arg2 : i32
      linalg.yield %2 : i32
    } -> tensor<1x1xi32>
    return %1 : tensor<1x1xi32>
  }
}
