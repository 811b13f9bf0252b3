// target: mlir-opt:func.func(test-vector-transfer-unrolling-patterns)
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: crash
// input: dense<0> : tensor<2x2x2xi32>
// input: 0 : index
// input: 0 : i32
// why: A transfer of three dimensions is unrolled to vectors of two, and keeps its map.
module {
  func.func @main(%arg0: memref<2x2x2xi32>, %arg1: index, %arg2: i32) -> vector<2x2x2xi32> {
    %0 = vector.transfer_read %arg0[%arg1, %arg1, %arg1], %arg2 : memref<2x2x2xi32>, vector<2x2x2xi32>
    return %0 : vector<2x2x2xi32>
  }
}
