// target: mlir-opt:func.func(tosa-to-linalg)
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: dense<[[[0.0, 0.0], [0.0, 0.0], [0.0, 0.0], [0.0, 0.0], [0xFF800000, 0xFF800000]]]> : tensor<1x5x2xf32>
// expect: dense<[[[0.0], [0.0], [0.0], [0.0], [0xFF800000]]]> : tensor<1x5x1xf32>
// observed: dense<[[[0.0], [0.0], [0.0], [0.0], [-3.4028235e+38]]]> : tensor<1x5x1xf32>
// why: The reduction starts from the lowest finite float, so the maximum of minus infinities is finite.
module {
  func.func @main(%arg0: tensor<1x5x2xf32>) -> tensor<1x5x1xf32> {
    %0 = "tosa.reduce_max"(%arg0) {axis = 2 : i32} : (tensor<1x5x2xf32>) -> tensor<1x5x1xf32>
    return %0 : tensor<1x5x1xf32>
  }
}
