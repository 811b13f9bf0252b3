// target: mlir-opt:convert-linalg-to-affine-loops,func.func(affine-super-vectorize{virtual-vector-size=4})
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: crash
// input: dense<0.0> : tensor<1xf32>
// input: dense<0.0> : tensor<f32>
// input: dense<0.0> : tensor<1xf32>
// input: dense<0.0> : tensor<1xf32>
// input: 0.0 : f32
// why: The pass fails on a buffer with a layout, in place of leaving its loop alone.
module {
  func.func @main(%arg0: memref<1xf32>, %arg1: memref<f32>, %arg2: memref<1xf32, strided<[1]>>, %arg3: memref<1xf32, strided<[1], offset: 1>>, %arg4: f32) {
    linalg.reduce ins(%arg0 : memref<1xf32>) outs(%arg1 : memref<f32>) dimensions = [0] (%arg5: f32, %arg6: f32) {
      linalg.yield %arg4 : f32
    }
    linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg3 : memref<1xf32, strided<[1], offset: 1>>) outs(%arg2 : memref<1xf32, strided<[1]>>) {
    ^bb0(%arg7: f32, %arg8: f32):
      linalg.yield %arg7 : f32
    }
    return
  }
}
