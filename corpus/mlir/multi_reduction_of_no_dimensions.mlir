// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: dense<0> : tensor<1xi32>
// input: dense<1> : tensor<1xi32>
// expect: dense<0> : tensor<1xi32>
// observed: dense<1> : tensor<1xi32>
// why: A reduction over no dimensions is folded to its source, without the accumulator.
module {
  func.func @main(%arg0: vector<1xi32>, %arg1: vector<1xi32>) -> vector<1xi32> {
    %0 = vector.multi_reduction <mul>, %arg1, %arg0 [] : vector<1xi32> to vector<1xi32>
    return %0 : vector<1xi32>
  }
}
