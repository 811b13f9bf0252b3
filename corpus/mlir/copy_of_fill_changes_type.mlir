// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 22.1.8; not on LLVM 16.0.6, LLVM 19.1.7
// verdict: crash
// input: dense<0> : tensor<i32>
// input: dense<0> : tensor<i8>
// input: 0 : i8
// why: A converting copy of a fill becomes a fill with a value of the wrong type.
module {
  func.func @main(%arg0: tensor<i32>, %arg1: tensor<i8>, %arg2: i8) -> tensor<i32> {
    %0 = linalg.fill ins(%arg2 : i8) outs(%arg1 : tensor<i8>) -> tensor<i8>
    %1 = linalg.copy ins(%0 : tensor<i8>) outs(%arg0 : tensor<i32>) -> tensor<i32>
    return %1 : tensor<i32>
  }
}
