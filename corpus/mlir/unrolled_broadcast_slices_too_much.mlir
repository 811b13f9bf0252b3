// target: mlir-opt:func.func(test-vector-unrolling-patterns)
// versions: reproduces on LLVM 22.1.8; not on LLVM 16.0.6, LLVM 19.1.7
// verdict: crash
// input: dense<0> : tensor<2x2x1xi32>
// why: Unrolling a broadcast takes a slice that is larger than its source.
module {
  func.func @main(%arg0: vector<2x2x1xi32>) -> vector<2x2x2xi32> {
    %0 = vector.broadcast %arg0 : vector<2x2x1xi32> to vector<2x2x2xi32>
    return %0 : vector<2x2x2xi32>
  }
}
