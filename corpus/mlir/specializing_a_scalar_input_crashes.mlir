// target: mlir-opt:linalg-specialize-generic-ops
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6; not on LLVM 19.1.7
// verdict: crash
// input: 0 : i32
// input: dense<0> : tensor<1xi32>
// input: dense<0> : tensor<1xi32>
// input: 0 : i32
// why: Specialising a generic op with a scalar among its inputs crashes.
module {
  func.func @main(%arg0: i32, %arg1: tensor<1xi32>, %arg2: tensor<1xi32>, %arg3: i32) -> tensor<1xi32> {
    %0 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg2, %arg0 : tensor<1xi32>, i32) outs(%arg1 : tensor<1xi32>) {
    ^bb0(%arg4: i32, %arg5: i32, %arg6: i32):
      linalg.yield %arg3 : i32
    } -> tensor<1xi32>
    return %0 : tensor<1xi32>
  }
}
