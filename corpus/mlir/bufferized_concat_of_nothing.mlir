// target: mlir-opt:one-shot-bufferize
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: crash
// input: dense<> : tensor<0x1xi32>
// input: dense<> : tensor<0x1xi32>
// why: A concat of empty tensors becomes a subview that the verifier takes to be out of bounds.
module {
  func.func @main(%arg0: tensor<0x1xi32>, %arg1: tensor<0x1xi32>) -> tensor<0x2xi32> {
    %0 = tensor.concat dim(1) %arg0, %arg1 : (tensor<0x1xi32>, tensor<0x1xi32>) -> tensor<0x2xi32>
    return %0 : tensor<0x2xi32>
  }
}
