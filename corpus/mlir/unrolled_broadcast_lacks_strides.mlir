// target: mlir-opt:func.func(test-vector-unrolling-patterns)
// versions: reproduces on LLVM 22.1.8; not on LLVM 16.0.6, LLVM 19.1.7
// verdict: crash
// input: dense<0> : tensor<1xi32>
// why: Unrolling a broadcast that adds dimensions gives an insert too few strides.
module {
  func.func @main(%arg0: vector<1xi32>) -> vector<1x2x4xi32> {
    %0 = vector.broadcast %arg0 : vector<1xi32> to vector<1x2x4xi32>
    return %0 : vector<1x2x4xi32>
  }
}
