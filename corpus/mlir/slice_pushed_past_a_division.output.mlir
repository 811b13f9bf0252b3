// target: mlir-opt:test-linalg-data-layout-propagation
// versions: reproduces on LLVM 22.1.8; not on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: -1 : i32
// input: dense<0.0> : tensor<2xf32>
// expect: dense<0.0> : tensor<1xf32>
// why: An extract_slice is moved after a division, which then divides by elements outside the slice.
module {
  func.func @main(%arg0: i32, %arg1: tensor<2xf32>) -> tensor<1xf32> {
    %0 = tensor.extract_slice %arg1[0] [1] [1] : tensor<2xf32> to tensor<1xf32>
    %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%0 : tensor<1xf32>) outs(%0 : tensor<1xf32>) {
    ^bb0(%arg2: f32, %arg3: f32):
      %2 = arith.fptosi %arg3 : f32 to i32
      %3 = arith.remsi %2, %arg0 : i32
      %4 = arith.sitofp %3 : i32 to f32
      linalg.yield %4 : f32
    } -> tensor<1xf32>
    return %1 : tensor<1xf32>
  }
}
