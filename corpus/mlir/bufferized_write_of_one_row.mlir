// target: mlir-opt:one-shot-bufferize
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; not on LLVM 16.0.6
// verdict: miscompile
// input: dense<0> : tensor<1xi32>
// input: dense<0> : tensor<1x2xi32>
// expect: dense<0> : tensor<1x2xi32>
// observed: dense<0> : tensor<1x2xi32>
// why: A write that covers only a part of a tensor is taken to overwrite all of it, so the rest is not copied.
module {
  func.func @main(%arg0: vector<1xi32>, %arg1: tensor<1x2xi32>) -> tensor<1x2xi32> {
    %0 = arith.constant 0 : index
    %1 = vector.transfer_write %arg0, %arg1[%0, %0] : vector<1xi32>, tensor<1x2xi32>
    return %1 : tensor<1x2xi32>
  }
}
