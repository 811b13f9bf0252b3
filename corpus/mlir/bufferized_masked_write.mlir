// target: mlir-opt:one-shot-bufferize
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; not on LLVM 16.0.6
// verdict: miscompile
// input: dense<0> : tensor<1xi32>
// input: dense<false> : tensor<1xi1>
// expect: dense<0> : tensor<1xi32>
// observed: dense<0> : tensor<1xi32>
// why: A write with a mask is taken to fill its destination, which is then not copied.
module {
  func.func @main(%arg0: vector<1xi32>, %arg1: vector<1xi1>) -> tensor<1xi32> {
    %0 = arith.constant dense<0> : tensor<1xi32>
    %1 = arith.constant 0 : index
    %2 = vector.transfer_write %arg0, %0[%1], %arg1 : vector<1xi32>, tensor<1xi32>
    return %2 : tensor<1xi32>
  }
}
