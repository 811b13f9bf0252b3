// target: mlir-opt:convert-elementwise-to-linalg,one-shot-bufferize,transform-interpreter{entry-point=misfold.vectorize_all}
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: crash
// input: dense<0> : tensor<6x2x2xi32>
// input: dense<0> : tensor<6x2x2x1xi32>
// why: Vectorising the copy of an insert that adds a dimension leaves a read that does not verify.
module {
  func.func @main(%arg0: tensor<6x2x2xi32>, %arg1: tensor<6x2x2x1xi32>) -> tensor<6x2x2x1xi32> {
    %0 = tensor.insert_slice %arg0 into %arg1[0, 0, 0, 0] [6, 2, 2, 1] [1, 1, 1, 1] : tensor<6x2x2xi32> into tensor<6x2x2x1xi32>
    %1 = math.cttz %0 : tensor<6x2x2x1xi32>
    return %1 : tensor<6x2x2x1xi32>
  }
}
