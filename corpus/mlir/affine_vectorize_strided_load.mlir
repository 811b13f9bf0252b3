// target: mlir-opt:convert-linalg-to-affine-loops,func.func(affine-super-vectorize{virtual-vector-size=2})
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: dense<0> : tensor<2xi32>
// input: dense<[1, 2, 3, 4]> : tensor<4xi32>
// why: A load with a stride of 3 becomes a read of neighbouring elements.
module {
  func.func @main(%arg0: memref<2xi32>, %arg1: memref<4xi32>) {
    linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 2 + d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%arg1 : memref<4xi32>) outs(%arg0 : memref<2xi32>) {
    ^bb0(%arg2: i32, %arg3: i32):
      linalg.yield %arg2 : i32
    }
    return
  }
}
