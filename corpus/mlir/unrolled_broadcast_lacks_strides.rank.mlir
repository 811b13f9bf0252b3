// target: mlir-opt:func.func(test-vector-unrolling-patterns)
// versions: reproduces on LLVM 22.1.8; not on LLVM 16.0.6, LLVM 19.1.7
// verdict: crash
// input: dense<0> : tensor<1x1x2xi32>
// why: Unrolling a broadcast of three dimensions by a shape of two lowers its rank.
module {
  func.func @main(%arg0: vector<1x1x2xi32>) -> vector<1x6x2xi32> {
    %0 = vector.broadcast %arg0 : vector<1x1x2xi32> to vector<1x6x2xi32>
    return %0 : vector<1x6x2xi32>
  }
}
