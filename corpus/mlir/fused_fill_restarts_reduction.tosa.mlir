// target: mlir-opt:func.func(tosa-to-linalg),linalg-morph-ops,transform-interpreter{entry-point=misfold.tile_and_fuse.2.2}
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: dense<0.0> : tensor<1x1xf32>
// input: dense<1.0> : tensor<3xf32>
// input: dense<1.0> : tensor<1x1xf32>
// expect: dense<0.0> : tensor<1x1xf32>
// expect: dense<3.0> : tensor<1xf32>
// observed: dense<0.0> : tensor<1x1xf32>
// observed: dense<1.0> : tensor<1xf32>
// why: Tiling a producer and fusing moves the fill of a sum into a loop, so each tile starts the sum again.
module {
  func.func @main(%arg0: tensor<1x1xf32>, %arg1: tensor<3xf32>, %arg2: tensor<1x1xf32>) -> (tensor<1x1xf32>, tensor<1xf32>) {
    %0 = "tosa.pow"(%arg0, %arg2) : (tensor<1x1xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>
    %1 = "tosa.reduce_sum"(%arg1) {axis = 0 : i32} : (tensor<3xf32>) -> tensor<1xf32>
    return %0, %1 : tensor<1x1xf32>, tensor<1xf32>
  }
}
