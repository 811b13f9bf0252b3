// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: crash
// why: Folding a tosa.reshape of a constant crashes.
module {
  func.func @main() -> tensor<6x1x1x1xi32> {
    %0 = "tosa.const"() {values = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
    %1 = "tosa.const_shape"() {values = dense<[6, -1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
    %2 = "tosa.reshape"(%0, %1) : (tensor<2x3xi32>, !tosa.shape<4>) -> tensor<6x1x1x1xi32>
    return %2 : tensor<6x1x1x1xi32>
  }
}
