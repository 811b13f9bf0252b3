// target: mlir-opt:test-linalg-data-layout-propagation
// versions: reproduces on LLVM 22.1.8; not on LLVM 16.0.6, LLVM 19.1.7
// verdict: crash
// input: 1 : index
// input: dense<0> : tensor<1x1x2xi32>
// input: dense<0> : tensor<1x1x2xi32>
// why: A slice with a dynamic size is pushed past a generic op, whose static result becomes dynamic.
module {
  func.func @main(%arg0: index, %arg1: tensor<1x1x2xi32>, %arg2: tensor<1x1x2xi32>) -> tensor<1x1x2xi32> {
    %0 = tensor.extract_slice %arg2[0, 0, 0] [%arg0, 1, 2] [1, 1, 1] : tensor<1x1x2xi32> to tensor<?x1x2xi32>
    %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%0 : tensor<?x1x2xi32>) outs(%arg1 : tensor<1x1x2xi32>) {
    ^bb0(%arg3: i32, %arg4: i32):
      linalg.yield %arg4 : i32
    } -> tensor<1x1x2xi32>
    return %1 : tensor<1x1x2xi32>
  }
}
