// target: mlir-opt:one-shot-bufferize,expand-strided-metadata
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: crash
// input: 0 : index
// input: dense<0> : tensor<1xi32>
// input: dense<0> : tensor<1x1x1xi32>
// input: 0 : index
// why: Expanding a strided subview that drops dimensions of one element crashes.
module {
  func.func @main(%arg0: index, %arg1: tensor<1xi32>, %arg2: tensor<1x1x1xi32>, %arg3: index) -> tensor<1x1x1xi32> {
    %0 = tensor.insert_slice %arg1 into %arg2[0, %arg3, %arg0] [1, 1, 1] [2, 1, 1] : tensor<1xi32> into tensor<1x1x1xi32>
    return %0 : tensor<1x1x1xi32>
  }
}
